//! Format 2: its options, and that an offence loses the match.

use ed25519_dalek::SigningKey;
use facedown_engine::astra::Astra;
use facedown_engine::{CardSet, Outcome, Seat};
use facedown_protocol::{
    Ending, Hash, Identity, Label, Log, Offer, OpenError, Options, Pairing, PeerFault, PlayerKey,
    Secrets, Session, Terms, TermsError, TimeBank, VerdictKind, card_set,
};

use crate::pair::{Pair, cards, identity, key_secret, seed_for, starter, terms, verdict};
use crate::spec::{self, Body, Record, Signed, two};

pub fn signing_key(seat: Seat) -> SigningKey {
    SigningKey::from_bytes(&key_secret(seat))
}

fn secrets(seat: Seat) -> Secrets {
    Secrets::new(seed_for(seat, 0), starter::<Astra>(0))
}

fn terms_with(set: impl FnOnce(&mut Options)) -> Terms {
    let mut terms = terms::<Astra>(1);
    set(&mut terms.options);
    terms
}

fn label(text: &str) -> Option<Label> {
    Some(Label { text: text.into(), date: 1_800_000_000 })
}

fn labelled_pair() -> Pair<Astra> {
    let terms = terms_with(|options| options.label = label("Final"));
    Pair::with(terms, [0; 2], [0, 1].map(starter::<Astra>))
}

fn documented_player(seat: Seat, name: &str) -> Vec<u8> {
    let key = *identity(seat).key().as_bytes();
    spec::player(&key, seat.index() as u8, name, &seed_for(seat, 0), &starter::<Astra>(0))
}

fn documented_offer(options: &[(u32, Vec<u8>)]) -> Signed {
    let terms = two::terms(spec::terms("astra", 1, cards::<Astra>().source(), 1), options);
    two::offer(&signing_key(Seat::Host), [documented_player(Seat::Host, "host"), terms].concat())
}

fn accepted(offer: Signed) -> Vec<u8> {
    let guest = documented_player(Seat::Guest, "guest");
    let acceptance = two::accept(&offer, &signing_key(Seat::Guest), guest);
    two::write_log(&[Record::Offer(offer), Record::Acceptance(acceptance)])
}

/// A log from a later version, with an option and a kind of record that this one lacks.
pub fn with_unknown_option() -> Vec<u8> {
    [accepted(documented_offer(&[(3, vec![]), (60_000, vec![1, 2])])), spec::frame(&[200])].concat()
}

#[test]
fn every_option_is_written_as_documented_and_reads_back() {
    let (guest, witness) = (identity(Seat::Guest).key(), Identity::from_secret([3; 32]).key());
    let [tournament, round] = [[7; 32], [8; 32]].map(Hash::from_bytes);
    let terms = terms_with(|options| {
        options.label = label("Round 1");
        options.opponent = Some(guest);
        options.time_bank = Some(TimeBank { seconds: 600, increment_seconds: 2 });
        (options.take_backs, options.private_audit) = (true, true);
        options.witness = Some(witness);
        options.pairing = Some(Pairing { tournament, round, table: 300 });
    });
    let host =
        Session::<Astra>::host(identity(Seat::Host), "host", terms.clone(), secrets(Seat::Host));
    let documented = documented_offer(&[
        (0, [spec::bytes(b"Round 1"), spec::int(1_800_000_000)].concat()),
        (1, guest.as_bytes().into()),
        (2, [spec::int(600), spec::int(2)].concat()),
        (3, vec![]),
        (4, witness.as_bytes().into()),
        (5, vec![]),
        (6, [vec![7; 32], vec![8; 32], spec::int(300)].concat()),
    ]);
    let file = two::write_log(&[Record::Offer(documented)]);
    assert_eq!(host.unwrap().log_bytes(), file);
    assert_eq!(*Log::read(&file).unwrap().terms(), terms);
}

#[test]
fn only_a_match_with_an_option_is_written_and_spoken_in_format_two() {
    for (mut pair, format) in [(Pair::<Astra>::new(0, 1), 1), (labelled_pair(), 2)] {
        pair.host.resync();
        assert_eq!(
            (pair.host.log_bytes()[12], pair.host.poll_message().unwrap()[0]),
            (format, format)
        );
        let probe = pair.host.handle_message(identity(Seat::Guest).key(), &[1, 2, 0, 0]);
        assert_eq!(probe, Ok(()));
        let mut file = pair.finished().host.log_bytes().to_vec();
        assert_eq!(verdict::<Astra>(&file).kind, VerdictKind::Verified);
        file[12] = 3 - format;
        assert_eq!(verdict::<Astra>(&file).kind, VerdictKind::Damaged);
    }
}

#[test]
fn an_unknown_option_is_incompatible_whatever_records_it_brings() {
    let verdict = verdict::<Astra>(&with_unknown_option());
    assert_eq!(verdict.kind, VerdictKind::Incompatible);
    let offer = Log::read(&with_unknown_option()).unwrap().offer().clone();
    let joined = Session::<Astra>::join(identity(Seat::Guest), "", offer, secrets(Seat::Guest));
    assert_eq!(joined.err(), Some(OpenError::Terms(TermsError::UnknownOption(60_000))));
}

#[test]
fn options_have_one_encoding_and_limits() {
    let bank = || (2, vec![60, 0]);
    let bad = [
        vec![],
        vec![(3, vec![]), bank()],
        vec![bank(), bank()],
        vec![(3, vec![0])],
        vec![(2, vec![60])],
        vec![(99, vec![0; 1025])],
        (100..165).map(|tag| (tag, vec![])).collect(),
    ];
    for options in bad {
        let refused = Offer::from_message(&two::offer_message(&documented_offer(&options)));
        assert!(matches!(refused, Err(PeerFault::Junk(_))), "{options:?}");
    }
    assert!(Offer::from_message(&two::offer_message(&documented_offer(&[bank()]))).is_ok());
}

#[test]
fn options_that_are_out_of_range_or_lack_what_they_need_are_refused() {
    let bank = |seconds, increment_seconds| Some(TimeBank { seconds, increment_seconds });
    let cases = [
        (terms_with(|o| o.label = label(&"x".repeat(129))), TermsError::Label),
        (terms_with(|o| o.label = label("a\nb")), TermsError::Label),
        (terms_with(|o| o.time_bank = bank(0, 0)), TermsError::TimeBank),
        (terms_with(|o| o.time_bank = bank(60, 3601)), TermsError::TimeBank),
        (terms_with(|o| o.witness = Some(PlayerKey::from_bytes([0; 32]))), TermsError::WitnessKey),
        (terms_with(|o| o.witness = Some(identity(Seat::Host).key())), TermsError::NoTimeLimit),
        (terms_with(|o| o.private_audit = true), TermsError::NoWitness),
    ];
    for (terms, error) in cases {
        assert_eq!(card_set::<Astra>(&terms).err(), Some(error));
    }
}

#[test]
fn only_the_named_opponent_can_accept() {
    let named = Identity::from_secret([9; 32]).key();
    let terms = terms_with(|options| options.opponent = Some(named));
    let mut host =
        Session::<Astra>::host(identity(Seat::Host), "host", terms, secrets(Seat::Host)).unwrap();
    let offer = host.log().offer().clone();
    let joined = Session::<Astra>::join(identity(Seat::Guest), "", offer, secrets(Seat::Guest));
    assert_eq!(joined.err(), Some(OpenError::OtherOpponent(named)));

    let file = accepted(documented_offer(&[(1, named.as_bytes().into())]));
    assert_eq!(verdict::<Astra>(&file).kind, VerdictKind::Damaged);
    let records = spec::read_log(&file);
    let Record::Acceptance(acceptance) = &records[1] else { unreachable!() };
    let hello = two::hello_message(acceptance, &two::chain(&records, 0));
    assert_eq!(host.handle_message(identity(Seat::Guest).key(), &hello), Err(PeerFault::SeatTaken));
}

#[test]
fn an_offence_loses_the_match_with_no_witness() {
    for cheat in Seat::BOTH {
        let mut pair = labelled_pair().after_events(30);
        let records = spec::read_log(pair.host.log_bytes());
        let (key, author) = (signing_key(cheat), cheat.index() as u8);
        let (tip, early) = (two::chain(&records, u32::MAX), two::chain(&records, 0));
        let audit = spec::disclosure(&seed_for(cheat, 0), pair.seat(cheat).deck());
        let illegal = tip.sign_event(&key, author, Body::AcceptDraw.encode(), [0; 16]);
        let offences = [
            two::events_message(tip.len(), &[illegal]),
            two::note_message(&tip.sign_note(&key, author, vec![spec::DISMISSAL])),
            // Only a replay shows that the cheat has played on since this.
            two::note_message(&early.sign_note(&key, author, [vec![spec::AUDIT], audit].concat())),
        ];
        for offence in offences {
            let mut victim = pair.seat(cheat.other()).clone();
            victim.handle_message(identity(cheat).key(), &offence).unwrap();
            assert_eq!(victim.outcome(), Some(Outcome::Won(cheat.other())));
            assert!(victim.is_settled());
            let verdict = verdict::<Astra>(victim.log_bytes());
            assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Cheated, vec![cheat]));
            assert_eq!(
                (verdict.winner, verdict.ending),
                (Some(cheat.other()), Some(Ending::Offence))
            );
        }
    }
}

#[test]
fn a_flood_of_notes_leaves_room_for_the_one_that_ends_the_match() {
    let mut pair = labelled_pair().finished();
    let records = spec::read_log(pair.host.log_bytes());
    let events: Vec<_> =
        records.iter().filter(|r| !matches!(r, Record::Note(_))).cloned().collect();
    assert!(events.len() > 260);
    let file = two::write_log(&events[..260]);
    pair.host = Session::resume(identity(Seat::Host), secrets(Seat::Host), &file).unwrap();
    let mut send = |position, kind| {
        let note =
            two::chain(&records, position).sign_note(&signing_key(Seat::Guest), 1, vec![kind]);
        pair.host.handle_message(identity(Seat::Guest).key(), &two::note_message(&note))
    };
    assert_eq!((0..256).filter(|at| send(*at, spec::TIMEOUT_CLAIM).is_ok()).count(), 248);
    send(258, spec::RESIGNATION).unwrap();
    assert_eq!(pair.host.verdict().winner, Some(Seat::Host));
}
