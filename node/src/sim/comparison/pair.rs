//! One game played twice, with nothing changed but the cards in which two versions differ.

use std::panic::{AssertUnwindSafe, catch_unwind};

use facedown_core::bot::{Move, RunningBot};
use facedown_core::error::{Error, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::dealer::Dealer;
use facedown_engine::{
    Chance, Deck, Face, Faces, Game, Outcome, Position, Seat, SeededChance, Setup, Wait,
};

use super::{Comparison, Named};
use crate::platform::Native;
use crate::sim::commentary::Commentary;

/// One thread's players.
pub(super) struct Worker<'a, G: Game> {
    comparison: &'a Comparison<G>,
    /// Each version's cards, with those that both have in the same places.
    aligned: [Vec<Face>; 2],
    players: [RunningBot; 2],
    legal: Vec<G::Action>,
}

impl<'a, G: Strategy> Worker<'a, G> {
    pub(super) fn new(comparison: &'a Comparison<G>) -> Result<Self> {
        let start = |bot| RunningBot::start::<G>(bot, &comparison.cards, &Native);
        let [ours, theirs] = comparison.bots.each_ref().map(start);
        let [old, new] = comparison.versions.each_ref().map(|version| version.deck.main());
        let (shared, [only_old, only_new]) = differences(old, new);
        let aligned = [only_old, only_new].map(|own| [shared.as_slice(), &own].concat());
        Ok(Worker { comparison, aligned, players: [ours?, theirs?], legal: Vec::new() })
    }

    /// Whether each version beats the gauntlet's `opponent` in this round.
    pub(super) fn play(&mut self, round: u64, opponent: usize) -> Result<[bool; 2]> {
        let Comparison { cards, versions, gauntlet, seed, .. } = self.comparison;
        // Every pair has chances of its own, which the interval counts on.
        let mix = |seed: u64, part: u64| SeededChance::new(seed.wrapping_add(part)).next_u64();
        let mut chance =
            SeededChance::new([0, round, opponent as u64].into_iter().fold(*seed, mix));
        let theirs =
            (gauntlet[opponent].deck.clone().or_else(|| G::random_deck(cards, &mut chance)))
                .ok_or_else(|| Error::new("this card set is too small to make a legal deck"))?;
        let their_layout = Position::<G>::layout(cards, &theirs, &mut chance);
        let order = chance.next_u64();
        let mut won = [false; 2];
        for (version, Named { name, deck }) in versions.iter().enumerate() {
            let ours = layout::<G>(cards, &self.aligned[version], order);
            let game = || self.deal([deck, &theirs], [&ours, &their_layout], chance.clone());
            let outcome = catch_unwind(AssertUnwindSafe(game))
                .unwrap_or_else(|_| Err(Error::new("the rules panicked")))
                .map_err(|cause| Error::new(format!("with {name}, {cause}")))?;
            won[version] = outcome == Outcome::Won(Seat::Host);
        }
        Ok(won)
    }

    fn deal(
        &mut self,
        decks: [&Deck; 2],
        layouts: [&[Face]; 2],
        mut chance: SeededChance,
    ) -> Result<Outcome> {
        let cards = &*self.comparison.cards;
        let mut known = Faces::default();
        for (seat, bot) in Seat::BOTH.into_iter().zip(&mut self.players) {
            bot.begin_game(seat, decks[seat.index()], chance.next_u64())?;
            known.lay_out(seat, layouts[seat.index()]);
        }
        let (rules_version, sizes) = (*G::RULES_VERSIONS.end(), layouts.map(|it| it.len() as u8));
        let game = G::start(cards, Setup { rules_version, sizes, previous: None });
        let mut dealer = Dealer::new(cards, Position::new(game, known), chance.next_u64());
        let mut commentary = Commentary::to(&self.players);
        let outcome = loop {
            let wait = dealer.run_to_decision(&mut commentary)?;
            // A live node does not ask this either.
            if let Some(action) = dealer.position().game().indifferent_answer(cards) {
                dealer.decide(action, &mut commentary)?;
                continue;
            }
            commentary.tell(cards, &mut self.players);
            match wait {
                Wait::Decision(prompt) => {
                    dealer.position().legal(cards, &mut self.legal);
                    let player = &mut self.players[prompt.seat.index()];
                    let Move::Take(action) =
                        player.choose(cards, dealer.position(), &self.legal)?
                    else {
                        break Outcome::Won(prompt.seat.other());
                    };
                    dealer.decide(action, &mut commentary)?;
                }
                Wait::Over(outcome) => break outcome,
                _ => {}
            }
        };
        self.players.iter_mut().try_for_each(|bot| bot.end_game(outcome))?;
        Ok(outcome)
    }
}

/// The copies that both lists have, and those that each has alone.
pub(super) fn differences(old: &[Face], new: &[Face]) -> (Vec<Face>, [Vec<Face>; 2]) {
    let mut only_new = new.to_vec();
    let (shared, only_old) = old.iter().partition(|face| {
        only_new.iter().position(|other| other == *face).map(|at| only_new.remove(at)).is_some()
    });
    (shared, [only_old, only_new])
}

/// As [`Position::layout`], but where a card goes depends only on its place in `faces`.
fn layout<G: Game>(cards: &G::Cards, faces: &[Face], order: u64) -> Vec<Face> {
    let (mut aside, mut rest): (Vec<Face>, Vec<Face>) =
        faces.iter().partition(|face| G::starts_aside(cards, **face));
    let mut chance = SeededChance::new(order);
    chance.shuffle(&mut aside);
    chance.shuffle(&mut rest);
    [aside, rest].concat()
}
