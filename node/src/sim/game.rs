//! One thread's players, and the games that they play.

use std::panic::{AssertUnwindSafe, catch_unwind};

use facedown_core::bot::{Move, RunningBot};
use facedown_core::error::{Error, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::{CardSet, Game, Outcome, Seat, SeededChance, Wait};
use facedown_protocol::{Entrant, Identity, Rehearsal, Secrets};
use sha2::{Digest, Sha256};

use super::commentary::{Commentary, NAMES};
use super::saved::Script;
use super::tally::{Notes, Tally};
use super::{Failure, Plan};
use crate::platform::Native;

pub(super) struct Worker<'a, G: Game> {
    plan: &'a Plan<G>,
    identities: [Identity; 2],
    players: [RunningBot; 2],
    legal: Vec<G::Action>,
}

impl<'a, G: Strategy> Worker<'a, G> {
    pub(super) fn new(plan: &'a Plan<G>) -> Result<Self> {
        let [a, b] = plan
            .sides
            .each_ref()
            .map(|side| RunningBot::start::<G>(&side.bot, &plan.cards, &Native));
        // The bots are mixed in, or two runs with one seed would leave logs that look like forks.
        let [kind_a, kind_b] = plan.sides.each_ref().map(|side| side.bot.kind());
        let identities = NAMES.map(|name| {
            let purpose = format!("facedown sim key {name} {} {kind_a} {kind_b}", plan.seed);
            Identity::from_secret(Sha256::digest(purpose).into())
        });
        Ok(Worker { plan, identities, players: [a?, b?], legal: Vec::new() })
    }

    /// Plays the run's game `number`, counts it, and saves it if the run saves all.
    pub(super) fn play(&mut self, number: u64, tally: &mut Tally) -> Result<(), Failure<G>> {
        let plan = self.plan;
        let failure = |cause, script| {
            let alone = format!("to play it alone, use --shard {number}/{}", plan.games);
            let error = Error::new(format!("game {number} ({alone}): {cause}"));
            Failure { number, error, script }
        };
        let run = SeededChance::new(plan.seed).next_u64();
        let mut chance = SeededChance::new(SeededChance::new(run.wrapping_add(number)).next_u64());
        let [a, b] = Seat::BOTH.map(|seat| self.entrant(seat, &mut chance));
        let entrants = a.and_then(|a| Ok([a, b?])).map_err(|cause| failure(cause, None))?;
        let mut script =
            Script { number, entrants, choices: Vec::new(), conceded: false, outcome: None };
        let played = catch_unwind(AssertUnwindSafe(|| self.deal(&mut script, chance, tally)));
        if let Err(cause) = played.unwrap_or_else(|_| Err(Error::new("the rules panicked"))) {
            return Err(failure(cause, Some(Box::new(script))));
        }
        let saved = plan.save.as_ref().map(|folder| script.save(&plan.terms, folder));
        saved.transpose().map(drop).map_err(|cause| failure(cause, None))
    }

    fn entrant(&self, seat: Seat, chance: &mut SeededChance) -> Result<Entrant> {
        let named = self.plan.sides[seat.index()].deck.clone();
        let deck = (named.or_else(|| G::random_deck(&self.plan.cards, chance)))
            .ok_or_else(|| Error::new("this card set is too small to make a legal deck"))?;
        let mut seed = [0; 32];
        seed.as_chunks_mut().0.fill_with(|| chance.next_u64().to_le_bytes());
        Ok(Entrant {
            identity: self.identities[seat.index()].clone(),
            name: NAMES[seat.index()].into(),
            secrets: Secrets::new(seed, deck),
        })
    }

    /// Plays a game, and writes its course into `script`.
    fn deal(
        &mut self,
        script: &mut Script<G>,
        mut chance: SeededChance,
        tally: &mut Tally,
    ) -> Result<()> {
        let (plan, cards) = (self.plan, &*self.plan.cards);
        for (seat, bot) in Seat::BOTH.into_iter().zip(&mut self.players) {
            bot.begin_game(seat, script.entrants[seat.index()].secrets.deck(), chance.next_u64())?;
        }
        let mut game = Rehearsal::<G>::new(cards, &plan.terms, &script.entrants);
        if let Some(probe_every) = plan.check {
            game = game.checked(probe_every);
        }
        let (mut notes, mut commentary) = (Notes::new(cards.size()), Commentary::to(&self.players));
        let outcome = loop {
            let wait = game.run_to_decision(&mut commentary)?;
            let position = game.dealer().position();
            notes.see_hand(position, Seat::Host);
            notes.see_hand(position, Seat::Guest);
            commentary.tell(cards, &mut self.players);
            match wait {
                Wait::Decision(prompt) => {
                    position.legal(cards, &mut self.legal);
                    let player = &mut self.players[prompt.seat.index()];
                    let Move::Take(action) = player.choose(cards, position, &self.legal)? else {
                        script.conceded = true;
                        break Outcome::Won(prompt.seat.other());
                    };
                    if self.legal.len() > 1 {
                        script.choices.push(action);
                    }
                    game.decide(action, &self.legal, &mut commentary)?;
                }
                Wait::Over(outcome) => break outcome,
                _ => {}
            }
        };
        script.outcome = Some(outcome);
        notes.decisions = script.choices.len() as u64;
        tally.add_game(game.dealer().position().game(), outcome, &notes);
        tally.add_plays(game.dealer().played());
        self.players.iter_mut().try_for_each(|bot| bot.end_game(outcome))
    }
}
