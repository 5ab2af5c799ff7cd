//! The loop of someone who plays in a tournament or follows it, over one link to its organiser.

mod entry;
mod reading;
mod seating;

use std::time::Duration;

use facedown_protocol::tournament::Tournament;
use futures::future::OptionFuture;

use self::seating::Sitting;
use super::handle::{Board, Request, Screen, Viewer};
use super::{Status, TournamentHandle, TournamentNews};
use crate::error::{Error, Result};
use crate::home::TournamentFiles;
use crate::link::hall::{Plea, Reply};
use crate::link::{Command, Event, Link, NetOptions, Route};
use crate::play::{Controller, Node};

/// How often whatever is still open is said again, which also keeps the stream alive.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// How long a node waits for the match logs while the organiser is out of reach.
const FILE_PATIENCE: Duration = Duration::from_secs(30);

struct Attendee {
    node: Node,
    player: Controller,
    route: Route,
    link: Link,
    is_up: bool,
    /// Once the player has asked for a place.
    files: Option<TournamentFiles>,
    /// What has come of a record that is not whole yet.
    partial: Vec<u8>,
    /// The match logs so far, for as long as they are wanted.
    logs: Option<Vec<u8>>,
    last_piece_at: Duration,
    sitting: Option<Sitting>,
    /// The newest round whose match needs this node no more.
    done_with: Option<usize>,
    /// No seat is taken before this, so that a match which stops is not reopened in a tight loop.
    sit_at: Duration,
    /// Whether a match of the player's has ended, so that the organiser needs their list.
    has_audited: bool,
    /// What has been sent since the last heartbeat, and need not be again.
    said: Vec<Vec<u8>>,
    viewers: Vec<Viewer>,
    screen: Screen,
    status: Status,
}

pub(super) async fn start(
    node: &Node,
    (route, net): (Route, &NetOptions),
    stored: Option<(TournamentFiles, Tournament)>,
    (player, wants_file): (Controller, bool),
) -> Result<TournamentHandle> {
    if route.peer == Some(node.key()) && !route.is_anonymous {
        return Err(Error::new(
            "this is your own tournament; to play too, enter from another home",
        ));
    }
    let (files, tournament) = stored.unzip();
    let file = files.as_ref().and_then(TournamentFiles::whole_file);
    let wants_file = wants_file && file.is_none();
    let is_over = !wants_file && tournament.as_ref().is_some_and(Tournament::has_ended);
    let link =
        if is_over { Link::pair().0 } else { node.network.open(route.clone(), net, "").await? };
    let status = Status { has_file: file.is_some(), file, ..Status::default() };
    let (screen, handle) = Screen::new(node, Board { tournament, ..Board::default() });
    let mut attendee = Attendee {
        node: node.clone(),
        player,
        route,
        link,
        is_up: false,
        files,
        partial: Vec::new(),
        logs: wants_file.then(Vec::new),
        last_piece_at: node.platform.now(),
        sitting: None,
        done_with: None,
        sit_at: Duration::ZERO,
        has_audited: false,
        said: Vec::new(),
        viewers: Vec::new(),
        screen,
        status,
    };
    attendee.show_status();
    node.platform.spawn_blocking(Box::pin(async move {
        let outcome = attendee.run().await;
        let _ = attendee.leave_seat().await;
        let Attendee { screen, status, link, files, .. } = attendee;
        drop(files);
        link.close().await;
        screen.stop(status, outcome);
    }));
    Ok(handle)
}

impl Attendee {
    async fn run(&mut self) -> Result<()> {
        let platform = self.node.platform.clone();
        let (mut heartbeat_at, mut has_changed) = (platform.now(), true);
        loop {
            let now = platform.now();
            if heartbeat_at <= now {
                heartbeat_at = now + HEARTBEAT;
                self.said.clear();
            }
            if std::mem::replace(&mut has_changed, true) {
                self.follow_rounds(now).await?;
                self.speak();
                self.show_status();
                if self.is_done(now) {
                    return Ok(());
                }
            }
            let leave_at = self.sitting.as_ref().and_then(|sitting| sitting.leave_at);
            let times = leave_at.into_iter().chain(Some(self.sit_at).filter(|at| *at > now));
            let wake_at = times.fold(heartbeat_at, Duration::min);
            tokio::select! {
                event = self.link.events.recv() => {
                    let event = event.ok_or_else(|| Error::new("the link has closed"))?;
                    has_changed = self.handle_event(event).await?;
                }
                Some(news) = OptionFuture::from(self.sitting.as_mut().map(Sitting::next)) => {
                    has_changed = self.handle_sitting(news).await?;
                }
                request = self.screen.requests.recv() => match request {
                    Some(Request::Order(order, reply)) => drop(reply.send(self.obey(&order))),
                    Some(Request::Enter(deck, reply)) => drop(reply.send(self.enter(&deck))),
                    Some(Request::Watch(viewer)) => self.viewers.push(viewer),
                    Some(Request::Leave) | None => return Ok(()),
                },
                () = platform.sleep_until(wake_at) => {}
            }
        }
    }

    /// Says whether anything but the player's match has changed.
    async fn handle_event(&mut self, event: Event) -> Result<bool> {
        let is_newcomer = self.with(|_| ()).is_none();
        // Nobody is invited to this node, so where an invite would work is of no concern.
        if !matches!(event, Event::Invites(_)) {
            let news = self.status.connection.follow(&event);
            news.into_iter().for_each(|news| self.screen.tell(TournamentNews::Link(news.into())));
        }
        match event {
            Event::Message(bytes) => return self.handle_reply(&bytes).await,
            Event::Up { peer, .. } => {
                (self.is_up, self.said) = (true, Vec::new());
                let _ = self.link.commands.send(Command::Seat(*peer.as_bytes()));
                self.tell_match(event).await;
            }
            Event::Down => {
                self.is_up = false;
                self.tell_match(event).await;
            }
            Event::Route(route) => {
                self.route = route.clone();
                self.files.as_mut().map(|it| it.update(|part| part.route = route)).transpose()?;
            }
            Event::Unreachable(why) if is_newcomer => return Err(Error::new(why)),
            Event::Refused(why) if is_newcomer => return Err(Error::new(why)),
            _ => {}
        }
        Ok(true)
    }

    async fn handle_reply(&mut self, bytes: &[u8]) -> Result<bool> {
        match Reply::decode(bytes) {
            Some(Reply::Piece(topic, offset, piece)) => self.take_piece(topic, offset, piece)?,
            Some(Reply::Waiting) => self.status.is_waiting = true,
            Some(Reply::Refused(why)) if self.status.you.is_none() => self.take_refusal(why)?,
            Some(Reply::Match(docket, message)) => {
                if self.sitting.as_ref().is_some_and(|sitting| sitting.paired.docket == docket) {
                    self.tell_match(Event::Message(message.into())).await;
                }
                return Ok(false);
            }
            Some(Reply::Offer(message)) => self.take_offer(message).await?,
            _ => {}
        }
        Ok(true)
    }

    /// Says whatever is open and has not been said since the last heartbeat.
    fn speak(&mut self) {
        self.viewers.retain(|viewer| !viewer.has_left());
        let mut pleas = self.reading();
        pleas.extend(self.petitions().into_iter().map(Plea::Petition));
        pleas.extend(self.awaits_offer().then_some(Plea::Offer));
        let open: Vec<_> = pleas.iter().map(Plea::encode).collect();
        for plea in open.iter().filter(|plea| self.is_up && !self.said.contains(plea)) {
            // A link that has closed says so through its events.
            let _ = self.link.commands.send(Command::Send(plea.clone()));
        }
        self.said = open;
    }

    fn is_done(&mut self, now: Duration) -> bool {
        if self.with(Tournament::has_ended) != Some(true) || self.sitting.is_some() {
            return false;
        }
        if self.logs.is_some() && now >= self.last_piece_at + FILE_PATIENCE {
            self.logs = None;
            self.screen.warn("the organiser has left, so ask them for the tournament's file");
        }
        self.logs.is_none()
    }

    fn with<T>(&self, read: impl FnOnce(&Tournament) -> T) -> Option<T> {
        self.screen.board.borrow().tournament.as_ref().map(read)
    }
}
