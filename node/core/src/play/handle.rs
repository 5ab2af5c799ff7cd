//! The two ends of the channels between a running match and whoever shows it.

use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{mpsc, oneshot, watch};

use crate::error::{Error, Result};
use crate::model::{Command, Jottings, News, RematchTable, Snapshot, Stage};

/// Requests that may wait for the match before their senders do.
const REQUEST_QUEUE: usize = 16;

pub(super) enum ToMatch {
    Command(Command, oneshot::Sender<Result<()>>),
    Hint(oneshot::Sender<Result<serde_json::Value>>),
    Leave,
    /// Leave, and say so, unless the offer has been accepted.
    Withdraw(oneshot::Sender<()>),
    Errand(Errand),
}

/// What the node itself asks of a match.
pub(super) enum Errand {
    /// A page shows the match, so a person decides when to leave it.
    Attend,
    /// Tell the opponent where the agreed rematch is.
    InviteToRematch(RematchTable),
    /// Go on with what was typed and chosen in the match before.
    Inherit(Box<Jottings>),
}

/// A running match. It goes on until it ends, [`MatchHandle::leave`] or the last clone is dropped.
#[derive(Clone)]
pub struct MatchHandle {
    requests: mpsc::Sender<ToMatch>,
    snapshots: watch::Receiver<Arc<Snapshot>>,
    shared: Arc<Shared>,
}

struct Shared {
    card_source: String,
    /// The snapshots, and those of whatever follows the match on its link.
    lasting: watch::Receiver<Arc<Snapshot>>,
    log: Mutex<Vec<u8>>,
    news: Mutex<Option<mpsc::UnboundedReceiver<News>>>,
}

/// The match's end of a [`MatchHandle`]. Dropping it says that the match is free again.
pub(super) struct HandleEnd {
    pub(super) requests: mpsc::Receiver<ToMatch>,
    /// Until the match has finished.
    during: Option<(watch::Sender<Arc<Snapshot>>, mpsc::UnboundedSender<News>)>,
    lasting: watch::Sender<Arc<Snapshot>>,
    shared: Arc<Shared>,
}

impl HandleEnd {
    pub(super) fn new(first: Snapshot, card_source: &str) -> (HandleEnd, MatchHandle) {
        let (sender, requests) = mpsc::channel(REQUEST_QUEUE);
        let (snapshots, receiver) = watch::channel(Arc::new(first));
        let lasting = watch::Sender::new(receiver.borrow().clone());
        let (news, listener) = mpsc::unbounded_channel();
        let shared = Arc::new(Shared {
            card_source: card_source.into(),
            lasting: lasting.subscribe(),
            log: Mutex::default(),
            news: Mutex::new(Some(listener)),
        });
        let handle = MatchHandle { requests: sender, snapshots: receiver, shared: shared.clone() };
        (HandleEnd { requests, during: Some((snapshots, news)), lasting, shared }, handle)
    }

    /// Says that the match is free again. Only an attended handle hears any more.
    pub(super) fn finish(&mut self) {
        self.during = None;
    }

    pub(super) fn tell(&self, news: News) {
        if let Some((_, listener)) = &self.during {
            // The receiver is gone if nobody wants the news.
            let _ = listener.send(news);
        }
    }

    /// `log` is the whole stored log, which only ever grows.
    pub(super) fn show(&self, snapshot: Snapshot, log: &[u8]) {
        let mut copy = self.shared.log.lock().unwrap_or_else(PoisonError::into_inner);
        let copied = copy.len();
        copy.extend_from_slice(&log[copied..]);
        let snapshot = Arc::new(snapshot);
        if let Some((snapshots, _)) = &self.during {
            snapshots.send_replace(snapshot.clone());
        }
        self.lasting.send_replace(snapshot);
    }
}

impl Snapshot {
    /// The same match once its node has stopped, for the reason `error` if it had to.
    pub(super) fn stopped(mut self, error: Option<Error>) -> Snapshot {
        if self.stage != Stage::Over || error.is_some() {
            self.stage = Stage::Stopped;
        }
        (self.prompt, self.waiting, self.sideboarding) = (None, None, None);
        (self.talk.is_open, self.take_backs) = (false, None);
        if let Some(banks) = &mut self.banks {
            (banks.running, banks.lasts_ms) = (None, None);
        }
        self.error = error.map(|error| error.to_string());
        self
    }
}

impl MatchHandle {
    /// The match as it changes. The last snapshot stays readable after the match has ended. Where
    /// a bot has the seat, there is a new one only when the connection changes and at the end.
    pub fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshots.clone()
    }

    /// Everything that the match reports, from its start until it stops. Only one caller gets it.
    pub fn take_news(&self) -> Option<mpsc::UnboundedReceiver<News>> {
        self.shared.news.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Applies a command, or says why not. The snapshot shows its result before this returns.
    pub async fn send(&self, command: Command) -> Result<()> {
        let (reply, result) = oneshot::channel();
        // If the match has stopped, the request is dropped and so is `reply`.
        let _ = self.requests.send(ToMatch::Command(command, reply)).await;
        result.await.unwrap_or_else(|_| Err(Error::new("the match is no longer running")))
    }

    /// The handle for a page. With it, a spectator waits for a lost host without limit, and two
    /// people keep their link after the match, until one of them leaves.
    pub(crate) fn attended(self) -> MatchHandle {
        // It is among the first requests, so there is room unless the match has stopped.
        let _ = self.requests.try_send(ToMatch::Errand(Errand::Attend));
        MatchHandle { snapshots: self.shared.lasting.clone(), ..self }
    }

    /// A match that has stopped has no use for it.
    pub(super) async fn run(&self, errand: Errand) {
        let _ = self.requests.send(ToMatch::Errand(errand)).await;
    }

    /// What the search bot would answer to the open prompt, in practice. It changes nothing.
    pub(crate) async fn hint(&self) -> Result<serde_json::Value> {
        let (reply, advice) = oneshot::channel();
        let _ = self.requests.send(ToMatch::Hint(reply)).await;
        advice.await.unwrap_or_else(|_| Err(Error::new("no hint can be given now")))
    }

    /// The text of the match's card set.
    pub fn card_source(&self) -> &str {
        &self.shared.card_source
    }

    /// The log as of the newest snapshot.
    pub fn log(&self) -> Vec<u8> {
        self.shared.log.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Waits until the match has stopped and is free to be resumed, and gives its last snapshot.
    pub async fn finished(&self) -> Arc<Snapshot> {
        let mut snapshots = self.snapshots();
        while snapshots.changed().await.is_ok() {}
        snapshots.borrow().clone()
    }

    /// As [`MatchHandle::leave`], but only if nobody has accepted the offer. Says whether it left.
    pub async fn withdraw(&self) -> bool {
        let (reply, withdrawn) = oneshot::channel();
        let _ = self.requests.send(ToMatch::Withdraw(reply)).await;
        let withdrawn = withdrawn.await.is_ok();
        if withdrawn {
            self.finished().await;
        }
        withdrawn
    }

    /// Stops, and waits until the match is free to be resumed. An invite that nobody has accepted
    /// is withdrawn.
    pub async fn leave(&self) {
        let _ = self.requests.send(ToMatch::Leave).await;
        self.finished().await;
    }
}
