//! Two players and a witness, on a clock that jumps from one thing to the next.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_core::driver::{Decision, Pacing, PlayerDriver};
use facedown_core::link::{Invite, Route};
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{Chance, Outcome, Seat, SeededChance};
use facedown_protocol::{Identity, Terms, TimeBank};

use super::calls::{Line, Traffic};
use super::cheat::{Cheat, Scheme, Stage};
use super::keeper::{Flaw, Keeper};
use super::spec::Note;
use super::timesheet::Timesheet;
use crate::simulator::Tally;
use crate::simulator::disk::{FakeDisk, Mishap};
use crate::simulator::machine::{Machine, any_deck, random_bytes};
use crate::simulator::network::Network;

/// Far more than any match needs: past either, the match has stalled.
const MAX_TIME: Duration = Duration::from_secs(2 * 60 * 60);
const MAX_STEPS: u32 = 300_000;
/// Crashes and cuts each stop after this many, so that every match can end.
const MAX_FAULTS: u32 = 10;

pub enum Due<G: Strategy> {
    Boot(Seat),
    BootWitness,
    /// From the opponent.
    Message(Seat, Vec<u8>),
    Traffic(Traffic),
    /// An answer from the bot of the process that was booted as this one.
    Decision(Seat, u32, Decision<G>),
    /// A person looks at their screen.
    Glance(Seat),
    /// The cheat lets out the event that they have kept back at this position.
    Release(u32),
    /// The cheat sends what they have made up, once more.
    Forgery,
}

/// How often things go wrong, each in a thousand.
pub struct Weather {
    pub drop: u32,
    pub repeat: u32,
    pub delay: u32,
    pub crash: u32,
    pub witness_drop: u32,
    pub witness_delay: u32,
    pub witness_crash: u32,
    cut: u32,
}

pub struct World<G: Strategy> {
    pub(super) chance: SeededChance,
    pub(super) weather: Weather,
    pub(super) terms: Terms,
    pub(super) now: Duration,
    agenda: BTreeMap<(Duration, u64), Due<G>>,
    planned: u64,
    crashes: u32,
    cuts: u32,

    pub(super) machines: [Machine<G>; 2],
    pub(super) boots: [u32; 2],
    /// Who has left with no plan to come back.
    pub(super) gone: [bool; 2],
    /// The outcome that each node showed when it last ran.
    pub(super) outcomes: [Option<Outcome>; 2],
    /// Whose person is about to look at the screen.
    pub(super) is_glancing: [bool; 2],
    /// The event from which the players look for an early end, unless they play it out.
    pub(super) weary_at: Option<u32>,
    pub(super) cheat: Option<Cheat>,

    pub(super) network: Network,
    pub(super) routes: [Option<Route>; 2],
    pub(super) invite: Option<Invite>,
    pub(super) is_linked: [bool; 2],
    /// Whether the players cannot reach each other once the match has begun.
    pub(super) are_parted: bool,

    pub(super) keeper: Keeper,
    pub(super) lines: [Line; 2],
    pub(super) calls: u64,
    pub(super) timesheet: Timesheet,
    /// As each player has sent theirs to the witness.
    pub(super) private_audits: [Option<Note>; 2],
    pub tally: Tally,
}

fn any_terms<G: Strategy>(cheat: Option<&Cheat>, chance: &mut SeededChance) -> Terms {
    let mut terms = Terms::new::<G>(G::released_sets().last().unwrap());
    let mut pick = |choices: &[u32]| choices[chance.below(choices.len() as u32) as usize];
    let needs_games = cheat.is_some_and(|cheat| cheat.stage == Stage::Sideboarding);
    terms.best_of = if needs_games { 3 } else { pick(&[1, 1, 1, 3]) as u8 };
    terms.clock_seconds = Some(pick(&[0, 8, 20, 20, 60])).filter(|seconds| *seconds > 0);
    let needs_bank = cheat.is_some_and(|cheat| cheat.scheme == Scheme::DrainsTheBank);
    if needs_bank || terms.clock_seconds.is_none() || pick(&[0, 1]) == 1 {
        let (seconds, increment_seconds) = (pick(&[15, 40, 90]), pick(&[0, 1, 2]));
        terms.options.time_bank = Some(TimeBank { seconds, increment_seconds });
    }
    terms.options.take_backs = pick(&[0, 1]) == 1;
    terms.options.private_audit = pick(&[0, 0, 1]) == 1;
    terms.spectators = true;
    terms
}

impl<G: Strategy> World<G> {
    pub fn new(seed: u64, flaw: Option<Flaw>) -> World<G> {
        let mut chance = SeededChance::new(seed);
        let cheat = Cheat::of_seed(seed, &mut chance);
        let disk_seed = chance.next_u64();
        let keeper = Keeper::new(Identity::from_secret(random_bytes(&mut chance)), disk_seed, flaw);
        let mut terms = any_terms::<G>(cheat.as_ref(), &mut chance);
        terms.options.witness = Some(keeper.identity.key());
        let is_played_out = cheat.is_none() && chance.below(40) == 0;
        let cards = G::released_sets().last().unwrap();
        let machines = Seat::BOTH.map(|seat| {
            let deck = any_deck::<G>(cards, &mut chance);
            let kind = if is_played_out { BotKind::Greedy } else { BotKind::Random };
            // Against a cheat, a bot that waits would wait for ever.
            let waits = cheat.is_none() && chance.below(3) == 0;
            let pace = Duration::from_millis(chance.below(2) as u64 * 200);
            let bot = (Bot::new(kind, chance.next_u64()), Pacing { pace, waits });
            let disk = FakeDisk::new(chance.next_u64(), false);
            let mut machine = Machine::new(seat, (cards.clone(), deck), bot, disk, &mut chance);
            machine.pacing.take_if(|_| chance.below(2) == 0);
            machine
        });
        let mut rate = |most: u32| chance.below(most + 1) / if is_played_out { 8 } else { 1 };
        let weather = Weather {
            drop: rate(150),
            repeat: rate(150),
            delay: rate(200),
            crash: rate(12),
            witness_drop: rate(40).saturating_sub(15),
            witness_delay: rate(40).saturating_sub(15),
            witness_crash: rate(16),
            cut: rate(8),
        };
        let keys = machines.each_ref().map(|machine| machine.identity.key());
        World {
            weather,
            terms,
            now: Duration::ZERO,
            agenda: BTreeMap::new(),
            planned: 0,
            crashes: 0,
            cuts: 0,
            machines,
            boots: [0; 2],
            gone: [false; 2],
            outcomes: [None; 2],
            is_glancing: [false; 2],
            weary_at: (!is_played_out).then(|| 2 + chance.below(24)),
            cheat,
            network: Network::new(&keys, false, chance.next_u64()),
            routes: [None, None],
            invite: None,
            is_linked: [false; 2],
            are_parted: chance.below(5) == 0,
            keeper,
            lines: Default::default(),
            calls: 0,
            timesheet: Timesheet::default(),
            private_audits: [None, None],
            tally: Tally::new(),
            chance,
        }
    }

    /// Plays until each honest node has left with its result, and checks the logs.
    pub fn run(&mut self) {
        self.plan(1, Due::BootWitness);
        Seat::BOTH.into_iter().for_each(|seat| self.plan(1, Due::Boot(seat)));
        let mut steps = 0;
        while !self.honest().all(|seat| self.gone[seat.index()]) {
            assert!(steps < MAX_STEPS && self.now < MAX_TIME, "the match stalled");
            self.step();
            steps += 1;
        }
        self.check_logs();
    }

    pub(super) fn honest(&self) -> impl Iterator<Item = Seat> + use<G> {
        let cheat = self.cheat.as_ref().map(|cheat| cheat.seat);
        Seat::BOTH.into_iter().filter(move |seat| Some(*seat) != cheat)
    }

    pub(super) fn driver(&mut self, seat: Seat) -> Option<&mut PlayerDriver<G>> {
        self.machines[seat.index()].driver.as_mut()
    }

    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.chance.below(bound)
    }

    pub(super) fn happens(&mut self, in_a_thousand: u32) -> bool {
        self.below(1000) < in_a_thousand
    }

    pub(super) fn some_time(&mut self, within_ms: u32) -> Duration {
        Duration::from_millis(self.below(within_ms).into())
    }

    pub(super) fn may_crash(&mut self, in_a_thousand: u32) -> bool {
        let crashes = self.crashes < MAX_FAULTS && self.happens(in_a_thousand);
        self.crashes += u32::from(crashes);
        crashes
    }

    pub(super) fn may_cut(&mut self) -> bool {
        let is_cut = self.cuts < MAX_FAULTS && self.happens(self.weather.cut);
        self.cuts += u32::from(is_cut);
        is_cut
    }

    pub(super) fn rig_disk(&mut self, whose: &str, disk: FakeDisk) {
        let mishap = if self.happens(300) { Mishap::Full } else { Mishap::Death };
        let what = if mishap == Mishap::Full { "full disk" } else { "death in a write" };
        self.count(&format!("{whose}'s {what}"));
        disk.platter().fuse = Some((self.below(2), mishap));
    }

    pub(super) fn count(&mut self, what: &str) {
        *self.tally.entry(what.into()).or_default() += 1;
    }

    pub(super) fn plan(&mut self, within_ms: u32, due: Due<G>) {
        let at = self.now + self.some_time(within_ms);
        self.plan_at(at, due);
    }

    pub(super) fn plan_at(&mut self, at: Duration, due: Due<G>) {
        self.planned += 1;
        self.agenda.insert((at, self.planned), due);
    }

    fn step(&mut self) {
        let alarm = |it: &Machine<G>| Some((it.driver.as_ref()?.wake_at(self.now), it.seat));
        let alarm = self.machines.iter().filter_map(alarm).min();
        let planned = self.agenda.first_key_value().map(|((at, _), _)| *at);
        let ours = alarm.map(|(at, _)| at).into_iter().chain(planned).min();
        let next = ours.into_iter().chain(self.network.wake_at()).min();
        self.pass_time(self.now.max(next.expect("the match stalled")));
        let now = self.now;
        if next != ours {
            self.network.step(now);
        } else if let Some((_, seat)) = alarm.filter(|_| planned != ours) {
            self.driver(seat).unwrap().handle_timeout(now);
        } else if let Some((_, due)) = self.agenda.pop_first() {
            self.deliver(due);
        }
        loop {
            Seat::BOTH.into_iter().for_each(|seat| self.pump(seat));
            let Some((site, event)) = self.network.poll_event() else { break };
            self.handle_link_event(Seat::BOTH[site], event);
        }
        self.maybe_part();
    }

    fn pass_time(&mut self, until: Duration) {
        for seat in Seat::BOTH.into_iter().filter(|_| self.keeper.office.is_some()) {
            let is_own_doing = self.machines[seat.index()]
                .session()
                .is_none_or(|it| it.turn().is_some() || it.sideboarding().is_some());
            let own = if is_own_doing { until } else { self.lines[seat.index()].faulty_until() };
            if self.keeper.has_started {
                self.timesheet.charge(seat, own.min(until).saturating_sub(self.now));
            }
        }
        self.now = until;
    }

    fn deliver(&mut self, due: Due<G>) {
        let now = self.now;
        match due {
            Due::Boot(seat) => self.boot(seat),
            Due::BootWitness => self.boot_witness(),
            Due::Message(seat, bytes) => self.take_message(seat, &bytes),
            Due::Traffic(traffic) => self.carry(traffic),
            Due::Decision(seat, boot, decision) => {
                let is_current = boot == self.boots[seat.index()];
                if let Some(driver) = self.driver(seat).filter(|_| is_current) {
                    driver.handle_decision(now, decision);
                    self.tire(seat);
                }
            }
            Due::Glance(seat) => self.glance(seat),
            Due::Release(position) => self.release(position),
            Due::Forgery => self.send_forgery(),
        }
    }
}
