//! Things that are counted, and comparisons between them.

use super::phrases::{Number, card_noun, noun};
use crate::astra::cards::{Amount, Area, Party, Relation};

fn whose(party: Party) -> &'static str {
    ["your", "your opponent's", "its controller's"][party as usize]
}

fn who(party: Party) -> &'static str {
    ["you", "your opponent", "its controller"][party as usize]
}

/// For an amount that counts things, what it counts: "cards in your hand".
pub(super) fn counted_things(amount: &Amount, number: Number, this: &str) -> Option<String> {
    Some(match amount {
        Amount::Count(filter) => noun(filter, number, this),
        Amount::CardsIn(party, area) => {
            let area = match area {
                Area::Hand => "hand",
                Area::Deck => "deck",
                Area::Supply => "supply",
            };
            format!("{} in {} {area}", number.noun("card"), whose(*party))
        }
        Amount::InGraveyard(party, filter) => {
            format!("{} in {} graveyard", card_noun(filter, number), whose(*party))
        }
        Amount::CountersOnThis(name) => {
            format!("{} {} on this {this}", name.text, number.noun("counter"))
        }
        _ => return None,
    })
}

/// An amount that needs no variable: "the number of enemy units".
pub(super) fn tally(amount: &Amount, this: &str) -> String {
    match amount {
        Amount::N(count) => count.to_string(),
        Amount::DrawnUpTo(most) => {
            format!("the number of cards you have drawn this turn (at most {most})")
        }
        Amount::PointsOf(party) => format!("{} VP", whose(*party)),
        _ => counted_things(amount, Number::Many, this)
            .map_or("0".to_owned(), |things| format!("the number of {things}")),
    }
}

/// "you have fewer VP than your opponent", "there are 3 or more cards in your hand".
pub(super) fn comparison(left: &Amount, relation: Relation, right: &Amount, this: &str) -> String {
    let things = |amount| counted_things(amount, Number::Many, this);
    let (opening, counted, other) = match (left, right, things(left)) {
        (Amount::PointsOf(party), ..) => {
            let has = if *party == Party::You { "have" } else { "has" };
            let other =
                if let Amount::PointsOf(other) = right { Some(who(*other).into()) } else { None };
            (format!("{} {has}", who(*party)), "VP".to_owned(), other)
        }
        (.., Some(counted)) => ("there are".to_owned(), counted, things(right)),
        _ => return plain_comparison(left, relation, right, this),
    };
    let compared = match (right, other, relation) {
        (Amount::N(0), _, Relation::AtMost | Relation::Exactly) => format!("no {counted}"),
        (Amount::N(1), _, Relation::MoreThan | Relation::FewerThan | Relation::Exactly)
            if counted != "VP" =>
        {
            return plain_comparison(left, relation, right, this);
        }
        (Amount::N(count), _, Relation::MoreThan) => format!("more than {count} {counted}"),
        (Amount::N(count), _, Relation::FewerThan) => format!("fewer than {count} {counted}"),
        (Amount::N(count), _, Relation::AtLeast) => format!("{count} or more {counted}"),
        (Amount::N(count), _, Relation::AtMost) => format!("{count} or fewer {counted}"),
        (Amount::N(count), _, Relation::Exactly) => format!("exactly {count} {counted}"),
        (_, None, _) => return plain_comparison(left, relation, right, this),
        (_, Some(other), Relation::MoreThan) => format!("more {counted} than {other}"),
        (_, Some(other), Relation::FewerThan) => format!("fewer {counted} than {other}"),
        (_, Some(other), Relation::AtLeast) => format!("at least as many {counted} as {other}"),
        (_, Some(other), Relation::AtMost) => format!("no more {counted} than {other}"),
        (_, Some(other), Relation::Exactly) => format!("exactly as many {counted} as {other}"),
    };
    format!("{opening} {compared}")
}

fn plain_comparison(left: &Amount, relation: Relation, right: &Amount, this: &str) -> String {
    let relation = match relation {
        Relation::MoreThan => "more than",
        Relation::FewerThan => "less than",
        Relation::AtLeast => "at least",
        Relation::AtMost => "at most",
        Relation::Exactly => "equal to",
    };
    format!("{} is {relation} {}", tally(left, this), tally(right, this))
}
