//! Connecting, closing, resuming and watching.

use super::*;

#[tokio::test]
async fn the_largest_message_and_the_last_arrive_on_both_transports() {
    for transport in [QUIC, TCP] {
        let (host, mut guest, invites) = Peer::seated(&listening_on(transport)).await;
        assert!(invites.warning.unwrap().contains("only on this machine"));
        // Closing waits only seconds, in which a busy machine may not send this much.
        host.tell(Command::Send(vec![7; MAX_MESSAGE_BYTES]));
        assert!(guest.next().await == Event::Message(vec![7; MAX_MESSAGE_BYTES]));
        let messages = [vec![7; 10_000], Vec::new(), b"last".to_vec()];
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
        let (host, guest, _) = Peer::seated(&listening_on(transport)).await;
        let (host_route, guest_route) = tokio::join!(host.close(), guest.close());
        let mut guest = Peer::open(2, guest_route.clone(), &NetOptions::default()).await;
        let mut host = Peer::open(1, host_route.clone(), &listening_on(transport)).await;
        assert_eq!((host.up().await, guest.up().await), (key(2), key(1)));
        assert_eq!(
            (host.route.listen, guest.route.listen),
            (host_route.listen, guest_route.listen)
        );
    }
}

#[tokio::test]
async fn a_host_that_moved_recalls_its_guest() {
    let (host, mut guest, _) = Peer::seated(&listening_on(TCP)).await;
    let mut host = Peer::open(1, host.close().await, &listening_on(QUIC)).await;
    assert_eq!((host.up().await, guest.up().await), (key(2), key(1)));
    host.talk_with(&mut guest).await;
    assert_eq!(guest.route.peer_addresses[0], host.route.listen[0]);
}

#[tokio::test]
async fn when_both_moved_a_fresh_invite_from_either_joins_them() {
    for giver in [0, 1] {
        let (host, guest, old) = Peer::seated(&listening_on(TCP)).await;
        let mut routes: [Route; 2] = tokio::join!(host.close(), guest.close()).into();
        let mut first =
            Peer::open(giver as u8 + 1, routes[giver].clone(), &listening_on(QUIC)).await;
        let fresh: Invite = first.invites().await.player.to_string().parse().unwrap();
        assert_eq!((fresh.kind(), fresh.secret), (InviteKind::Resume, None));
        assert_eq!(Route::join(&fresh), Err(WrongInvite::Begun));
        assert_eq!(
            Route::host(false, random()).take_invite(&old.player),
            Err(WrongInvite::OtherMatch)
        );
        routes[1 - giver].take_invite(&fresh).unwrap();
        let mut second =
            Peer::open(2 - giver as u8, routes[1 - giver].clone(), &listening_on(QUIC)).await;
        assert_eq!(
            (second.up().await, first.up().await),
            (key(giver as u8 + 1), key(2 - giver as u8))
        );
    }
}

#[tokio::test]
async fn one_key_holds_several_matches_on_one_port() {
    let (hosting, joining, options) =
        (Libp2p::new([1; 32]), Libp2p::new([2; 32]), listening_on(TCP));
    let mut matches = Vec::new();
    for _ in 0..2 {
        let mut host = Peer::open_on(&hosting, Route::host(false, random()), &options).await;
        let invite = host.invites().await.player;
        let mut guest = Peer::open_on(&joining, Route::join(&invite).unwrap(), &options).await;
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
    let (host, invites) = Peer::host(&listening_on(TCP)).await;
    let same_port = NetOptions { listen: host.route.listen.clone(), ..NetOptions::default() };
    let error =
        Libp2p::new([2; 32]).open(Route::host(false, random()), &same_port, "").await.unwrap_err();
    assert!(error.to_string().contains("cannot listen on /ip4/127.0.0.1/tcp/"), "{error}");
    let error = Libp2p::new([1; 32])
        .open(Route::join(&invites.player).unwrap(), &listening_on(TCP), "")
        .await
        .unwrap_err();
    assert!(error.to_string().contains("your own invite"), "{error}");
}

#[tokio::test]
async fn a_host_that_has_left_is_reported_with_what_was_tried() {
    let (host, invites) = Peer::host(&listening_on(TCP)).await;
    let address = host.close().await.listen.remove(0);
    let mut guest = Peer::join(2, &invites.player).await;
    // Once at the refusal, and again when the player is told that dialling goes on.
    for _ in 0..2 {
        assert_eq!(guest.next().await, Event::Missed(facedown_core::link::Miss::NoAnswer));
    }
    let Event::Unreachable(report) = guest.next().await else { panic!("no report") };
    assert!(report.contains(&format!("{address}: nothing listens there")), "{report}");
    assert!(report.contains("--internet"), "{report}");
}

#[tokio::test]
async fn a_host_is_found_by_name() {
    let (mut host, mut invites) = Peer::host(&listening_on(TCP)).await;
    let by_name = host.route.listen[0].to_string().replace("ip4/127.0.0.1", "dns4/localhost");
    invites.player.addresses = vec![by_name.parse().unwrap()];
    let _guest = Peer::join(2, &invites.player).await;
    assert_eq!(host.up().await, key(2));
}

async fn read_log(spectator: &mut Peer, length: usize) -> Vec<u8> {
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
    let (host, _guest, invites) = Peer::seated(&listening_on(TCP)).await;
    host.tell(Command::Publish(log[..60_000].to_vec()));
    let mut spectator =
        Peer::open(1, Route::watch(&invites.watch.unwrap()).unwrap(), &NetOptions::default()).await;
    assert!(read_log(&mut spectator, 60_000).await == log[..60_000]);
    let host = Peer::open(1, host.close().await, &NetOptions::default()).await;
    host.tell(Command::Publish(log.clone()));
    assert!(read_log(&mut spectator, 40_000).await == log[60_000..]);
}

#[tokio::test]
async fn a_spectator_who_stops_reading_does_not_hold_up_the_match() {
    const LOG_BYTES: usize = 4_000_000;
    let (mut host, mut guest, invites) = Peer::seated(&listening_on(TCP)).await;
    let (route, options) = (Route::watch(&invites.watch.unwrap()).unwrap(), NetOptions::default());
    let mut stalled = Peer::open(3, route.clone(), &options).await;
    let mut reading = Peer::open(4, route, &options).await;
    assert_eq!((stalled.up().await, reading.up().await), (key(1), key(1)));
    for _ in 0..40 {
        host.tell(Command::Publish(vec![0; LOG_BYTES / 40]));
        host.talk_with(&mut guest).await;
        read_log(&mut reading, LOG_BYTES / 40).await;
    }
    // One spectator has it all, so the host has had time to send the other all that it would take.
    drop((guest, reading));
    host.close().await;
    let mut received = 0;
    while let Event::Message(bytes) = stalled.next().await {
        received += bytes.len();
    }
    assert!((1..LOG_BYTES / 2).contains(&received), "{received} bytes got through");
}
