//! Connecting, closing, resuming and watching.

use super::*;
use crate::net::relay::{Relay, RelayArgs};
use crate::net::route::WrongInvite;

#[tokio::test]
async fn the_largest_message_and_the_last_arrive_on_both_transports() {
    for transport in [QUIC, TCP] {
        let (host, mut guest, invites) = Player::seated(&listening_on(transport)).await;
        assert!(invites.warning.unwrap().contains("only on this machine"));
        let messages = [vec![7; MAX_MESSAGE], Vec::new(), b"last".to_vec()];
        messages.iter().for_each(|message| host.tell(Command::Send(message.clone())));
        let reading = async {
            for message in messages {
                assert!(guest.next().await == Event::Message(message));
            }
            assert_eq!(guest.next().await, Event::Down);
        };
        tokio::join!(host.close(), reading);
    }
}

#[tokio::test]
async fn both_resume_on_their_old_ports() {
    for transport in [QUIC, TCP] {
        let (host, guest, _) = Player::seated(&listening_on(transport)).await;
        let (host_route, guest_route) = tokio::join!(host.close(), guest.close());
        let mut guest = Player::open(2, guest_route.clone(), &NetArgs::default()).await;
        let mut host = Player::open(1, host_route.clone(), &listening_on(transport)).await;
        assert_eq!((host.up().await, guest.up().await), (key(2), key(1)));
        assert_eq!(
            (host.route.listen, guest.route.listen),
            (host_route.listen, guest_route.listen)
        );
    }
}

#[tokio::test]
async fn a_host_that_moved_recalls_its_guest() {
    let (host, mut guest, _) = Player::seated(&listening_on(TCP)).await;
    let mut host = Player::open(1, host.close().await, &listening_on(QUIC)).await;
    assert_eq!((host.up().await, guest.up().await), (key(2), key(1)));
    host.talk_with(&mut guest).await;
    assert_eq!(guest.route.peer_addresses[0], host.route.listen[0]);
}

#[tokio::test]
async fn when_both_moved_a_fresh_invite_from_either_joins_them() {
    for giver in [0, 1] {
        let (host, guest, old) = Player::seated(&listening_on(TCP)).await;
        let mut routes: [Route; 2] = tokio::join!(host.close(), guest.close()).into();
        let mut first =
            Player::open(giver as u8 + 1, routes[giver].clone(), &listening_on(QUIC)).await;
        let fresh: Invite = first.invites().await.player.to_string().parse().unwrap();
        assert_eq!((fresh.kind(), fresh.secret), (InviteKind::Resume, None));
        assert_eq!(Route::join(&fresh), Err(WrongInvite::Begun));
        assert_eq!(Route::host(false).take_invite(&old.player), Err(WrongInvite::OtherMatch));
        routes[1 - giver].take_invite(&fresh).unwrap();
        let mut second =
            Player::open(2 - giver as u8, routes[1 - giver].clone(), &listening_on(QUIC)).await;
        assert_eq!(
            (second.up().await, first.up().await),
            (key(giver as u8 + 1), key(2 - giver as u8))
        );
    }
}

#[tokio::test]
async fn one_key_holds_several_matches_on_one_port() {
    let (hosting, joining, args) =
        (Network::new([1; 32]), Network::new([2; 32]), NetArgs::loopback());
    let mut matches = Vec::new();
    for _ in 0..2 {
        let mut host = Player::open_on(&hosting, Route::host(false), &args).await;
        let invite = host.invites().await.player;
        let mut guest = Player::open_on(&joining, Route::join(&invite).unwrap(), &args).await;
        assert_eq!((host.up().await, guest.up().await), (key(2), key(1)));
        matches.push((host, guest));
    }
    let ((mut host, mut guest), closing) = (matches.remove(0), matches.remove(0));
    assert_eq!(host.route.listen, closing.0.route.listen);
    tokio::join!(closing.0.close(), closing.1.close());
    host.talk_with(&mut guest).await;
}

#[tokio::test]
async fn a_taken_port_and_ones_own_invite_are_errors() {
    let (host, invites) = Player::host(&listening_on(TCP)).await;
    let same_port = NetArgs { listen: host.route.listen.clone(), ..NetArgs::default() };
    let error = Network::new([2; 32]).open(Route::host(false), &same_port, "").await.unwrap_err();
    assert!(error.to_string().contains("cannot listen on /ip4/127.0.0.1/tcp/"), "{error}");
    let error = Network::new([1; 32])
        .open(Route::join(&invites.player).unwrap(), &NetArgs::loopback(), "")
        .await
        .unwrap_err();
    assert!(error.to_string().contains("your own invite"), "{error}");
}

#[tokio::test]
async fn a_host_that_has_left_is_reported_with_what_was_tried() {
    let (host, invites) = Player::host(&listening_on(TCP)).await;
    let address = host.close().await.listen.remove(0);
    let mut guest = Player::join(2, &invites.player).await;
    let Event::Unreachable(report) = guest.next().await else { panic!("no report") };
    assert!(report.contains(&format!("{address}: nothing listens there")), "{report}");
    assert!(report.contains("--internet"), "{report}");
}

#[tokio::test]
async fn a_relay_carries_a_link_until_a_direct_path_appears() {
    let args = RelayArgs {
        listen: vec![TCP.parse().unwrap()],
        announce: Vec::new(),
        max_matches: 2,
        max_per_address: 8,
    };
    let mut relay = Relay::start([9; 32], &args).unwrap();
    let relay_address = relay.next_address().await;
    let _relay = pace::Task::spawn(async move { relay.next_address().await });
    let (mut host, mut invites) =
        Player::host(&NetArgs { relay: vec![relay_address], ..NetArgs::loopback() }).await;
    invites.player.addresses.retain(|address| address::split_circuit(address).is_some());
    let mut guest = Player::join(2, &invites.player).await;
    assert_eq!(guest.next().await, Event::Up { peer: key(1), path: Path::Relayed });
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Relayed });
    // The host announces its own address in-band, and the move there shows no `Down`.
    assert_eq!(guest.next().await, Event::Up { peer: key(1), path: Path::Direct });
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Direct });
    host.talk_with(&mut guest).await;
}

#[tokio::test]
async fn a_host_is_found_by_name() {
    let (mut host, mut invites) = Player::host(&listening_on(TCP)).await;
    let by_name = host.route.listen[0].to_string().replace("ip4/127.0.0.1", "dns4/localhost");
    invites.player.addresses = vec![by_name.parse().unwrap()];
    let _guest = Player::join(2, &invites.player).await;
    assert_eq!(host.up().await, key(2));
}

async fn read_log(spectator: &mut Player, length: usize) -> Vec<u8> {
    let mut log = Vec::new();
    while log.len() < length {
        if let Event::Message(bytes) = spectator.next().await {
            log.extend(bytes);
        }
    }
    log
}

#[tokio::test]
async fn a_spectator_joins_late_and_keeps_its_place_when_the_host_restarts() {
    let log: Vec<u8> = (0..100_000u32).map(|index| (index % 251) as u8).collect();
    let (host, _guest, invites) = Player::seated(&listening_on(TCP)).await;
    host.tell(Command::Publish(log[..60_000].to_vec()));
    let mut spectator =
        Player::open(1, Route::watch(&invites.watch.unwrap()).unwrap(), &NetArgs::default()).await;
    assert!(read_log(&mut spectator, 60_000).await == log[..60_000]);
    let host = Player::open(1, host.close().await, &NetArgs::default()).await;
    host.tell(Command::Publish(log.clone()));
    assert!(read_log(&mut spectator, 40_000).await == log[60_000..]);
}

#[tokio::test]
async fn a_spectator_who_stops_reading_does_not_hold_up_the_match() {
    let (mut host, mut guest, invites) = Player::seated(&listening_on(TCP)).await;
    let mut spectator =
        Player::open(3, Route::watch(&invites.watch.unwrap()).unwrap(), &NetArgs::default()).await;
    spectator.up().await;
    for _ in 0..40 {
        host.tell(Command::Publish(vec![0; 100_000]));
        host.talk_with(&mut guest).await;
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}
