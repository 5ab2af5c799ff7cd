//! What is counted rather than timed: round trips, bytes and heap. It is apart from `speed`, which
//! a counting allocator would slow.

use facedown_bench::{Pair, Recording, cards, report};
use facedown_engine::bot::BotKind;
use facedown_engine::{Game, Seat};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Lets one delay pass on the link: what each side has sent by now arrives, and nothing more.
fn fly(pair: &mut Pair) {
    let sent = pair.0.each_mut().map(|session| {
        session.mark_stored();
        std::iter::from_fn(|| session.poll_message()).collect::<Vec<_>>()
    });
    for (seat, messages) in Seat::BOTH.into_iter().zip(sent) {
        let receiver = &mut pair.0[seat.other().index()];
        let sender = receiver.log().players()[seat.index()].key;
        for message in messages {
            receiver.handle_message(sender, &message).expect("both are honest");
        }
    }
}

/// For each time that a player extends their supply, the delays until they see the drawn card.
fn delays_to_extend_supply(game: &Recording) -> Vec<u32> {
    let (mut pair, mut actions) = (game.fixture.open(), game.actions.iter().copied());
    let mut counts = Vec::new();
    while let (Some(turn), Some(action)) = (pair.turn(), actions.next()) {
        let (seat, table) = (turn.prompt.seat, turn.position.game());
        let choice = table.describe(cards(), turn.position.known(), action);
        let held = table.hand(seat).len();
        pair.choose(action);
        if choice.verb == "extend-supply" && choice.subject.is_none() {
            while pair.turn().is_some_and(|turn| turn.can_cancel) {
                pair.choose(actions.next().expect("the card for the supply"));
            }
            let holds = |pair: &Pair| {
                let position = pair.0[seat.index()].state().and_then(|state| state.position());
                position.expect("a game is under way").game().hand(seat).len()
            };
            let mut delays = 0;
            while holds(&pair) < held {
                assert!(delays < 20, "no card was drawn");
                fly(&mut pair);
                delays += 1;
            }
            counts.push(delays);
        }
        pair.settle();
    }
    counts
}

fn peak_heap(work: impl FnOnce()) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    work();
    (HEAP.peak_usage() - before) as f64
}

fn main() {
    let usual = Recording::median();
    let witnessed = usual.fixture.clone().with_silent_witness().record(BotKind::Greedy);
    witnessed.verify();
    for (name, game) in
        [("round trips to extend supply", &usual), ("the same, witnessed", &witnessed)]
    {
        let delays = delays_to_extend_supply(game);
        let trips = f64::from(*delays.iter().max().expect("supply was extended")) / 2.0;
        let figures = format!("at most {trips} in {} times", delays.len());
        report(name, &figures, "one", trips <= 1.0);
    }

    let figures = format!("{:.1} KB, {} events", usual.log.len() as f64 / 1e3, usual.events);
    report("a median log", &figures, "under 100 KB", usual.log.len() < 100_000);

    let long = usual.ten_times_longer();
    let bytes = long.log.len() as f64 / usual.log.len() as f64;
    let works: [(_, fn(&Recording)); 2] =
        [("heap to verify", Recording::verify), ("heap to resume", Recording::resume)];
    for (name, work) in works {
        let [small, large] = [&usual, &long].map(|game| peak_heap(|| work(game)) / 1e3);
        let ratio = large / small;
        let figures =
            format!("{small:.0} KB to {large:.0} KB: {ratio:.1}× for {bytes:.1}× the log");
        // A vector that doubles may hold up to twice what it needs.
        report(name, &figures, "linear, within a doubling", ratio <= bytes * 2.0);
    }
}
