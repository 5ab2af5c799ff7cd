//! Plays a game again through two protocol sessions, which leaves a log like any live match's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::LOG_EXTENSION;
use facedown_engine::{Game, Outcome};
use facedown_protocol::{Entrant, Session, Terms};

use crate::files;

/// All that it takes to play a game again.
pub(crate) struct Script<G: Game> {
    pub(super) number: u64,
    pub(super) entrants: [Entrant; 2],
    /// What was chosen wherever two or more actions were legal.
    pub(super) choices: Vec<G::Action>,
    /// Whether the next choice after those was to concede.
    pub(super) conceded: bool,
    /// `None` if the game failed before its end.
    pub(super) outcome: Option<Outcome>,
}

impl<G: Game> Script<G> {
    /// Writes the game's log into `folder`, and gives its path.
    pub(super) fn save(&self, terms: &Terms, folder: &Path) -> Result<PathBuf> {
        let mut sessions = self.open_sessions(terms)?;
        // A fault in the rules comes again here, and the log up to it is what is wanted.
        let acted = catch_unwind(AssertUnwindSafe(|| self.act(&mut sessions)));
        if self.outcome.is_some() {
            acted.unwrap_or_else(|_| Err(Error::new("the rules panicked")))?;
        }
        let [host, guest] = &sessions;
        let log = if guest.log().events() > host.log().events() { guest } else { host };
        let id = guest.log().match_id().expect("the guest has accepted");
        let path = folder.join(format!("{:06}-{id:.12}.{LOG_EXTENSION}", self.number));
        files::replace(&path, log.log_bytes()).cannot("write", &path)?;
        Ok(path)
    }

    fn open_sessions(&self, terms: &Terms) -> Result<[Session<G>; 2]> {
        let [host, guest] = self.entrants.clone();
        let host = Session::host(host.identity, &host.name, terms.clone(), host.secrets);
        let host = host.map_err(Error::new)?;
        let offer = host.log().offer().clone();
        let guest = Session::join(guest.identity, &guest.name, offer, guest.secrets);
        Ok([host, guest.map_err(Error::new)?])
    }

    /// Goes on until the choices run out, and fails unless that is at the recorded end.
    fn act(&self, sessions: &mut [Session<G>; 2]) -> Result<()> {
        let mut choices = self.choices.iter();
        loop {
            let [host, guest] = &mut *sessions;
            host.exchange(guest).map_err(Error::new)?;
            while host.poll_update().or_else(|| guest.poll_update()).is_some() {}
            let Some((seat, turn)) = (0..2).find_map(|seat| Some((seat, sessions[seat].turn()?)))
            else {
                break;
            };
            let action = if turn.legal.len() > 1 { choices.next() } else { turn.legal.first() };
            match (turn.id, action.copied()) {
                (prompt, Some(action)) => sessions[seat].choose(prompt, action),
                _ if self.conceded => sessions[seat].concede(),
                _ => break,
            }
            .map_err(Error::new)?;
        }
        let [host, guest] = &*sessions;
        if host.outcome() == self.outcome && choices.next().is_none() {
            return Ok(());
        }
        let why = host.stuck().or(guest.stuck()).unwrap_or("it took another course there");
        Err(Error::new(format!("it cannot be played through the protocol: {why}")))
    }
}
