//! A spectator's end of a match.

use facedown_engine::{Game, Outcome};

use crate::format::log::Reader;
use crate::ledger::Ledger;
use crate::{Log, Match, OpenError, Update, Verdict};

/// Follows a log as its file grows, checking every record in full. It knows no hidden face.
pub struct Follower<G: Game> {
    file: Vec<u8>,
    reader: Reader,
    ledger: Ledger<G>,
}

impl<G: Game> Follower<G> {
    /// Starts from the beginning of the file, which must reach past the offer. [`Log::read`] fails
    /// with [`crate::LogError::Empty`] until it does, and then tells the game.
    pub fn new(start: &[u8]) -> Result<Follower<G>, OpenError> {
        let mut reader = Reader::default();
        let offer = reader.offer(start)?.ok_or(crate::LogError::Empty)?;
        let ledger = Ledger::new(offer, [None, None])?;
        let mut follower = Follower { file: Vec::new(), reader, ledger };
        follower.feed(start)?;
        Ok(follower)
    }

    /// Takes the file's next bytes, cut anywhere. After an error, stop following.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), OpenError> {
        self.file.extend_from_slice(bytes);
        Ok(self.ledger.catch_up(&mut self.reader, &self.file)?)
    }

    /// The bytes that it has been fed.
    pub fn log_bytes(&self) -> &[u8] {
        &self.file
    }

    /// The records so far.
    pub fn log(&self) -> &Log {
        &self.ledger.log
    }

    /// The match, once it is accepted.
    pub fn state(&self) -> Option<&Match<G>> {
        self.ledger.state.as_ref()
    }

    /// The oldest update that has not been taken.
    pub fn poll_update(&mut self) -> Option<Update<G>> {
        self.ledger.updates.pop_front()
    }

    /// As [`crate::Session::outcome`].
    pub fn outcome(&self) -> Option<Outcome> {
        self.ledger.outcome()
    }

    /// As [`crate::Session::is_settled`].
    pub fn is_settled(&self) -> bool {
        self.ledger.is_settled()
    }

    /// As [`crate::Session::is_decided`].
    pub fn is_decided(&self) -> bool {
        self.ledger.is_decided()
    }

    /// Verifies the log as it stands.
    pub fn verdict(&self) -> Verdict {
        self.ledger.verdict()
    }
}
