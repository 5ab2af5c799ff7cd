//! The two ends of the channels between a running tournament and whoever shows it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use facedown_protocol::tournament::{Number, Tournament};
use facedown_protocol::{Log, LogError, PlayerKey};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot, watch};

use super::TournamentView;
use crate::error::{Error, Result};
use crate::home::Procedure;
use crate::link::hall::Topic;
use crate::link::{Event, Link, LinkEnd, Path};
use crate::model::{Connection, Knock, News};
use crate::play::{DeckChoice, MatchHandle, Node};

const REQUEST_QUEUE: usize = 16;
/// How long a spectator waits for the start of a table's log.
const FIRST_PIECE: Duration = Duration::from_secs(15);

/// What an organiser or a player asks, as JSON such as `{"type":"approve","key":"…"}`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Order {
    /// Takes the entry that waits under this key.
    Approve { key: String },
    /// Turns an entry down, or drops its player.
    Remove { key: String, reason: String },
    /// Closes entries, ends the check-in, pairs the next round or ends the tournament. `step` is
    /// [`Status::step`] as the organiser saw it, so that a second click does not do the next thing.
    Proceed { step: u32 },
    /// Scores a table by the organiser's word. Both count from 1.
    Override { round: u8, table: u16, result: Ruled, reason: String },
    /// Ends play before its time.
    Stop { reason: String },
    /// A player plays no further round.
    Drop,
}

/// How an organiser scores a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruled {
    HostWins,
    GuestWins,
    Draw,
    BothLose,
}

/// What a node knows of a tournament beyond its records.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Status {
    /// Its name in the home, once it has one.
    pub name: Option<String>,
    pub is_organiser: bool,
    /// What its organiser does by hand, on the organiser's node.
    pub procedure: Option<Procedure>,
    /// As in the organiser's plan.
    #[serde(skip)]
    pub out: Option<PathBuf>,
    /// The link to the organiser; for the organiser, the invites.
    #[serde(flatten)]
    pub connection: Connection,
    /// This node's entry, once it is on the record.
    pub you: Option<Number>,
    /// Whether this node could enter now.
    pub can_enter: bool,
    /// Whether its entry waits for the organiser.
    pub is_waiting: bool,
    /// Why the organiser turned it down.
    pub refusal: Option<String>,
    /// Whether the player has asked to drop.
    pub wants_out: bool,
    /// For the organiser: the entries that wait for approval, and who is connected.
    pub applicants: Vec<Knock>,
    pub present: Vec<Number>,
    /// For the organiser: what [`Order::Proceed`] would do now, and the number to send with it.
    pub next_step: Option<&'static str>,
    pub step: u32,
    /// The one file, once this node has it.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    pub has_file: bool,
    pub has_stopped: bool,
    /// Why the node has stopped, if it had to.
    pub error: Option<String>,
}

/// What a running tournament reports as it happens.
pub enum TournamentNews {
    /// Invites, progress, warnings and the state of the link.
    Link(Box<News>),
    /// This node's match has begun, or has been resumed.
    Seated(MatchHandle),
}

pub(super) enum Request {
    Order(Order, oneshot::Sender<Result<()>>),
    Enter(DeckChoice, oneshot::Sender<Result<()>>),
    Watch(Viewer),
    Leave,
}

/// A spectator on this node, who gets a table's log.
pub(super) struct Viewer {
    pub(super) topic: Topic,
    pub(super) offset: u32,
    end: LinkEnd,
}

impl Viewer {
    /// A piece that finds no room is asked for again.
    pub(super) fn show(&mut self, piece: &[u8]) {
        if self.end.events.try_send(Event::Message(piece.into())).is_ok() {
            self.offset += piece.len() as u32;
        }
    }

    pub(super) fn has_left(&self) -> bool {
        self.end.commands.is_closed()
    }
}

#[derive(Default)]
pub(super) struct Board {
    /// `None` until the rules have arrived. Whatever it holds is on disk, if the node keeps it.
    pub(super) tournament: Option<Tournament>,
    pub(super) status: Status,
    pub(super) revision: u64,
    /// The node's newest match, and how many it has opened.
    pub(super) seat: Option<(u32, MatchHandle)>,
}

/// A tournament that a node organises, plays in or follows. It goes on until it ends,
/// [`TournamentHandle::leave`] or the last clone is dropped.
#[derive(Clone)]
pub struct TournamentHandle {
    node: Node,
    requests: mpsc::Sender<Request>,
    board: watch::Receiver<Board>,
    news: Arc<Mutex<Option<mpsc::UnboundedReceiver<TournamentNews>>>>,
    /// The one file, for a follower, who has no folder for it.
    file: Arc<Mutex<Option<Vec<u8>>>>,
}

/// The tournament's end of a [`TournamentHandle`].
pub(super) struct Screen {
    pub(super) requests: mpsc::Receiver<Request>,
    pub(super) board: watch::Sender<Board>,
    news: mpsc::UnboundedSender<TournamentNews>,
    file: Arc<Mutex<Option<Vec<u8>>>>,
}

impl Screen {
    pub(super) fn new(node: &Node, board: Board) -> (Screen, TournamentHandle) {
        let (sender, requests) = mpsc::channel(REQUEST_QUEUE);
        let (board, shown) = watch::channel(Board { revision: 1, ..board });
        let ((news, listener), file) = (mpsc::unbounded_channel(), Arc::<Mutex<_>>::default());
        let handle = TournamentHandle {
            node: node.clone(),
            requests: sender,
            board: shown,
            news: Arc::new(Mutex::new(Some(listener))),
            file: file.clone(),
        };
        (Screen { requests, board, news, file }, handle)
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Board) -> T) -> T {
        let mut result = None;
        self.board.send_modify(|board| {
            board.revision += 1;
            result = Some(change(board));
        });
        result.expect("it has just been set")
    }

    pub(super) fn show(&self, status: &Status) {
        if self.board.borrow().status != *status {
            self.change(|board| board.status = status.clone());
        }
    }

    pub(super) fn tell(&self, news: TournamentNews) {
        // The receiver is gone if nobody wants the news.
        let _ = self.news.send(news);
    }

    pub(super) fn seat(&self, handle: &MatchHandle) {
        self.tell(TournamentNews::Seated(handle.clone()));
        self.change(|board| {
            let count = board.seat.as_ref().map_or(1, |(count, _)| count + 1);
            board.seat = Some((count, handle.clone()));
        });
    }

    pub(super) fn warn(&self, text: impl ToString) {
        self.tell(TournamentNews::Link(News::Warning { text: text.to_string() }.into()));
    }

    pub(super) fn hold_file(&self, bytes: Vec<u8>) {
        *self.file.lock().unwrap_or_else(PoisonError::into_inner) = Some(bytes);
    }

    pub(super) fn stop(self, status: Status, outcome: Result<()>) {
        let error = outcome.err().map(|error| error.to_string());
        self.show(&Status {
            has_stopped: true,
            can_enter: false,
            next_step: None,
            error,
            ..status
        });
    }
}

impl TournamentHandle {
    pub fn status(&self) -> Status {
        self.board.borrow().status.clone()
    }

    /// `None` until the rules have arrived.
    pub fn view(&self) -> Option<TournamentView> {
        self.board.borrow().tournament.as_ref().and_then(|it| TournamentView::of(it).ok())
    }

    /// The text of its card set, once the rules have arrived.
    pub fn card_source(&self) -> Option<String> {
        super::view::card_source(self.board.borrow().tournament.as_ref()?).ok()
    }

    /// Waits until its revision is another, and gives that; `None` once it has stopped for good.
    pub async fn changed_from(&self, revision: u64) -> Option<u64> {
        let mut board = self.board.clone();
        board.wait_for(|now| now.revision != revision).await.ok().map(|now| now.revision)
    }

    pub fn revision(&self) -> u64 {
        self.board.borrow().revision
    }

    /// The node's newest match, and how many it has opened.
    pub(crate) fn seat(&self) -> Option<(u32, MatchHandle)> {
        self.board.borrow().seat.clone()
    }

    /// Waits until the rules have arrived, or says why they will not.
    pub async fn arrived(&self) -> Result<()> {
        let mut board = self.board.clone();
        let has_rules = board.wait_for(|now| now.tournament.is_some()).await.is_ok();
        has_rules.then_some(()).ok_or_else(|| self.why_stopped())
    }

    /// Everything that it reports. Only one caller gets it.
    pub fn take_news(&self) -> Option<mpsc::UnboundedReceiver<TournamentNews>> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Carries out an order, or says why not.
    pub async fn send(&self, order: Order) -> Result<()> {
        self.ask(|reply| Request::Order(order, reply)).await
    }

    /// Checks a deck against the rules, and asks for a place with it.
    pub async fn enter(&self, deck: DeckChoice) -> Result<()> {
        self.ask(|reply| Request::Enter(deck, reply)).await
    }

    /// Follows a table of the newest round as a spectator. Both count from 1.
    pub async fn watch(&self, round: u8, table: u16) -> Result<MatchHandle> {
        let topic = Topic::Table { round: round.wrapping_sub(1), table: table.wrapping_sub(1) };
        let (mut link, end) = Link::pair();
        let _ = self.requests.send(Request::Watch(Viewer { topic, offset: 0, end })).await;
        let mut start = Vec::new();
        while matches!(Log::read(&start), Err(LogError::Empty)) {
            match self.node.platform.within(FIRST_PIECE, link.events.recv()).await {
                Some(Some(Event::Message(piece))) => start.extend(piece),
                _ => return Err(Error::new("no match is being played at that table just now")),
            }
        }
        let up = Event::Up { peer: PlayerKey::from_bytes([0; 32]), path: Path::Direct };
        self.node.spectate(&start, link, Some(up))
    }

    /// The one file if this node has it, or else the records so far.
    pub fn file(&self) -> Result<Vec<u8>> {
        if let Some(name) = self.status().name {
            return self.node.home().tournament_file(&name);
        }
        let whole = self.file.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let records = || Some(self.board.borrow().tournament.as_ref()?.bytes().to_vec());
        whole.or_else(records).ok_or_else(|| Error::new("the organiser has not been reached yet"))
    }

    /// Waits until the node has stopped, and the tournament is free to be resumed.
    pub async fn finished(&self) -> Status {
        let mut board = self.board.clone();
        while board.changed().await.is_ok() {}
        self.status()
    }

    pub async fn leave(&self) {
        let _ = self.requests.send(Request::Leave).await;
        self.finished().await;
    }

    async fn ask(
        &self,
        request: impl FnOnce(oneshot::Sender<Result<()>>) -> Request,
    ) -> Result<()> {
        let (reply, result) = oneshot::channel();
        // If it has stopped, the request is dropped and so is `reply`.
        let _ = self.requests.send(request(reply)).await;
        result.await.unwrap_or_else(|_| Err(self.why_stopped()))
    }

    fn why_stopped(&self) -> Error {
        Error::new(
            self.status().error.as_deref().unwrap_or("the tournament is no longer running here"),
        )
    }
}
