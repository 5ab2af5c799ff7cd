//! Rules text, rendered from the same data that the rules run.

mod amounts;
mod phrases;
mod sentences;
mod steps;

pub(super) use self::phrases::keyword;
use self::phrases::{Number, article, conditions, costs, noun, traits};
pub(super) use self::steps::Writer;
use super::cards::{
    Ability, Card, Cards, Event, Filter, Ref, Rule, Script, Step, Term, Trait, Until, Zones,
    has_term,
};
use super::lasting::Change;
use crate::english::{capitalised, counted, listed};

/// A card's text, one ability a line.
pub(super) fn card(cards: &Cards, card: &Card, play: &Script) -> String {
    let lines = card.abilities.iter().map(|one| capitalised(&ability(cards, one, play)));
    lines.collect::<Vec<_>>().join("\n")
}

/// What a script does, in sentences.
pub(super) fn effect(cards: &Cards, script: &Script) -> String {
    Writer::new(cards, script).sentences(&script.steps)
}

/// What giving a trait does to a unit: "gets +1/+0".
pub(super) fn change(change: Change) -> String {
    if change.as_ability && !change.given.is_keyword() {
        return format!("gains \"This unit {}\"", traits(&[change.given], Number::One, "has"));
    }
    traits(&[change.given], Number::One, "gains")
}

/// A trigger of a unit's own, as it is quoted when granted.
pub(super) fn own_trigger(cards: &Cards, event: Event, script: &Script) -> String {
    trigger(cards, event, None, script)
}

/// A delayed trigger, without its duration.
pub(super) fn watch(cards: &Cards, subject: &str, event: Event, script: &Script) -> String {
    watch_until(cards, subject, event, Until::Forever, script)
}

fn watch_until(
    cards: &Cards,
    subject: &str,
    event: Event,
    until: Until,
    script: &Script,
) -> String {
    let when = if event == Event::Death { "when" } else { "the next time" };
    let does = Writer::new(cards, script).branch(&script.steps);
    format!("{when} {}{}, {does}", happens(event, subject), phrases::within(until))
}

/// "a unit": one of the things that a filter means.
pub(super) fn one_of(filter: &Filter, this: &str) -> String {
    article(&noun(filter, Number::One, this))
}

/// "a unit card".
pub(super) fn one_card_of(filter: &Filter) -> String {
    article(&phrases::card_noun(filter, Number::One))
}

fn ability(cards: &Cards, ability: &Ability, play: &Script) -> String {
    let this = play.noun;
    let while_so = |only_if: &[_], text: String| match only_if {
        [] => format!("{text}."),
        _ => format!("while {}, {text}.", conditions(only_if, this)),
    };
    match ability {
        Ability::Has(printed) if printed.is_keyword() => keyword(*printed),
        Ability::Has(printed) => format!("this unit {}.", traits(&[*printed], Number::One, "has")),
        Ability::Does(_) => effect(cards, play),
        Ability::On(event, does) => trigger(cards, *event, None, cards.script(does.script)),
        Ability::When { event, of, does, .. } => {
            trigger(cards, *event, of.as_ref(), cards.script(does.script))
        }
        Ability::Activated { does, .. } => {
            let script = cards.script(does.script);
            let mut text = format!("{}: {}", costs(&script.costs, this), effect(cards, script));
            if !script.only_if.is_empty() {
                text += &format!(" Use this only if {}.", conditions(&script.only_if, this));
            }
            text
        }
        Ability::Static { of, only_if, gives } => {
            let (subject, number) = phrases::group(of, this);
            while_so(only_if, format!("{subject} {}", traits(gives, number, "has")))
        }
        Ability::Grants { of, on, does } => {
            let (subject, number) = phrases::group(of, this);
            let granted = own_trigger(cards, *on, cards.script(does.script));
            format!("{subject} {} \"{granted}\"", number.verb("has"))
        }
        Ability::Rule { only_if, rule: changed } => while_so(only_if, rule(changed)),
        Ability::ExtraCost(_) => format!("to play this, also {}.", costs(&play.costs, this)),
        Ability::PlayOnlyIf(_) => format!("play this only if {}.", conditions(&play.only_if, this)),
        Ability::FromGraveyard { ready, gains } => {
            let gains = gains.map(|given| change(Change { given, as_ability: true }));
            let riders: Vec<_> =
                ready.then(|| "enters ready".to_owned()).into_iter().chain(gains).collect();
            let text = "you may play this from your graveyard.";
            match riders.is_empty() {
                true => text.to_owned(),
                false => format!("{text} If you do, it {}.", listed(&riders, "and")),
            }
        }
        Ability::InfluenceIs(amount) => {
            format!("this unit's influence, X, is {}.", amounts::tally(amount, this))
        }
    }
}

fn rule(rule: &Rule) -> String {
    let zones = |zones: &Zones| match zones {
        Zones::Here => "here",
        Zones::Elsewhere => "in any other combat zone",
        Zones::WithYourTerritory => "in a combat zone that holds a face-up friendly territory",
    };
    match rule {
        Rule::Discount(filter, less) => {
            format!("your {} cost {less} less to play", phrases::card_noun(filter, Number::Many))
        }
        Rule::OpponentCannotGain => "your opponent cannot gain VP".to_owned(),
        Rule::ExtraDraws(more) => {
            format!("each player draws {} in their Draw Phase", counted(*more, "extra card"))
        }
        Rule::NoAttacksHere => "no unit can attack this zone".to_owned(),
        Rule::NoScoring(which) => format!("no unit scores {}", zones(which)),
        Rule::NoEnemyScoring(which) => format!("no enemy unit scores {}", zones(which)),
    }
}

fn trigger(cards: &Cards, event: Event, of: Option<&Filter>, script: &Script) -> String {
    let this = script.noun;
    let label = match event {
        Event::Play => Some("On Play"),
        Event::Enter => Some("On Enter"),
        Event::Death => Some("On Death"),
        Event::Attack => Some("On Attack"),
        Event::Defend => Some("On Defend"),
        Event::Ready => Some("On Ready"),
        Event::Retreat => Some("On Retreat"),
        Event::Score => Some("On Score"),
        Event::Flip => Some("On Flip"),
        _ => None,
    };
    let mut writer = Writer::new(cards, script);
    let does = match &script.only_if[..] {
        [] => writer.clause(&script.steps),
        only_if => format!("if {}, {}", conditions(only_if, this), writer.branch(&script.steps)),
    };
    let limit = if script.once_per_turn { " Do this at most once a turn." } else { "" };
    // What is done to a unit that fell in the same exchange comes to nothing.
    let is_on_this = |step: &Step| matches!(step.subject(), Some(Ref::This));
    let must_survive = event == Event::Defeat && script.steps.iter().all(is_on_this);
    match (label, of) {
        (_, None) if must_survive => {
            format!("When {} and survives, {does}.{limit}", happens(event, &format!("this {this}")))
        }
        (Some(label), None) => format!("{label}: {}.{limit}", capitalised(&does)),
        _ if !event.has_subject() => format!("{}, {does}.{limit}", happens(event, "")),
        (_, None) => format!("When {}, {does}.{limit}", happens(event, &format!("this {this}"))),
        (_, Some(of)) if has_term!(of, Term::This | Term::Host) => {
            let (subject, state) = phrases::definite(of, this);
            let state = state.map_or(String::new(), |state| format!(" while {state}"));
            format!("When {}{state}, {does}.{limit}", happens(event, &subject))
        }
        (_, Some(of)) => {
            let anywhere =
                Filter(of.0.iter().filter(|term| !matches!(term, Term::Here)).cloned().collect());
            let here = if has_term!(of, Term::Here) { " here" } else { "" };
            let happens = match event {
                Event::TakeControl if !here.is_empty() => {
                    format!("{} takes control", one_of(&anywhere, this))
                }
                Event::Leave if !here.is_empty() => format!("{} leaves", one_of(&anywhere, this)),
                _ => happens(event, &one_of(&anywhere, this)),
            };
            let alive =
                if event == Event::Leave && !here.is_empty() { " without dying" } else { "" };
            format!("When {happens}{here}{alive}, {does}.{limit}")
        }
    }
}

fn happens(event: Event, subject: &str) -> String {
    let predicate = match event {
        Event::Play => "is played",
        Event::Enter => "enters",
        Event::Death => "dies",
        Event::Attack => "attacks",
        Event::Defend => "defends",
        Event::Ready => "readies",
        Event::Retreat => "retreats",
        Event::Score => "scores",
        Event::Flip => "is flipped",
        Event::TakeControl => "takes control of a combat zone",
        Event::TakeUnoccupied => "takes control of an unoccupied combat zone",
        Event::Leave => "leaves a combat zone without dying",
        Event::Defeat => "destroys a unit by combat damage",
        Event::Damaged => "takes damage",
        Event::Counted => "gets a counter",
        Event::YourTactic => return "When you play a tactic".to_owned(),
        Event::YourTurnStart => return "At the start of your turn".to_owned(),
        Event::YourTurnEnd => return "At the end of your turn".to_owned(),
        Event::EveryTurnEnd => return "At the end of every turn".to_owned(),
    };
    format!("{subject} {predicate}")
}

/// What a keyword's trigger does.
pub(super) fn keyword_effect(keyword_of: Trait) -> String {
    let effect = match keyword_of {
        Trait::Glory(points) => format!("Gain {points} VP"),
        Trait::Impede(less) => format!("The attacker gets -{less}/-0 this combat"),
        _ => "You may discard a card of this unit's affinity to ready it".to_owned(),
    };
    format!("{}: {effect}.", keyword(keyword_of))
}
