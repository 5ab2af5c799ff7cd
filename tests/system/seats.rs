//! A person's seat: commands, standing orders, clocks and practice, through the library.

use std::time::Duration;

use facedown::driver::{Conduct, Cue, Decision, Driver, Output};
use facedown::play::{
    Command, DeckChoice, Hosting, MatchHandle, Node, Orders, Pacing, Pass, Peer, Snapshot, Stage,
};
use facedown::{GameId, Home, net};
use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::legions::Legions;
use facedown_engine::{Game, Reason, Seat, decklist};
use facedown_protocol::{Identity, Secrets, Session, Terms, Turn, Update, VerdictKind};

const CLOCK: Duration = Duration::from_secs(60);
const PACE: Duration = Duration::from_millis(700);

fn choice_of(bot: &mut Bot, turn: &Turn<Legions>) -> <Legions as Game>::Action {
    let cards = Legions::released_sets().last().unwrap();
    bot.choose::<Legions>(cards, &turn.position, &turn.legal).unwrap()
}

/// A person who hosts and a bot, on a clock that the test moves.
struct Pair {
    person: Driver<Legions>,
    bot: Driver<Legions>,
    /// The person plays at random, and so often has resources left to respond with.
    whim: Bot,
    now: Duration,
    /// When the bot was asked each question, and how many answers it had.
    asked: Vec<(Duration, usize)>,
}

impl Pair {
    fn new(pass: Pass) -> Pair {
        Pair::seeded(pass, 0)
    }

    /// Enough matches to meet every kind of prompt.
    fn several(pass: Pass) -> impl Iterator<Item = Pair> {
        (0..4).map(move |seed| Pair::seeded(pass, seed))
    }

    fn seeded(pass: Pass, seed: u64) -> Pair {
        let cards = Legions::released_sets().last().unwrap();
        let secrets = |seed| {
            Secrets::new([seed; 32], decklist::starter::<Legions>(cards, "ember-host").unwrap())
        };
        let identities = [1, 2].map(|secret| Identity::from_secret([secret; 32]));
        let mut terms = Terms::new::<Legions>(cards);
        terms.clock_seconds = Some(CLOCK.as_secs() as u32);
        let host = Session::host(identities[0].clone(), "", terms, secrets(3)).unwrap();
        let guest =
            Session::join(identities[1].clone(), "", host.log().offer().clone(), secrets(4))
                .unwrap();
        let start = |session, conduct, peer: &Identity| {
            let disk = Box::new(tempfile::tempfile().unwrap());
            let mut driver = Driver::start(Duration::ZERO, session, disk, conduct).unwrap();
            driver.handle_link(Duration::ZERO, Some(peer.key()));
            driver
        };
        let mut orders = Orders::default();
        orders.pass = pass;
        let bot = Conduct { bot: Some(Pacing { pace: PACE, waits: true }), ..Conduct::default() };
        let mut pair = Pair {
            person: start(host, Conduct { orders, bot: None }, &identities[1]),
            bot: start(guest, bot, &identities[0]),
            whim: Bot::new(BotKind::Random, seed),
            now: Duration::ZERO,
            asked: Vec::new(),
        };
        pair.exchange();
        pair
    }

    /// Carries every message, and answers the bot's questions in no time.
    fn exchange(&mut self) {
        loop {
            match (self.person.poll_output(), self.bot.poll_output()) {
                (None, None) => return,
                (ours, theirs) => {
                    if let Some(Output::Net(net::Command::Send(bytes))) = ours {
                        self.bot.handle_message(self.now, &bytes);
                    }
                    theirs.into_iter().for_each(|output| self.take_from_bot(output));
                }
            }
        }
    }

    fn take_from_bot(&mut self, output: Output<Legions>) {
        match output {
            Output::Net(net::Command::Send(bytes)) => self.person.handle_message(self.now, &bytes),
            Output::Cue(Cue::Choose(turn)) => {
                self.asked.push((self.now, turn.legal.len()));
                self.bot.handle_decision(
                    self.now,
                    Decision::Action(turn.id, choice_of(&mut Bot::new(BotKind::Greedy, 0), &turn)),
                );
            }
            _ => {}
        }
    }

    fn command(&mut self, command: Command) -> facedown::Result<()> {
        self.person.handle_command(self.now, command).inspect(|()| self.exchange())
    }

    fn snapshot(&mut self) -> Snapshot {
        self.person.snapshot(self.now)
    }

    /// Lets the bot act until the person is asked something; `None` once the match is over.
    fn next_prompt(&mut self) -> Option<Reason> {
        while self.person.session().turn().is_none() && self.person.end().is_none() {
            self.now = self.bot.wake_at(self.now);
            self.bot.handle_timeout(self.now);
            self.exchange();
        }
        Some(self.person.session().turn()?.prompt.reason)
    }

    /// Answers for the person.
    fn play(&mut self) {
        let turn = self.person.session().turn().unwrap();
        let (prompt, action) = (turn.id, choice_of(&mut self.whim, turn));
        let choice = turn.legal.iter().position(|legal| *legal == action).unwrap();
        self.command(Command::Answer { prompt, choice }).unwrap();
    }

    fn reasons_asked(&mut self) -> Vec<Reason> {
        std::iter::from_fn(|| self.next_prompt().inspect(|_| self.play())).collect()
    }
}

#[test]
fn standing_orders_skip_routine_and_never_an_attack() {
    let reasons = [Pass::Never, Pass::UntilTheyPlay, Pass::UntilAttacked].map(|pass| {
        Pair::several(pass).flat_map(|mut pair| pair.reasons_asked()).collect::<Vec<_>>()
    });
    let asked = |reason| reasons.each_ref().map(|asked| asked.contains(&reason));
    assert_eq!(asked(Reason::Quiet), [true, false, false]);
    assert_eq!(asked(Reason::Response), [true, true, false]);
    assert_eq!(asked(Reason::Attack), [true, true, true]);
}

#[test]
fn an_order_for_this_turn_passes_the_open_prompt_and_then_lapses() {
    let mut pair = Pair::new(Pass::Never);
    while pair.next_prompt() != Some(Reason::Quiet) {
        pair.play();
    }
    let turn = pair.snapshot().turn;
    let mut orders = Orders::default();
    orders.this_turn = true;
    pair.command(Command::Orders { orders }).unwrap();
    while !matches!(pair.next_prompt(), Some(Reason::Quiet | Reason::Response)) {
        pair.play();
    }
    assert!(pair.snapshot().turn > turn && !pair.snapshot().orders.this_turn);
}

#[test]
fn a_bot_pauses_alike_whether_or_not_it_has_a_choice() {
    let mut pauses = std::collections::BTreeSet::new();
    for mut pair in Pair::several(Pass::UntilAttacked) {
        pair.reasons_asked();
        pauses.extend(pair.asked.windows(2).map(|two| (two[1].0 - two[0].0, two[0].1 > 1)));
    }
    assert_eq!(pauses, [(PACE, false), (PACE, true)].into());
}

#[test]
fn a_stale_or_wild_answer_applies_nothing() {
    let mut pair = Pair::new(Pass::Never);
    pair.next_prompt();
    let prompt = pair.snapshot().prompt.unwrap().id;
    assert!(pair.command(Command::Answer { prompt, choice: usize::MAX }).is_err());
    pair.command(Command::Answer { prompt, choice: 0 }).unwrap();
    let before = serde_json::to_value(pair.snapshot().view).unwrap();
    assert!(pair.command(Command::Answer { prompt, choice: 0 }).is_err());
    assert_eq!(serde_json::to_value(pair.snapshot().view).unwrap(), before);
}

#[test]
fn only_the_player_who_owes_loses_time_and_a_claim_ends_nothing() {
    let mut pair = Pair::new(Pass::UntilAttacked);
    pair.next_prompt();
    pair.now += CLOCK * 10;
    assert!(pair.command(Command::ClaimTimeout).is_err());
    while pair.person.session().turn().is_some() {
        pair.play();
    }
    let waiting = pair.snapshot().waiting.unwrap();
    assert_eq!((waiting.seat, waiting.left_ms), (Seat::Guest, Some(CLOCK.as_millis() as u64)));
    assert!(pair.command(Command::ClaimTimeout).is_err());

    pair.now += CLOCK;
    assert!(pair.snapshot().waiting.unwrap().can_claim);
    pair.person.handle_command(pair.now, Command::ClaimTimeout).unwrap();
    assert!(pair.person.handle_command(pair.now, Command::ClaimTimeout).is_err());
    assert!(pair.snapshot().verdict.unwrap().reason.contains("claims a timeout"));
    pair.exchange();
    pair.reasons_asked();
    assert_eq!(pair.snapshot().verdict.unwrap().verdict, VerdictKind::Verified);
}

#[test]
fn chat_stays_text_and_a_flood_is_refused() {
    let mut pair = Pair::new(Pass::Never);
    let sent = (0..30).filter(|_| pair.command(Command::Chat { text: "a\x1b[2J".into() }).is_ok());
    assert_eq!(sent.count(), 10);
    let heard = pair.bot.snapshot(pair.now).chat;
    assert_eq!((heard.len(), &*heard[0].text), (10, "a\\u{1b}[2J"));
}

#[test]
fn a_peers_junk_gets_one_warning_of_each_kind_and_stops_nothing() {
    let mut pair = Pair::new(Pass::Never);
    for junk in [&[][..], &[1, 255, 255], &[200]].into_iter().cycle().take(300) {
        pair.person.handle_message(pair.now, junk);
    }
    assert_eq!(std::iter::from_fn(|| pair.person.poll_output()).count(), 2);
    pair.reasons_asked();
    assert_eq!(pair.snapshot().verdict.unwrap().verdict, VerdictKind::Verified);
}

#[test]
fn a_bot_declines_a_draw_and_plays_on() {
    let mut pair = Pair::new(Pass::Never);
    pair.next_prompt();
    assert!(pair.command(Command::DeclineDraw).is_err());
    pair.command(Command::OfferDraw).unwrap();
    for snapshot in [pair.snapshot(), pair.bot.snapshot(pair.now)] {
        assert_eq!((snapshot.draw_offer, snapshot.talk.is_draw_declined), (Some(Seat::Host), true));
    }
    assert_eq!(pair.snapshot().talk.peer, Peer::Bot);
    assert!(pair.command(Command::OfferDraw).is_err());
    pair.reasons_asked();
    assert_eq!(pair.snapshot().verdict.unwrap().verdict, VerdictKind::Verified);
}

#[test]
fn a_bare_session_takes_all_that_a_driver_sends_and_hears_of_a_declined_draw_in_chat() {
    let cards = Legions::released_sets().last().unwrap();
    let deck = decklist::starter::<Legions>(cards, "ember-host").unwrap();
    let [ours, theirs] = [1, 2].map(|secret| Identity::from_secret([secret; 32]));
    let (terms, secrets) = (Terms::new::<Legions>(cards), Secrets::new([3; 32], deck.clone()));
    let host = Session::<Legions>::host(ours.clone(), "", terms, secrets).unwrap();
    let (offer, secrets) = (host.log().offer().clone(), Secrets::new([4; 32], deck));
    // The first release has nothing between its link and its session.
    let mut bare = Session::<Legions>::join(theirs.clone(), "", offer, secrets).unwrap();
    let (disk, now) = (Box::new(tempfile::tempfile().unwrap()), Duration::ZERO);
    let mut driver = Driver::start(now, host, disk, Conduct::default()).unwrap();
    driver.handle_link(now, Some(theirs.key()));
    bare.link_up();
    let exchange = |driver: &mut Driver<Legions>, bare: &mut Session<Legions>| loop {
        bare.mark_stored();
        match (bare.poll_message(), driver.poll_output()) {
            (None, None) => return,
            (message, output) => {
                message.inspect(|bytes| driver.handle_message(now, bytes));
                if let Some(Output::Net(net::Command::Send(bytes))) = output {
                    bare.handle_message(ours.key(), &bytes).unwrap();
                }
            }
        }
    };
    exchange(&mut driver, &mut bare);
    bare.offer_draw().unwrap();
    exchange(&mut driver, &mut bare);
    while driver.snapshot(now).draw_offer.is_none() {
        let prompt = driver.session().turn().unwrap().id;
        driver.handle_command(now, Command::Answer { prompt, choice: 0 }).unwrap();
        exchange(&mut driver, &mut bare);
    }
    assert_eq!(driver.snapshot(now).talk.peer, Peer::FirstRelease);
    driver.handle_command(now, Command::DeclineDraw).unwrap();
    assert!(driver.handle_command(now, Command::AcceptDraw).is_err());
    exchange(&mut driver, &mut bare);
    let last = std::iter::from_fn(|| bare.poll_update()).last();
    assert!(matches!(last, Some(Update::Chat(text)) if text.contains("declines the draw")));
}

async fn prompted(handle: &MatchHandle) -> serde_json::Value {
    let now = handle.snapshots().wait_for(|now| now.prompt.is_some()).await.unwrap().clone();
    serde_json::json!([now.prompt, now.view, now.history])
}

#[tokio::test(flavor = "multi_thread")]
async fn practice_resumes_at_the_same_prompt_verifies_and_can_be_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let (node, net) = (Node::open(Home::at(folder.path())).unwrap(), net::NetArgs::loopback());
    let hosting = Hosting::new(GameId::Astra);
    let deck = DeckChoice::Named("unity".into());
    let handle =
        node.practise(&hosting, &deck, BotKind::Greedy, &deck, Duration::ZERO).await.unwrap();
    let before = prompted(&handle).await;
    handle.leave().await;
    assert_eq!(handle.finished().await.stage, Stage::Stopped);

    let handle = node.resume(None, None, facedown::play::Player::Person, &net).await.unwrap();
    assert_eq!(prompted(&handle).await, before);
    handle.send(Command::Resign).await.unwrap();
    let last = handle.finished().await;
    let stored = node.home().matches().unwrap().remove(0);
    assert_eq!(
        (stored.verdict.verdict, stored.verdict.winner),
        (VerdictKind::Verified, Some(Seat::Guest))
    );
    assert_eq!((last.stage, stored.practice, stored.resumable), (Stage::Over, true, false));
    assert_eq!(folder.path().join("practice/matches").read_dir().unwrap().count(), 0);

    let again = node.rematch(&stored.name, &net).await.unwrap();
    prompted(&again).await;
    again.leave().await;
    assert_eq!(again.finished().await.names, last.names);
}
