//! One thread's players, and the game that they are playing.

use facedown_core::bot::RunningBot;
use facedown_core::error::{Error, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::dealer::Dealer;
use facedown_engine::{CardSet, Deck, Game, Outcome, Position, Seat, SeededChance, Wait};

use super::tally::{Notes, Tally};
use super::{Mode, Plan};
use crate::platform::Native;

/// How commentary and saved logs name the sides.
pub(super) const NAMES: [&str; 2] = ["A", "B"];

pub(super) struct Table<'a, G: Game> {
    pub(super) plan: &'a Plan<G>,
    pub(super) notes: Notes,
    players: [RunningBot; 2],
    legal: Vec<G::Action>,
}

impl<'a, G: Strategy> Table<'a, G> {
    pub(super) fn new(plan: &'a Plan<G>) -> Result<Self> {
        let [a, b] = plan
            .sides
            .each_ref()
            .map(|side| RunningBot::start::<G>(&side.bot, &plan.cards, &Native));
        Ok(Table { plan, notes: Notes::new(0), players: [a?, b?], legal: Vec::new() })
    }

    /// Plays the run's game `number` and counts it.
    pub(super) fn play(&mut self, number: u64, tally: &mut Tally) -> Result<()> {
        let plan = self.plan;
        let run = SeededChance::new(plan.seed).next_u64();
        let mut chance = SeededChance::new(SeededChance::new(run.wrapping_add(number)).next_u64());
        let [a, b] = plan.sides.each_ref().map(|side| {
            let deck = side.deck.clone().or_else(|| G::random_deck(&plan.cards, &mut chance));
            deck.ok_or_else(|| Error::new("this card set is too small to make a legal deck"))
        });
        let decks = [a?, b?];
        for (seat, bot) in Seat::BOTH.into_iter().zip(&mut self.players) {
            bot.begin_game(seat, &decks[seat.index()], chance.next_u64())?;
        }
        self.notes = Notes::new(plan.cards.size());
        let outcome = match &plan.mode {
            Mode::Saved(folder) => self.play_saved(decks, chance, folder, number, tally)?,
            Mode::Plain | Mode::Checked(_) => self.play_dealt(&decks, chance, tally)?,
        };
        self.players.iter_mut().try_for_each(|bot| bot.end_game(outcome))
    }

    fn play_dealt(
        &mut self,
        decks: &[Deck; 2],
        mut chance: SeededChance,
        tally: &mut Tally,
    ) -> Result<Outcome> {
        let cards = &*self.plan.cards;
        let position = Position::<G>::deal(cards, decks.each_ref(), &mut chance);
        let mut dealer = Dealer::new(cards, position, chance.next_u64());
        if let Mode::Checked(probe_every) = self.plan.mode {
            dealer = dealer.checked(probe_every);
        }
        let mut happenings = Vec::new();
        loop {
            let wait = dealer.run_to_decision(&mut happenings).map_err(Error::new)?;
            Seat::BOTH.into_iter().for_each(|seat| self.notes.see_hand(dealer.position(), seat));
            self.tell(&happenings);
            happenings.clear();
            match wait {
                Wait::Decision(prompt) => {
                    let action = self.choose(prompt.seat, dealer.position())?;
                    dealer.decide(action, &mut happenings).map_err(Error::new)?;
                }
                Wait::Over(outcome) => {
                    tally.add_game(dealer.position().game(), outcome, &self.notes);
                    tally.add_plays(dealer.played());
                    return Ok(outcome);
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(super) fn tell(&mut self, happenings: &[G::Happening]) {
        let told = |happening: &G::Happening| G::tell(&self.plan.cards, *happening, NAMES);
        self.players.iter_mut().for_each(|bot| bot.hear(happenings.iter().map(told)));
    }

    #[inline]
    pub(super) fn choose(&mut self, seat: Seat, position: &Position<G>) -> Result<G::Action> {
        position.legal(&self.plan.cards, &mut self.legal);
        self.notes.decisions += u64::from(self.legal.len() > 1);
        self.players[seat.index()].choose(&*self.plan.cards, position, &self.legal)
    }
}
