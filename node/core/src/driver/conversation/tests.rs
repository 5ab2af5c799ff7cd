use super::*;
use crate::link::Hex;

const NOW: Duration = Duration::ZERO;
const TABLE: RematchTable = RematchTable { table: [0x11; 8], secret: Hex([0x22; 16]) };

fn exchange(one: &mut Conversation, other: &mut Conversation) {
    for _ in 0..2 {
        while let Some(bytes) = one.poll_message() {
            other.handle_message(NOW, &bytes);
        }
        while let Some(bytes) = other.poll_message() {
            one.handle_message(NOW, &bytes);
        }
    }
}

fn wish(wants_rematch: Option<bool>, rematch_table: Option<RematchTable>) -> Vec<u8> {
    Signal::Stance(Stance { wants_rematch, rematch_table, ..Stance::default() }).encode()
}

#[test]
fn signals_have_the_documented_bytes() {
    let stance = Stance { is_bot: true, declined_draw: Some(258), ..Stance::default() };
    let invite = format!("0000000000000001{}{}", "11".repeat(8), "22".repeat(16));
    for (bytes, expected) in [
        (Signal::Stance(stance).encode(), "0000010000010200"),
        (wish(Some(true), Some(TABLE)), &invite),
        (Signal::Chat("hi".into()).encode(), "00016869"),
    ] {
        assert_eq!(hex::encode(&bytes), expected);
        assert_eq!(Signal::decode(&bytes).unwrap().encode(), bytes);
    }
}

#[test]
fn a_node_that_never_probes_is_sent_no_signal() {
    let mut ours = Conversation::new(false);
    ours.decline_draw(7);
    assert_eq!(std::iter::from_fn(|| ours.poll_message()).collect::<Vec<_>>(), [PROBE]);
    for _ in 0..MESSAGES_BEFORE_PROBE {
        assert_eq!(ours.handle_message(NOW, &[1, 4, 0]), Heard::Protocol);
    }
    assert_eq!((ours.poll_message(), ours.peer()), (None, Peer::FirstRelease));
    assert!(!ours.can_outlast_match());
}

#[test]
fn an_answer_that_was_lost_with_its_stream_comes_on_the_next() {
    let (mut ours, mut theirs) = (Conversation::new(false), Conversation::new(false));
    exchange(&mut ours, &mut theirs);
    ours.answer_rematch(true).unwrap();
    assert!(ours.poll_message().is_some());
    [&mut ours, &mut theirs].into_iter().for_each(Conversation::handle_link);
    exchange(&mut ours, &mut theirs);
    assert_eq!([ours.rematch(), theirs.rematch()], [Rematch::YouOffered, Rematch::TheyOffered]);
}

#[test]
fn a_declined_rematch_needs_both_players_to_say_yes_again() {
    let (mut ours, mut theirs) = (Conversation::new(false), Conversation::new(false));
    ours.answer_rematch(true).unwrap();
    exchange(&mut ours, &mut theirs);
    theirs.answer_rematch(false).unwrap();
    exchange(&mut ours, &mut theirs);
    assert_eq!([ours.rematch(), theirs.rematch()], [Rematch::TheyDeclined, Rematch::YouDeclined]);
    assert!(ours.answer_rematch(true).is_err());

    theirs.answer_rematch(true).unwrap();
    exchange(&mut ours, &mut theirs);
    assert_eq!(ours.rematch(), Rematch::TheyOffered);
    ours.answer_rematch(true).unwrap();
    exchange(&mut ours, &mut theirs);
    assert!(ours.is_agreed() && theirs.is_agreed());
}

#[test]
fn a_table_counts_only_once_the_player_has_said_yes_and_is_never_replaced() {
    let mut ours = Conversation::new(false);
    ours.handle_message(NOW, &wish(Some(true), Some(TABLE)));
    assert_eq!((ours.rematch(), ours.talk().rematch_table), (Rematch::TheyOffered, None));
    ours.answer_rematch(true).unwrap();
    for table in [TABLE, RematchTable { table: [9; 8], ..TABLE }] {
        ours.handle_message(NOW, &wish(Some(true), Some(table)));
    }
    assert_eq!(ours.talk().rematch_table, Some(TABLE));
}

#[test]
fn a_flood_changes_little_and_is_not_answered() {
    let (mut ours, mut theirs) = (Conversation::new(false), Conversation::new(false));
    exchange(&mut ours, &mut theirs);
    let (mut changes, mut lines) = (0, 0);
    let long = Signal::Chat("x".repeat(MAX_CHAT_BYTES + 1)).encode();
    for round in 0..1000 {
        let before = ours.talk();
        for bytes in [&wish(Some(round % 2 == 0), None)[..], &PROBE, &[0], &[0, 9, 9], &long] {
            assert_eq!(ours.handle_message(NOW, bytes), Heard::Signal);
        }
        changes += u32::from(ours.talk() != before);
        lines += u32::from(ours.handle_message(NOW, &[0, 1, b'x']) != Heard::Signal);
    }
    assert_eq!((changes, lines), (MAX_CHANGES_OF_MIND.into(), CHAT_RATE.burst));
    assert_eq!(ours.poll_message(), None);
}
