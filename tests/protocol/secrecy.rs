//! What an opponent or a spectator can tell about cards that were never opened: nothing.

use std::collections::BTreeSet;

use facedown_engine::astra::{Astra, Cards};
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{Action, CardRef, CardSet, Chance, Deck, Face, Game, Seat, SeededChance};
use facedown_protocol::{Follower, Match, Session, Terms, Turn, fixed_entropy};

use crate::pair::{Pair, cards, identity, replacing, starter, terms};
use crate::spec::{self, Body, Step};
use crate::take_backs::friendly_terms;

/// Everything that reaches the host or a spectator, and whether the guest is kept waiting.
#[derive(Debug, Default, PartialEq)]
struct Observed(Vec<String>);

impl Observed {
    fn state<G: Game>(&mut self, state: Option<&Match<G>>) {
        let Some((state, position)) = state.and_then(|state| Some((state, state.position()?)))
        else {
            return;
        };
        let cards = &**state.cards();
        self.0.push(format!(
            "{:?} {:?} {:?}",
            state.owes(),
            position.view(cards),
            position.game().question(cards)
        ));
    }

    fn carry<G: Game>(&mut self, from: &mut Session<G>, to: &mut Session<G>) -> bool {
        from.mark_stored();
        let before = self.0.len();
        while let Some(message) = from.poll_message() {
            self.0.push(format!(
                "{:?} sends {} bytes of kind {}",
                from.seat(),
                message.len(),
                message[1]
            ));
            to.handle_message(identity(from.seat()).key(), &message).unwrap();
        }
        self.0.len() > before
    }

    fn watch<G: Game>(&mut self, pair: &mut Pair<G>, spectator: &mut Follower<G>) {
        while self.carry(&mut pair.host, &mut pair.guest)
            | self.carry(&mut pair.guest, &mut pair.host)
        {}
        spectator.feed(&pair.guest.log_bytes()[spectator.log_bytes().len()..]).unwrap();
        self.0.extend(
            std::iter::from_fn(|| pair.host.poll_update()).map(|update| format!("{update:?}")),
        );
        self.0.extend(
            std::iter::from_fn(|| spectator.poll_update()).map(|update| format!("{update:?}")),
        );
        self.state(pair.host.state());
        self.state(spectator.state());
        self.0.push(format!("{:?}", pair.host.turn().map(|turn| (turn.prompt, &turn.legal))));
        self.0.push(format!("the guest is asked: {:?}", pair.guest.turn().map(|turn| turn.prompt)));
    }
}

struct Run<G: Game> {
    observed: Observed,
    actions: Vec<G::Action>,
    /// Every face that was in the guest's hand, and every one that the guest opened.
    held: BTreeSet<Face>,
    opened: BTreeSet<Face>,
    take_backs: usize,
}

/// What the compared matches share.
struct Setting {
    terms: Terms,
    /// The host's decks, taken in turn. The guest's are built like the first.
    decks: Vec<Deck>,
}

impl Setting {
    fn with_starters<G: Game>(terms: Terms) -> Setting {
        Setting { terms, decks: (0..G::STARTER_DECKS.len() as u64).map(starter::<G>).collect() }
    }
}

/// Plays up to `steps` choices: those of `script`, or else a bot's. `None` if the script is illegal.
/// Where the terms allow it, the guest takes back a play after every fourth choice.
fn run<G: Strategy>(
    Setting { terms, decks }: &Setting,
    seed: u64,
    deck: &Deck,
    steps: usize,
    script: Option<&[G::Action]>,
) -> Option<Run<G>> {
    let hosts = decks[seed as usize % decks.len()].clone();
    let mut pair = Pair::<G>::with(terms.clone(), [seed; 2], [hosts, deck.clone()]);
    let (mut listed, mut undone, mut take_backs) = (BTreeSet::new(), Vec::new(), 0);
    let mut spectator = Follower::new(pair.guest.log_bytes()).unwrap();
    let (mut observed, mut actions, mut held) = (Observed::default(), Vec::new(), BTreeSet::new());
    while actions.len() < steps && pair.host.outcome().is_none() {
        observed.watch(&mut pair, &mut spectator);
        if actions.len() % 4 == 0
            && let Some(back) = pair.guest.possible_take_back()
        {
            undone.push(back.target..pair.guest.log().events() + 1);
            pair.guest.ask_take_back(back.target).unwrap();
            observed.watch(&mut pair, &mut spectator);
            let asked = pair.host.take_back_to_answer().unwrap();
            listed
                .extend(asked.known.iter().filter(|card| card.0 == Seat::Guest).map(|card| card.1));
            pair.host.answer_take_back(back.target, true).unwrap();
            observed.watch(&mut pair, &mut spectator);
            take_backs += 1;
        }
        let guest = pair.guest.state()?.position()?;
        let hand = guest.game().hand(Seat::Guest).iter();
        held.extend(
            hand.filter_map(|slot| guest.known().get(CardRef { owner: Seat::Guest, slot })),
        );
        let seat = if pair.host.turn().is_some() { Seat::Host } else { Seat::Guest };
        let Some(Turn { id, position, legal, .. }) = pair.seat(seat).turn().cloned() else { break };
        let action = match script {
            Some(script) => script[actions.len()],
            None => pair.bot.choose(&**pair.host.cards(), &position, &legal)?,
        };
        pair.seat(seat).choose(id, action).ok()?;
        actions.push(action);
    }
    let records = spec::read_log(pair.guest.log_bytes());
    let plays = (0..)
        .zip(spec::events(&records))
        .filter(|(at, event)| event.author == 1 && !undone.iter().any(|span| span.contains(at)))
        .flat_map(|(_, event)| match Body::read(&event.body) {
            Body::Play(steps) => steps,
            _ => Vec::new(),
        });
    let openings =
        plays.flat_map(|step| if let Step::Open(openings) = step { openings } else { Vec::new() });
    // Of what was undone, only the cards that the requests listed are kept in the other deal.
    let opened = openings.map(|opening| opening.face).chain(listed).collect();
    pair.host.outcome().is_none().then_some(Run { observed, actions, held, opened, take_backs })
}

/// `count` of `faces` at random, in ascending order.
fn some_of(mut faces: Vec<Face>, count: usize, chance: &mut SeededChance) -> Vec<Face> {
    chance.shuffle(&mut faces);
    faces.truncate(count);
    faces.sort();
    faces
}

/// Other cards in place of those never opened. An opened card keeps its rank in the sorted list,
/// so the same secret order gives it the same slot.
fn redealt(
    deck: &[Face],
    pool: &[Face],
    opened: &BTreeSet<Face>,
    chance: &mut SeededChance,
) -> Vec<Face> {
    let gaps =
        deck.split(|face| opened.contains(face)).zip(pool.split(|face| opened.contains(face)));
    let mut faces: Vec<Face> =
        gaps.flat_map(|(gap, spare)| some_of(spare.to_vec(), gap.len(), chance)).collect();
    faces.extend(deck.iter().filter(|face| opened.contains(face)));
    faces
}

/// Returns how many take-backs the compared matches had.
fn unopened_cards_do_not_show<G: Strategy>(terms: Terms) -> usize {
    unopened_cards_of_set_do_not_show::<G>(cards::<G>(), &Setting::with_starters::<G>(terms))
}

fn unopened_cards_of_set_do_not_show<G: Strategy>(set: &G::Cards, setting: &Setting) -> usize {
    let base = &setting.decks[0];
    let (aside, dealt): (Vec<Face>, Vec<Face>) =
        base.main().iter().partition(|face| G::starts_aside(set, **face));
    let fits = |face: &Face| {
        dealt.contains(face) || G::deck_problems(set, &replacing(base, dealt[0], *face)).is_empty()
    };
    let pool: Vec<Face> = set.faces().filter(fits).collect();
    let deck_of = |faces: &[Face]| Deck::new([faces, &aside].concat(), vec![]);
    let (mut chance, mut hands_that_differed) = (SeededChance::new(0), 0);
    let mut take_backs = 0;
    for seed in 0..30 {
        let faces = some_of(pool.clone(), dealt.len(), &mut chance);
        let Some(first) = run::<G>(setting, seed, &deck_of(&faces), 20 + seed as usize * 4, None)
        else {
            continue;
        };
        let other = deck_of(&redealt(&faces, &pool, &first.opened, &mut chance));
        // The script is illegal if, say, it sets face down what is now no territory.
        let Some(second) =
            run::<G>(setting, seed, &other, first.actions.len(), Some(&first.actions))
        else {
            continue;
        };
        assert_eq!(first.observed.0.len(), second.observed.0.len(), "seed {seed}");
        first
            .observed
            .0
            .iter()
            .zip(&second.observed.0)
            .for_each(|(a, b)| assert_eq!(a, b, "seed {seed}"));
        hands_that_differed += usize::from(first.held != second.held);
        take_backs += second.take_backs;
    }
    assert!(
        hands_that_differed >= 8,
        "only {hands_that_differed} deals put other cards in the hand"
    );
    take_backs
}

#[test]
fn astra_matches_that_differ_only_in_unopened_cards_look_the_same() {
    fixed_entropy(|| unopened_cards_do_not_show::<Astra>(terms::<Astra>(1)));
}

#[test]
fn counting_milling_searching_and_negating_show_no_unopened_card() {
    // Each card under four names, so that a deck of single copies leaves others to deal instead.
    let source = include_str!("../../engine/scenarios/astra/rules/language.ron");
    let list = source.split_once("cards: [").unwrap().1.trim_end().strip_suffix("])").unwrap();
    let renamed = ["A", "B", "C", "D"].map(|mark| {
        list.replace("id: \"", &format!("id: \"{mark}"))
            .replace("name: \"", &format!("name: \"{mark} "))
    });
    let set = Cards::parse(&format!("CardSet(format: 1, cards: [{}])", renamed.concat())).unwrap();
    let deck = Astra::random_deck(&set, &mut SeededChance::new(0)).unwrap();
    let setting = Setting { terms: Terms::new::<Astra>(&set), decks: vec![deck] };
    fixed_entropy(|| unopened_cards_of_set_do_not_show::<Astra>(&set, &setting));
}

#[test]
fn legions_matches_that_differ_only_in_unopened_cards_look_the_same() {
    fixed_entropy(|| unopened_cards_do_not_show::<Legions>(terms::<Legions>(1)));
}

#[test]
fn a_take_back_shows_nothing_beyond_the_cards_that_its_request_lists() {
    let astra = fixed_entropy(|| unopened_cards_do_not_show::<Astra>(friendly_terms::<Astra>()));
    let legions =
        fixed_entropy(|| unopened_cards_do_not_show::<Legions>(friendly_terms::<Legions>()));
    assert!(astra >= 20 && legions >= 20, "only {astra} and {legions} take-backs");
}

fn guests_hand(turn: &Turn<Astra>) -> impl Iterator<Item = CardRef> + use<> {
    turn.position.game().hand(Seat::Guest).iter().map(|slot| CardRef { owner: Seat::Guest, slot })
}

/// The guest may extend supply while the host knows of one unit in that hand: the action and the card.
fn returned_unit(pair: &Pair<Astra>) -> Option<(<Astra as Game>::Action, CardRef)> {
    let (turn, set) = (pair.guest.turn()?, cards::<Astra>());
    let (game, known) = (turn.position.game(), turn.position.known());
    let extends = |action: &&_| {
        let choice = game.describe(set, known, **action);
        choice.verb == "extend-supply" && choice.subject.is_none()
    };
    let is_shown_unit =
        |card: &CardRef| game.shown().get(*card).is_some_and(|face| set.info(face).kind == "unit");
    let unit = guests_hand(turn).find(is_shown_unit)?;
    let copies = guests_hand(turn).filter(|card| known.get(*card) == known.get(unit)).count();
    (copies == 1 && guests_hand(turn).count() >= 3)
        .then_some((*turn.legal.iter().find(extends)?, unit))
}

/// What the host sees when the guest supplies the returned unit or another card, with the slot that
/// went to supply, the hand's slots and the unit's old slot.
fn supplying(seed: u64, the_unit: bool) -> Option<(Observed, CardRef, Vec<CardRef>, CardRef)> {
    let mut pair = Pair::<Astra>::with(
        terms::<Astra>(1),
        [seed; 2],
        [starter::<Astra>(1), starter::<Astra>(1)],
    );
    pair.play_until(|pair| returned_unit(pair).is_some());
    let (extend, unit) = returned_unit(&pair)?;
    let face = pair.host.state()?.position()?.known().get(unit);
    assert!(face.is_some());
    pair.guest.choose(pair.guest.turn()?.id, extend).unwrap();
    let turn = pair.guest.turn()?.clone();
    let hand: Vec<CardRef> = guests_hand(&turn).collect();
    let pick = *hand.iter().find(|card| (turn.position.known().get(**card) == face) == the_unit)?;
    pair.guest.choose(turn.id, Action::pick(pick)).unwrap();
    let mut observed = Observed::default();
    while pair.host.poll_update().is_some() {}
    // The play's length follows the picked slot's number, which is public and shuffled.
    Observed::default().carry(&mut pair.guest, &mut pair.host);
    observed
        .0
        .extend(std::iter::from_fn(|| pair.host.poll_update()).map(|update| format!("{update:?}")));
    let seen = pair.host.state()?.position()?;
    assert!(
        hand.iter().all(|card| seen.known().get(*card).is_none()),
        "the host still knows a card"
    );
    let supplied = *hand.iter().find(|card| !seen.game().hand(Seat::Guest).contains(card.slot))?;
    Some((observed, supplied, hand, unit))
}

#[test]
fn a_unit_that_returned_to_hand_cannot_be_followed_into_the_supply() {
    let (mut deals, mut in_old_slot) = (0, 0);
    for seed in 0..40 {
        let Some((unit_seen, supplied, hand, old_slot)) = supplying(seed, true) else { continue };
        let (other_seen, other, other_hand, _) = supplying(seed, false).unwrap();
        let slot = |card: CardRef| format!("slot: {} ", card.slot);
        let renamed =
            |seen: Observed, card| seen.0.join("\n").replace(&slot(card), "the supplied slot ");
        assert_eq!((renamed(unit_seen, supplied), hand), (renamed(other_seen, other), other_hand));
        deals += 1;
        in_old_slot += usize::from(supplied == old_slot);
    }
    // With three or more cards in hand, chance leaves it in its old slot a third of the time at most.
    assert!(deals >= 10 && in_old_slot * 2 < deals, "{in_old_slot} of {deals}");
}
