//! What a viewer's screen calls the players: an unnamed one is "you" or "your opponent".

use facedown_engine::{Game, Mention, Narration, Seat};
use facedown_protocol::Log;

use crate::report::names_in;

/// The two players, as one viewer has them.
#[derive(Debug)]
pub(crate) struct Voice {
    /// As verdicts give them, with "host" and "guest" for the unnamed.
    names: [String; 2],
    pub(super) named: [bool; 2],
    you: Option<Seat>,
}

impl Voice {
    pub(crate) fn new(log: &Log, you: Option<Seat>) -> Voice {
        let players = log.players();
        // Whoever calls themselves "you" would pose as the reader.
        let is_name = |name: &str| !name.is_empty() && !name.eq_ignore_ascii_case("you");
        let named = [0, 1].map(|seat| players.get(seat).is_some_and(|it| is_name(it.name.trim())));
        Voice { names: names_in(&players), named, you }
    }

    pub(crate) fn unnamed(you: Seat) -> Voice {
        Voice { names: Default::default(), named: [false; 2], you: Some(you) }
    }

    /// The players as anyone would read of them.
    pub(super) fn for_anyone(&self) -> [Mention<'_>; 2] {
        [0, 1].map(|seat| Mention::Name(&self.names[seat]))
    }

    /// A line as the viewer reads it. It opens with a capital, unless it opens with a name.
    pub(crate) fn address(&self, words: impl Fn([Mention; 2]) -> Narration) -> Narration {
        let mut told = words(Seat::BOTH.map(|seat| match self.you {
            _ if self.named[seat.index()] => Mention::Name(&self.names[seat.index()]),
            Some(you) if you == seat => Mention::Reader,
            Some(_) => Mention::Name("your opponent"),
            None => Mention::Name(["the host", "the guest"][seat.index()]),
        }));
        let opens_with_name = told.seat.map(Seat::index).is_some_and(|seat| {
            let rest = told.text.strip_prefix(&self.names[seat]);
            self.named[seat] && rest.is_some_and(|rest| rest.starts_with([' ', '\'']))
        });
        if let Some(first) = told.text.get_mut(..1).filter(|_| !opens_with_name) {
            first.make_ascii_uppercase();
        }
        told
    }

    /// Happenings as the viewer reads them.
    pub(crate) fn tell<G: Game>(&self, cards: &G::Cards, all: &[G::Happening]) -> Vec<Narration> {
        let mut lines: Vec<Narration> = Vec::new();
        for happening in all {
            let told = self.address(|players| G::tell_of(cards, *happening, players));
            if !goes_without_saying(&told, lines.last()) {
                lines.push(told);
            }
        }
        lines
    }
}

/// That a card resolves is news only if the line before was about something else.
pub(super) fn goes_without_saying(told: &Narration, before: Option<&Narration>) -> bool {
    told.kind == "resolve" && before.is_some_and(|before| before.subject == told.subject)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(names: [&str; 2], you: Option<Seat>) -> [String; 2] {
        let voice =
            Voice { names: names.map(String::from), named: names.map(|it| !it.is_empty()), you };
        Seat::BOTH.map(|seat| {
            let words = |players: [Mention; 2]| {
                let who = players[seat.index()];
                let text = format!("{} {} hand", who.does("keep"), who.their());
                let seat = Some(seat);
                Narration { kind: "keep", text, seat, subject: None, target: None, amount: None }
            };
            voice.address(words).text
        })
    }

    #[test]
    fn only_the_unnamed_are_called_by_their_place_at_the_table() {
        let guest = Some(Seat::Guest);
        assert_eq!(
            lines(["", ""], guest),
            ["Your opponent keeps their hand", "You keep your hand"]
        );
        assert_eq!(lines(["", ""], None)[0], "The host keeps their hand");
        assert_eq!(lines(["y", ""], guest), ["y keeps their hand", "You keep your hand"]);
        assert_eq!(lines(["", "émile"], guest)[1], "émile keeps their hand");
    }
}
