//! Any set that loads must play: here are sets thrown together from the whole language.

use facedown_engine::astra::{Action, Astra, Cards};
use facedown_engine::dealer::Dealer;
use facedown_engine::{CardSet, Chance, Game, Position, SeededChance, Wait};

use super::Mirror;
use super::card_sets::set_of;

/// Each `$letter` stands for one of its alternatives.
const GRAMMAR: &[(char, &str)] = &[
    ('K', "Unit(2, 2, 1)|Unit(1, 4, 2)|Unit(3, 1, 0)|Item(1, 1, 0)|Tactic|Tactic|Territory"),
    (
        'Y',
        "Has($G)|Has(Swift)|Does([$L])|Does([$L])|On($E, [$L])|On($E, [$L])|On(Enter, [$L])|\
         When(event: $E, of: $F, does: [$L])|\
         When(event: $E, only_if: [$Q], once_per_turn: true, does: [$L])|\
         Activated(cost: [$C], does: [$L])|Static(of: $F, only_if: [$Q], gives: [$G])|\
         Static(of: $F, gives: [$G, $G])|Grants(of: $F, on: $E, does: [$L])|Rule(rule: $W)|\
         ExtraCost([$C])|PlayOnlyIf([$Q])|FromGraveyard(gains: $G)|InfluenceIs($M)",
    ),
    (
        'L',
        "$S|$S, $S|$S, $S, $S|Target(A, $F), $S, $S|MayTarget(B, $F), $S, $S|Choose(A, $H, $F), $S|\
         Look(3), $P, $P|RevealTop, $P|ChooseCard($O, $I), $P|MayChooseCard($O, $I), $P, $P|\
         Search($I), $P, $P|Search($I), PutCard(That, $D)",
    ),
    (
        'S',
        "Damage($R, $N)|Heal($R)|Destroy($R)|Sacrifice($R)|OpponentSacrifices($F)|Put($R, $D)|\
         Ready($R)|Exhaust($R)|SkipReady($R)|Retreat($R)|Move($R, AnotherZone)|Move($R, ThatZone)|\
         Attack($R, AnyZone)|Attack($R, EnemyZone)|Steal($R)|Flip($R)|Give($R, $G, $U)|\
         Grant($R, $G, $U)|Counters($R, \"c\", 1)|Watch($R, $E, $U, [$S])|Make(2, \"Imp\")|\
         Draw($Z, $N)|Discard($Z, 2)|Gain($Z, $N)|Lose($Z, $N)|Float(2)|Pay(1)|HoldSupply|\
         BarScoring($U)|Advance|PutCard(This, $D)|PutCard(Its, $D)|Deploy(This)|Deploy(Its)|\
         MayPlay($I, SupplyCost)|MayPlay($I, AllCosts)|May([$L])|$S, IfSo([$S])|If([$Q], [$S])|\
         OneOf([[$S], [$L], []])|EachPlayer([$L])|Mill($Z, $N)|Negate",
    ),
    (
        'P',
        "PutCard(That, $D)|Deploy(That)|BottomTheRest|MayChooseCard(LookedAt, $I)|$S|\
         Allow(until: $U, or_supply: true, gains: $G)|If([ThatCardIs($I)], [$S])",
    ),
    ('R', "This|This|Host|It|A|A|B|Each($F)|Each($F)|EachOf([$F, $F])"),
    ('F', "[Unit]|[$T]|[$T]|[$T, $T]|[$T, Unit]"),
    (
        'T',
        "Item|Territory|NonRenowned|CostAtMost(1)|This|Host|Other|Friendly|Enemy|Here|InZone|\
         InStaging|Attacker|Defender|Controlling|Ready|Exhausted|FaceDown|HighestCost",
    ),
    ('I', "[]|[Unit]|[Tactic]|[Item, Territory]|[CostAtMost(1)]"),
    (
        'E',
        "Play|Enter|Death|Attack|Defend|Ready|Retreat|Score|Flip|TakeControl|TakeUnoccupied|Leave|\
         Defeat|Damaged|Counted|YourTactic|YourTurnStart|YourTurnEnd|EveryTurnEnd",
    ),
    (
        'G',
        "Blitz|Flanking|Fortify|Glory(1)|Impede(2)|Provoke|Stats(1, 1)|Stats(-1, -1)|Influence(-1)|\
         BaseStats(2, 0)|NoAbilities|CannotScore|CannotRetreat|Untargetable|NoCombatDamage|\
         SafeFromAttackUpTo(1)|AttacksOnlyUnoccupied|BanishedOnDeath|Shielded|Rescued",
    ),
    ('W', "Discount($I, 1)|OpponentCannotGain|ExtraDraws(1)|NoAttacksHere|NoScoring(Elsewhere)"),
    (
        'Q',
        "Exists($F)|AtLeast(2, $F)|Counters(\"c\", 1)|YourTurn|InCombat|OutOfCombat|\
         Compare($M, MoreThan, $M)|Compare($M, AtMost, N(2))|Answering($I)",
    ),
    ('C', "Supply(1)|Exhaust|Sacrifice($F)|Discard(2)|Points(1)|Sacrifice($F), Exhaust"),
    ('H', "One|Exactly(2)|UpTo($N)|Any"),
    ('N', "N(1)|N(2)|CountOf(A)|AttackOf(A)|$M"),
    (
        'M',
        "DrawnUpTo(2)|Count($F)|CardsIn($Z, Hand)|CardsIn($Z, Deck)|InGraveyard($Z, $I)|\
         CountersOnThis(\"c\")|PointsOf($Z)",
    ),
    ('U', "ThisCombat|ThisTurn|YourNextTurnStart|YourNextTurnEnd|Forever"),
    ('D', "Hand|DeckTop|DeckBottom|Supply|Graveyard|Banish"),
    ('O', "Hand|Graveyard|Supply"),
    ('Z', "You|Opponent|ItsController"),
];

fn expand(pattern: &str, chance: &mut SeededChance) -> String {
    let Some((before, rest)) = pattern.split_once('$') else { return pattern.to_owned() };
    let (_, rule) = GRAMMAR.iter().find(|(letter, _)| rest.starts_with(*letter)).unwrap();
    let alternatives: Vec<_> = rule.split('|').collect();
    let chosen = alternatives[chance.below(alternatives.len() as u32) as usize];
    format!("{before}{}{}", expand(chosen, chance), expand(&rest[1..], chance))
}

fn odd_set(chance: &mut SeededChance) -> Cards {
    let mut more = String::new();
    for number in 0..20 {
        let kind = expand("$K", chance);
        let mut abilities = String::new();
        for _ in 0..6 {
            let longer = format!("{abilities}{},", expand("$Y", chance));
            if Cards::parse(&set_of(&kind, &longer)).is_ok() {
                abilities = longer;
            }
        }
        let (cost, renowned) = (chance.below(3), chance.below(5) == 0);
        let subtype = if chance.below(2) == 0 { "Counter" } else { "Plain" };
        more += &format!(
            "(id: \"C{number}\", name: \"Card {number}\", affinity: Nox, rarity: Rare, cost: {cost}, \
             kind: {kind}, renowned: {renowned}, subtypes: [\"{subtype}\"], abilities: [{abilities}]),\n"
        );
    }
    Cards::parse(&set_of("Tactic", "").replacen('\n', &format!("\n{more}"), 1)).unwrap()
}

/// `ODD_SETS=N` plays more of them.
#[test]
fn sets_thrown_together_play_without_a_fault() {
    let sets = std::env::var("ODD_SETS").map_or(20, |sets| sets.parse().unwrap());
    for seed in 0..sets {
        let mut chance = SeededChance::new(seed);
        let cards = odd_set(&mut chance);
        cards.faces().for_each(|face| drop(cards.info(face)));
        let decks = [(); 2].map(|()| Astra::random_deck(&cards, &mut chance).unwrap());
        let position = Position::<Astra>::deal(&cards, decks.each_ref(), &mut chance);
        let mut dealer = Dealer::new(&cards, position, seed).checked(50);
        let fail = |fault| -> ! { panic!("set {seed}: {fault}\n{}", cards.source()) };
        let (mut legal, mut happened) = (Vec::new(), Vec::new());
        // Some sets loop for as long as the rules allow, which proves nothing more.
        for _ in 0..1000 {
            let wait = dealer.run_to_decision(&mut happened).unwrap_or_else(|fault| fail(fault));
            happened.drain(..).for_each(|it| drop(Astra::tell(&cards, it, ["a", "b"])));
            if matches!(wait, Wait::Over(_)) {
                break;
            }
            assert!(dealer.position().game().question(&cards).is_some(), "set {seed}");
            dealer.position().legal(&cards, &mut legal);
            let action = legal[chance.below(legal.len() as u32) as usize];
            dealer.decide(action, &mut happened).unwrap_or_else(|fault| fail(fault));
        }
    }
}

#[test]
fn after_a_thousand_plays_a_turn_can_only_end() {
    let abilities = "Has(Blitz), Activated(cost: [Exhaust], does: [Ready(This)])";
    let cards = Cards::parse(&set_of("Unit(1, 1, 1)", abilities)).unwrap();
    let mut mirror = Mirror::of(&cards, "Probe");
    mirror.take(|action| matches!(action, Action::Play(_)));
    for _ in 1..1000 {
        mirror.take(|action| matches!(action, Action::Activate(..)));
    }
    assert_eq!(mirror.legal(), [Action::EndTurn]);
    mirror.end_turn();
    assert!(mirror.legal().len() > 1);
}
