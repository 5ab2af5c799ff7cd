//! Legions of Will, where scenarios do not reach.

mod balance;
mod card_sets;
mod cheats;
mod decks;
mod formats;
mod prompts;
mod rules_page;

use facedown_engine::legions::Legions;
use facedown_engine::{
    CardSet, Choice, Face, Faces, Game, Outcome, Position, Prompt, Seat, SeededChance, Setup, Wait,
};

type Cards = <Legions as Game>::Cards;
type Action = <Legions as Game>::Action;

const BASES: [&str; 3] = ["Cinder Keep", "Ashborn Warcamp", "The Ember Throne"];

fn cards() -> &'static Cards {
    crate::dealt::newest_cards::<Legions>()
}

fn face(cards: &Cards, name: &str) -> Face {
    cards.faces().find(|face| cards.name(*face) == name).unwrap_or_else(|| panic!("no {name}"))
}

/// A game in which both decks are forty copies of one card, played by verbs.
struct MirrorGame<'a> {
    cards: &'a Cards,
    position: Position<Legions>,
    chance: SeededChance,
}

impl<'a> MirrorGame<'a> {
    fn new(
        cards: &'a Cards,
        bases: [&str; 3],
        card: &str,
        previous: Option<Outcome>,
    ) -> MirrorGame<'a> {
        let layout: Vec<Face> =
            bases.into_iter().chain([card; 40]).map(|name| face(cards, name)).collect();
        let mut known = Faces::default();
        Seat::BOTH.into_iter().for_each(|seat| known.lay_out(seat, &layout));
        let game = Legions::start(cards, Setup { rules_version: 1, sizes: [43; 2], previous });
        MirrorGame { cards, position: Position::new(game, known), chance: SeededChance::new(1) }
    }

    /// At the host's first main phase, with each player's first base face up.
    fn started(cards: &'a Cards, bases: [&str; 3], card: &str) -> MirrorGame<'a> {
        let mut mirror = MirrorGame::new(cards, bases, card, Some(Outcome::Won(Seat::Guest)));
        mirror.act(&["declare"; 6]);
        mirror.act(&["go-first", "pick", "pick", "keep", "keep"]);
        mirror.pass_until("main");
        mirror
    }

    fn prompt(&mut self) -> Prompt {
        match self.position.run_to_decision(self.cards, &mut self.chance, &mut ()).unwrap() {
            Wait::Decision(prompt) => prompt,
            wait => panic!("no decision, but {wait:?}"),
        }
    }

    fn choices(&mut self) -> Vec<(Action, Choice)> {
        self.prompt();
        let mut legal = Vec::new();
        self.position.legal(self.cards, &mut legal);
        let describe = |it| self.position.game().describe(self.cards, self.position.known(), it);
        legal.into_iter().map(|action| (action, describe(action))).collect()
    }

    /// Takes the first action with each verb, and stops before whatever the last one calls for.
    fn act(&mut self, verbs: &[&str]) {
        for verb in verbs {
            let choices = self.choices();
            let found = choices.iter().find(|(_, choice)| choice.verb == *verb);
            let (action, _) = found.unwrap_or_else(|| panic!("no {verb} in {choices:?}"));
            self.position.apply(self.cards, *action, &mut ()).unwrap();
        }
    }

    /// Passes up to a question of this kind, and gives the prompts that it passed.
    fn pass_until(&mut self, kind: &str) -> Vec<Prompt> {
        let mut passed = Vec::new();
        loop {
            let prompt = self.prompt();
            if self.position.game().question(self.cards).unwrap().kind == kind {
                return passed;
            }
            passed.push(prompt);
            self.act(&["pass"]);
        }
    }

    /// Ends turns until `turn` has reached its main phase.
    fn skip_to(&mut self, turn: u16) {
        while self.position.game().turn() < turn {
            self.act(&["end-turn"]);
            self.pass_until("main");
        }
    }
}
