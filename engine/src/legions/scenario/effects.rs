//! What the turn has left behind, as `effect:` lines state it.

use crate::decklist::names::fold;
use crate::legions::Legions;
use crate::legions::battle::{Attack, Clash, Status};
use crate::legions::cards::{Cards, Keywords, Numbers, Type};
use crate::legions::state::{Body, DIE, Permanent, all_bases, is_base};
use crate::legions::turn::Stage;
use crate::printable::quoted;
use crate::scenario::{Effect, Subject};
use crate::{CardRef, Seat};

/// Each kind, and the clauses that it takes.
const KINDS: &[(&str, &[&str])] = &[
    ("boost", &["on"]),
    ("used", &["on"]),
    ("copy", &["on", "of"]),
    ("attack", &["on", "at"]),
    ("block", &["on", "at"]),
];

fn subject(card: CardRef) -> Option<Subject> {
    Some(Subject::Piece(card.key()))
}

fn card(subject: &Option<Subject>) -> Option<CardRef> {
    CardRef::from_key(subject.as_ref()?.key()?)
}

fn body_effects(seat: Seat, card: CardRef, body: Body) -> impl Iterator<Item = Effect> {
    let changes = body.boost.named().into_iter().filter(|(_, change)| *change != 0);
    let boost = changes.map(|(name, change)| format!("{name} {change:+}"));
    let boost = boost.chain(body.boost.keywords.names().into_iter().map(String::from));
    let used = (0..u8::BITS).filter(|index| body.used & 1 << index != 0);
    let lists: [(_, Vec<String>); 2] =
        [("boost", boost.collect()), ("used", used.map(|index| (index + 1).to_string()).collect())];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(move |(kind, list)| Effect {
        on: subject(card),
        ..Effect::new(seat, format!("{kind} {}", list.join(", ")))
    })
}

/// `power +2 will -1 Nimble`.
fn read_boost(words: &[&str]) -> Result<Numbers, String> {
    let (mut boost, mut words) = (Numbers::default(), words.iter());
    while let Some(word) = words.next() {
        let mut more = Numbers::default();
        match fold(word).as_str() {
            "power" => more.power = Effect::number(words.next())?,
            "will" => more.will = Effect::number(words.next())?,
            "defense" => more.defense = Effect::number(words.next())?,
            "capacity" => more.capacity = Effect::number(words.next())?,
            "production" => more.production = Effect::number(words.next())?,
            _ => {
                more.keywords = Keywords::called(word).ok_or_else(|| {
                    format!(
                        "{} is no keyword, nor power, will, defense, capacity or production",
                        quoted(word)
                    )
                })?
            }
        }
        boost += more;
    }
    Ok(boost)
}

/// `will 5 die 7 blocked`.
fn read_attack(unit: CardRef, base: CardRef, words: &[&str]) -> Result<Attack, String> {
    let status = Status::Finished;
    let mut attack = Attack { unit, base, will: 0, die: None, status, blocked: false };
    let mut words = words.iter();
    while let Some(word) = words.next() {
        match fold(word).as_str() {
            "will" => attack.will = Effect::number(words.next())?,
            "die" => attack.die = Some(Effect::number(words.next())?),
            "blocked" => attack.blocked = true,
            _ => return Err("after attack come \"will N\", \"die N\" and \"blocked\"".into()),
        }
    }
    match attack.die {
        Some(die) if !(1..=DIE).contains(&die) => return Err(format!("a die shows 1 to {DIE}")),
        Some(die) if die < attack.will => attack.status = Status::Faltered,
        _ => {}
    }
    Ok(attack)
}

impl Legions {
    pub(super) fn stated_effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        for base in all_bases() {
            effects.extend(body_effects(base.owner, base, self.base(base).body));
        }
        for it in &self.field {
            if it.face.is_some() && it.face != self.shown.get(it.card) {
                let copy = Effect::new(it.controller(), "copy");
                effects.push(Effect { on: subject(it.card), of: it.face, ..copy });
            }
            effects.extend(body_effects(it.controller(), it.card, it.body));
        }
        for Attack { unit, base, will, die, blocked, .. } in &self.battle.attacks {
            let die = die.map_or(String::new(), |die| format!(", die {die}"));
            let words =
                format!("attack will {will}{die}{}", if *blocked { ", blocked" } else { "" });
            effects.push(Effect {
                on: subject(*unit),
                at: subject(*base),
                ..Effect::new(self.active, words)
            });
        }
        for Clash { units: [attacker, blocker], .. } in &self.battle.clashes {
            let block = Effect::new(self.active.other(), "block");
            effects.push(Effect { on: subject(*blocker), at: subject(*attacker), ..block });
        }
        effects
    }

    pub(super) fn add_stated_effect(
        &mut self,
        cards: &Cards,
        effect: &Effect,
    ) -> Result<(), String> {
        let (kind, words) = effect.kind(KINDS)?;
        let needs = |clause, what| format!("the effect {kind} needs \"{clause}\" and {what}");
        let (on, at) = (card(&effect.on), card(&effect.at));
        let is_unit = |card: &CardRef| self.permanent(*card).is_some_and(Permanent::is_unit);
        let unit = on.filter(is_unit).ok_or_else(|| needs("on", "a unit in play"));
        match kind {
            "copy" | "block" if !words.is_empty() => {
                Err(format!("the effect {kind} has too many words; put ; before \"on\""))
            }
            "attack" | "block" if self.stage != Stage::SecondMain => {
                Err("only \"phase: main-2\" has a battle behind it".into())
            }
            "boost" => {
                let boosted = on.filter(|card| is_base(*card) || is_unit(card));
                let body = boosted.and_then(|card| self.body_mut(card));
                body.ok_or_else(|| needs("on", "a unit or a face-up base"))?.boost +=
                    read_boost(&words)?;
                Ok(())
            }
            "used" => {
                let body = on.and_then(|card| self.body_mut(card));
                let body = body.ok_or_else(|| needs("on", "a card in play"))?;
                for word in if words.is_empty() { &["1"] } else { &words[..] } {
                    match Effect::number(Some(word))? {
                        number @ 1..=u8::BITS => body.used |= 1 << (number - 1),
                        _ => return Err(format!("abilities count from 1 to {}", u8::BITS)),
                    }
                }
                Ok(())
            }
            "copy" => {
                let model = effect.of.filter(|face| cards[*face].kind() == Type::Unit);
                let model = model.ok_or_else(|| needs("of", "a unit's name"))?;
                self.permanent_mut(unit?).into_iter().for_each(|copy| copy.face = Some(model));
                Ok(())
            }
            "attack" => {
                let base = at.filter(|base| is_base(*base)).ok_or_else(|| needs("at", "a base"))?;
                let added = self.battle.attacks.try_push(read_attack(unit?, base, &words)?);
                added.map_err(|_| "a battle cannot have so many attacks".into())
            }
            _ => {
                let attacker = at.filter(is_unit).ok_or_else(|| needs("at", "the attacker"))?;
                let clash = Clash { units: [attacker, unit?], dealt: [None; 2] };
                let added = self.battle.clashes.try_push(clash);
                added.map_err(|_| "a battle cannot have so many blocks".into())
            }
        }
    }
}
