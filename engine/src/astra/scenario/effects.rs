//! Lasting effects as `effect:` lines state them.

use super::ZONES;
use crate::astra::board::{Place, Zone};
use crate::astra::cards::{Cards, Event, ScriptId, Step, Trait};
use crate::astra::happening::Thing;
use crate::astra::lasting::{Change, Effect, Expiry, Lasting, MAX_LASTING, Permit};
use crate::astra::state::Astra;
use crate::astra::turn::LAST_TURN;
use crate::decklist::names::{fold, words};
use crate::printable::quoted;
use crate::scenario::{Effect as Stated, Origin, Subject, Until};
use crate::{CardRef, CardSet, Face};

/// Each kind, and the clauses that it takes.
const KINDS: &[(&str, &[&str])] = &[
    ("give", &["on", "from", "until"]),
    ("grant", &["on", "from", "until"]),
    ("watch", &["on", "of", "from", "until"]),
    ("counters", &["on"]),
    ("bar-scoring", &["on", "from", "until"]),
    ("advance", &["from", "until"]),
    ("allow", &["on", "from", "until"]),
    ("return", &["on", "from"]),
];

/// The card language's traits, which its own reader then takes.
const TRAITS: [&str; 20] = [
    "Blitz",
    "Flanking",
    "Fortify",
    "Glory",
    "Impede",
    "Provoke",
    "Swift",
    "Stats",
    "Influence",
    "BaseStats",
    "NoAbilities",
    "CannotScore",
    "CannotRetreat",
    "Untargetable",
    "NoCombatDamage",
    "SafeFromAttackUpTo",
    "AttacksOnlyUnoccupied",
    "BanishedOnDeath",
    "Shielded",
    "Rescued",
];

/// The place of a source that is only a name. No object has it.
pub(super) const NOWHERE: Place = Place::MAX;

fn read_trait(words: &[&str]) -> Result<Trait, String> {
    let (word, numbers) = words.split_first().ok_or("a trait is missing, as in \"Stats(2, 0)\"")?;
    let Some(name) = TRAITS.iter().find(|name| fold(name) == fold(word)) else {
        return Err(format!("{} is no trait; there are: {}", quoted(word), TRAITS.join(", ")));
    };
    let text = if numbers.is_empty() {
        name.to_string()
    } else {
        format!("{name}({})", numbers.join(","))
    };
    ron::from_str(&text)
        .map_err(|_| format!("{} does not have the numbers that {name} takes", quoted(&text)))
}

/// The delayed triggers in a card's text.
fn watches(cards: &Cards, face: Face) -> Vec<(Event, ScriptId)> {
    let mut lists: Vec<&[Step]> =
        cards.scripts_of(face).map(|id| &cards.script(id).steps[..]).collect();
    let mut found = Vec::new();
    while let Some(steps) = lists.pop() {
        for step in steps {
            lists.extend(step.branches().iter().map(Vec::as_slice));
            if let Step::Watch(_, event, _, body) = step {
                found.push((*event, body.script));
            }
        }
    }
    found.sort_by_key(|(_, script)| *script);
    found
}

impl Astra {
    pub(super) fn stated_effects(&self, cards: &Cards) -> Vec<Stated> {
        self.lasting.iter().map(|lasting| self.state_effect(cards, lasting)).collect()
    }

    fn state_effect(&self, cards: &Cards, lasting: &Lasting) -> Stated {
        let Lasting { effect, expiry, by, source } = *lasting;
        let mut stated = Stated::new(by, "");
        let key = effect.object().map(|place| self.board.thing(place).key());
        stated.on = key.or(effect.card().map(CardRef::key)).map(Subject::Piece);
        stated.from = source.face().map(|face| Origin { face, key: Some(source.key()) });
        stated.until = match expiry {
            Expiry::Never => None,
            Expiry::Combat(_) => Some(Until::CombatEnds),
            Expiry::Moment(end) if end == Expiry::end_of(end / 2) => Some(Until::EndOf(end / 2)),
            Expiry::Moment(end) => Some(Until::StartOf(end / 2)),
        };
        stated.words = match effect {
            Effect::Change(_, Change { given, as_ability }) => {
                format!("{} {given:?}", if as_ability { "grant" } else { "give" })
            }
            Effect::Watch(_, _, script) => {
                let holder = cards.faces().find(|face| cards.scripts_of(*face).contains(&script));
                stated.of = holder.filter(|face| Some(*face) != source.face());
                let index = |face| watches(cards, face).iter().position(|watch| watch.1 == script);
                match holder.and_then(index) {
                    Some(index @ 1..) => format!("watch {}", index + 1),
                    _ => "watch".into(),
                }
            }
            Effect::Counters(_, name, count) => {
                stated.from = None;
                let name = cards.counter_name(name);
                let is_plain = name.chars().all(char::is_alphanumeric);
                format!(
                    "counters {count} {}",
                    if is_plain { name.into() } else { words(name).join(" ") }
                )
            }
            Effect::BarScoring(zone) => {
                stated.on = Some(Subject::Place(ZONES[usize::from(zone)]));
                "bar-scoring".into()
            }
            Effect::Advance => "advance".into(),
            Effect::Playable(_, Permit { or_supply, gains, .. }) => {
                let gains = gains.map_or(String::new(), |given| format!(" gains {given:?}"));
                format!("allow{}{gains}", if or_supply { " or-supply" } else { "" })
            }
            Effect::Returns(_) => "return".into(),
        };
        stated
    }

    pub(super) fn add_stated_effect(
        &mut self,
        cards: &Cards,
        stated: &Stated,
    ) -> Result<(), String> {
        let effect = self.read_effect(cards, stated)?;
        let (by, source) = match (effect, &stated.from) {
            (Effect::Counters(place, ..), _) => {
                (self.board.controller(place), self.board.thing(place))
            }
            (_, None) => (stated.seat, Thing::Player(stated.seat)),
            (_, Some(Origin { face, key })) => {
                let place = self.place_with_key(key.as_deref()).unwrap_or(NOWHERE);
                let card = key.as_deref().and_then(CardRef::from_key);
                let face = Some(*face);
                (
                    stated.seat,
                    card.map_or(Thing::Token(place, face), |card| Thing::Card(card, face)),
                )
            }
        };
        let turns = self.turn..=LAST_TURN + 2;
        let expiry = match stated.until {
            None => Expiry::Never,
            Some(Until::EndOf(turn)) if turns.contains(&turn) => {
                Expiry::Moment(Expiry::end_of(turn))
            }
            Some(Until::StartOf(turn)) if turn > self.turn && turns.contains(&turn) => {
                Expiry::Moment(Expiry::start_of(turn))
            }
            Some(_) => return Err("that moment has passed, or is beyond the last turn".into()),
        };
        let added = self.add_lasting(Lasting { effect, expiry, by, source });
        added.then_some(()).ok_or_else(|| format!("at most {MAX_LASTING} effects last at once"))
    }

    fn read_effect(&self, cards: &Cards, stated: &Stated) -> Result<Effect, String> {
        let (kind, words) = stated.kind(KINDS)?;
        let key = stated.on.as_ref().and_then(Subject::key);
        let needs = |what| format!("the effect {kind} needs \"on\" and {what}");
        let object = self.place_with_key(key).ok_or_else(|| needs("something on the battlefield"));
        let card = key.and_then(CardRef::from_key).filter(|card| self.shown.get(*card).is_some());
        Ok(match (kind, &words[..]) {
            ("give" | "grant", words) => {
                let unit = object.ok().filter(|place| self.board.units.has(*place));
                let change = Change { given: read_trait(words)?, as_ability: kind == "grant" };
                Effect::Change(unit.ok_or_else(|| needs("a unit"))?, change)
            }
            ("watch", [] | [_]) => {
                let number = if words.is_empty() { 1 } else { Stated::number(words.first())? };
                let face = stated.of.or(stated.from.as_ref().map(|from| from.face));
                let face =
                    face.ok_or("the effect watch needs \"from\" and the card that set it")?;
                let watch = (1..).zip(watches(cards, face)).find(|(at, _): &(u8, _)| *at == number);
                let missing = || format!("{} sets no such delayed trigger", cards.name(face));
                let (_, (event, script)) = watch.ok_or_else(missing)?;
                Effect::Watch(object?, event, script)
            }
            ("counters", words) => {
                let count: std::num::NonZeroU8 = Stated::number(words.first())?;
                let (place, text) = (object?, words[1..].join(" "));
                let name = cards.counter_called(&text);
                let name = name.ok_or_else(|| format!("no counter is called {}", quoted(&text)))?;
                if self.counters(place, name) > 0 {
                    return Err("it has those counters already".into());
                }
                Effect::Counters(place, name, count.get())
            }
            ("bar-scoring", []) => {
                let zone = ZONES.iter().position(|zone| stated.on == Some(Subject::Place(zone)));
                Effect::BarScoring(zone.ok_or_else(|| needs("a zone"))? as Zone)
            }
            ("advance", []) => Effect::Advance,
            ("allow", words) => {
                let card = card.filter(|card| self.can_wait(*card));
                let what = "a public card that is banished, in a graveyard or on top of a deck";
                Effect::Playable(card.ok_or_else(|| needs(what))?, read_permit(words)?)
            }
            ("return", []) => {
                let card = card.filter(|card| self.side(card.owner).banish.contains(card.slot));
                Effect::Returns(card.ok_or_else(|| needs("a banished card"))?)
            }
            _ => return Err(format!("the effect {kind} has too many words; put ; before \"on\"")),
        })
    }

    fn place_with_key(&self, key: Option<&str>) -> Option<Place> {
        self.board.all().iter().find(|place| Some(&*self.board.thing(*place).key()) == key)
    }
}

/// `or-supply gains Blitz`, with either part or neither.
fn read_permit(words: &[&str]) -> Result<Permit, String> {
    let or_supply = words.first().is_some_and(|word| fold(word) == "orsupply");
    let gains = match &words[usize::from(or_supply)..] {
        [] => None,
        [word, given @ ..] if fold(word) == "gains" => Some(read_trait(given)?),
        _ => return Err("after allow come \"or-supply\", or \"gains\" and a trait".into()),
    };
    Ok(Permit { or_supply, gains, enters_ready: false })
}
