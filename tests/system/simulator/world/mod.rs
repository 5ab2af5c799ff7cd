//! Two machines and the network between them, on a clock that jumps from one thing to the next.

mod links;
mod mischief;

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_core::driver::{Decision, End, Output, Pacing};
use facedown_core::link;
use facedown_core::model::{Command, News};
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{Chance, Seat, SeededChance};
use facedown_net::link::Input;
use facedown_protocol::{Identity, Log, Offer, Signatures, Terms, VerdictKind, verify};

use self::links::Contacts;
use self::mischief::Mischief;
use super::Tally;
use super::disk::{FakeDisk, Mishap};
use super::machine::{Machine, any_deck, assert_injected};
use super::network::Network;

/// Far more than any match needs: past it, the match has stalled.
const MAX_STEPS: u32 = 500_000;
/// Crashes stop after this many, so that every match can end.
const MAX_CRASHES: u32 = 12;

enum Due<G: Strategy> {
    Boot,
    Message(Vec<u8>),
    /// An answer from the bot of the process that was booted as this one.
    Decision(u32, Decision<G>),
    /// The host answers someone who asks for the seat.
    Answer(link::Command),
    Intrusion,
    /// A suspension ends.
    Wake,
    /// What the link told this boot of a machine while that was suspended.
    Event(u32, Box<link::Event>),
}

/// How often things go wrong, each in a thousand.
struct Weather {
    drop: u32,
    repeat: u32,
    delay: u32,
    cut: u32,
    crash: u32,
}

pub struct World<G: Strategy> {
    chance: SeededChance,
    weather: Weather,
    terms: Terms,
    machines: [Machine<G>; 2],
    now: Duration,
    agenda: BTreeMap<(Duration, u64), (Seat, Due<G>)>,
    planned: u64,
    network: Network,
    contacts: Contacts,
    mischief: Mischief,
    /// Who has left with no plan to come back.
    gone: [bool; 2],
    boots: [u32; 2],
    crashes: u32,
    /// The event from which the players look for an early end, unless they play it out.
    weary_at: Option<u32>,
    /// What the host's current process has given its spectators.
    published: Vec<u8>,
    pub tally: Tally,
}

impl<G: Strategy> World<G> {
    pub fn new(seed: u64, lying_disks: bool) -> World<G> {
        let mut chance = SeededChance::new(seed);
        let cards = G::released_sets().last().unwrap().clone();
        let mut terms = Terms::new::<G>(&cards);
        terms.best_of = [1, 1, 1, 3][chance.below(4) as usize];
        terms.clock_seconds = [None, Some(20), Some(300)][chance.below(3) as usize];
        terms.spectators = true;
        let weary_at = (!seed.is_multiple_of(10)).then(|| 2 + chance.below(80));
        let machines = Seat::BOTH.map(|seat| {
            let deck = any_deck::<G>(&cards, &mut chance);
            // Random bots take very long to win.
            let kind = if weary_at.is_some() { BotKind::Random } else { BotKind::Greedy };
            let pace = Duration::from_millis(chance.below(2) as u64 * 200);
            let bot =
                (Bot::new(kind, chance.next_u64()), Pacing { pace, waits: chance.below(2) == 0 });
            let disk = FakeDisk::new(chance.next_u64(), lying_disks);
            Machine::new(seat, (cards.clone(), deck), bot, disk, &mut chance)
        });
        let mut rate = |most: u32| chance.below(most + 1);
        let crash = 1 + rate(if weary_at.is_some() { 20 } else { 3 });
        let weather =
            Weather { drop: rate(150), repeat: rate(150), delay: rate(200), cut: rate(15), crash };
        let mut contacts = Contacts::default();
        contacts.is_lan = chance.below(5) == 0;
        let others = [1, 2].map(|secret| Identity::from_secret([secret; 32]).key());
        let keys = [machines.each_ref().map(|machine| machine.identity.key()), others].concat();
        let network = Network::new(&keys, contacts.is_lan, chance.next_u64());
        let mischief =
            Mischief { liar: Seat::from_index(chance.below(6) as usize), ..Mischief::default() };
        World {
            chance,
            weather,
            terms,
            machines,
            now: Duration::ZERO,
            agenda: BTreeMap::new(),
            planned: 0,
            network,
            contacts,
            mischief,
            gone: [false; 2],
            boots: [0; 2],
            crashes: 0,
            weary_at,
            published: Vec::new(),
            tally: Tally::new(),
        }
    }

    /// Plays until both nodes have left with a complete log, and checks those logs.
    pub fn run(&mut self) {
        Seat::BOTH.into_iter().for_each(|seat| self.plan(seat, 0, Due::Boot));
        for _ in 0..MAX_STEPS {
            if !self.step() && self.is_complete() {
                return self.check_logs();
            }
        }
        panic!("the match stalled");
    }

    fn happens(&mut self, in_a_thousand: u32) -> bool {
        self.chance.below(1000) < in_a_thousand
    }

    fn count(&mut self, what: &str) {
        *self.tally.entry(what.into()).or_default() += 1;
    }

    fn plan(&mut self, seat: Seat, within_ms: u32, due: Due<G>) {
        let delay = Duration::from_millis(self.chance.below(within_ms).into());
        self.planned += 1;
        self.agenda.insert((self.now + delay, self.planned), (seat, due));
    }

    /// Does the next thing, and says whether the players had one left.
    fn step(&mut self) -> bool {
        let alarm = |machine: &Machine<G>| {
            let at = machine.driver.as_ref()?.wake_at(self.now);
            Some((at.max(self.mischief.asleep_until[machine.seat.index()]), machine.seat))
        };
        let alarm = self.machines.iter().filter_map(alarm).min();
        let planned = self.agenda.first_key_value().map(|((at, _), _)| *at);
        let ours = alarm.map(|(at, _)| at).into_iter().chain(planned).min();
        if ours.is_none() && !Seat::BOTH.iter().any(|seat| self.network.is_open(seat.index())) {
            return false;
        }
        let next = ours.into_iter().chain(self.network.wake_at()).min();
        self.now = self.now.max(next.expect("the match stalled"));
        if next != ours {
            self.network.step(self.now);
        } else if let Some((_, seat)) = alarm.filter(|_| planned != ours) {
            self.machines[seat.index()].driver.as_mut().unwrap().handle_timeout(self.now);
            self.tire(seat);
        } else if let Some((_, (seat, due))) = self.agenda.pop_first() {
            if self.is_asleep(seat) {
                self.defer(seat, due);
            } else {
                self.deliver(seat, due);
                self.tire(seat);
                self.pump(seat);
                self.maybe_suspend(seat);
            }
        }
        loop {
            Seat::BOTH.into_iter().for_each(|seat| self.pump(seat));
            let Some((site, event)) = self.network.poll_event() else { break };
            self.handle_event(site, event);
        }
        self.expect_link();
        Seat::BOTH.into_iter().for_each(|seat| self.expect_free_hand(seat));
        true
    }

    fn deliver(&mut self, seat: Seat, due: Due<G>) {
        let (now, index) = (self.now, seat.index());
        let peer = Some(self.machines[seat.other().index()].identity.key());
        let machine = &mut self.machines[index];
        match (due, &mut machine.driver) {
            (Due::Boot, _) => self.boot(seat),
            (Due::Answer(answer), _) => self.command_link(seat, answer),
            (Due::Wake, Some(driver)) => World::wake(now, driver),
            (Due::Event(boot, event), _) if boot == self.boots[index] => {
                self.handle_event(index, *event)
            }
            (Due::Intrusion, _) => self.intrude(),
            (Due::Message(bytes), Some(driver)) => driver.handle_message(now, &bytes),
            (Due::Message(bytes), None) if self.contacts.paths[index].is_some() => {
                machine.join(now, Offer::from_message(&bytes).unwrap(), &mut self.chance);
                match &mut machine.driver {
                    Some(driver) => driver.handle_link(now, peer),
                    None => self.exit(seat, true),
                }
            }
            (Due::Decision(boot, decision), Some(driver)) if boot == self.boots[index] => {
                driver.handle_decision(now, decision);
            }
            _ => {}
        }
    }

    fn boot(&mut self, seat: Seat) {
        let power_cut = self.happens(500);
        if self.machines[seat.index()].disk.platter().reboot(power_cut) {
            self.count("zero tail");
        }
        self.mischief.has_signed[seat.index()] = false;
        if self.crashes < MAX_CRASHES && self.happens(100) {
            self.rig_disk(seat);
        }
        self.boots[seat.index()] += 1;
        self.gone[seat.index()] = false;
        if seat == Seat::Host {
            self.published.clear();
        }
        let machine = &mut self.machines[seat.index()];
        machine.boot(self.now, &self.terms, &mut self.chance);
        if !(machine.running && self.open_link(seat)) {
            self.exit(seat, true);
        }
    }

    fn rig_disk(&mut self, seat: Seat) {
        self.crashes += 1;
        let mishap = if self.happens(250) { Mishap::Full } else { Mishap::Death };
        self.count(if mishap == Mishap::Full { "full disk" } else { "death in a write" });
        self.machines[seat.index()].disk.platter().fuse = Some((self.chance.below(2), mishap));
    }

    fn exit(&mut self, seat: Seat, comes_back: bool) {
        let machine = &mut self.machines[seat.index()];
        // A node whose match has ended hangs up properly.
        match machine.driver.as_ref().and_then(|driver| driver.end()) {
            Some(_) => self.network.tell(self.now, seat.index(), Input::Close),
            None => self.network.kill(self.now, seat.index()),
        }
        machine.stop();
        self.gone[seat.index()] = !comes_back;
        self.contacts.paths[seat.index()] = None;
        if comes_back {
            let within = if self.happens(100) { 60_000 } else { 2000 };
            self.plan(seat, within, Due::Boot);
        }
    }

    /// Most matches end early, in one of the ways that a person can end one.
    fn tire(&mut self, seat: Seat) {
        let Some(driver) = &mut self.machines[seat.index()].driver else { return };
        let weary = self.weary_at.is_some_and(|at| driver.session().log().events() >= at);
        let command = match self.chance.below(if weary { 60 } else { 0 }) {
            1 => Command::Resign,
            2..=5 => Command::Concede,
            6 => Command::OfferDraw,
            7..=20 => Command::AcceptDraw,
            _ => return,
        };
        // Most of these come when they are not allowed.
        let _ = driver.handle_command(self.now, command);
    }

    /// Carries out a node's outputs, unless it dies among them.
    fn pump(&mut self, seat: Seat) {
        let index = seat.index();
        while let Some(output) = self.machines[index].driver.as_mut().and_then(|d| d.poll_output())
        {
            let phase = self.machines[index].phase();
            let brief = matches!(phase, "set-up" | "sideboarding" | "audit");
            if self.crashes < MAX_CRASHES
                && self.happens(if brief { 40 } else { self.weather.crash })
            {
                if self.happens(500) {
                    self.crashes += 1;
                    self.count(&format!("killed in {phase}"));
                    return self.exit(seat, true);
                }
                self.rig_disk(seat);
            }
            self.carry_out(seat, output);
        }
        match self.machines[index].driver.as_ref().and_then(|driver| driver.end()).cloned() {
            None => {}
            Some(End::Settled { delivered: true }) => self.exit(seat, false),
            Some(End::Settled { .. }) => {
                // Its player resumes it only if the other asks, for want of a record.
                let other = seat.other().index();
                let held = self.machines[other].disk.platter().durable;
                self.exit(seat, !self.gone[other] && held != self.machines[index].promised.len());
            }
            Some(End::Failed(error)) => {
                assert_injected(&error);
                self.exit(seat, true);
            }
            Some(_) => {
                self.expect_fair_timeout(seat);
                self.count("timeout");
                self.exit(seat, true);
            }
        }
    }

    fn carry_out(&mut self, seat: Seat, output: Output<G>) {
        let machine = &mut self.machines[seat.index()];
        match output {
            Output::Net(command) => {
                machine.promise();
                if let link::Command::Publish(bytes) = &command {
                    self.published.extend(bytes);
                }
                self.command_link(seat, command);
            }
            Output::Cue(message) => {
                if let Some(decision) = machine.think(message) {
                    self.plan(seat, 50, Due::Decision(self.boots[seat.index()], decision));
                }
            }
            Output::News(News::Event { author, .. }) if author == seat => {
                self.mischief.has_signed[seat.index()] = true;
            }
            Output::News(News::Warning { text })
                if self.mischief.liar == Some(seat.other()) && text.contains("log differs") => {}
            Output::News(News::Warning { text }) => {
                assert!(text.contains("torn record"), "an honest node was suspected: {text}");
                self.count("torn record");
            }
            _ => {}
        }
    }

    /// Treats a message worse than any stream would, since the session must bear that too.
    fn jumble(&mut self, to: Seat, mut bytes: Vec<u8>) {
        self.maybe_lie(to.other(), &mut bytes);
        if self.happens(self.weather.cut) {
            self.cut_link(to);
        }
        if self.happens(self.weather.drop) {
            return self.count("message dropped");
        }
        if self.happens(self.weather.repeat) {
            self.count("message repeated");
            self.plan(to, 5000, Due::Message(bytes.clone()));
        }
        // Even the short delay reorders messages.
        let within = if self.happens(self.weather.delay) { 5000 } else { 40 };
        self.plan(to, within, Due::Message(bytes));
    }

    /// Once nothing runs: whether the logs are alike. If not, both players resume.
    fn is_complete(&mut self) -> bool {
        let [host, guest] = self.machines.each_ref().map(|each| each.disk.platter().bytes.len());
        if host != guest {
            Seat::BOTH.into_iter().for_each(|seat| self.plan(seat, 1000, Due::Boot));
        }
        host == guest
    }

    fn check_logs(&mut self) {
        let files = self.machines.each_ref().map(Machine::lasting_file);
        assert!(self.published == files[0], "spectators were not given the host's log");
        let watched = &self.contacts.watched;
        assert!(files[0].starts_with(watched), "the spectator's log has a gap or a repeat");
        *self.tally.entry("bytes watched".into()).or_default() += watched.len() as u64;
        let [host, guest] = files.map(|file| Log::read(&file).unwrap());
        let verdicts = verify::<G>(&[&host, &guest], Signatures::Newest);
        for verdict in &verdicts {
            assert_eq!(verdict.kind, VerdictKind::Verified, "{}", verdict.reason);
        }
        assert_eq!((verdicts[0].head, verdicts[0].winner), (verdicts[1].head, verdicts[1].winner));
        *self.tally.entry("events".into()).or_default() += u64::from(host.events());
        self.count(if self.weary_at.is_none() {
            "matches played out"
        } else {
            "matches ended early"
        });
    }
}
