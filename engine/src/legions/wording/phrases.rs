//! The nouns of rules text: filters, targets, amounts and conditions in words.

use crate::english::{counted, listed, with_article};
use crate::legions::cards::{
    Amount, Condition, Counter, Filter, MAX_TARGETS, Numbers, Party, Place, Trait, Type, Who,
};

/// Words one ability. It remembers which targets it has introduced.
pub struct Writer<'a> {
    kind: Type,
    targets: &'a [Filter],
    introduced: [bool; MAX_TARGETS],
    /// The noun for [`Who::That`].
    pub that: &'static str,
}

impl Counter {
    pub fn word(self) -> &'static str {
        ["poison", "ice", "will"][self as usize]
    }
}

impl Filter {
    /// Its bare noun.
    pub fn word(&self) -> &'static str {
        match (self.noun, self.place) {
            (Some(kind), _) => kind.word(),
            (None, Place::Battlefield) => "permanent",
            (None, _) => "card",
        }
    }
}

impl Numbers {
    /// As a bonus: "+2 power and Overrun".
    pub fn words(self) -> String {
        let changed = self.named().into_iter().filter(|(_, change)| *change != 0);
        let mut parts: Vec<String> = changed.map(|(name, by)| format!("{by:+} {name}")).collect();
        parts.extend(self.keywords.names().into_iter().map(String::from));
        listed(&parts, "and")
    }
}

/// A player with a verb that agrees: "you draw", "your opponent draws".
pub fn does(player: Party, verb: &str) -> String {
    match player {
        Party::You => format!("you {verb}"),
        Party::Opponent => format!("your opponent {verb}s"),
    }
}

/// The pronoun for what belongs to a player who has just been named.
pub fn their(player: Party) -> &'static str {
    if player == Party::You { "your" } else { "their" }
}

impl<'a> Writer<'a> {
    pub fn new(kind: Type, targets: &'a [Filter]) -> Writer<'a> {
        Writer { kind, targets, introduced: [false; MAX_TARGETS], that: "card" }
    }

    /// A filter without an article or `Other`: "attacking enemy unit with power 3 or less".
    pub fn described(&mut self, filter: &Filter, noun: &str) -> String {
        let in_graveyard = filter.place == Place::Graveyard;
        let has = |wanted| filter.traits.contains(&wanted);
        let (mut before, mut after) = (Vec::<&str>::new(), Vec::<String>::new());
        for demand in &filter.traits {
            match demand {
                Trait::Yours | Trait::Enemy if in_graveyard => {}
                Trait::Yours => before.push("friendly"),
                Trait::Enemy => before.push("enemy"),
                Trait::Other => {}
                Trait::Attacking => before.push("attacking"),
                Trait::Blocking => before.push("blocking"),
                Trait::Rested => before.push("rested"),
                Trait::Legendary => before.push("legendary"),
                Trait::FaceDown => before.push("face-down"),
                Trait::Subtype(subtype) => before.push(&subtype.name),
                Trait::Has(Counter::Poison) => before.push("poisoned"),
                Trait::Has(Counter::Ice) => before.push("iced"),
                Trait::Has(Counter::Will) => after.push("with a will counter".into()),
                Trait::Here => after.push("at this base".into()),
                Trait::AtTarget => after.push(format!("at {}", self.who(&Who::Target(1)))),
                Trait::AttackingHere => after.push("attacking this base".into()),
                Trait::PowerAtMost(most) => after.push(format!("with power {most} or less")),
                Trait::PowerAtLeast(least) => after.push(format!("with power {least} or more")),
                Trait::CostAtMost(most) => after.push(format!("with cost {most} or less")),
                Trait::OnChain => after.push("on the chain".into()),
                Trait::InGraveyard => after.push(match (has(Trait::Yours), has(Trait::Enemy)) {
                    (true, _) => "in your graveyard".into(),
                    (_, true) => "in your opponent's graveyard".into(),
                    _ => "in a graveyard".into(),
                }),
            }
        }
        before.push(noun);
        before.extend(after.iter().map(String::as_str));
        before.join(" ")
    }

    /// A filter after a word such as "each", or after `if_other` when it leaves this card out.
    fn led_by(&mut self, filter: &Filter, lead: &str, if_other: &str, noun: &str) -> String {
        let lead = if filter.traits.contains(&Trait::Other) { if_other } else { lead };
        format!("{lead}{}", self.described(filter, noun))
    }

    /// "an enemy unit", "another friendly unit".
    pub fn one(&mut self, filter: &Filter, noun: &str) -> String {
        let phrase = self.led_by(filter, "", "another ", noun);
        if filter.traits.contains(&Trait::Other) { phrase } else { with_article(&phrase) }
    }

    fn several(&mut self, filter: &Filter) -> String {
        self.led_by(filter, "", "other ", &format!("{}s", filter.word()))
    }

    pub fn who(&mut self, who: &Who) -> String {
        match who {
            Who::This => format!("this {}", self.kind.word()),
            Who::ThisBase => "this base".into(),
            Who::That => format!("that {}", self.that),
            Who::Each(filter) => self.led_by(filter, "each ", "each other ", filter.word()),
            Who::Target(number) => {
                let index = usize::from(number - 1);
                let (targets, noun) = (self.targets, self.targets[index].word());
                if !std::mem::replace(&mut self.introduced[index], true) {
                    let filter = &targets[index];
                    let is_twin =
                        |it: &Filter| it.noun == filter.noun && it.traits == filter.traits;
                    let lead = if targets[..index].iter().any(is_twin) {
                        "another target "
                    } else {
                        "target "
                    };
                    self.led_by(filter, lead, "another target ", noun)
                } else if targets.iter().filter(|target| target.word() == noun).count() == 1 {
                    format!("that {noun}")
                } else {
                    format!("the {} target", ["first", "second", "third"][index])
                }
            }
        }
    }

    /// So much of a `noun`, which is either counted ("ice counter") or not ("damage").
    pub fn quantity(&mut self, amount: &Amount, noun: &str, is_counted: bool) -> String {
        let many = if is_counted { format!("{noun}s") } else { noun.to_owned() };
        match amount {
            Amount::N(count) if is_counted => counted(*count, noun),
            Amount::N(count) => format!("{count} {noun}"),
            Amount::Count(filter) => {
                format!("{many} equal to the number of {}", self.several(filter))
            }
            Amount::PowerOf(who) => format!("{many} equal to the power of {}", self.who(who)),
        }
    }

    pub fn condition(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::AtLeast(1, filter) => {
                format!("there is {}", self.one(filter, filter.word()))
            }
            Condition::AtLeast(least, filter) => {
                format!("there are {least} or more {}", self.several(filter))
            }
            Condition::Reserve(Party::You, least) => format!("you have {least} or more resource"),
            Condition::Reserve(Party::Opponent, least) => {
                format!("your opponent has {least} or more resource")
            }
            Condition::YourTurn => "it is your turn".into(),
        }
    }
}
