//! CPU time for each kind of work, beside its peer or floor. `run` explains how to start it.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use cpu_time::ThreadTime;
use criterion::{Criterion, SamplingMode};
use ed25519_dalek::{Signer, SigningKey};
use facedown_bench::{Fixture, Recording, cards, report};
use facedown_engine::astra::Astra;
use facedown_engine::dealer::Dealer;
use facedown_engine::{Chance, Game, Position, Seat, SeededChance, Wait};
use facedown_protocol::{Log, Signatures};
use ziffle::{AggregatePublicKey, Shuffle};

/// As long as what facedown signs: a prefix and a hash.
const MESSAGE: [u8; 53] = [7; 53];

/// Criterion, and a median of the same samples for the summary.
struct Bench(Criterion);

impl Bench {
    /// `sample` does at least so many units of work and gives the CPU seconds for one. Returns the
    /// median, or `None` if a filter on the command line left it out.
    fn sampled(&mut self, name: &str, mut sample: impl FnMut(u64) -> f64) -> Option<f64> {
        let (group, function) = name.split_once('/').expect("names have a group");
        let mut samples = Vec::new();
        let mut group = self.0.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(function, |bencher| {
            bencher.iter_custom(|units| {
                let each = sample(units);
                samples.push(each);
                Duration::from_secs_f64(each * units as f64)
            });
        });
        // The earlier ones were the warm-up.
        let mut samples = samples.split_off(samples.len().saturating_sub(SAMPLES));
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    /// As [`Bench::sampled`], for `work` that returns how many units it did.
    fn timed(&mut self, name: &str, mut work: impl FnMut() -> u64) -> Option<f64> {
        self.sampled(name, |units| {
            let (started, mut done) = (ThreadTime::now(), 0);
            while done < units {
                done += work();
            }
            started.elapsed().as_secs_f64() / done as f64
        })
    }

    /// As [`Bench::sampled`], for `work` that is one unit.
    fn each<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> Option<f64> {
        self.timed(name, || {
            black_box(work());
            1
        })
    }
}

const SAMPLES: usize = 10;
const PLAYOUT_RUNS: usize = 5;

/// The arguments of [`report`].
type Row = (&'static str, String, &'static str, bool);

fn playouts(bench: &mut Bench) -> Option<Row> {
    let fixtures: Vec<Fixture> = (0..9).map(|seed| Fixture::new(seed, 1)).collect();
    let (mut chance, mut legal) = (SeededChance::new(0), Vec::new());
    let mut playout = || {
        let decks = &fixtures[chance.below(9) as usize].decks;
        let position = Position::<Astra>::deal(cards(), decks.each_ref(), &mut chance);
        let (mut dealer, mut decisions) = (Dealer::new(cards(), position, chance.next_u64()), 0);
        while let Wait::Decision(_) = dealer.run_to_decision(&mut ()).expect("sound rules") {
            dealer.position().legal(cards(), &mut legal);
            let choice = if legal.len() > 1 { chance.below(legal.len() as u32) } else { 0 };
            decisions += u64::from(legal.len() > 1);
            dealer.decide(legal[choice as usize], &mut ()).expect("sound rules");
        }
        decisions
    };
    let mut python = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/hearts.py"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Python starts");
    let (mut input, output) = (python.stdin.take()?, python.stdout.take()?);
    let mut answers = BufReader::new(output).lines().map_while(Result::ok);
    let mut hearts = move |decisions: u64| {
        let answer = writeln!(input, "{decisions}").ok().and_then(|()| answers.next());
        answer.and_then(|line| line.parse().ok()).expect("hearts.py needs open_spiel")
    };
    // Waits out Python's start, which criterion would take for the cost of a decision.
    hearts(1);
    // The two sides take turns, since a machine's speed drifts.
    let mut runs: Vec<[f64; 2]> = (1..=PLAYOUT_RUNS)
        .filter_map(|run| {
            let ours = bench.timed(&format!("playout decision/astra, run {run}"), &mut playout);
            let name = format!("playout decision/open_spiel hearts, run {run}");
            Some([bench.sampled(&name, &mut hearts)?, ours?])
        })
        .collect();
    drop(hearts);
    python.wait().expect("Python ends with its input");
    runs.sort_by(|[peer, ours], [other_peer, other]| {
        (peer / ours).total_cmp(&(other_peer / other))
    });
    let [peer, ours] = *runs.get(runs.len() / 2)?;
    let (ratio, rates) = (peer / ours, [ours, peer].map(f64::recip));
    let figures =
        format!("{:.0} decisions a second, Hearts {:.0}: {ratio:.1}×", rates[0], rates[1]);
    Some(("random playouts", figures, "at least 10×, as the median of five runs", ratio >= 10.0))
}

fn dealing(bench: &mut Bench) -> Option<Row> {
    let fixture = Fixture::new(1, 1);
    let ours = bench.each("deal/sleeves", || {
        let mut pair = fixture.open();
        while let Some(turn) = pair.turn()
            && Seat::BOTH.iter().any(|seat| turn.position.game().hand(*seat).is_empty())
        {
            pair.choose(turn.legal[0]);
            pair.settle();
        }
        pair
    });
    let (shuffle, mut rng, context) = (Shuffle::<50>::default(), ark_std::test_rng(), b"bench");
    let keys = [(); 2].map(|()| {
        let (_, key, proof) = shuffle.keygen(&mut rng, context);
        proof.verify(key, context).expect("an honest key")
    });
    let key = AggregatePublicKey::new(&keys);
    // Each player shuffles each deck with a proof, which the other checks.
    let peer = bench.each("deal/ziffle", || {
        [(); 2].map(|()| {
            let (deck, proof) = shuffle.shuffle_initial_deck(&mut rng, key, context);
            let once = shuffle.verify_initial_shuffle(key, deck, proof, context).expect("a proof");
            let (deck, proof) = shuffle.shuffle_deck(&mut rng, key, &once, context);
            shuffle.verify_shuffle(key, &once, deck, proof, context).expect("a proof")
        })
    })?;
    let ratio = peer / ours?;
    let figures = format!("{:.2} ms, ziffle {:.0} ms: {ratio:.0}× less", ours? * 1e3, peer * 1e3);
    Some(("two decks committed and hands dealt", figures, "at least 200×", ratio >= 200.0))
}

fn live_event(bench: &mut Bench, game: &Recording) -> Option<Row> {
    let ours = bench.timed("live event/both sides", || {
        let mut pair = game.fixture.open();
        for action in &game.actions {
            pair.choose(*action);
            pair.settle();
        }
        game.events.into()
    });
    let (key, mut message) = (SigningKey::from_bytes(&[1; 32]), MESSAGE);
    let (public, mut count) = (key.verifying_key(), 0u64);
    let floor = bench.each("live event/sign and verify_strict", || {
        // Checking takes variable time, so one message over and over would train the processor.
        count += 1;
        message[..8].copy_from_slice(&count.to_le_bytes());
        public.verify_strict(&message, &key.sign(&message)).expect("a good signature");
    })?;
    let ratio = ours? / floor;
    let figures = format!("{:.1} µs, floor {:.1} µs: {ratio:.2}×", ours? * 1e6, floor * 1e6);
    Some(("one live event", figures, "at most 1.5×", ratio <= 1.5))
}

fn verifying(bench: &mut Bench, game: &Recording) -> Option<Row> {
    let ours = bench.each("verify/with audit", || game.verify());
    let log = Log::read(&game.log).expect("the log is whole");
    let count =
        facedown_protocol::verify::<Astra>(&[&log], Signatures::Every)[0].checked.signatures;
    let key = SigningKey::from_bytes(&[1; 32]);
    let public = key.verifying_key();
    let messages = (0..count).map(|number| [&number.to_le_bytes(), &MESSAGE[4..]].concat());
    let signed: Vec<_> = messages.map(|message| (key.sign(&message), message)).collect();
    let floor = bench.each("verify/its signatures alone", || {
        assert!(
            signed.iter().all(|(signature, text)| public.verify_strict(text, signature).is_ok())
        );
    })?;
    let (ratio, [ours, floor]) = (floor / ours?, [ours? * 1e3, floor * 1e3]);
    let figures = format!("{ours:.2} ms, its {count} signatures {floor:.2} ms: {ratio:.1}× faster");
    Some(("verifying one game", figures, "at least 10×", ratio >= 10.0))
}

fn resuming(bench: &mut Bench, game: &Recording) -> Option<Row> {
    let ours = bench.each("resume/as the host", || game.resume());
    let floor = bench.each("resume/verifying the same log", || game.verify())?;
    let (ratio, [ours, floor]) = (ours? / floor, [ours? * 1e3, floor * 1e3]);
    let figures = format!("{ours:.2} ms, verifying {floor:.2} ms: {ratio:.1}×");
    Some(("resuming one game", figures, "at most 3×", ratio <= 3.0))
}

fn growth(
    bench: &mut Bench,
    name: &'static str,
    work: fn(&Recording),
    [usual, long]: [&Recording; 2],
) -> Option<Row> {
    let short = bench.each(&format!("{name}/usual log"), || work(usual));
    let slow = bench.each(&format!("{name}/long log"), || work(long))?;
    let (ratio, events) = (slow / short?, f64::from(long.events) / f64::from(usual.events));
    let times = format!("{:.2} ms to {:.2} ms", short? * 1e3, slow * 1e3);
    let figures = format!("{times}: {ratio:.1}× for {events:.1}× the events");
    Some((name, figures, "linear, within a quarter", ratio <= events * 1.25))
}

fn copies(bench: &mut Bench, game: &Recording) -> Option<Row> {
    let log = Log::read(&game.log).expect("the log is whole");
    let [few, many] = [20, 200].map(|count| {
        bench.each(&format!("verify/{count} copies of one match"), || {
            let verdicts =
                facedown_protocol::verify::<Astra>(&vec![&log; count], Signatures::Newest);
            assert_eq!(verdicts.len(), count);
        })
    });
    let ratio = many? / few?;
    let figures =
        format!("{:.0} ms to {:.0} ms: {ratio:.1}× for 10× the copies", few? * 1e3, many? * 1e3);
    Some(("copies of one match", figures, "linear, within a quarter", ratio <= 12.5))
}

fn main() {
    let criterion = Criterion::default().sample_size(SAMPLES);
    let criterion = criterion.warm_up_time(Duration::from_millis(500));
    let bench =
        &mut Bench(criterion.measurement_time(Duration::from_secs(2)).configure_from_args());
    let usual = Recording::median();
    let long = usual.ten_times_longer();
    let rows = [
        playouts(bench),
        dealing(bench),
        live_event(bench, &usual),
        verifying(bench, &usual),
        resuming(bench, &usual),
        copies(bench, &usual),
        growth(bench, "time to verify", Recording::verify, [&usual, &long]),
        growth(bench, "time to resume", Recording::resume, [&usual, &long]),
    ];
    for (work, figures, target, met) in rows.into_iter().flatten() {
        report(work, &figures, target, met);
    }
}
