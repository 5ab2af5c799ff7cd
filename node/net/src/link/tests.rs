//! The link's limits and timers, on a clock that the test moves.

use facedown_core::link::{Command, InviteKind, Path, Refusal};

use super::*;
use crate::wire::{Frame, Reply};

const SECOND: Duration = Duration::from_secs(1);

fn key(player: u8) -> PlayerKey {
    PlayerKey::from_bytes([player; 32])
}

fn connection(player: u8) -> PeerConnection {
    PeerConnection {
        id: ConnectionId(player.into()),
        key: key(player),
        path: Path::Direct,
        is_local: true,
    }
}

fn table() -> Route {
    let mut route = Route::host(true, std::array::from_fn(|index| index as u8));
    route.lan = true;
    route
}

struct Bench {
    driver: LinkDriver,
    now: Duration,
}

impl Bench {
    /// Player 0, with a connection to each of the first `connected` others.
    fn new(route: Route, connected: u8) -> Bench {
        let connections = (1..=connected).map(connection).collect();
        let surroundings = Surroundings { connections, ..Surroundings::default() };
        let driver =
            LinkDriver::new(Duration::ZERO, (key(0), route), String::new(), surroundings, 0);
        Bench { driver, now: Duration::ZERO }
    }

    /// A host whose guest is player 1, and the guest's stream.
    fn hosting() -> (Bench, StreamId) {
        let mut host = Bench::new(table(), 40);
        let (stream, _) = host.hello(1, Purpose::Play(table().secret.unwrap().0));
        host.command(Command::Seat(*key(1).as_bytes()));
        (host, stream)
    }

    fn handle(&mut self, input: Input) -> Vec<Action> {
        self.driver.handle(self.now, input);
        std::iter::from_fn(|| self.driver.poll_action()).collect()
    }

    fn command(&mut self, command: Command) -> Vec<Action> {
        self.handle(Input::Command(command))
    }

    fn hello(&mut self, player: u8, purpose: Purpose) -> (StreamId, Vec<Action>) {
        (
            self.driver.handle_hello(self.now, connection(player), purpose),
            self.handle(Input::Timeout),
        )
    }

    fn watch(&mut self, player: u8) -> (StreamId, Vec<Action>) {
        self.hello(player, Purpose::Watch { secret: table().watch_secret.unwrap().0, offset: 0 })
    }

    fn wake(&mut self) -> Vec<Action> {
        self.now = self.driver.wake_at().unwrap();
        self.handle(Input::Timeout)
    }
}

#[test]
fn a_stalled_spectator_holds_one_chunk_and_is_dropped_while_the_match_goes_on() {
    let (mut host, guest) = Bench::hosting();
    let (spectator, _) = host.watch(2);
    host.handle(Input::Written(spectator));
    let chunk = Action::Send(spectator, Frame::Message(vec![7; 16 << 10]));
    assert!(host.command(Command::Publish(vec![7; 1 << 20])) == [chunk]);
    assert_eq!(host.command(Command::Publish(vec![7])), []);
    let sent = host.command(Command::Send(b"hi".into()));
    assert_eq!(sent, [Action::Send(guest, Frame::Message(b"hi".into()))]);
    assert_eq!((host.wake(), host.now), (vec![Action::Drop(spectator)], 30 * SECOND));
    assert_eq!(host.driver.trusted(), [(key(1), Trust::Opponent)]);
}

#[test]
fn spectators_are_limited_and_one_who_leaves_makes_room() {
    let (mut host, _) = Bench::hosting();
    let streams: Vec<_> = (2..34).map(|player| host.watch(player).0).collect();
    let (stream, actions) = host.watch(34);
    assert_eq!(actions[0], Action::Reply(stream, Reply::Refused(Refusal::Full)));
    host.handle(Input::Ended(streams[0]));
    let (stream, actions) = host.watch(34);
    assert_eq!(actions, [Action::Reply(stream, Reply::Welcome)]);
}

#[test]
fn a_guest_who_reads_nothing_loses_the_stream_and_one_who_reads_keeps_it() {
    for reads in [false, true] {
        let (mut host, guest) = Bench::hosting();
        let dropped_at = (1..=70).find(|_| {
            let actions = host.command(Command::Send(vec![0; 1 << 20]));
            if reads {
                host.handle(Input::Written(guest));
            }
            actions.contains(&Action::Drop(guest))
        });
        assert_eq!(dropped_at, (!reads).then_some(64));
    }
}

#[test]
fn a_request_for_the_seat_lapses_after_two_minutes() {
    let mut host = Bench::new(table(), 1);
    let (stream, _) = host.hello(1, Purpose::Ask { name: "guest".into() });
    let declined = [
        Action::Tell(Event::KnockLapsed(key(1))),
        Action::Reply(stream, Reply::Refused(Refusal::Declined)),
        Action::Finish(stream),
    ];
    assert_eq!((host.wake(), host.now), (declined.into(), 120 * SECOND));
    assert_eq!(host.driver.trusted(), [(key(1), Trust::Admitted)]);
    assert_eq!((host.wake(), host.driver.trusted()), (vec![Action::Drop(stream)], vec![]));
}

#[test]
fn closing_waits_for_the_guest_to_hang_up_but_not_for_ever() {
    for hangs_up in [true, false] {
        let (mut host, guest) = Bench::hosting();
        assert_eq!(host.handle(Input::Close), [Action::Finish(guest)]);
        assert!(!host.driver.has_ended());
        _ = if hangs_up { host.handle(Input::Ended(guest)) } else { host.wake() };
        assert!(host.driver.has_ended());
        assert_eq!(host.now, if hangs_up { Duration::ZERO } else { FAREWELL });
    }
}

#[test]
fn a_guest_redials_for_ever_at_most_five_seconds_apart() {
    let (invite, _) = table().invites(key(1), &["/ip4/192.0.2.1/tcp/1".parse().unwrap()]);
    assert_eq!(invite.kind(), InviteKind::Seat);
    let mut guest = Bench::new(Route::join(&invite).unwrap(), 0);
    let (mut actions, mut dialled_at) = (guest.handle(Input::Timeout), Vec::new());
    while guest.now < 3600 * SECOND {
        for action in actions {
            if let Action::Dial(dial, ..) = action {
                dialled_at.push(guest.now);
                guest.handle(Input::Dialled(dial, Err("no answer".into())));
            }
        }
        actions = guest.wake();
    }
    dialled_at.push(guest.now);
    assert!(
        dialled_at.len() < 2000 && dialled_at.windows(2).all(|two| two[1] - two[0] <= 5 * SECOND)
    );
}

#[test]
fn a_refusal_ends_a_newcomers_link_but_not_a_seated_guests() {
    for is_seated in [false, true] {
        let mut route = Route::join(&table().invites(key(1), &[]).0).unwrap();
        route.seated = is_seated;
        let mut guest = Bench::new(route, 1);
        let greeted = |actions: Vec<Action>| {
            actions.into_iter().find_map(|action| match action {
                Action::Greet(stream, ..) => Some(stream),
                _ => None,
            })
        };
        let stream = greeted(guest.handle(Input::Timeout)).unwrap();
        let told = guest.handle(Input::Reply(stream, Reply::Refused(Refusal::SeatTaken)));
        assert!(told.contains(&Action::Tell(Event::Refused(Refusal::SeatTaken))));
        assert_eq!(guest.driver.has_ended(), !is_seated);
        assert!(!is_seated || greeted(guest.wake()).is_some());
    }
}
