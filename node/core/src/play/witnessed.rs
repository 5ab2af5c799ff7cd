//! Finding a match's witness, linking to it, and asking it for a log.

use std::time::Duration;

use facedown_protocol::{Log, MAX_LOG_BYTES, Offer, PlayerKey, Session};

use super::Node;
use crate::driver::disk;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::link::address::{MAX_ADDRESSES, distinct};
use crate::link::witness::{Denial, Docket, Notice, Request};
use crate::link::{Address, Command, Event, Link, NetOptions, Route};
use crate::report::{Report, verify_log};
use crate::with_game;

/// How long a witness has for each piece of a log.
const FETCH_PATIENCE: Duration = Duration::from_secs(30);

impl Node {
    /// The addresses of every witness that the player trusts.
    pub(crate) fn trusted_witnesses(&self, net: &NetOptions) -> Vec<Address> {
        [&net.witness[..], &self.home().settings().witnesses].concat()
    }

    /// Where the witness with this key is, by the player's word and then by `hints`.
    pub(super) fn find_witness(
        &self,
        key: PlayerKey,
        net: &NetOptions,
        hints: &[Address],
    ) -> Result<Vec<Address>> {
        let saved = self.home().settings().witnesses;
        let all = net.witness.iter().chain(hints).chain(&saved);
        let found = distinct(all.filter(|it| it.witness() == Some(key)).cloned(), MAX_ADDRESSES);
        if found.is_empty() {
            return Err(Error::new(format!(
                "no address is known for the witness {key:.12}; save one in the settings"
            )));
        }
        Ok(found)
    }

    /// The link to an offer's witness, if it names one.
    pub(super) async fn link_witness(
        &self,
        offer: &Offer,
        addresses: &[Address],
    ) -> Result<Option<Link>> {
        let Some(key) = offer.terms().options.witness else { return Ok(None) };
        self.call_witness(key, addresses, Docket::of(offer)).await.map(Some)
    }

    async fn call_witness(&self, key: PlayerKey, at: &[Address], docket: Docket) -> Result<Link> {
        self.network.open(Route::to_witness(key, at, docket), &NetOptions::default(), "").await
    }

    /// Asks the witness at `addresses` for this player's newest log whose match id begins with `id`.
    pub async fn fetch_log(&self, addresses: &[Address], id: &str) -> Result<Vec<u8>> {
        let key = only_witness(addresses)?.ok_or_else(|| Error::new("name the witness to ask"))?;
        let mut link = self.call_witness(key, addresses, Docket::default()).await?;
        let mut log = Vec::new();
        let fetched = loop {
            let piece = self.platform.within(FETCH_PATIENCE, fetch_piece(&mut link, id, &mut log));
            match piece.await.unwrap_or_else(|| Err(Error::new("the witness does not answer"))) {
                Ok(false) => {}
                done => break done,
            }
        };
        link.close().await;
        fetched.map(|_| log)
    }

    /// Puts this player's private audit into a stored match's log, and gives that log's verdict.
    pub fn publish_audit(&self, name: &str) -> Result<Report> {
        let (files, mut file) = self.home().find_match(name)?.open()?;
        let (bytes, path) = (files.log()?, files.log_path());
        let log = Log::read(&bytes).explain(path.display())?;
        with_game!(log.terms().game.parse::<GameId>()?, G => {
            let session = Session::<G>::resume(self.identity.clone(), files.secrets()?, &bytes);
            let mut session = session.explain(path.display())?;
            session.publish_audit().map_err(|_| {
                Error::new("there is no private audit to publish: the match is not over, or the log has your audit already")
            })?;
            disk::repair(&mut *file, bytes.len(), session.stored_len())
                .and_then(|()| disk::store(&mut *file, session.stored_len(), session.unstored()))
                .cannot("write", &path)?;
            Ok(Report { log: Some(path), ..verify_log(session.log_bytes()) })
        })
    }
}

/// The one witness that these addresses lead to, if there are any.
pub fn only_witness(addresses: &[Address]) -> Result<Option<PlayerKey>> {
    match distinct(addresses.iter().filter_map(Address::witness), 2)[..] {
        [] => Ok(None),
        [key] => Ok(Some(key)),
        _ => Err(Error::new("these addresses end in different ids, but a match has one witness")),
    }
}

/// Adds the next piece to `log`, and says whether that is whole.
async fn fetch_piece(link: &mut Link, id: &str, log: &mut Vec<u8>) -> Result<bool> {
    loop {
        match link.events.recv().await.ok_or_else(|| Error::new("the link has closed"))? {
            Event::Up { .. } => ask(link, id, log),
            Event::Unreachable(text) => return Err(Error::new(text)),
            Event::Refused(_) => return Err(Error::new(Denial::Unlisted)),
            Event::Message(message) => match Notice::decode(&message) {
                Some(Notice::Log { length, bytes }) if !bytes.is_empty() => {
                    log.extend(bytes);
                    let is_whole = log.len() >= MAX_LOG_BYTES.min(length as usize);
                    if !is_whole {
                        ask(link, id, log);
                    }
                    return Ok(is_whole);
                }
                Some(Notice::Denied(Denial::Unknown)) => {
                    return Err(Error::new("the witness keeps no such match under your key"));
                }
                Some(Notice::Denied(Denial::Full)) => {
                    return Err(Error::new("the witness is busy; try again in a minute"));
                }
                Some(Notice::Denied(denial)) => return Err(Error::new(denial)),
                _ => {}
            },
            _ => {}
        }
    }
}

fn ask(link: &Link, id: &str, log: &[u8]) {
    let request = Request::Fetch { id: id.to_ascii_lowercase(), offset: log.len() as u32 };
    // A link that has closed says so through its events.
    let _ = link.commands.send(Command::Send(request.encode()));
}
