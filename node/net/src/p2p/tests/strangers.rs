//! Who gets the seat, and what everyone else can do to a match.

use futures::{AsyncReadExt, AsyncWriteExt};
use libp2p::{Stream, swarm::ConnectionId};

use super::*;
use crate::p2p::swarm::{Dial, Lease, Needs};
use crate::wire::{Hello, Reply};

#[tokio::test]
async fn only_the_secret_opens_the_seat_and_only_once() {
    let (mut host, Invites { player: invite, watch, .. }) = Peer::host(&listening_on(TCP)).await;
    let watch = watch.unwrap();
    let forged = [
        Invite { secret: Some([0; 16]), ..invite.clone() },
        Invite { secret: watch.secret, ..invite.clone() },
        Invite { kind: InviteKind::Ask, secret: None, ..invite.clone() },
    ];
    for forged in forged {
        assert_eq!(Peer::join(3, &forged).await.next().await, Event::Refused(Refusal::WrongSecret));
    }
    let mut guest = Peer::join(2, &invite).await;
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Direct });
    guest.up().await;
    assert_eq!(Peer::join(3, &invite).await.next().await, Event::Refused(Refusal::SeatTaken));

    host.tell(Command::Seat(*key(2).as_bytes()));
    guest.close().await;
    assert_eq!(host.next().await, Event::Down);
    assert_eq!(Peer::join(3, &invite).await.next().await, Event::Refused(Refusal::SeatTaken));
    let _back = Peer::join(2, &Invite { secret: Some([0; 16]), ..invite }).await;
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Direct });
}

#[tokio::test]
async fn a_guest_who_leaves_before_accepting_frees_the_seat() {
    let (mut host, invites) = Peer::host(&listening_on(TCP)).await;
    let mut first = Peer::join(2, &invites.player).await;
    assert_eq!((host.up().await, first.up().await), (key(2), key(1)));
    first.close().await;
    assert_eq!(host.next().await, Event::Down);
    let _second = Peer::join(3, &invites.player).await;
    assert_eq!(host.up().await, key(3));
}

#[tokio::test]
async fn watching_needs_its_own_secret_and_the_terms_consent() {
    for (spectators, refusal) in [(true, Refusal::WrongSecret), (false, Refusal::NoSpectators)] {
        let mut host = Peer::open(1, Route::host(spectators, random()), &listening_on(TCP)).await;
        let invites = host.invites().await;
        assert_eq!(invites.watch.is_some(), spectators);
        let route = Route::watch(&Invite { kind: InviteKind::Watch, ..invites.player }).unwrap();
        assert_eq!(
            Peer::open(3, route, &NetOptions::default()).await.next().await,
            Event::Refused(refusal)
        );
    }
}

#[tokio::test]
async fn on_a_lan_table_the_host_decides() {
    let (mut host, invites) = Peer::host(&NetOptions { lan: true, ..listening_on(TCP) }).await;
    let stranger = Stranger::dial(&invites.player).await;
    assert_eq!(
        stranger.ask(&Hello::List).await,
        Some(Reply::Tables(vec![(host.route.table, "aname".into())]))
    );

    let ask = Invite { kind: InviteKind::Ask, secret: None, ..invites.player };
    for (player, admit) in [(3, false), (2, true)] {
        let mut guest = Peer::join(player, &ask).await;
        assert_eq!(host.next().await, Event::Knock { peer: key(player), name: "aname".into() });
        host.tell(Command::Answer { peer: *key(player).as_bytes(), admit });
        let welcome = Event::Up { peer: key(1), path: Path::Direct };
        assert_eq!(
            guest.next().await,
            if admit { welcome } else { Event::Refused(Refusal::Declined) }
        );
    }
    assert_eq!(host.up().await, key(2));
}

/// A node that says whatever a test tells it to.
struct Stranger {
    lease: Lease,
    connection: ConnectionId,
}

impl Stranger {
    async fn dial(invite: &Invite) -> Stranger {
        let lease = Running::start(random()).lease([0; 8], Needs::default()).await.unwrap();
        let host = swarm::transport::peer_of(&invite.key).unwrap();
        let connection =
            lease.hub.dial(host, invite.addresses[0].clone(), Dial::Player).await.unwrap();
        Stranger { lease, connection }
    }

    async fn stream(&self) -> Option<Stream> {
        self.lease.hub.open_stream(self.connection).await
    }

    async fn ask(&self, hello: &Hello) -> Option<Reply> {
        let mut stream = self.lease.hub.greet(self.connection, hello).await?;
        soon(wire::read(&mut stream, wire::MAX_REPLY, Reply::decode)).await.ok()
    }

    async fn is_shown_out(&self) {
        soon(self.lease.hub.until(|view| view.connection(self.connection).is_none().then_some(())))
            .await;
    }
}

#[tokio::test]
async fn junk_gets_no_reply_and_does_not_disturb_a_match() {
    let (mut host, mut guest, invites) = Peer::seated(&listening_on(TCP)).await;
    let too_long = (wire::MAX_HELLO as u32 + 1).to_be_bytes();
    for junk in [&[0xff; 64][..], &too_long, &[0, 0, 0, 0], &[0, 0, 0, 3, 1, 0, 9]] {
        let stranger = Stranger::dial(&invites.player).await;
        let mut stream = stranger.stream().await.unwrap();
        stream.write_all(junk).await.unwrap();
        stream.flush().await.unwrap();
        assert!(!matches!(soon(stream.read(&mut [0])).await, Ok(1)));
        stranger.is_shown_out().await;
        host.talk_with(&mut guest).await;
    }

    let stranger = Stranger::dial(&invites.player).await;
    assert_eq!(
        stranger.ask(&Hello::OtherVersion).await,
        Some(Reply::Refused(Refusal::HostIsOlder))
    );
    assert_eq!(stranger.ask(&Hello::List).await, Some(Reply::Tables(Vec::new())));
    assert_eq!(
        stranger.ask(&Hello::Visit([0; 8], Purpose::Play([0; 16]))).await,
        Some(Reply::NoTable)
    );
    let guess = Hello::Visit(host.route.table, Purpose::Play([0; 16]));
    let mut answered = 0;
    while stranger.ask(&guess).await.is_some() {
        answered += 1;
        host.talk_with(&mut guest).await;
    }
    assert!((20..200).contains(&answered), "{answered} guesses were answered");

    let impostor = Stranger::dial(&Invite {
        key: key(2),
        addresses: vec![guest.route.listen[0].0.clone()],
        ..invites.player
    })
    .await;
    assert_eq!(impostor.ask(&Hello::Visit(host.route.table, Purpose::Recall)).await, None);
    host.talk_with(&mut guest).await;
}

#[tokio::test]
async fn idle_strangers_make_room_and_are_shown_out_while_an_idle_match_stays_up() {
    let (mut host, mut guest, invites) = Peer::seated(&listening_on(TCP)).await;
    let mut crowd = Vec::new();
    for _ in 0..70 {
        crowd.push(Stranger::dial(&invites.player).await);
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    crowd[5].is_shown_out().await;
    assert_eq!(crowd[69].ask(&Hello::List).await, Some(Reply::Tables(Vec::new())));
    crowd[69].is_shown_out().await;
    host.talk_with(&mut guest).await;
}
