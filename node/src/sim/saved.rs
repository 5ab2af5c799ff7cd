//! A game played by two protocol sessions in memory, which leaves a log like any live match's.

use std::path::Path;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::LOG_EXTENSION;
use facedown_engine::bot::Strategy;
use facedown_engine::{Deck, Outcome, Seat, SeededChance};
use facedown_protocol::{Identity, Secrets, Session, Terms, Update};
use sha2::{Digest, Sha256};

use super::game::{NAMES, Table};
use super::tally::Tally;
use crate::files;

impl<G: Strategy> Table<'_, G> {
    pub(super) fn play_saved(
        &mut self,
        decks: [Deck; 2],
        mut chance: SeededChance,
        folder: &Path,
        number: u64,
        tally: &mut Tally,
    ) -> Result<Outcome> {
        let mut sessions = self.open_sessions(decks, chance.next_u64())?;
        loop {
            let [host, guest] = &mut sessions;
            host.exchange(guest).map_err(Error::new)?;
            while guest.poll_update().is_some() {}
            while let Some(update) = host.poll_update() {
                if let Update::Event(event) = update {
                    self.tell(&event.happenings);
                }
            }
            for session in &sessions {
                if let Some(position) = session.state().and_then(|state| state.position()) {
                    self.notes.see_hand(position, session.seat());
                }
            }
            let Some(session) = sessions.iter_mut().find(|each| each.turn().is_some()) else {
                break;
            };
            if let Some(turn) = session.turn() {
                let action = self.choose(session.seat(), &turn.position)?;
                session.choose(turn.id, action).map_err(Error::new)?;
            }
        }
        let [host, guest] = &sessions;
        let ended =
            host.state().and_then(|state| Some((state, state.position()?, state.outcome()?)));
        let Some((state, position, outcome)) = ended else {
            let why =
                host.stuck().or(guest.stuck()).map_or_else(|| host.verdict().reason, Into::into);
            return Err(Error::new(format!("the match stopped: {why}")));
        };
        let path = folder.join(format!("{number:06}-{:.12}.{LOG_EXTENSION}", state.id()));
        files::replace(&path, host.log_bytes()).cannot("write", &path)?;
        tally.add_game(position.game(), outcome, &self.notes);
        Ok(outcome)
    }

    /// Keys and secrets follow from the seed, so that a run repeats. The players are mixed in, or
    /// two runs with one seed would leave logs that look like a fork of one match.
    fn open_sessions(&self, decks: [Deck; 2], seed: u64) -> Result<[Session<G>; 2]> {
        let [a, b] = self.plan.sides.each_ref().map(|side| &side.bot);
        let derive = |purpose: &str, seat: Seat| -> [u8; 32] {
            Sha256::digest(format!("facedown sim {purpose} {seat:?} {seed} {a} {b}")).into()
        };
        let identity = |seat| Identity::from_secret(derive("key", seat));
        let secrets = |seat: Seat| Secrets::new(derive("seed", seat), decks[seat.index()].clone());
        let (terms, [host, guest]) = (Terms::new::<G>(&self.plan.cards), Seat::BOTH);
        let host =
            Session::host(identity(host), NAMES[0], terms, secrets(host)).map_err(Error::new)?;
        let offer = host.log().offer().clone();
        let guest = Session::join(identity(guest), NAMES[1], offer, secrets(guest));
        Ok([host, guest.map_err(Error::new)?])
    }
}
