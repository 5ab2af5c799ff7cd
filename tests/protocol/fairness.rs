//! Nobody can foresee or steer a draw or a die.

use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_engine::{CardRef, Game, Seat, SlotSet};
use facedown_protocol::{Secrets, Session, Update, fixed_entropy};

use crate::pair::{Pair, identity, seed_for, starter, terms};
use crate::spec::{self, Record};

/// Chi-square values that uniform counts exceed once in a thousand tries.
const LIMIT_FOR_50_BINS: f64 = 85.4;
const LIMIT_FOR_12_BINS: f64 = 31.3;

fn chi_square(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    assert!(expected >= 20.0, "too few samples: {counts:?}");
    counts.iter().map(|count| (f64::from(*count) - expected).powi(2) / expected).sum()
}

fn opening_hand(mut pair: Pair<Astra>, seat: Seat) -> (Pair<Astra>, SlotSet) {
    let hand =
        |pair: &Pair<Astra>| pair.host.state().unwrap().position().unwrap().game().hand(seat);
    assert!(pair.play_until(|pair| !hand(pair).is_empty()));
    let hand = hand(&pair);
    (pair, hand)
}

/// The host keeps one seed, deck and secret order throughout, and so knows all that its files hold.
#[test]
fn a_node_that_knows_its_own_layout_still_cannot_predict_its_draws() {
    let (mut counts, mut layouts) = ([0; 50], Vec::new());
    for guest_seed in 0..250 {
        let pair = || {
            Pair::with(
                terms::<Astra>(1),
                [0, guest_seed],
                [starter::<Astra>(0), starter::<Astra>(0)],
            )
        };
        let (pair, hand) = fixed_entropy(|| opening_hand(pair(), Seat::Host));
        hand.iter().for_each(|slot| counts[usize::from(slot)] += 1);
        let known = pair.host.state().unwrap().position().unwrap().known();
        layouts.push(
            (0..50).map(|slot| known.get(CardRef { owner: Seat::Host, slot })).collect::<Vec<_>>(),
        );
    }
    layouts.dedup();
    assert_eq!(layouts.len(), 1);
    assert!(chi_square(&counts) < LIMIT_FOR_50_BINS, "{counts:?}");
}

#[test]
fn a_nodes_files_hold_neither_the_opponents_seed_nor_their_next_share_nor_a_hidden_face() {
    let pair = Pair::<Astra>::new(0, 1).after_events(60);
    let file = pair.host.log_bytes();
    let holds = |secret: &[u8; 32]| file.windows(32).any(|window| window == secret);
    let (seed, coins) = (seed_for(Seat::Guest, 0), pair.host.verdict().checked.coins);
    assert!(holds(&spec::share(&seed, coins - 1)));
    assert!(
        !holds(&spec::share(&seed, coins)) && !holds(&seed) && !holds(&seed_for(Seat::Host, 0))
    );
    let position = pair.host.state().unwrap().position().unwrap();
    for card in (0..=255).map(|slot| CardRef { owner: Seat::Guest, slot }) {
        assert_eq!(position.known().get(card), position.game().shown().get(card));
    }
}

/// The guest answers last, so it may make its seed from anything in the offer.
#[test]
fn draws_are_uniform_however_the_guest_picks_its_seed() {
    type Picker = fn(&[u8]) -> [u8; 32];
    let pickers: [Picker; 2] = [
        |_| [0; 32],
        // The host's commitment to its first share.
        |offer| offer[101..133].try_into().unwrap(),
    ];
    for pick in pickers {
        let mut counts = [0; 50];
        for seed in 0..200 {
            let secrets = |seed| Secrets::new(seed, starter::<Astra>(0));
            let host = Session::host(
                identity(Seat::Host),
                "host",
                terms::<Astra>(1),
                secrets(seed_for(Seat::Host, seed)),
            )
            .unwrap();
            let Record::Offer(offer) = spec::read_log(host.log_bytes()).remove(0) else {
                unreachable!()
            };
            let guest = Session::join(
                identity(Seat::Guest),
                "guest",
                host.log().offer().clone(),
                secrets(pick(&offer.fields)),
            );
            let (_, hand) = opening_hand(Pair::of(host, guest.unwrap(), seed), Seat::Guest);
            hand.iter().for_each(|slot| counts[usize::from(slot)] += 1);
        }
        assert!(chi_square(&counts) < LIMIT_FOR_50_BINS, "{counts:?}");
    }
}

#[test]
fn dice_are_uniform_when_one_side_keeps_a_seed_of_its_choice() {
    let mut counts = [0; 12];
    for seed in 0.. {
        let decks = [starter::<Legions>(seed), starter::<Legions>(seed + 1)];
        let mut pair = Pair::<Legions>::with(terms::<Legions>(1), [seed, 0], decks).finished();
        while let Some(update) = pair.host.poll_update() {
            let Update::Event(event) = update else { continue };
            let told = event
                .happenings
                .iter()
                .map(|each| Legions::tell(pair.host.cards(), *each, ["", ""]));
            let dice = told
                .filter(|told| ["attack", "falter"].contains(&told.kind))
                .filter_map(|told| told.amount);
            dice.for_each(|die| counts[die as usize - 1] += 1);
        }
        if counts.iter().sum::<u32>() >= 400 {
            break;
        }
    }
    assert!(chi_square(&counts) < LIMIT_FOR_12_BINS, "{counts:?}");
}
