//! Rules text, rendered from a card's data so that it cannot disagree with what the card does.

mod phrases;

use self::phrases::{Writer, does, their};
use super::cards::{Ability, Card, Occurrence, Party, Step, Trigger, Who, Window};
use crate::english::{capitalised, counted, listed};

impl Card {
    /// Its keywords, then one line for each ability.
    pub(super) fn text(&self) -> String {
        let keywords = self.keywords.names().join(", ");
        let abilities = (0..self.abilities.len() as u8).map(|index| self.ability_text(index));
        let lines = (!keywords.is_empty()).then_some(keywords).into_iter().chain(abilities);
        lines.collect::<Vec<_>>().join("\n")
    }

    fn writer(&self, index: u8) -> Writer<'_> {
        let mut writer = Writer::new(self.kind(), self.script(index).0);
        if let Some(Ability::Triggered { on: Trigger::When(who, _), .. }) =
            self.abilities.get(usize::from(index))
        {
            writer.that = match who {
                Who::Each(filter) => filter.word(),
                Who::ThisBase => "base",
                _ => self.kind().word(),
            };
        }
        writer
    }

    /// The line for ability `index`, from 0; empty if there is none.
    pub fn ability_text(&self, index: u8) -> String {
        let Some(ability) = self.abilities.get(usize::from(index)) else { return String::new() };
        let mut writer = self.writer(index);
        let lead = writer.lead(ability);
        let mut sentences: Vec<String> =
            ability.script().1.iter().map(|it| writer.step(it)).collect();
        match sentences.first_mut() {
            Some(first) if lead.ends_with(": ") => *first = lead + &capitalised(first),
            Some(first) => *first = lead + first,
            None => sentences.push(lead),
        }
        sentences.iter().map(|sentence| capitalised(sentence) + ".").collect::<Vec<_>>().join(" ")
    }

    /// Some of the steps of ability `index`, as a button would word them.
    pub fn steps_text(&self, index: u8, steps: &[Step]) -> String {
        capitalised(&self.writer(index).clause(steps))
    }

    /// What target `number` of ability `index` must be, both from 0: "an enemy unit".
    pub fn target_text(&self, index: u8, number: u8) -> String {
        let filter = self.script(index).0.get(usize::from(number));
        filter.map_or(String::new(), |filter| self.writer(index).one(filter, filter.word()))
    }
}

impl Writer<'_> {
    /// What comes before an ability's steps, or the whole of one that has none.
    fn lead(&mut self, ability: &Ability) -> String {
        match ability {
            Ability::Effect { .. } => String::new(),
            Ability::Trap { when, .. } => {
                let word = |window: &Window| {
                    ["attacked", "targeted by your opponent", "destroyed"][*window as usize]
                };
                let windows: Vec<&str> = when.iter().map(word).collect();
                format!("activate when this base is {}: ", listed(&windows, "or"))
            }
            Ability::Triggered { on: Trigger::TurnStart, .. } => {
                "at the start of your turn, ".into()
            }
            Ability::Triggered { on: Trigger::TurnEnd, .. } => "at the end of your turn, ".into(),
            Ability::Triggered { on: Trigger::When(who, occurrence), .. } => {
                let subject = match who {
                    Who::Each(filter) => self.one(filter, filter.word()),
                    _ => self.who(who),
                };
                format!("when {subject} {}, ", occurrence.words())
            }
            Ability::Activated { cost, rest, sacrifice, .. } => {
                let this = self.who(&Who::This);
                let costs = [
                    (*cost > 0).then(|| format!("pay {cost}")),
                    rest.then(|| format!("rest {this}")),
                    sacrifice.then(|| format!("sacrifice {this}")),
                ];
                let costs: Vec<String> = costs.into_iter().flatten().collect();
                let comma = if costs.is_empty() { "" } else { ", " };
                format!("once in each of your turns{comma}{}: ", listed(&costs, "and"))
            }
            Ability::Static { to, bonus, when } => {
                let when = when.iter().map(|when| format!("while {}, ", self.condition(when)));
                format!("{}{} has {}", when.collect::<String>(), self.who(to), bonus.words())
            }
            Ability::HandSize(player, change) => {
                let whose = if *player == Party::You { "your" } else { "your opponent's" };
                let way = if *change > 0 { "larger" } else { "smaller" };
                format!("{whose} maximum hand size is {} {way}", change.unsigned_abs())
            }
            Ability::Discount(kind, less) => format!("your {}s cost {less} less", kind.word()),
        }
    }

    fn clause(&mut self, steps: &[Step]) -> String {
        steps.iter().map(|step| self.step(step)).collect::<Vec<_>>().join(", then ")
    }

    /// A branch of steps. One that branches again goes in brackets, to show where it ends.
    fn branch(&mut self, steps: &[Step]) -> String {
        let forks = steps.iter().any(|step| step.branches().next().is_some());
        if forks { format!("({})", self.clause(steps)) } else { self.clause(steps) }
    }

    fn fork(&mut self, test: String, then: &[Step], otherwise: &[Step]) -> String {
        let mut text = format!("{test}, {}", self.branch(then));
        if !otherwise.is_empty() {
            text += &format!("; otherwise, {}", self.branch(otherwise));
        }
        text
    }

    fn step(&mut self, step: &Step) -> String {
        let mut to = |verb: &str, who: &Who, rest: &str| format!("{verb} {}{rest}", self.who(who));
        match step {
            Step::Repair(who) => to("remove all damage from", who, ""),
            Step::Destroy(who) => to("destroy", who, ""),
            Step::Boost(who, bonus) => to("give", who, &format!(" {} this turn", bonus.words())),
            Step::RemoveCounters(who, counter) => {
                to(&format!("remove all {} counters from", counter.word()), who, "")
            }
            Step::Rest(who) => to("rest", who, ""),
            Step::Reset(who) => to("reset", who, ""),
            Step::Fatigue(who) => to("fatigue", who, ""),
            Step::Reveal(who) => to("reveal", who, ""),
            Step::Activate(who) => to("activate", who, " for free"),
            Step::Negate(who) => to("negate", who, ""),
            Step::ToHand(who) => to("return", who, " to its owner's hand"),
            Step::ToDeck(who) => to("shuffle", who, " into its owner's deck"),
            Step::Move(who) => to("move", who, " to another of its controller's bases"),
            Step::Deploy(who) => to("put", who, " onto one of your bases"),
            Step::TakeControl(who) => to("take control of", who, " at one of your bases"),
            Step::Become(who) => to("this unit becomes a copy of", who, ""),
            Step::Damage(who, amount) => {
                format!("deal {} to {}", self.quantity(amount, "damage", false), self.who(who))
            }
            Step::AddCounters(who, counter, amount) => {
                let counters = self.quantity(amount, &format!("{} counter", counter.word()), true);
                format!("put {counters} on {}", self.who(who))
            }
            Step::Gain(player, amount) | Step::Lose(player, amount) => {
                let verb = if matches!(step, Step::Gain(..)) { "gain" } else { "lose" };
                format!("{} {}", does(*player, verb), self.quantity(amount, "resource", false))
            }
            Step::Draw(player, count) | Step::Discard(player, count) => {
                let verb = if matches!(step, Step::Draw(..)) { "draw" } else { "discard" };
                format!("{} {}", does(*player, verb), counted(*count, "card"))
            }
            Step::Mill(player, count) => {
                let (puts, cards, own) =
                    (does(*player, "put"), counted(*count, "card"), their(*player));
                format!("{puts} {cards} from the top of {own} deck into {own} graveyard")
            }
            Step::RevealHand(player) => {
                format!("{} {} hand", does(*player, "reveal"), their(*player))
            }
            Step::Sacrifice(player, filter) => {
                format!("{} {}", does(*player, "sacrifice"), self.one(filter, filter.word()))
            }
            Step::Search(filter) => {
                let wanted = self.one(filter, filter.noun.map_or("card", |kind| kind.word()));
                format!("search your deck for {wanted}, reveal it and put it into your hand")
            }
            Step::If { test, then, otherwise } => {
                let test = format!("if {}", self.condition(test));
                self.fork(test, then, otherwise)
            }
            Step::Roll { at_least, then, otherwise } => {
                self.fork(format!("roll a d12: on {at_least} or more"), then, otherwise)
            }
            Step::May { pay: 0, then } => format!("if you wish, {}", self.branch(then)),
            Step::May { pay, then } => {
                format!("you may pay {pay}; if you do, {}", self.branch(then))
            }
            Step::OneOf(modes) => {
                let modes: Vec<String> = modes.iter().map(|mode| self.branch(mode)).collect();
                format!("choose one: {}", modes.join("; or "))
            }
        }
    }
}

impl Occurrence {
    fn words(self) -> &'static str {
        match self {
            Occurrence::IsPlayed => "is played",
            Occurrence::Enters => "enters",
            Occurrence::Moves => "moves",
            Occurrence::Attacks => "attacks",
            Occurrence::Falters => "fails its will roll",
            Occurrence::Blocks => "blocks",
            Occurrence::HitsBase => "deals battle damage to a base",
            Occurrence::IsAttacked => "is attacked",
            Occurrence::IsActivated => "is activated",
            Occurrence::IsDestroyed => "is destroyed",
        }
    }
}
