//! The bytes of invites, hellos, replies, frames and routes. Those that travel are pinned in `docs/wire.md`.

use super::*;
use crate::wire::{Frame, Hello, Reply};

const TABLE: [u8; 8] = [0x11; 8];
const SECRET: [u8; 16] = [0x22; 16];

/// The vector of this name in the documentation, without its spaces.
fn vector(name: &str) -> String {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/wire.md")).unwrap();
    let row = page.lines().find_map(|line| line.strip_prefix(&format!("| {name} | `")));
    row.unwrap_or_else(|| panic!("no vector for {name}")).replace([' ', '`', '|'], "")
}

fn invite() -> Invite {
    let addresses = ["/ip4/192.0.2.1/udp/4001/quic-v1", "/ip4/192.0.2.1/tcp/4001"];
    let addresses = addresses.map(|address| address.parse().unwrap()).into();
    Invite { kind: InviteKind::Seat, key: key(1), table: TABLE, secret: Some(SECRET), addresses }
}

#[test]
fn invites_match_their_vectors() {
    let text = vector("invite, as text");
    assert_eq!((invite().to_string(), text.parse()), (text.clone(), Ok(invite())));
    let bytes = data_encoding::BASE32_NOPAD
        .decode(text["facedown1".len()..].to_uppercase().as_bytes())
        .unwrap();
    assert_eq!(hex::encode(bytes), vector("invite, as bytes"));
    assert_eq!(vector("invite of version 2").parse::<Invite>(), Err(InviteError::Newer));
}

#[test]
fn an_invite_survives_chat_windows() {
    let text = invite().to_string();
    let (start, end) = text.split_at(41);
    let pasted = [
        text.to_uppercase(),
        format!("  {text}\r\n"),
        format!("`{text}`."),
        format!("\u{201c}{text}\u{201d}"),
        format!("> {start}\n> {end}"),
        format!("{start}\u{200b}\u{ad}-\n{end}"),
        format!("lets play facedown 1v1! facedown join {text} see you at 8"),
    ];
    for pasted in pasted {
        assert_eq!(pasted.parse(), Ok(invite()), "{pasted}");
    }
}

#[test]
fn a_cut_or_changed_invite_says_so() {
    let text = invite().to_string();
    assert_eq!("hello".parse::<Invite>(), Err(InviteError::Missing));
    for length in "facedown1".len()..text.len() {
        assert_eq!(text[..length].parse::<Invite>(), Err(InviteError::Short));
        let mut changed = text.clone();
        changed.replace_range(
            length..=length,
            if &text[length..=length] < "q" && text.as_bytes()[length] > b'9' { "7" } else { "a" },
        );
        assert!(
            matches!(changed.parse::<Invite>(), Err(InviteError::Damaged | InviteError::Short)),
            "{changed}"
        );
    }
}

async fn check<T: PartialEq + std::fmt::Debug>(
    name: &str,
    value: T,
    encode: fn(&T) -> Vec<u8>,
    decode: fn(&[u8]) -> Option<T>,
) {
    let mut bytes = Vec::new();
    wire::write(&mut bytes, &encode(&value)).await.unwrap();
    assert_eq!(hex::encode(&bytes), vector(name), "{name}");
    assert_eq!(wire::read(&mut &bytes[..], wire::MAX_HELLO, decode).await.unwrap(), value);
    for length in 0..bytes.len() {
        assert!(wire::read(&mut &bytes[..length], wire::MAX_HELLO, decode).await.is_err());
    }
}

#[tokio::test]
async fn frames_match_their_vectors() {
    let hellos = [
        ("hello: play", Hello::Visit(TABLE, Purpose::Play(SECRET))),
        (
            "hello: watch from byte 258",
            Hello::Visit(TABLE, Purpose::Watch { secret: SECRET, offset: 258 }),
        ),
        ("hello: ask as \"guest\"", Hello::Visit(TABLE, Purpose::Ask { name: "guest".into() })),
        ("hello: recall", Hello::Visit(TABLE, Purpose::Recall)),
        ("hello: list", Hello::List),
    ];
    for (name, hello) in hellos {
        check(name, hello, Hello::encode, Hello::decode).await;
    }
    let replies = [
        ("reply: welcome", Reply::Welcome),
        ("reply: one table, \"astra\"", Reply::Tables(vec![(TABLE, "astra".into())])),
        ("reply: seat taken", Reply::Refused(Refusal::SeatTaken)),
    ];
    for (name, reply) in replies {
        check(name, reply, Reply::encode, Reply::decode).await;
    }
    check("frame: the message \"hi\"", Frame::Message(b"hi".into()), Frame::encode, Frame::decode)
        .await;
    check(
        "frame: the two addresses",
        Frame::Addresses(invite().addresses),
        Frame::encode,
        Frame::decode,
    )
    .await;
    assert_eq!(Reply::decode(&[2, 0, 0xff]), Some(Reply::Refused(Refusal::HostIsNewer)));
}

#[tokio::test]
async fn an_oversized_message_is_refused_from_its_length_alone() {
    let length = (wire::MAX_FRAME as u32 + 1).to_be_bytes();
    let error = wire::read(&mut &length[..], wire::MAX_FRAME, Frame::decode).await.unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::InvalidData);
}

#[test]
fn no_change_to_a_valid_payload_panics_or_gives_a_frame_a_second_encoding() {
    let frame = Frame::Addresses(invite().addresses).encode();
    let hello = Hello::Visit(TABLE, Purpose::Ask { name: "gäst".into() }).encode();
    for valid in [frame, hello, Reply::Tables(vec![(TABLE, "astra".into())]).encode()] {
        for (index, value) in
            (0..valid.len()).flat_map(|index| (0..=255).map(move |value| (index, value)))
        {
            let mut bytes = valid.clone();
            bytes[index] = value;
            let _ = (Hello::decode(&bytes), Reply::decode(&bytes));
            assert!(Frame::decode(&bytes).is_none_or(|frame| frame.encode() == bytes));
        }
    }
}

#[test]
fn a_stored_route_stays_readable_and_a_newer_one_says_so() {
    let stored = r#"{"version":1,"role":"guest","table":"1111111111111111",
        "secret":"22222222222222222222222222222222","watch_secret":null,
        "peer":"8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c","seated":false,
        "peer_addresses":["/ip4/192.0.2.1/udp/4001/quic-v1","/ip4/192.0.2.1/tcp/4001"],"listen":[],
        "announce":[],"relays":[],"found_relays":[],"lan":false,"internet":false,"bootstrap":[]}"#;
    assert_eq!(serde_json::from_str::<Route>(stored).unwrap(), Route::join(&invite()).unwrap());
    let error = serde_json::from_str::<Route>(r#"{"version":2,"role":7}"#).unwrap_err();
    assert!(error.to_string().contains("newer version"), "{error}");
}

#[test]
fn only_addresses_of_single_hosts_are_learnt() {
    let junk = [
        "/ip4/224.0.0.1/tcp/1",
        "/ip4/0.0.0.0/tcp/1",
        "/ip4/192.0.2.1/tcp/0",
        "/ip4/192.0.2.1/udp/1",
        "/dns/a b/tcp/1",
        "/p2p-circuit",
    ];
    let mut route = Route::host(false, random());
    route.learn(&junk.map(|address| address.parse().unwrap()));
    assert_eq!(route.peer_addresses, []);
}
