//! A benchmark: one witness process under many matches between whole nodes, which share this one.

use std::time::{Duration, Instant};

use facedown::net::NetArgs;
use facedown::play::{Command, Controller, DeckChoice, Hosting, MatchHandle, News, Node, Pacing};
use facedown::{GameId, Home};
use facedown_engine::bot::BotKind;
use facedown_protocol::VerdictKind;
use facedown_tests::{TCP, User, text};

const MATCHES: usize = 500;
/// Some are played out before the end, and do not count.
const SEATED: usize = 560;
const MAX_MEGABYTES: f64 = 500.0;
/// About as fast as people play.
const PACE: Duration = Duration::from_secs(6);
const AT_FULL_LOAD: Duration = Duration::from_secs(120);

async fn seat(homes: &User, number: usize, net: &NetArgs) -> [MatchHandle; 2] {
    let node = |role| Node::open(Home::at(homes.path(&format!("{role}-{number}")))).unwrap();
    let bot = || Controller::Bot(BotKind::Greedy, Pacing { pace: PACE, waits: false });
    let (game, deck) = [(GameId::Astra, "unity"), (GameId::Legions, "ember-host")][number % 2];
    let (mut hosting, deck) = (Hosting::new(game), DeckChoice::Named(deck.into()));
    (hosting.witness, hosting.take_backs) = (net.witness[0].witness(), true);
    let host = node("host").host(&hosting, &deck, bot(), net).await.unwrap();
    let mut snapshots = host.snapshots();
    let shown = snapshots.wait_for(|now| now.connection.invite.is_some()).await.unwrap().clone();
    let invite = shown.connection.invite.as_ref().unwrap().parse().unwrap();
    let mut invitation = node("guest").approach(&invite, net, |_| {}).await.unwrap();
    [host, invitation.accept(&deck, bot()).await.unwrap()]
}

#[test]
#[ignore = "a benchmark"]
fn one_witness_keeps_many_matches() {
    let count = std::env::var("FACEDOWN_MATCHES").map_or(SEATED, |text| text.parse().unwrap());
    let (keeper, homes) = (User::new(), User::new());
    let limits = format!("--max-per-address 4000 --max-matches {count}");
    let mut witness = keeper.start(&format!("witness --listen {TCP} {limits}"));
    let mut net = NetArgs::loopback();
    net.witness.push(text(&witness.next("witness")["address"]).parse().unwrap());
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.enable_all().max_blocking_threads(4 * count + 64).build().unwrap();

    let matches: Vec<_> =
        (0..count).map(|number| runtime.block_on(seat(&homes, number, &net))).collect();
    (0..count).for_each(|_| drop(witness.next("started")));
    let mut news: Vec<_> = matches.iter().flatten().map(|it| it.take_news().unwrap()).collect();
    let mut heard = || {
        let all = news.iter_mut().flat_map(|news| std::iter::from_fn(|| news.try_recv().ok()));
        all.fold((0, 0), |(events, losses), news| match news {
            News::Event { .. } => (events + 1, losses),
            News::Warning { text } if text.contains("WITNESS") => (events, losses + 1),
            _ => (events, losses),
        })
    };
    let ((_, early_losses), (_, before), began) =
        (heard(), witness.usage().unwrap(), Instant::now());
    std::thread::sleep(AT_FULL_LOAD);
    let ((events, losses), (_, after), took) = (heard(), witness.usage().unwrap(), began.elapsed());
    let is_on = |[host, _]: &&[MatchHandle; 2]| host.snapshots().borrow().verdict.is_none();
    let in_play = matches.iter().filter(is_on).count();

    for [_, guest] in matches.clone() {
        // It may have been played out.
        runtime.spawn(async move { guest.send(Command::Resign).await });
    }
    for [host, _] in &matches {
        let verdict = runtime.block_on(host.finished()).verdict.clone().unwrap();
        assert_eq!(verdict.verdict, VerdictKind::Verified, "{}", verdict.reason);
    }
    // Players who agree on the end may leave before the witness has it.
    let closing = || witness.next_within(Duration::from_secs(2), |line| line["type"] == "closed");
    let closings: Vec<_> = std::iter::from_fn(closing).collect();
    assert!(closings.iter().all(|closing| closing["ground"] == "ended"));
    let (megabytes, seconds) = (witness.usage().unwrap().0, took.as_secs_f64());
    let mark = if in_play >= MATCHES && megabytes < MAX_MEGABYTES { "ok" } else { "MISSED" };
    println!(
        "{mark:6} one witness: {in_play} matches at once in {megabytes:.0} MB, with {:.0} events a \
         second on {:.0}% of a core, {} links lost and {} closings (target: {MATCHES} in under {MAX_MEGABYTES} MB)",
        f64::from(events) / 2.0 / seconds,
        100.0 * (after - before) / seconds,
        early_losses + losses,
        closings.len(),
    );
}
