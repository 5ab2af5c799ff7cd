//! However a loser tries to deny the winner a result, a log proves it.

use std::collections::BTreeMap;

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{Outcome, Seat};
use facedown_protocol::{Ending, Ground, Session, Terms, TimeBank, VerdictKind};

use super::trio::{CLOCK_SECONDS, Letter, Trio, Way, secrets, strongest, witnessed_terms};
use crate::options::signing_key;
use crate::pair::{identity, verdict};
use crate::spec::{self, Body, Event, Record, two};

/// A match at the moment when `loser` owes `event`. Only the winner's node is running.
#[derive(Clone)]
struct Waiting<G: Strategy> {
    trio: Trio<G>,
    loser: Seat,
    position: u32,
    event: Event,
    /// The loser's log before that event.
    records: Vec<Record>,
}

/// One wait of each kind for each seat: a first and a later layout, a coin's first and second
/// share, and a play that starts with each kind of step.
fn waits<G: Strategy>(mut terms: Terms) -> Vec<Waiting<G>> {
    terms.best_of = 3;
    let mut played = Trio::<G>::with(terms.clone(), 1);
    played.play_until(|trio| trio.witness.log().events() > 90);
    played.host().concede().unwrap();
    played.exchange();
    assert!(
        played.play_until(
            |trio| trio.events(Seat::Host).iter().filter(|e| e.body[0] == 0).count() >= 4
        )
    );
    let (records, events) = (played.records(Seat::Host), played.events(Seat::Host));
    let (mut firsts, mut shares) = (BTreeMap::new(), 0);
    for (position, event) in events.iter().enumerate() {
        let detail = match Body::read(&event.body) {
            Body::Layout { .. } => u8::from(position > 1),
            Body::Share { .. } => (shares % 2, shares = (shares + 1) % 2).0,
            Body::Play(_) => event.body[2],
            _ => continue,
        };
        firsts.entry((event.author, event.body[0], detail)).or_insert(position);
    }
    assert!(firsts.len() >= 10, "{firsts:?}");
    let at = |position: usize| {
        let (event, records) = (events[position].clone(), records[..3 + position].to_vec());
        let (loser, mut trio) =
            (Seat::BOTH[usize::from(event.author)], Trio::unlinked(terms.clone(), 1));
        let Record::Acceptance(acceptance) = &records[1] else { unreachable!() };
        trio.tell_witness(Seat::Host, &trio.witness.offer_message());
        trio.tell_witness(Seat::Guest, &two::hello_message(acceptance, &two::chain(&records, 0)));
        let (winner, file) = (loser.other(), two::write_log(&records));
        *trio.seat(winner) =
            Session::resume(identity(winner), secrets::<G>(winner, 1), &file).unwrap();
        trio.link(winner, true);
        trio.exchange();
        Waiting { trio, loser, position: position as u32, event, records }
    };
    firsts.into_values().map(at).collect()
}

impl<G: Strategy> Waiting<G> {
    fn message(&self, event: &Event) -> Vec<u8> {
        two::events_message(self.position, std::slice::from_ref(event))
    }

    fn with_wrong_digest(&self) -> Event {
        let (key, Event { author, body, .. }) = (signing_key(self.loser), self.event.clone());
        two::chain(&self.records, self.position).sign_event(&key, author, body, [0; 16])
    }

    /// It stands beside a log in which the loser has gone on with `event`.
    #[track_caller]
    fn assert_forfeit(&self, event: Event) {
        let winner = self.loser.other();
        let verdict = self.trio.assert_won(winner, Ending::Forfeit);
        assert!(verdict.rests_on_witness && verdict.events == self.position);
        let theirs = two::write_log(&[self.records.clone(), vec![Record::Event(event)]].concat());
        let both = strongest::<G>(&[&theirs, &self.trio.file(winner)]);
        assert_eq!(
            (both.kind, both.winner),
            (VerdictKind::Verified, Some(winner)),
            "{}",
            both.reason
        );
    }

    fn quits(mut self) {
        self.trio.win_on_time(self.loser.other());
        self.assert_forfeit(self.event.clone());
    }

    /// Stays in touch, and sends the event to both once the claim is signed.
    fn stalls(mut self) {
        let (loser, winner) = (self.loser, self.loser.other());
        let Record::Acceptance(acceptance) = &self.records[1] else { unreachable!() };
        let hello = two::hello_message(acceptance, &two::chain(&self.records, self.position));
        self.trio.wait(CLOCK_SECONDS);
        self.trio.tell_witness(loser, &hello);
        assert!(self.trio.seat(winner).claim_timeout().is_err(), "one second is free");
        self.trio.wait(1);
        self.trio.seat(winner).claim_timeout().unwrap();
        let late = self.message(&self.event);
        self.trio.tell_opponent(loser, &late);
        self.trio.tell_witness(loser, &late);
        self.trio.tell_opponent(loser, &late);
        assert_eq!(self.trio.witness.log().events(), self.position);
        self.assert_forfeit(self.event.clone());
    }

    fn signs_a_wrong_digest(mut self) {
        let (wrong, winner) = (self.with_wrong_digest(), self.loser.other());
        self.trio.tell_opponent(self.loser, &self.message(&wrong));
        assert_eq!(self.trio.seat(winner).verdict().kind, VerdictKind::Unfinished);
        self.trio.win_on_time(winner);
        assert_eq!(self.trio.witness.verdict().wrong_digest, Some(self.loser));
        self.assert_forfeit(wrong);
    }

    fn forks(mut self, to_witness: &Event, to_opponent: &Event) {
        let (from, bytes) = (Some(self.loser), self.message(to_witness));
        self.trio.deliver(&Letter { from, to: None, bytes }).unwrap();
        self.trio.tell_opponent(self.loser, &self.message(to_opponent));
        assert_eq!(
            self.trio.assert_won(self.loser.other(), Ending::Offence).culprits(),
            [self.loser]
        );
        assert_eq!(self.trio.witness.closing().unwrap().ground, Ground::Offence);
    }
}

fn a_loser_loses_at_every_kind_of_wait<G: Strategy>() {
    for waiting in waits::<G>(witnessed_terms::<G>()) {
        let (right, wrong) = (waiting.event.clone(), waiting.with_wrong_digest());
        waiting.clone().quits();
        waiting.clone().stalls();
        waiting.clone().signs_a_wrong_digest();
        waiting.clone().forks(&right, &wrong);
        waiting.forks(&wrong, &right);
    }
    let mut terms = witnessed_terms::<G>();
    terms.clock_seconds = None;
    terms.options.time_bank = Some(TimeBank { seconds: 12, increment_seconds: 0 });
    waits::<G>(terms).into_iter().for_each(Waiting::quits);
}

#[test]
fn an_astra_loser_loses_at_every_kind_of_wait() {
    a_loser_loses_at_every_kind_of_wait::<Astra>();
}

#[test]
fn a_legions_loser_loses_at_every_kind_of_wait() {
    a_loser_loses_at_every_kind_of_wait::<Legions>();
}

fn refusing_to_sign_changes_nothing<G: Strategy>() {
    for loser in Seat::BOTH {
        let mut trio = Trio::<G>::new(2).at_turn_of(loser);
        trio.cut_off(loser);
        trio.seat(loser).concede().unwrap();
        trio.tell_witness(loser, &two::events_message(0, &trio.events(loser)));
        assert!(trio.assert_won(loser.other(), Ending::Played).rests_on_witness);

        trio.link(loser, true);
        trio.exchange();
        assert!(!trio.assert_won(loser.other(), Ending::Played).rests_on_witness);
        assert!(trio.players.iter().all(Session::is_settled));
    }
}

#[test]
fn the_closing_stands_in_for_the_losers_signature() {
    refusing_to_sign_changes_nothing::<Astra>();
    refusing_to_sign_changes_nothing::<Legions>();
}

/// The cheat plays one way for the witness and another for the victim, and goes on for a while.
fn the_witness_keeps_the_victims_branch<G: Strategy>(cheat: Seat, longer_for_witness: bool) {
    let mut trio = Trio::<G>::new(3).at_turn_of(cheat);
    let (victim, position) = (cheat.other(), trio.witness.log().events());
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, false));
    let mut other = trio.clone();
    other.seat(cheat).offer_draw().unwrap();
    other.make_play(cheat);
    trio.make_play(cheat);
    if longer_for_witness {
        let first = &trio.events(cheat)[position as usize..][..1];
        trio.cut_off(cheat);
        trio.tell_opponent(cheat, &two::events_message(position, first));
    } else {
        trio.exchange();
        trio.play_until(|trio| trio.seat(victim).log().events() > position + 12);
        trio.cut_off(cheat);
    }
    trio.tell_witness(cheat, &two::events_message(0, &other.events(cheat)));
    trio.link(victim, true);
    trio.exchange();
    trio.assert_won(victim, Ending::Offence);
    assert_eq!(trio.verdict_of_all().culprits(), [cheat]);
    let kept = trio.witness.log_bytes(victim).to_vec();
    trio.restart_witness();
    assert_eq!(trio.witness.log_bytes(victim), kept);
}

#[test]
fn a_fork_loses_and_the_witness_keeps_the_victims_branch() {
    for (cheat, is_longer) in Seat::BOTH.into_iter().flat_map(|seat| [(seat, false), (seat, true)])
    {
        the_witness_keeps_the_victims_branch::<Astra>(cheat, is_longer);
        the_witness_keeps_the_victims_branch::<Legions>(cheat, is_longer);
    }
}

#[test]
fn a_resignation_that_crosses_the_winners_move_still_gets_its_audit() {
    let mut trio = Trio::<Astra>::new(4).at_turn_of(Seat::Host);
    trio.link_directly(false);
    trio.make_play(Seat::Host);
    trio.guest().resign().unwrap();
    trio.carry(Way::ToWitnessFrom(Seat::Guest));
    trio.exchange();
    assert!(trio.witness.closing().unwrap().position < trio.host().log().events());
    trio.assert_won(Seat::Host, Ending::Resignation);
    assert!(trio.players.iter().all(Session::is_settled));
}

#[test]
fn an_early_audit_that_only_the_witness_was_shown_loses() {
    let mut trio = Trio::<Astra>::new(4).at_turn_of(Seat::Guest);
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, false));
    let audit = trio.note(Seat::Guest, trio.audit_body(Seat::Guest));
    trio.tell_witness(Seat::Guest, &two::note_message(&audit));
    trio.play_until(|trio| trio.host().log().events() > audit.position + 12);
    trio.cut_off(Seat::Guest);
    trio.link(Seat::Host, true);
    trio.exchange();
    trio.assert_won(Seat::Host, Ending::Offence);
}

#[test]
fn the_late_player_audits_only_if_the_claimants_audit_is_unsound_and_then_wins() {
    let mut honest = Trio::<Astra>::new(5).at_turn_of(Seat::Guest);
    honest.link_directly(false);
    honest.wait_until_late(Seat::Host);
    let mut trio = honest.clone();
    honest.win_on_time(Seat::Host);
    assert_eq!(honest.guest().outcome(), Some(Outcome::Won(Seat::Host)));
    assert!(honest.guest().is_settled() && honest.verdict_of_all().decks[1].is_none());

    trio.link(Seat::Host, false);
    trio.make_play(Seat::Guest);
    let claim = trio.note(Seat::Host, vec![spec::TIMEOUT_CLAIM]);
    trio.tell_witness(Seat::Host, &two::note_message(&claim));
    assert_eq!(verdict::<Astra>(&trio.file(Seat::Guest)).kind, VerdictKind::Unaudited);
    let mut audit = trio.audit_body(Seat::Host);
    audit[1] ^= 1;
    trio.tell_witness(Seat::Host, &two::note_message(&trio.note(Seat::Host, audit)));
    assert_eq!(trio.witness.closing().unwrap().ground, Ground::Forfeit);
    trio.assert_won(Seat::Guest, Ending::Offence);
}

#[test]
fn a_forfeit_outranks_a_late_ending_and_a_dismissal_by_the_late_player() {
    let mut trio = Trio::<Astra>::new(6).at_turn_of(Seat::Guest);
    trio.cut_off(Seat::Guest);
    trio.guest().dismiss_witness().unwrap();
    trio.guest().concede().unwrap();
    trio.win_on_time(Seat::Host);
    trio.link(Seat::Guest, true);
    trio.link_directly(true);
    trio.exchange();
    trio.assert_won(Seat::Host, Ending::Forfeit);
    assert_eq!(trio.verdict_of_all().ending, Some(Ending::Forfeit));
}
