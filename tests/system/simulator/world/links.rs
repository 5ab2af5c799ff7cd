//! What the people in the world do with invites, and what they may expect of their links.

use std::time::Duration;

use facedown_core::link::{Command, Event, Invite, InviteKind, Invites, Path, Route};
use facedown_engine::bot::Strategy;
use facedown_engine::{Chance, Seat};
use facedown_net::link::Input;
use facedown_protocol::Log;

use super::{Due, World};
use crate::simulator::network::SiteId;

/// The players' sites are their seats' indices.
pub const SPECTATOR: SiteId = 2;
pub const STRANGER: SiteId = 3;
/// Time enough to notice a dead connection, fail a dial, pause, dial again and be welcomed.
const RECONNECTION: Duration = Duration::from_secs(35);

/// What the players remember and have told each other.
#[derive(Default)]
pub struct Contacts {
    /// Whether the guest asks for the seat on the local network, with no secret.
    pub is_lan: bool,
    /// What each player's home holds.
    routes: [Option<Route>; 2],
    /// The host's newest.
    invites: Option<Invites>,
    /// The first invite to the seat, which may leak once that is taken.
    first_invite: Option<Invite>,
    /// Each player's path, while their link is up.
    pub paths: [Option<Path>; 2],
    /// When a player last came or went, or a connection was broken.
    pub calm_since: Duration,
    /// What the spectator has been sent.
    pub watched: Vec<u8>,
}

impl<G: Strategy> World<G> {
    /// Opens a player's link, as `host`, `join` or `resume` would. False if there is no invite yet.
    pub(super) fn open_link(&mut self, seat: Seat) -> bool {
        if self.happens(200) {
            self.count("new address");
            self.network.relocate(seat.index());
        }
        let has_begun = self.machines[seat.index()].driver.is_some();
        let stored = self.contacts.routes[seat.index()].clone();
        let route = match (seat, stored, &self.contacts.invites) {
            (Seat::Host, None, _) => {
                let mut route =
                    Route::host(true, std::array::from_fn(|_| self.chance.next_u64() as u8));
                route.lan = self.contacts.is_lan;
                route
            }
            (Seat::Guest, Some(mut route), Some(invites))
                if has_begun && !self.is_a_way_known() =>
            {
                route.take_invite(&invites.player).unwrap();
                self.count("fresh invite");
                route
            }
            (_, Some(route), _) if has_begun => route,
            (_, _, Some(invites)) => Route::join(&self.as_sent(&invites.player)).unwrap(),
            _ => return false,
        };
        self.contacts.calm_since = self.contacts.calm_since.max(self.now);
        self.network.open(self.now, seat.index(), route);
        true
    }

    fn as_sent(&self, invite: &Invite) -> Invite {
        let mut invite = invite.clone();
        if self.contacts.is_lan {
            (invite.kind, invite.secret) = (InviteKind::Ask, None);
        }
        invite
    }

    pub(super) fn handle_event(&mut self, site: SiteId, event: Event) {
        match (Seat::from_index(site), event) {
            (Some(seat), event) if self.is_asleep(seat) => {
                self.defer(seat, Due::Event(self.boots[site], Box::new(event)));
            }
            (Some(seat), event) if self.machines[site].running => {
                self.handle_player_event(seat, event)
            }
            (Some(_), _) => {}
            (None, Event::Message(bytes)) if site == SPECTATOR => {
                self.contacts.watched.extend(bytes)
            }
            (None, Event::Up { .. }) => assert_eq!(site, SPECTATOR, "a stranger was let in"),
            (None, Event::Refused(refusal)) => {
                assert_eq!(site, STRANGER, "the spectator was refused: {refusal}");
                self.count(&format!("stranger refused: {refusal:?}"));
            }
            (None, _) => {}
        }
    }

    fn handle_player_event(&mut self, seat: Seat, event: Event) {
        let (now, index) = (self.now, seat.index());
        let opponent = self.network.sites[seat.other().index()].key;
        match event {
            Event::Message(bytes) => self.jumble(seat, bytes),
            Event::Up { peer, path } => {
                assert_eq!(peer, opponent);
                match (self.contacts.paths[index].replace(path), path) {
                    (Some(Path::Relayed), Path::Direct) => self.count("moved to a direct path"),
                    _ => self.count(&format!("{path} link")),
                }
                self.machines[index]
                    .driver
                    .iter_mut()
                    .for_each(|driver| driver.handle_link(now, Some(peer)));
            }
            Event::Down => {
                self.contacts.paths[index] = None;
                self.machines[index]
                    .driver
                    .iter_mut()
                    .for_each(|driver| driver.handle_link(now, None));
            }
            Event::Route(route) => self.contacts.routes[index] = Some(route),
            Event::Invites(invites) if seat == Seat::Host => self.spread(invites),
            Event::Knock { peer, .. } => {
                self.count("knock");
                let answer = Command::Answer { peer: *peer.as_bytes(), admit: peer == opponent };
                self.plan(seat, 3000, Due::Answer(answer));
            }
            Event::Refused(refusal) => panic!("the guest was refused: {refusal}"),
            _ => {}
        }
    }

    fn spread(&mut self, invites: Invites) {
        self.contacts.first_invite.get_or_insert(invites.player.clone());
        if !self.network.is_open(SPECTATOR) {
            let route = Route::watch(invites.watch.as_ref().unwrap()).unwrap();
            self.network.open(self.now, SPECTATOR, route);
        }
        self.contacts.invites = Some(invites);
        self.plan(Seat::Host, 5000, Due::Intrusion);
    }

    /// A stranger tries the seat: with a guess, or once it is taken with the invite itself.
    pub(super) fn intrude(&mut self) {
        let (Some(first), Some(newest)) = (&self.contacts.first_invite, &self.contacts.invites)
        else {
            return;
        };
        let mut invite = self.as_sent(first);
        invite.addresses.clone_from(&newest.player.addresses);
        let stored = {
            let platter = self.machines[0].disk.platter();
            Log::read(&platter.bytes[..platter.durable])
        };
        if !stored.is_ok_and(|log| log.match_id().is_some()) {
            invite.secret = invite.secret.map(|_| [0; 16]);
        }
        self.network.open(self.now, STRANGER, Route::join(&invite).unwrap());
    }

    pub(super) fn cut_link(&mut self, seat: Seat) {
        self.count("link cut");
        self.network.cut(self.now, seat.index());
        if self.happens(200) {
            self.count("outage");
            self.network.outage_until =
                self.now + Duration::from_millis(self.chance.below(60_000).into());
        }
        self.contacts.calm_since = self.contacts.calm_since.max(self.now);
    }

    pub(super) fn command_link(&mut self, seat: Seat, command: Command) {
        self.network.tell(self.now, seat.index(), Input::Command(command));
    }

    /// After a while of calm, two players are linked. Only if neither knows the way to the other
    /// may the guest need a fresh invite.
    pub(super) fn expect_link(&mut self) {
        let is_present =
            |seat: &Seat| self.machines[seat.index()].running && !self.is_asleep(*seat);
        if !Seat::BOTH.iter().all(is_present) || self.contacts.paths.iter().all(Option::is_some) {
            return;
        }
        if self.is_a_way_known() {
            let calm_since = self.contacts.calm_since.max(self.network.outage_until);
            assert!(
                self.now < calm_since + RECONNECTION,
                "the players did not find each other again"
            );
        } else {
            self.exit(Seat::Guest, true);
        }
    }

    /// Whether either player has stored an address that still leads to the other.
    fn is_a_way_known(&self) -> bool {
        let mut routes = self.contacts.routes.iter().zip([1, 0]);
        routes.any(|(route, other)| {
            route.as_ref().is_some_and(|route| self.network.leads_to(route, other))
        })
    }
}
