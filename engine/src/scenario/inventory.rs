//! Matches what a scenario names against the table, and writes the table as a scenario would.

use super::effect::Effect;
use super::labels::Labels;
use super::script::{Item, Move, Thing, What, seat_name};
use super::stage::{Fact, Piece, Place, Staged};
use crate::decklist::names::{fold, words};
use crate::{CardRef, CardSet, Choice, Faces, Named, Outcome, Position, Seat, Wait};

/// A game's board, with the facts and marks that every game has.
pub(super) struct Inventory<'a, C> {
    cards: &'a C,
    labels: &'a Labels,
    places: &'static [Place],
    amounts: &'static [&'static str],
    pub(super) facts: Vec<Fact>,
    pub(super) pieces: Vec<Piece>,
    pub(super) effects: Vec<Effect>,
}

impl<'a, C: CardSet> Inventory<'a, C> {
    pub(super) fn of<G: Staged<Cards = C>>(
        cards: &'a C,
        position: &Position<G>,
        labels: &'a Labels,
    ) -> Inventory<'a, C> {
        let game = position.game();
        let mut board = game.board(cards, position.known());
        let winner = match game.wait() {
            Wait::Over(Outcome::Won(seat)) => seat_name(seat),
            Wait::Over(Outcome::Drawn) => "draw",
            _ => "none",
        };
        let mut facts = vec![
            Fact::new(None, "turn", seat_name(board.turn)),
            Fact::new(None, "turn-number", game.turn()),
            Fact::new(None, "winner", winner),
        ];
        facts.append(&mut board.facts);
        add_common_marks(&mut board.pieces, game.shown());
        Inventory {
            cards,
            labels,
            places: G::PLACES,
            amounts: G::AMOUNTS,
            facts,
            pieces: board.pieces,
            effects: board.effects,
        }
    }

    pub(super) fn fact(&self, seat: Option<Seat>, name: &str) -> &str {
        self.facts
            .iter()
            .find(|fact| fact.seat == seat && fact.name == name)
            .map_or("", |fact| &fact.value)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flat_map(|piece| std::iter::once(piece).chain(&piece.attached))
    }

    /// A card that is also listed on the stack, as an ability's source, is found where it lies.
    pub(super) fn piece(&self, key: &str) -> Option<&Piece> {
        let is_shared = |piece: &&Piece| {
            self.places.iter().any(|place| place.is_shared && place.name == piece.place)
        };
        self.all().filter(|piece| piece.key == key).min_by_key(is_shared)
    }

    /// The cards that `thing` could mean, each once.
    pub(super) fn find(&self, thing: &Thing) -> Vec<&Piece> {
        let is_first = |piece: &&Piece| {
            thing.place.is_some()
                || self.piece(&piece.key).is_some_and(|first| std::ptr::eq(first, *piece))
        };
        self.all().filter(|piece| self.fits(thing, piece)).filter(is_first).collect()
    }

    pub(super) fn contents(&self, seat: Option<Seat>, place: Place) -> Vec<&Piece> {
        let is_there = |piece: &&Piece| {
            piece.place == place.name && seat.is_none_or(|seat| seat == piece.seat)
        };
        self.pieces.iter().filter(is_there).collect()
    }

    pub(super) fn fits(&self, thing: &Thing, piece: &Piece) -> bool {
        let is_it = match &thing.what {
            What::Face(face) => *face == piece.face,
            What::Any => true,
            What::Label(label) => self.labels.key(label) == Some(&piece.key),
            What::Place(_) | What::Player(_) => false,
        };
        is_it
            && thing.seat.is_none_or(|seat| seat == piece.seat)
            && thing.place.is_none_or(|place| place.name == piece.place)
            && thing.sleeve.is_none_or(|sleeve| self.labels.sleeve(&piece.key) == Some(sleeve))
            && thing.marks.iter().all(|(name, number)| piece.mark(name) == *number)
    }

    /// Whether `pieces` are exactly what `items` list.
    pub(super) fn holds(&self, items: &[Item], pieces: &[&Piece], in_order: bool) -> bool {
        let fits = |item: &Item, piece: &Piece| match item {
            Item::Others => true,
            Item::Cards { thing, attached, .. } => {
                let held: Vec<&Piece> = piece.attached.iter().collect();
                self.fits(thing, piece)
                    && attached.as_ref().is_none_or(|items| self.holds(items, &held, false))
            }
        };
        let copies = |item: &Item| if let Item::Cards { count, .. } = item { *count } else { 1 };
        let wanted = items.iter().flat_map(|item| std::iter::repeat_n(item, copies(item)));
        if in_order {
            // Whether the items so far can account for each length of the pile's top.
            let mut reached: Vec<bool> = (0..=pieces.len()).map(|length| length == 0).collect();
            for item in wanted {
                reached = (0..=pieces.len())
                    .map(|length| match item {
                        Item::Others => reached[..=length].contains(&true),
                        _ => length > 0 && reached[length - 1] && fits(item, pieces[length - 1]),
                    })
                    .collect();
            }
            return reached[pieces.len()];
        }
        let (others, wanted): (Vec<&Item>, Vec<&Item>) =
            wanted.partition(|item| matches!(item, Item::Others));
        if wanted.len() > pieces.len() || (others.is_empty() && wanted.len() < pieces.len()) {
            return false;
        }
        let options: Vec<Vec<usize>> = wanted
            .iter()
            .map(|item| (0..pieces.len()).filter(|at| fits(item, pieces[*at])).collect())
            .collect();
        let mut taken_by = vec![None; pieces.len()];
        (0..wanted.len())
            .all(|item| assign(item, &options, &mut taken_by, &mut vec![false; pieces.len()]))
    }

    /// Whether the choice has every part that `action` gives.
    pub(super) fn offers(&self, action: &Move, choice: &Choice) -> bool {
        let names = |thing: &Option<Thing>, named: &Option<Named>| {
            thing
                .as_ref()
                .is_none_or(|thing| named.as_ref().is_some_and(|named| self.names(thing, named)))
        };
        action.verb == choice.verb
            && names(&action.subject, &choice.subject)
            && names(&action.target, &choice.target)
            && action.number.is_none_or(|number| choice.number == Some(number))
            && action.words.as_ref().is_none_or(|words| fold(&choice.label).contains(words))
    }

    /// The choices that `action` describes, without those that have more parts than it names if
    /// there are others.
    pub(super) fn closest<'c, A>(
        &self,
        action: &Move,
        choices: &'c [(A, Choice)],
    ) -> Vec<&'c (A, Choice)> {
        let mut matching: Vec<_> =
            choices.iter().filter(|(_, choice)| self.offers(action, choice)).collect();
        let is_whole = |(_, choice): &&(A, Choice)| {
            (choice.subject.is_none() || action.subject.is_some())
                && (choice.target.is_none() || action.target.is_some())
        };
        if matching.iter().any(is_whole) {
            matching.retain(is_whole);
        }
        matching
    }

    fn names(&self, thing: &Thing, named: &Named) -> bool {
        match (&thing.what, self.piece(&named.key)) {
            (What::Player(seat), _) => named.key == format!("p{}", seat.index()),
            (What::Place(place), None) => words(&named.name).iter().any(|word| word == place.name),
            (_, Some(piece)) if thing.place.is_none() => self.fits(thing, piece),
            (_, Some(_)) => {
                self.all().any(|piece| piece.key == named.key && self.fits(thing, piece))
            }
            // A token that has died can still be a trigger's source.
            (What::Face(face), None) => named.face == Some(*face),
            _ => false,
        }
    }

    /// The choice as a script would write it. With `in_full`, its cards say whose and where they
    /// are, so that two choices read the same only if it cannot matter which is taken.
    pub(super) fn write_choice(&self, choice: &Choice, in_full: bool) -> String {
        let write = |named: &Named| match self.piece(&named.key) {
            Some(piece) if in_full => {
                let holder = self
                    .pieces
                    .iter()
                    .find(|holder| holder.attached.iter().any(|held| held.key == piece.key));
                let holder = holder.map_or(String::new(), |holder| format!(" on {}", holder.key));
                format!(
                    "{} {} in {}{holder}",
                    seat_name(piece.seat),
                    self.write_piece(piece),
                    piece.place
                )
            }
            Some(piece) => self.cards.name(piece.face).to_string(),
            None => {
                let player =
                    Seat::BOTH.into_iter().find(|seat| named.key == format!("p{}", seat.index()));
                player.map_or(named.name.clone(), |seat| seat_name(seat).to_string())
            }
        };
        let parts = [
            Some(choice.verb.to_string()),
            choice.subject.as_ref().map(write),
            choice.target.as_ref().map(|target| format!("-> {}", write(target))),
            choice.number.map(|number| number.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// ` (exhausted, damage 2, not public)`, or nothing for no marks.
    pub(super) fn write_marks<'m>(
        &self,
        marks: impl Iterator<Item = &'m (&'static str, i32)>,
    ) -> String {
        let write = |(name, number): &(&str, i32)| match number {
            0 => format!("not {name}"),
            1 if !self.amounts.contains(name) => name.to_string(),
            _ => format!("{name} {number}"),
        };
        let marks = marks.map(write).collect::<Vec<_>>().join(", ");
        if marks.is_empty() { marks } else { format!(" ({marks})") }
    }

    pub(super) fn write_piece(&self, piece: &Piece) -> String {
        let is_worth_saying = |mark: &&(&str, i32)| mark.1 != 0 && mark.0 != "public";
        let mut text = self.cards.name(piece.face).to_string();
        text += &self.write_marks(piece.marks.iter().filter(is_worth_saying));
        piece.attached.iter().for_each(|held| text += &format!(" + {}", self.write_piece(held)));
        text
    }

    pub(super) fn write_pieces(&self, pieces: &[&Piece]) -> String {
        let written: Vec<String> = pieces.iter().map(|piece| self.write_piece(piece)).collect();
        if pieces.is_empty() { "nothing".into() } else { count_runs(&written).join("; ") }
    }

    /// The whole table, as position lines.
    pub(super) fn write(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for seat in [None, Some(Seat::Host), Some(Seat::Guest)] {
            let whose = seat.map_or(String::new(), |seat| format!("{} ", seat_name(seat)));
            let facts = self.facts.iter().filter(|fact| fact.seat == seat && !fact.is_usual);
            lines.extend(facts.map(|fact| format!("{whose}{}: {}", fact.name, fact.value)));
            for place in self.places.iter().filter(|place| place.is_shared == seat.is_none()) {
                let pieces = self.contents(seat, *place);
                if !pieces.is_empty() {
                    lines.push(format!("{whose}{}: {}", place.name, self.write_pieces(&pieces)));
                }
            }
        }
        lines
    }
}

/// The entries, with `2 Brand` for `Brand` twice in a row.
pub(super) fn count_runs(entries: &[String]) -> Vec<String> {
    let runs = entries.chunk_by(|one, other| one == other).map(|run| match run.len() {
        1 => run[0].clone(),
        count => format!("{count} {}", run[0]),
    });
    runs.collect()
}

fn add_common_marks(pieces: &mut [Piece], shown: &Faces) {
    for piece in pieces {
        let card = CardRef::from_key(&piece.key);
        piece.marks.extend(card.map(|card| ("stolen", (card.owner != piece.seat).into())));
        piece.marks.push(("public", card.is_none_or(|card| shown.get(card).is_some()).into()));
        add_common_marks(&mut piece.attached, shown);
    }
}

/// Finds `item` a piece of its own, moving other items to other pieces if need be.
fn assign(
    item: usize,
    options: &[Vec<usize>],
    taken_by: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    options[item].iter().any(|&piece| {
        let is_free = !std::mem::replace(&mut tried[piece], true)
            && taken_by[piece].is_none_or(|other| assign(other, options, taken_by, tried));
        if is_free {
            taken_by[piece] = Some(item);
        }
        is_free
    })
}
