//! Honest matches: best of three, concessions, draws, resignations, timeouts and restarts.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Deck, Game, Outcome, Seat};
use facedown_protocol::{
    EventKind, Follower, Log, LogError, OpenError, Refused, Replay, Secrets, Session, Terms,
    VerdictKind, fingerprint,
};

use crate::pair::{
    Pair, answer, cards, face, identity, seed_for, starter, terms, verdict, verdicts,
};
use crate::spec::{self, Record};

#[track_caller]
fn assert_verified<G: Strategy>(pair: &Pair<G>, winner: Option<Seat>) {
    assert_eq!(pair.host.log().head(), pair.guest.log().head());
    for session in [&pair.host, &pair.guest] {
        let verdict = verdict::<G>(session.log_bytes());
        assert_eq!(
            (verdict.kind, verdict.winner),
            (VerdictKind::Verified, winner),
            "{}",
            verdict.reason
        );
        assert!(session.is_settled() && session.is_delivered());
    }
}

fn at_turn_of(seat: Seat, best_of: u8) -> Pair<Astra> {
    let mut pair = Pair::<Astra>::new(0, best_of).after_events(30);
    pair.play_until(|pair| [&pair.host, &pair.guest][seat.index()].turn().is_some());
    pair
}

fn resumed<G: Game>(session: &Session<G>, seed: u64, file: &[u8]) -> Result<Session<G>, OpenError> {
    let secrets = Secrets::new(seed_for(session.seat(), seed), session.deck().clone());
    Session::resume(identity(session.seat()), secrets, file)
}

fn random_decks_verify<G: Strategy>() {
    let mut chance = facedown_engine::SeededChance::new(1);
    for seed in 0..6 {
        let decks = [(); 2].map(|()| G::random_deck(cards::<G>(), &mut chance).unwrap());
        let pair = Pair::<G>::with(terms::<G>(1), [seed; 2], decks.clone()).finished();
        assert_verified(&pair, pair.host.outcome().unwrap().winner());
        assert_eq!(
            pair.host.verdict().decks,
            decks.map(|deck| Some(fingerprint::<G>(cards::<G>(), &deck)))
        );
    }
}

#[test]
fn matches_between_random_decks_verify() {
    random_decks_verify::<Astra>();
    random_decks_verify::<Legions>();
}

#[test]
fn a_best_of_three_sideboards_in_secret_and_audits_only_at_the_end() {
    let (brand, ragetusk) = (face::<Astra>("Brand"), face::<Astra>("Ragetusk"));
    let deck = Deck::new(starter::<Astra>(0).main().to_vec(), vec![brand]);
    let mut pair = Pair::<Astra>::with(terms::<Astra>(3), [0; 2], [deck.clone(), deck.clone()]);
    assert!(pair.play_until(|pair| pair.host.sideboarding().is_some()));
    assert!(
        !spec::read_log(pair.host.log_bytes())
            .iter()
            .any(|record| matches!(record, Record::Note(_)))
    );

    let refusal = pair.guest.sideboard(&[brand, ragetusk]).unwrap_err();
    assert!(refusal.to_string().contains("100.2"), "{refusal}");
    pair.guest.sideboard(&[ragetusk]).unwrap();
    pair.host.sideboard(&[brand]).unwrap();
    pair.exchange();
    let guests_deck =
        |session: &Session<Astra>| session.state().unwrap().deck(Seat::Guest).cloned();
    assert_eq!(
        (guests_deck(&pair.guest), guests_deck(&pair.host)),
        (deck.with_side(&[ragetusk]), None)
    );

    let pair = pair.finished();
    let winner = pair.host.outcome().unwrap();
    assert_eq!(pair.host.verdict().games.iter().filter(|game| **game == winner).count(), 2);
    assert_verified(&pair, winner.winner());
}

#[test]
fn a_concession_waits_for_our_turn_and_loses_one_game() {
    let mut pair = at_turn_of(Seat::Host, 3);
    pair.guest.concede().unwrap();
    assert_eq!(pair.guest.queued(), Some(EventKind::Concede));
    assert!(pair.play_until(|pair| pair.host.sideboarding().is_some()));
    assert_eq!(pair.host.state().unwrap().games(), [Outcome::Won(Seat::Host)]);
    assert_eq!((pair.guest.queued(), pair.host.outcome()), (None, None));
}

#[test]
fn an_agreed_draw_needs_both_audits() {
    let mut pair = at_turn_of(Seat::Host, 3);
    assert!(pair.guest.accept_draw().is_err());
    pair.host.offer_draw().unwrap();
    pair.exchange();
    assert!(pair.host.accept_draw().is_err(), "nobody accepts their own offer");
    pair.guest.accept_draw().unwrap();
    let pair = pair.finished();
    assert_verified(&pair, None);
    let mut records = spec::read_log(pair.host.log_bytes());
    records.retain(|record| !matches!(record, Record::Note(note) if (note.author, note.body[0]) == (1, spec::AUDIT)));
    assert_eq!(verdict::<Astra>(&spec::write_log(&records)).kind, VerdictKind::Unaudited);
}

#[test]
fn an_offer_of_a_draw_lapses_after_the_next_turn() {
    let mut pair = at_turn_of(Seat::Host, 1);
    let turn = |pair: &Pair<Astra>| pair.host.state().unwrap().position().unwrap().game().turn();
    let offered = turn(&pair);
    pair.host.offer_draw().unwrap();
    assert!(pair.play_until(|pair| pair.guest.state().unwrap().draw_offer().is_none()));
    assert_eq!(turn(&pair), offered + 2);
}

#[test]
fn resigning_works_out_of_turn_and_outranks_events_in_flight() {
    let mut pair = at_turn_of(Seat::Host, 3);
    pair.guest.resign().unwrap();
    pair.host.concede().unwrap();
    assert_verified(&pair.finished(), Some(Seat::Host));
}

#[test]
fn if_both_resign_nobody_wins_and_merged_logs_show_it() {
    let mut pair = at_turn_of(Seat::Host, 1);
    pair.host.resign().unwrap();
    pair.guest.resign().unwrap();
    assert_eq!(pair.host.verdict().kind, VerdictKind::Unaudited);
    for verdict in verdicts::<Astra>(&[pair.host.log_bytes(), pair.guest.log_bytes()]) {
        assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Verified, None));
    }
    assert_verified(&pair.finished(), None);
}

#[test]
fn a_timeout_claim_is_only_a_claim_and_reveals_nothing() {
    let mut pair = at_turn_of(Seat::Host, 1);
    assert!(pair.host.claim_timeout().is_err(), "the host is the one who owes");
    pair.guest.claim_timeout().unwrap();
    let verdict = pair.guest.verdict();
    assert_eq!(
        (verdict.kind, verdict.to_move, verdict.decks),
        (VerdictKind::Unfinished, Some(Seat::Host), [None, None])
    );
    assert!(verdict.reason.contains("the guest claims a timeout"), "{}", verdict.reason);
    let pair = pair.finished();
    assert_verified(&pair, pair.host.outcome().unwrap().winner());
}

#[test]
fn a_half_built_play_is_not_signed_and_a_stale_answer_is_refused() {
    let mut pair = Pair::<Astra>::new(0, 1);
    assert!(pair.play_until(|pair| pair.host.turn().is_some_and(|turn| turn.can_cancel)));
    let (midway, events) = (pair.host.turn().unwrap().clone(), pair.host.log().events());
    pair.host.cancel();
    assert_eq!(pair.host.choose(midway.id, midway.legal[0]), Err(Refused::Stale));
    assert!(!pair.host.turn().unwrap().can_cancel);
    assert_eq!((pair.host.log().events(), pair.host.poll_message()), (events, None));
}

#[test]
fn nothing_is_sent_before_it_is_stored_or_signed_after_a_resume_before_heads_are_swapped() {
    let mut pair = at_turn_of(Seat::Host, 1);
    let events = pair.host.log().events();
    pair.host = resumed(&pair.host, 0, pair.host.log_bytes()).unwrap();
    pair.host.concede().unwrap();
    pair.host.link_up();
    assert_eq!(pair.host.log().events(), events);
    pair.guest
        .handle_message(identity(Seat::Host).key(), &pair.host.poll_message().unwrap())
        .unwrap();
    pair.host
        .handle_message(identity(Seat::Guest).key(), &pair.guest.poll_message().unwrap())
        .unwrap();
    assert_eq!((pair.host.log().events(), pair.host.poll_message()), (events + 1, None));
    pair.host.mark_stored();
    assert!(pair.host.poll_message().is_some());
}

#[test]
fn a_node_restored_from_a_backup_catches_up_instead_of_signing_twice() {
    let mut pair = at_turn_of(Seat::Host, 1);
    let backup = pair.host.log_bytes().to_vec();
    pair = pair.after_events(80);
    pair.host = resumed(&pair.host, 0, &backup).unwrap();
    while answer(&mut pair.host, &mut pair.bot) {}
    let pair = pair.finished();
    assert_verified(&pair, pair.host.outcome().unwrap().winner());
}

#[test]
fn resuming_drops_a_torn_record_and_refuses_damage_and_other_secrets() {
    let pair = at_turn_of(Seat::Guest, 1);
    let file = pair.guest.log_bytes();
    let torn = resumed(&pair.guest, 0, &[file, &spec::frame(&[7; 40])[..30]].concat()).unwrap();
    assert_eq!(
        (torn.stored_len(), torn.turn().map(|turn| turn.id)),
        (file.len(), pair.guest.turn().map(|turn| turn.id))
    );
    let mut damaged = file.to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    assert!(matches!(resumed(&pair.guest, 0, &damaged), Err(OpenError::Log(LogError::Damaged(_)))));
    assert!(matches!(resumed(&pair.guest, 1, file), Err(OpenError::NotOurs)));
}

#[test]
fn a_tail_that_a_power_cut_filled_with_zeroes_is_torn() {
    let mut pair = at_turn_of(Seat::Guest, 1);
    let file = pair.guest.log_bytes().to_vec();
    pair.guest.resign().unwrap();
    let next_record = spec::frame(&spec::read_log(pair.guest.log_bytes()).pop().unwrap().payload());
    for written in 0..=next_record.len() - 4 {
        for length in [next_record.len(), written + 120, 4096] {
            let mut tail = next_record[..written].to_vec();
            tail.resize(length, 0);
            let torn = [file.as_slice(), &tail].concat();
            assert_eq!(
                verdict::<Astra>(&torn).kind,
                VerdictKind::Unfinished,
                "{written} of {length}"
            );
            if written % 20 == 0 {
                assert_eq!(resumed(&pair.guest, 0, &torn).unwrap().stored_len(), file.len());
            }
        }
    }
    let followed = [file.as_slice(), &[0; 120], &next_record].concat();
    assert_eq!(verdict::<Astra>(&followed).kind, VerdictKind::Damaged);
    for never_stored in [vec![0; 300], [&file[..20], &[0; 300]].concat()] {
        assert_eq!(Log::read(&never_stored).unwrap_err(), LogError::Empty);
    }
}

#[test]
fn a_custom_set_travels_in_the_log() {
    let custom =
        <Astra as Game>::Cards::parse(&cards::<Astra>().source().replace("Ragetusk", "Calmtusk"))
            .unwrap();
    let terms = Terms::new::<Astra>(&custom);
    assert!(terms.custom_cards.is_some());
    let pair =
        Pair::<Astra>::with(terms, [0; 2], [starter::<Astra>(0), starter::<Astra>(1)]).finished();
    assert_verified(&pair, pair.host.outcome().unwrap().winner());
    let log = Log::read(pair.guest.log_bytes()).unwrap();
    assert_eq!(
        Replay::<Astra>::new(&log).unwrap().state().cards().name(face::<Astra>("Ragetusk")),
        "Calmtusk"
    );
}

#[test]
fn a_spectator_follows_bytes_cut_anywhere_and_refuses_an_altered_event() {
    let pair = Pair::<Astra>::new(2, 1).finished();
    let (start, rest) = pair.host.log_bytes().split_at(400);
    let mut follower = Follower::<Astra>::new(start).unwrap();
    rest.chunks(97).for_each(|chunk| follower.feed(chunk).unwrap());
    assert!(follower.is_settled());
    assert_eq!(follower.verdict(), pair.host.verdict());

    let mut records = spec::read_log(pair.host.log_bytes());
    let Record::Event(event) = &mut records[10] else { unreachable!() };
    event.signature[0] ^= 1;
    assert!(Follower::<Astra>::new(&spec::write_log(&records[..11])).is_err());
}

fn an_only_target_can_be_refused<G: Strategy>() {
    let has_one_target = |session: &Session<G>| {
        session.turn().is_some_and(|turn| {
            let question = turn.position.game().question(cards::<G>()).unwrap();
            let is_pick = turn
                .position
                .game()
                .describe(cards::<G>(), turn.position.known(), turn.legal[0])
                .verb
                == "pick";
            question.kind == "target" && turn.legal.len() == 1 && is_pick
        })
    };
    let mut pairs = (0..9).map(|seed| Pair::<G>::new(seed, 1));
    let found =
        pairs.find_map(|mut pair| pair.play_until(|it| has_one_target(&it.host)).then_some(pair));
    let mut host = found.expect("an only target is always picked unasked").host;
    let signed = host.log().events();
    host.cancel();
    assert!(!has_one_target(&host));
    assert_eq!(host.log().events(), signed);
}

#[test]
fn a_play_with_one_target_waits_for_it_and_can_be_taken_back() {
    an_only_target_can_be_refused::<Astra>();
    an_only_target_can_be_refused::<Legions>();
}
