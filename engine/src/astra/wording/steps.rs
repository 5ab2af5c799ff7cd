//! Each step of an effect in words.

use super::amounts::{counted_things, tally};
use super::phrases::{
    Number, article, card_noun, conditions, each, lasts, noun, target, traits, within,
};
use crate::astra::cards::{
    Aim, Amount, Cards, Condition, Count, Destination, Filter, Heading, Party, Ref, Script, Source,
    Step, Trait, Until, Var, Waive, Which,
};
use crate::astra::lasting::Change;
use crate::english::{counted, listed};

/// Words one script. A target or choice is spelt out where it is first used, then becomes "it".
pub(in crate::astra) struct Writer<'a> {
    cards: &'a Cards,
    this: &'static str,
    vars: [Bound; 2],
    /// The variable that "it" would be read as.
    latest: Option<Var>,
    /// The things that a condition has just counted, which "of them" would be read as.
    just_counted: Option<String>,
}

#[derive(Clone, Default)]
struct Bound {
    unsaid: Option<String>,
    is_plural: bool,
    is_target: bool,
}

impl<'a> Writer<'a> {
    pub fn new(cards: &'a Cards, script: &Script) -> Writer<'a> {
        Writer {
            cards,
            this: script.noun,
            vars: Default::default(),
            latest: None,
            just_counted: None,
        }
    }

    /// "up to 3 friendly units": what a `Choose` step picks.
    pub fn choice(&mut self, count: &Count, filter: &Filter) -> String {
        let [one, many] = [Number::One, Number::Many].map(|number| noun(filter, number, self.this));
        let is_just_counted = self.just_counted.take().is_some_and(|counted| counted == many);
        match count {
            Count::One | Count::Exactly(1) => article(&one),
            Count::Exactly(count) if is_just_counted => format!("{count} of them"),
            Count::Exactly(count) => format!("{count} {many}"),
            Count::UpTo(Amount::N(1)) => format!("up to one {one}"),
            Count::UpTo(Amount::N(most)) => format!("up to {most} {many}"),
            Count::UpTo(Amount::CountOf(_)) => format!("up to that many {many}"),
            Count::UpTo(amount) => format!("{many}, up to {}", self.amount(amount)),
            Count::Any => format!("any number of {many}"),
        }
    }

    /// A sentence that names a target, so that a long one that follows can say "it".
    pub(super) fn introduce(&mut self, var: Var) -> Option<String> {
        self.vars[var as usize].unsaid.is_some().then(|| format!("choose {}", self.var(var)))
    }

    fn var(&mut self, var: Var) -> String {
        let is_latest = self.latest.replace(var).is_none_or(|latest| latest == var);
        let bound = &mut self.vars[var as usize];
        let pronoun = match (is_latest, bound.is_plural, bound.is_target) {
            (true, true, _) => "them",
            (true, false, _) => "it",
            (false, _, true) => "the earlier target",
            (false, _, false) => "what you chose",
        };
        bound.unsaid.take().unwrap_or_else(|| pronoun.to_owned())
    }

    fn subject(&mut self, subject: &Ref) -> String {
        match subject {
            Ref::This => format!("this {}", self.this),
            Ref::Host => "the equipped unit".to_owned(),
            Ref::It => "it".to_owned(),
            Ref::A => self.var(Var::A),
            Ref::B => self.var(Var::B),
            Ref::Each(_) | Ref::EachOf(_) => {
                let each = |filter| each(filter, self.this);
                listed(&subject.filters().iter().map(each).collect::<Vec<_>>(), "and")
            }
        }
    }

    fn amount(&mut self, amount: &Amount) -> String {
        match *amount {
            Amount::CountOf(var) => format!("the number of {}", self.var(var)),
            Amount::AttackOf(var) => match self.var(var).as_str() {
                "it" => "that unit's attack".to_owned(),
                "them" => "their total attack".to_owned(),
                units if self.vars[var as usize].is_plural => {
                    format!("the total attack of {units}")
                }
                unit => format!("the attack of {unit}"),
            },
            _ => tally(amount, self.this),
        }
    }

    /// "2 VP", "that many VP", "1 VP for each enemy unit", "VP equal to that unit's attack".
    fn quantity(&mut self, amount: &Amount, things: &str) -> String {
        let one = if things == "cards" { "a card".to_owned() } else { format!("1 {things}") };
        if let Some(each) = counted_things(amount, Number::One, self.this) {
            return format!("{one} for each {each}");
        }
        match *amount {
            Amount::N(1) => one,
            Amount::N(count) => format!("{count} {things}"),
            Amount::CountOf(var) if self.vars[var as usize].unsaid.is_none() => {
                format!("that many {things}")
            }
            _ => format!("{things} equal to {}", self.amount(amount)),
        }
    }

    /// `None` for a step that only binds a variable.
    pub(super) fn step(&mut self, step: &Step) -> Option<String> {
        let (var, unsaid, is_plural) = match step {
            Step::Target(var, filter) => (var, target(filter, self.this), false),
            Step::MayTarget(var, filter) => {
                (var, format!("up to one {}", target(filter, self.this)), false)
            }
            Step::Choose(var, count, filter) => {
                let is_one =
                    matches!(count, Count::One | Count::Exactly(1) | Count::UpTo(Amount::N(1)));
                (var, self.choice(count, filter), !is_one)
            }
            Step::Damage(subject, amount) if !matches!(amount, Amount::N(_)) => {
                let amount = self.amount(amount);
                return Some(format!("deal damage equal to {amount} to {}", self.subject(subject)));
            }
            _ => {
                self.just_counted = None;
                return Some(match step.subject() {
                    Some(subject) => self.action(step, subject),
                    None => self.other(step),
                });
            }
        };
        let is_target = !matches!(step, Step::Choose(..));
        self.vars[*var as usize] = Bound { unsaid: Some(unsaid), is_plural, is_target };
        None
    }

    fn action(&mut self, step: &Step, subject: &Ref) -> String {
        let it = self.subject(subject);
        let is_plural = subject.var().is_some_and(|var| self.vars[var as usize].is_plural);
        let number = if is_plural { Number::Many } else { Number::One };
        let they = if it == "them" { "they" } else { &it };
        match step {
            Step::Damage(_, Amount::N(damage)) => format!("deal {damage} damage to {it}"),
            Step::Heal(_) => format!("remove all damage from {it}"),
            Step::Destroy(_) => format!("destroy {it}"),
            Step::Sacrifice(_) => format!("sacrifice {it}"),
            Step::Put(_, to) => put(&it, *to, "its owner's"),
            Step::Ready(_) => format!("ready {it}"),
            Step::Exhaust(_) => format!("exhaust {it}"),
            Step::SkipReady(_) => {
                format!("{they} will not ready in its controller's next Ready Phase")
            }
            Step::Retreat(_) => format!("force {it} to retreat"),
            Step::Move(_, Heading::AnotherZone) => format!("move {it} to another combat zone"),
            Step::Move(_, Heading::ThatZone) => format!("move {it} into that combat zone"),
            Step::Attack(_, Aim::AnyZone) => {
                format!("{they} must attack a zone of your choice at once, if able")
            }
            Step::Attack(_, Aim::EnemyZone) => {
                format!("{they} must attack a zone held by an opposing unit at once, if able")
            }
            Step::Steal(_) => format!("take control of {it}"),
            Step::Flip(_) => format!("flip {it} for free"),
            Step::Give(_, Trait::Shielded, until) => {
                format!("prevent the next combat damage that {they} would take{}", within(*until))
            }
            Step::Give(_, Trait::Rescued, until) => {
                let it = if is_plural { "them" } else { "it" };
                format!(
                    "if {they} would die{}, instead banish {it}, and put {it} into your staging \
                     area, exhausted, when your next Main Phase starts",
                    within(*until)
                )
            }
            Step::Grant(_, given, until) if !is_plural => {
                let change = super::change(Change { given: *given, as_ability: true });
                during(*until, format!("{they} {change}"))
            }
            Step::Give(_, given, until) | Step::Grant(_, given, until) => {
                let text = format!("{they} {}", traits(&[*given], number, "gains"));
                match lasts(*until) {
                    Some(lasts) if !text.ends_with(')') => format!("{text} {lasts}"),
                    _ => during(*until, text),
                }
            }
            Step::Counters(_, name, change) => {
                let counters = counted(change.unsigned_abs(), &format!("{} counter", name.text));
                match change {
                    0.. => format!("put {counters} on {it}"),
                    _ => format!("remove {counters} from {it}"),
                }
            }
            Step::Watch(_, event, until, body) => {
                super::watch_until(self.cards, they, *event, *until, self.cards.script(body.script))
            }
            _ => String::new(),
        }
    }

    fn other(&mut self, step: &Step) -> String {
        let player = |verb: &str| match step.player() {
            Some(Party::Opponent) => format!("your opponent {verb}s"),
            Some(Party::ItsController) => format!("its controller {verb}s"),
            _ => verb.to_owned(),
        };
        let which = |which: &Which| match which {
            Which::This => "this card from the graveyard",
            Which::Its => "its card from the graveyard",
            Which::That => "that card",
        };
        match step {
            Step::OpponentSacrifices(filter) => {
                format!(
                    "your opponent sacrifices one of their {}",
                    noun(filter, Number::Many, self.this)
                )
            }
            Step::Make(count, token) => {
                format!("create {}", counted(*count, &format!("{} token", token.text)))
            }
            Step::Draw(_, amount) => {
                format!("{} {}", player("draw"), self.quantity(amount, "cards"))
            }
            Step::Mill(_, amount) => {
                format!("{} {}", player("mill"), self.quantity(amount, "cards"))
            }
            Step::Discard(_, count) => format!("{} {}", player("discard"), counted(*count, "card")),
            Step::Gain(_, amount) => format!("{} {}", player("gain"), self.quantity(amount, "VP")),
            Step::Lose(_, amount) => format!("{} {}", player("lose"), self.quantity(amount, "VP")),
            Step::Float(supply) => format!("gain {supply} supply this turn"),
            Step::Pay(supply) => format!("pay {supply} supply"),
            Step::HoldSupply => {
                "exhaust target supply card of either player, which will not ready in \
                                 their next Ready Phase"
                    .to_owned()
            }
            Step::BarScoring(until) => {
                let lasts = lasts(*until).map_or(String::new(), |lasts| format!(" {lasts}"));
                format!("enemy units cannot score in that zone{lasts}")
            }
            Step::Advance => {
                "the next unit that you play this turn may enter an unoccupied combat \
                              zone, ready"
                    .to_owned()
            }
            Step::Negate => "negate the newest enemy counter".to_owned(),
            Step::Search(filter) => {
                let card = article(&card_noun(filter, Number::One));
                format!("search your deck for {card}, reveal it and shuffle the rest beneath it")
            }
            Step::Look(1) => "look at the top card of your deck".to_owned(),
            Step::Look(count) => format!("look at the top {count} cards of your deck"),
            Step::RevealTop => "reveal the top card of your deck".to_owned(),
            Step::ChooseCard(source, filter) | Step::MayChooseCard(source, filter) => {
                let may = if matches!(step, Step::MayChooseCard(..)) { "you may " } else { "" };
                let card = article(&card_noun(filter, Number::One));
                match source {
                    Source::Graveyard => format!("{may}choose {card} in your graveyard"),
                    Source::Hand => format!("{may}reveal {card} from your hand"),
                    Source::Supply => format!("{may}reveal {card} from your supply"),
                    Source::LookedAt => format!("{may}reveal {card} from among them"),
                }
            }
            Step::PutCard(card @ Which::Its, to) => put(which(card), *to, "its owner's"),
            Step::PutCard(card, to) => put(which(card), *to, "your"),
            Step::Deploy(card) => format!("put {} into your staging area, exhausted", which(card)),
            Step::BottomTheRest => {
                "put the rest on the bottom of your deck in any order".to_owned()
            }
            Step::Allow { until, or_supply, gains } => {
                let supply = if *or_supply { ", or use it to extend your supply" } else { "" };
                let gains = gains.map(|given| super::change(Change { given, as_ability: true }));
                let gains =
                    gains.map_or(String::new(), |gains| format!("; if you play it, it {gains}"));
                during(*until, format!("you may play it from there{supply}{gains}"))
            }
            Step::MayPlay(filter, waive) => {
                let cost = if *waive == Waive::AllCosts { "any cost" } else { "its supply cost" };
                let card = article(&card_noun(filter, Number::One));
                format!("you may play {card} from your hand without paying {cost}")
            }
            Step::May(steps) => {
                let (text, first) = (self.branch(steps), steps.first());
                let is_command = first.is_none_or(|first| {
                    first.player().is_none_or(|player| player == Party::You)
                        && !matches!(
                            first,
                            Step::Give(..) | Step::Grant(..) | Step::Attack(..) | Step::Watch(..)
                        )
                });
                format!("{} {text}", if is_command { "you may" } else { "if you wish," })
            }
            Step::IfSo(steps) => format!("if you do, {}", self.branch(steps)),
            Step::If(only_if, steps) => {
                if let [.., Condition::AtLeast(_, filter)] = &only_if[..] {
                    self.just_counted = Some(noun(filter, Number::Many, self.this));
                }
                format!("if {}, {}", conditions(only_if, self.this), self.branch(steps))
            }
            Step::OneOf(branches) => {
                let branches: Vec<_> = branches.iter().map(|steps| self.branch(steps)).collect();
                format!("choose one: {}", branches.join("; or "))
            }
            Step::EachPlayer(body) => {
                let effect = super::effect(self.cards, self.cards.script(body.script));
                format!(
                    "each player does this, the turn player last: \"{}\"",
                    effect.trim_end_matches('.')
                )
            }
            _ => String::new(),
        }
    }
}

fn during(until: Until, text: String) -> String {
    lasts(until).map_or(text.clone(), |lasts| format!("{lasts}, {text}"))
}

fn put(it: &str, to: Destination, whose: &str) -> String {
    match to {
        Destination::Hand => format!("put {it} into {whose} hand"),
        Destination::DeckTop => format!("put {it} on top of {whose} deck"),
        Destination::DeckBottom => format!("put {it} on the bottom of {whose} deck"),
        Destination::Supply => format!("put {it} into {whose} supply, exhausted"),
        Destination::Graveyard => format!("put {it} into {whose} graveyard"),
        Destination::Banish => format!("banish {it}"),
    }
}
