//! Take-backs: what they undo, what they may not cross, and who must sign.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{Game, Seat};
use facedown_protocol::{Refused, Secrets, Session, TakeBack, Terms, Update, VerdictKind};

use crate::options::signing_key;
use crate::pair::{Pair, answer, identity, seed_for, starter, terms, verdict};
use crate::spec::{self, Body, Step, two};

pub fn friendly_terms<G: Game>() -> Terms {
    let mut terms = terms::<G>(1);
    terms.options.take_backs = true;
    terms
}

fn friendly<G: Strategy>(seed: u64) -> Pair<G> {
    Pair::with(friendly_terms::<G>(), [seed; 2], [seed, seed + 1].map(starter::<G>))
}

fn possible<G: Game>(pair: &Pair<G>) -> Option<TakeBack> {
    pair.host.possible_take_back().or_else(|| pair.guest.possible_take_back())
}

/// A pair in which a take-back is possible and `is_wanted`.
fn ready(is_wanted: impl Fn(&Pair<Astra>, &TakeBack) -> bool) -> (Pair<Astra>, TakeBack) {
    let mut pair = friendly::<Astra>(0).after_events(20);
    assert!(pair.play_until(|pair| possible(pair).is_some_and(|back| is_wanted(pair, &back))));
    let back = possible(&pair).unwrap();
    (pair, back)
}

pub fn agree<G: Strategy>(pair: &mut Pair<G>, back: &TakeBack) {
    pair.seat(back.by).ask_take_back(back.target).unwrap();
    pair.exchange();
    assert_eq!(pair.seat(back.by.other()).take_back_to_answer().as_ref(), Some(back));
    pair.seat(back.by.other()).answer_take_back(back.target, true).unwrap();
    pair.exchange();
}

/// Each seat's game and the faces that it knows.
fn positions<G: Game>(pair: &Pair<G>) -> String {
    format!("{:?}", [&pair.host, &pair.guest].map(|side| side.state().unwrap().position()))
}

/// The cards that the log's events from `target` on have opened, less those already taken back.
fn opened_since(file: &[u8], target: u32) -> Vec<(Seat, facedown_engine::Face)> {
    let (records, mut opened) = (spec::read_log(file), Vec::new());
    for (position, event) in (0..).zip(spec::events(&records)).skip(target as usize) {
        let owner = Seat::from_index(event.author.into()).unwrap();
        if let [6, rest @ ..] = &event.body[..] {
            let undone = spec::Reader(rest).int();
            opened.retain(|(at, _)| *at < undone);
        } else if let Body::Play(steps) = Body::read(&event.body) {
            for step in steps {
                let Step::Open(openings) = step else { continue };
                opened.extend(openings.iter().map(|opening| (position, (owner, opening.face))));
            }
        }
    }
    opened.into_iter().map(|(_, card)| card).collect()
}

/// Plays a match, and takes back a play now and then.
fn with_take_backs<G: Strategy>(seed: u64) -> (Pair<G>, usize) {
    let (mut pair, mut before) = (friendly::<G>(seed), std::collections::BTreeMap::new());
    let (mut chances, mut with_cards) = (0, 0);
    while pair.host.log().events() < 150 && pair.host.outcome().is_none() {
        let events = pair.host.log().events();
        let is_new = before.insert(events, positions(&pair)).is_none();
        let back = is_new.then(|| possible(&pair)).flatten().inspect(|_| chances += 1);
        if let Some(back) =
            back.filter(|back| chances % if back.known.is_empty() { 5 } else { 2 } == 0)
        {
            assert_eq!(back.known, opened_since(pair.host.log_bytes(), back.target));
            agree(&mut pair, &back);
            assert_eq!(pair.host.log().events(), events + 1);
            assert!(before.get(&back.target).is_none_or(|then| *then == positions(&pair)));
            assert!(pair.seat(back.by).turn().is_some());
            assert!(pair.seat(back.by).ask_take_back(back.target).is_err(), "it is undone already");
            with_cards += usize::from(!back.known.is_empty());
        }
        assert!(answer(&mut pair.host, &mut pair.bot) || answer(&mut pair.guest, &mut pair.bot));
        pair.exchange();
    }
    _ = pair.guest.resign();
    (pair.finished(), with_cards)
}

pub fn golden_log() -> Vec<u8> {
    with_take_backs::<Astra>(21).0.host.log_bytes().to_vec()
}

fn games_return_to_the_target_and_pass_the_audit<G: Strategy>() {
    let mut with_cards = 0;
    for seed in 0..3 {
        let (pair, count) = with_take_backs::<G>(seed);
        let verdict = verdict::<G>(pair.host.log_bytes());
        assert_eq!((verdict.kind, verdict.checked.audits), (VerdictKind::Verified, [true; 2]));
        let secrets = Secrets::new(seed_for(Seat::Host, seed), starter::<G>(seed));
        let resumed = Session::<G>::resume(identity(Seat::Host), secrets, pair.host.log_bytes());
        assert_eq!(resumed.unwrap().outcome(), pair.host.outcome());
        with_cards += count;
    }
    assert!(with_cards >= 5, "only {with_cards} take-backs put a card back");
}

#[test]
fn astra_returns_to_the_target_and_passes_the_audit() {
    games_return_to_the_target_and_pass_the_audit::<Astra>();
}

#[test]
fn legions_returns_to_the_target_and_passes_the_audit() {
    games_return_to_the_target_and_pass_the_audit::<Legions>();
}

#[test]
fn whoever_owes_the_next_event_signs_it_and_a_draw_offer_lapses() {
    for asker_owes in [true, false] {
        let (mut pair, back) =
            ready(|pair, back| (pair.host.awaited() == Some(back.by)) == asker_owes);
        let owing = pair.host.awaited().unwrap();
        pair.seat(owing).offer_draw().unwrap();
        pair.exchange();
        while pair.host.poll_update().is_some() {}
        agree(&mut pair, &back);
        let applied =
            std::iter::from_fn(|| pair.host.poll_update()).find_map(|update| match update {
                Update::Event(applied) => Some((applied.author, applied.take_back)),
                _ => None,
            });
        assert_eq!(applied, Some((owing, Some(back))));
        assert_eq!(pair.host.state().unwrap().draw_offer(), None);
    }
}

#[test]
fn a_request_can_be_refused_once_for_all_and_lapses_with_the_next_event() {
    let (mut pair, back) = ready(|_, _| true);
    let (asker, other, events) = (back.by, back.by.other(), pair.host.log().events());
    assert!(pair.seat(other).ask_take_back(back.target).is_err(), "it is not their play");
    for is_first in [true, false] {
        pair.seat(asker).ask_take_back(back.target).unwrap();
        pair.exchange();
        assert_eq!(pair.seat(other).answer_take_back(back.target, false).is_ok(), is_first);
        pair.exchange();
        assert_eq!((pair.seat(asker).take_back_asked(), pair.host.log().events()), (None, events));
    }

    let (mut pair, back) = ready(|_, _| true);
    pair.seat(asker).ask_take_back(back.target).unwrap();
    let mut pair = pair.after_events(events + 1);
    assert_eq!(pair.seat(other).answer_take_back(back.target, true), Err(Refused::Stale));
}

/// Why the log holds a take-back against its author, when these keys have signed for it.
fn offence(pair: &mut Pair<Astra>, target: u32, asker: Seat, granting_key: Seat) -> Option<String> {
    let chain = two::chain(&spec::read_log(pair.host.log_bytes()), u32::MAX);
    let sign = |word, seat: Seat, key| {
        spec::sign(
            &signing_key(key),
            &two::take_back_hash(word, &chain, seat.index() as u8, target),
        )
    };
    let (request, consent) =
        (sign("request", asker, asker), sign("consent", asker.other(), granting_key));
    let owing = pair.host.awaited().unwrap();
    let body = two::take_back(target, request, consent);
    let event = chain.sign_event(&signing_key(owing), owing.index() as u8, body, [0; 16]);
    let mut victim = pair.seat(owing.other()).clone();
    let sleeves = victim.verdict().checked.openings;
    victim
        .handle_message(identity(owing).key(), &two::events_message(chain.len(), &[event]))
        .unwrap();
    let verdict = victim.verdict();
    assert_eq!((verdict.events, verdict.checked.openings), (chain.len(), sleeves));
    verdict.accusations.first().map(|accusation| accusation.rule.clone())
}

#[test]
fn a_take_back_needs_both_signatures_and_never_crosses_a_coin() {
    let (mut pair, back) = ready(|_, back| !back.known.is_empty());
    let (asker, other) = (back.by, back.by.other());
    // Signed as documented, only its digest is wrong.
    assert_eq!(offence(&mut pair, back.target, asker, other), None);
    assert!(offence(&mut pair, back.target, asker, asker).unwrap().contains("both players"));
    assert!(offence(&mut pair, back.target, other, asker).unwrap().contains("both players"));

    let coins = pair.host.verdict().checked.coins;
    let is_share = |pair: &Pair<Astra>| {
        let records = spec::read_log(pair.host.log_bytes());
        spec::events(&records).skip(back.target as usize).any(|event| event.body[0] == 1)
    };
    assert!(pair.play_until(is_share) && pair.host.verdict().checked.coins > coins);
    assert!(pair.seat(asker).ask_take_back(back.target).is_err());
    assert!(offence(&mut pair, back.target, asker, other).unwrap().contains("can still be undone"));
}

#[test]
fn one_share_of_a_coin_already_makes_the_plays_before_it_final() {
    let mut pair = friendly::<Astra>(0).after_events(20);
    loop {
        let seat = pair.host.awaited().unwrap();
        let mut bot = pair.bot.clone();
        assert!(answer(pair.seat(seat), &mut bot));
        pair.bot = bot;
        let records = spec::read_log(pair.seat(seat).log_bytes());
        let kinds: Vec<u8> = spec::events(&records).map(|event| event.body[0]).collect();
        if kinds.ends_with(&[2, 1]) {
            assert!(pair.seat(seat).ask_take_back(kinds.len() as u32 - 2).is_err());
            return;
        }
        pair.exchange();
    }
}

#[test]
fn without_the_option_nothing_can_be_taken_back() {
    let mut terms = terms::<Astra>(1);
    terms.options.opponent = Some(identity(Seat::Guest).key());
    let mut pair = Pair::<Astra>::with(terms, [0; 2], [0, 1].map(starter::<Astra>));
    assert!(pair.play_until(|pair| possible(pair).is_some() || pair.host.log().events() > 40));
    assert_eq!(possible(&pair), None);
    assert!(offence(&mut pair, 39, Seat::Host, Seat::Guest).unwrap().contains("do not allow"));
}
