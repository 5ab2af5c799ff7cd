//! A benchmark: an organiser's process under many bots, whose nodes share this one.

use facedown::net::NetArgs;
use facedown::play::{Controller, DeckChoice, Node, Pacing};
use facedown_engine::Game;
use facedown_engine::astra::Astra;
use facedown_engine::bot::BotKind;

use super::*;

const PLAYERS: usize = 256;
const ROUNDS: usize = 8;
const MAX_VERIFY_SECONDS: f64 = 5.0;

#[test]
#[ignore = "a benchmark"]
fn many_bots_play_a_swiss() {
    let count = std::env::var("FACEDOWN_PLAYERS").map_or(PLAYERS, |text| text.parse().unwrap());
    let (organiser, homes) = (User::new(), User::new());
    let (mut hosting, invites) =
        organise(&organiser, &format!("--players {count} --rounds {ROUNDS} --out league.fdtour"));
    let (invite, began) = (text(&invites["invite"]).parse().unwrap(), Instant::now());
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.enable_all().max_blocking_threads(4 * count + 64).build().unwrap();
    let enter = async |number: usize| {
        let node = Node::open(facedown::Home::at(homes.path(&number.to_string()))).unwrap();
        let (deck, _) = Astra::STARTER_DECKS[number % Astra::STARTER_DECKS.len()];
        let bot = Controller::Bot(BotKind::Greedy, Pacing::default());
        let handle = node.attend(&invite, bot, &NetArgs::loopback()).await.unwrap();
        drop(handle.take_news());
        handle.arrived().await.unwrap();
        handle.enter(DeckChoice::Named(deck.into())).await.unwrap();
        handle
    };
    let handles: Vec<_> = (0..count).map(|number| runtime.block_on(enter(number))).collect();
    let mut megabytes = 0.0;
    while hosting
        .next_within(Duration::from_millis(200), |line| line["type"] == "standings")
        .is_none()
    {
        match hosting.usage() {
            Some((peak, _)) => megabytes = peak,
            None => break,
        }
    }
    let took = began.elapsed().as_secs_f64();
    handles.iter().for_each(|it| assert_eq!(runtime.block_on(it.finished()).error, None));
    drop((handles, runtime));

    let began = Instant::now();
    let report = organiser.run("verify league.fdtour").last();
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!(report["verdict"], "verified");
    assert_eq!(report["matches"], count / 2 * ROUNDS, "{}", report["on_word"]);
    let size = organiser.path("league.fdtour").metadata().unwrap().len() as f64 / 1e6;
    let mark = if count >= PLAYERS && seconds < MAX_VERIFY_SECONDS { "ok" } else { "MISSED" };
    println!(
        "{mark:6} {count} bots, {} matches: {took:.0} s, the organiser in {megabytes:.0} MB; its {size:.0} MB \
         verify in {seconds:.1} s (target: {PLAYERS} bots, under {MAX_VERIFY_SECONDS} s)",
        report["matches"],
    );
}
