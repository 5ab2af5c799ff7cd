//! The orders in which a claim, a late event and the closing can meet, over the real sessions and
//! witness. The guest's time is out, and nothing has been signed about it yet.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_protocol::{Closing, Ground, VerdictKind};
use stateright::{Checker, Model, Property};

use super::trio::{Letter, Trio, WAYS};
use crate::spec::{self, Record};

/// What may go wrong, once, at any moment.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Upset {
    Crash(Seat),
    WitnessCrash,
    Dismissal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Claim,
    /// The guest's late event, which hands the host a turn.
    Play,
    /// The guest's late event that ends the match, or the host's answer to a play.
    Concede(Seat),
    /// All that is on its way from one node to another arrives.
    Deliver(Option<Seat>, Option<Seat>),
    Suffer(Upset),
    /// The time that a restarted witness allows runs out.
    GraceEnds,
}

struct Race {
    start: Trio<Astra>,
    upset: Option<Upset>,
}

#[derive(Clone)]
struct World {
    trio: Trio<Astra>,
    /// Only records that are news to their receiver race. The rest arrives as soon as it can.
    in_flight: Vec<Letter>,
    has_suffered: bool,
    /// The first closing that the witness has stored.
    closing: Option<Closing>,
    has_host_finished: bool,
    has_signed_while_bound: bool,
}

const HELLO: u8 = 1;
const TESTIMONY: u8 = 5;

impl World {
    /// Worlds that differ only in the order of their records, or in their greetings, are one.
    fn identity(&self) -> impl Hash + PartialEq + use<> {
        let (players, witness) = (&self.trio.players, &self.trio.witness);
        let logs = Seat::BOTH.map(|seat| {
            [players[seat.index()].log_bytes(), witness.log_bytes(seat)].map(signatures)
        });
        let minds = players.each_ref().map(|player| {
            (player.can_claim_forfeit(), player.awaited(), player.queued().is_some())
        });
        let mut in_flight = self.in_flight.clone();
        in_flight.retain(|letter| letter.bytes[1] != spec::two::STATUS);
        (logs, minds, in_flight, self.trio.now, self.has_suffered, self.has_signed_while_bound)
    }

    fn is_news(&self, Letter { from, to, bytes }: &Letter) -> bool {
        let file = match to {
            Some(to) => self.trio.players[to.index()].log_bytes(),
            None => self.trio.witness.log_bytes(from.unwrap()),
        };
        !signatures(file).contains(bytes.last_chunk().unwrap())
    }

    fn must_wait(&self, nth: usize) -> bool {
        let letter = &self.in_flight[nth];
        let is_ahead = |other: &Letter| (other.from, other.to) == (letter.from, letter.to);
        match letter.bytes[1] {
            HELLO => false,
            // The witness and the claimant have both committed themselves, so the race is over.
            _ if self.closing.is_some() && self.has_host_finished => false,
            // What the guest hears matters only if it comes in time to stop the late event.
            kind if letter.to == Some(Seat::Guest) => {
                kind == TESTIMONY && self.trio.players[1].turn().is_some()
            }
            spec::two::STATUS => self.in_flight[..nth].iter().any(is_ahead),
            _ => self.is_news(letter),
        }
    }

    /// Has every node store and send what it has.
    fn send(&mut self) {
        loop {
            while let Some(letter) = WAYS.into_iter().find_map(|way| self.trio.poll(way)) {
                if !self.in_flight.contains(&letter) {
                    self.in_flight.push(letter);
                }
            }
            let host = &self.trio.players[0];
            self.has_host_finished = host.outcome().is_some() && !host.is_bound();
            self.closing = self.closing.or(self.trio.witness.closing());
            let Some(nth) = (0..self.in_flight.len()).rev().find(|nth| !self.must_wait(*nth))
            else {
                break;
            };
            self.trio.deliver(&self.in_flight.remove(nth)).unwrap();
        }
        self.in_flight.sort_by_key(|letter| (letter.from, letter.to));
    }

    fn signed_by(&self, seat: Seat) -> Vec<Record> {
        let mut records = self.trio.records(seat);
        records.retain(|record| match record {
            Record::Event(spec::Event { author, .. }) | Record::Note(spec::Note { author, .. }) => {
                usize::from(*author) == seat.index()
            }
            _ => false,
        });
        records
    }

    /// A result comes before any audit, and no event after either.
    fn ends_in_order(&self, seat: Seat) -> bool {
        let stages = self.signed_by(seat).into_iter().filter_map(|record| match record {
            Record::Note(note) if note.body[0] == spec::RESULT => Some(1),
            Record::Note(note) => (note.body[0] == spec::AUDIT).then_some(2),
            _ => Some(0),
        });
        let stages: Vec<u8> = stages.collect();
        stages.is_sorted() && (!stages.contains(&2) || stages.contains(&1))
    }

    fn agrees_once_quiet(&self) -> bool {
        if !self.in_flight.is_empty() {
            return true;
        }
        let [host, guest] = self.trio.players.each_ref().map(|player| player.outcome());
        let verdict = self.trio.verdict_of_all();
        let kind = if host.is_some() { VerdictKind::Verified } else { VerdictKind::Unfinished };
        host == guest && (verdict.kind, verdict.winner) == (kind, host.and_then(|end| end.winner()))
    }

    fn has_claimed(&self) -> bool {
        let is_claim = |record: &Record| matches!(record, Record::Note(note) if note.body == [spec::TIMEOUT_CLAIM]);
        self.signed_by(Seat::Host).iter().any(is_claim)
    }
}

/// The signature that each record of a log ends in.
fn signatures(file: &[u8]) -> BTreeSet<[u8; 64]> {
    let (mut from, mut all) = (spec::Reader(&file[14..]), BTreeSet::new());
    while !from.0.is_empty() {
        let length = u32::from_le_bytes(from.array()) as usize;
        all.insert(*from.take(length + 8)[..length + 4].last_chunk().unwrap());
    }
    all
}

impl Hash for World {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl PartialEq for World {
    fn eq(&self, other: &World) -> bool {
        self.identity() == other.identity()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.trio.verdict_of_all().reason)
    }
}

impl Model for Race {
    type State = World;
    type Action = Move;

    fn init_states(&self) -> Vec<World> {
        vec![World {
            trio: self.start.clone(),
            in_flight: Vec::new(),
            has_suffered: false,
            closing: None,
            has_host_finished: false,
            has_signed_while_bound: false,
        }]
    }

    fn actions(&self, world: &World, moves: &mut Vec<Move>) {
        let [host, guest] = &world.trio.players;
        moves.extend(host.can_claim_forfeit().then_some(Move::Claim));
        if guest.turn().is_some() && guest.log().events() == self.start.witness.log().events() {
            moves.extend([Move::Play, Move::Concede(Seat::Guest)]);
        }
        moves.extend(host.turn().map(|_| Move::Concede(Seat::Host)));
        moves.extend(world.in_flight.iter().map(|letter| Move::Deliver(letter.from, letter.to)));
        moves.dedup();
        let is_in_grace = self.upset == Some(Upset::WitnessCrash) && world.has_suffered;
        moves.extend((is_in_grace && world.trio.now == self.start.now).then_some(Move::GraceEnds));
        let is_possible = |upset: &Upset| *upset != Upset::Dismissal || host.is_bound();
        moves.extend(
            self.upset.filter(|_| !world.has_suffered).filter(is_possible).map(Move::Suffer),
        );
    }

    fn next_state(&self, before: &World, action: Move) -> Option<World> {
        let mut world = before.clone();
        let trio = &mut world.trio;
        let mut lose =
            |node| world.in_flight.retain(|letter| letter.from != node && letter.to != node);
        match action {
            Move::Claim => trio.host().claim_timeout().unwrap(),
            Move::Play => trio.make_play(Seat::Guest),
            Move::Concede(seat) => trio.seat(seat).concede().unwrap(),
            Move::Suffer(Upset::Dismissal) => trio.host().dismiss_witness().unwrap(),
            Move::Suffer(Upset::Crash(seat)) => {
                lose(Some(seat));
                trio.restart(seat);
            }
            Move::Suffer(Upset::WitnessCrash) => {
                lose(None);
                trio.restart_witness();
            }
            Move::GraceEnds => {
                trio.now += Duration::from_secs(30);
                let bytes = spec::two::events_message(0, &[]);
                trio.deliver(&Letter { from: Some(Seat::Host), to: None, bytes }).unwrap();
                trio.host().resync_witness();
            }
            Move::Deliver(from, to) => {
                for letter in world.in_flight.extract_if(.., |l| (l.from, l.to) == (from, to)) {
                    trio.deliver(&letter).unwrap();
                }
            }
        }
        world.has_suffered |= matches!(action, Move::Suffer(_));
        world.send();
        let is_bound = |world: &World| world.trio.players[0].is_bound();
        world.has_signed_while_bound |= is_bound(before)
            && is_bound(&world)
            && world.signed_by(Seat::Host) != before.signed_by(Seat::Host);
        Some(world)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::<Self>::always("there is one closing", |_, world| {
                world.trio.witness.closing() == world.closing
            }),
            Property::<Self>::always("a claim binds", |_, world| !world.has_signed_while_bound),
            Property::<Self>::always("no event follows an audit", |_, world| {
                Seat::BOTH.into_iter().all(|seat| world.ends_in_order(seat))
            }),
            Property::<Self>::always("all agree once quiet", |_, world| world.agrees_once_quiet()),
            Property::<Self>::sometimes("the claim wins the race", |_, world| {
                world.closing.is_some_and(|closing| closing.ground == Ground::Forfeit)
            }),
            Property::<Self>::sometimes("the claimant plays on and loses", |_, world| {
                let winner = world.closing.and_then(|closing| closing.outcome.winner());
                winner == Some(Seat::Guest) && world.has_claimed()
            }),
        ]
    }
}

fn check(upset: Option<Upset>) {
    let mut start = Trio::<Astra>::new(0);
    assert!(start.play_until(|trio| {
        let mut after = trio.clone();
        after.guest().turn().is_some_and(|turn| !turn.can_cancel) && {
            after.make_play(Seat::Guest);
            after.exchange();
            after.host().turn().is_some()
                && after.witness.log().events() == trio.witness.log().events() + 1
        }
    }));
    start.wait_until_late(Seat::Host);
    let checked = Race { start, upset }.checker().spawn_dfs().join();
    println!("{upset:?}: {} states", checked.unique_state_count());
    checked.assert_properties();
}

#[test]
fn the_race_has_one_outcome() {
    check(None);
}

#[test]
fn the_race_has_one_outcome_whenever_a_player_crashes() {
    Seat::BOTH.into_iter().for_each(|seat| check(Some(Upset::Crash(seat))));
}

#[test]
fn the_race_has_one_outcome_whenever_the_witness_crashes() {
    check(Some(Upset::WitnessCrash));
}

#[test]
fn the_race_has_one_outcome_whenever_the_claimant_dismisses_the_witness() {
    check(Some(Upset::Dismissal));
}
