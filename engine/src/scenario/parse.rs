//! Reads a scenario's lines in one game's vocabulary.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::effect::Until;
use super::script::{Check, Clauses, Item, Line, Move, Script, State, Thing, What, seat_name};
use super::stage::{Fact, Marks, Place, Staged};
use super::{Fault, Shown, Source};
use crate::decklist::names::{Names, fold};
use crate::printable::quoted;
use crate::set_file::{Ban, bans};
use crate::{CardSet, Seat, Slot};

const FACTS: [&str; 3] = ["turn", "turn-number", "winner"];
/// The marks that every game has.
pub(super) const MARKS: [&str; 4] = ["stolen", "public", "shuffled", "stand-in"];
const MAX_COPIES: usize = 250;

type Parsed<T> = Result<T, String>;

pub(super) struct Parser<'a, G: Staged> {
    names: &'a Names<'a, G::Cards>,
    /// The labels that the file's opening gives.
    common_labels: &'a BTreeSet<String>,
    bans: OnceCell<Vec<Ban<'a>>>,
    /// Those of the lines read so far.
    pub(super) labels: BTreeSet<String>,
}

impl<'a, G: Staged> Parser<'a, G> {
    pub(super) fn new(names: &'a Names<'a, G::Cards>, common_labels: &'a BTreeSet<String>) -> Self {
        Parser { names, common_labels, bans: OnceCell::new(), labels: BTreeSet::new() }
    }

    pub(super) fn script(&mut self, lines: &[Source]) -> Result<Script, Fault> {
        let (mut script, mut is_position) = (Script::default(), true);
        for &(line, ref text) in lines {
            match self.line(text).map_err(|cause| Fault { line, cause })? {
                Line::Shows(shown) => script.shows.extend(shown),
                Line::State(state) if is_position => script.position.push((line, state)),
                Line::Effect(effect) if is_position => script.effects.push((line, effect)),
                Line::State(_) | Line::Effect(_) => {
                    let cause = "the position comes before the script; is \"expect\" missing?";
                    return Err(Fault { line, cause: cause.into() });
                }
                step => {
                    is_position &=
                        matches!(step, Line::Dice(_) | Line::Draws(..) | Line::Resleeves(..));
                    script.steps.push((line, step));
                }
            }
        }
        Ok(script)
    }

    fn unknown(&self, name: &str) -> String {
        let ban =
            self.bans.get_or_init(|| bans(self.names.cards)).iter().find(|ban| ban.is_called(name));
        ban.map_or_else(|| self.names.unknown(name), |ban| ban.refusal())
    }

    fn is_label(&self, folded: &str) -> bool {
        self.labels.contains(folded) || self.common_labels.contains(folded)
    }

    pub(super) fn line(&mut self, text: &str) -> Parsed<Line> {
        let (first, rest) = first_word(text);
        match fold(first).as_str() {
            "shows" => {
                list(rest).map(|shown| self.shown(shown)).collect::<Parsed<_>>().map(Line::Shows)
            }
            "dice" | "die" => dice(rest).map(Line::Dice),
            "expect" => self.check(rest).map(Line::Expect),
            "pass" if rest.is_empty() => Ok(Line::Pass(None)),
            "pass" => match after_word(rest, "until") {
                Some(check) => Ok(Line::Pass(Some(self.check(check)?))),
                None => Err("write \"pass\", or \"pass until\" and an expectation".into()),
            },
            _ => self.headed(text),
        }
    }

    /// `host: …`, `host cannot: …`, `host hand: …` or `turn: …`.
    fn headed(&mut self, text: &str) -> Parsed<Line> {
        let Some((head, body)) = text.split_once(':') else {
            return Err("a colon is missing, as in \"host: pass\" or \"host hand: 2 cards\"".into());
        };
        let (seat, name) = seat_first(head);
        let wanted = match (seat, fold(name).as_str()) {
            (Some(seat), "") => {
                let moves: Vec<Move> =
                    list(body).map(|action| self.action(action)).collect::<Parsed<_>>()?;
                return if moves.is_empty() {
                    Err("an action is missing".into())
                } else {
                    Ok(Line::Act(seat, moves))
                };
            }
            (seat, "effect") => return self.clauses(seat, body).map(Line::Effect),
            (Some(seat), "draws") => {
                let cards = list(body).map(|card| self.thing(card)).collect::<Parsed<_>>()?;
                return Ok(Line::Draws(seat, cards));
            }
            (Some(seat), "resleeves") => {
                return numbers(body)
                    .map(sleeve)
                    .collect::<Parsed<_>>()
                    .map(|sleeves| Line::Resleeves(seat, sleeves));
            }
            (Some(seat), "can") => Some((seat, true)),
            (Some(seat), "cannot" | "cant") => Some((seat, false)),
            _ => None,
        };
        let Some((seat, wanted)) = wanted else { return self.state(head, body).map(Line::State) };
        let (action, because) = match split_at_word(body, "because") {
            Some((action, because)) if !wanted => {
                (action, Some(because.trim_matches('"').to_string()))
            }
            _ => (body.trim(), None),
        };
        Ok(Line::Expect(Check::Offered { seat, action: self.action(action)?, wanted, because }))
    }

    /// `stats +2 0; on Ragetusk; from Enrage; until end of turn`.
    fn clauses(&self, seat: Option<Seat>, body: &str) -> Parsed<Box<Clauses>> {
        let mut parts = list(body);
        let words = parts.next().ok_or("say which effect")?.to_string();
        let mut clauses = Clauses { seat, words, ..Clauses::default() };
        for (first, rest) in parts.map(first_word) {
            let clause = one_of(first, "part of an effect", &["on", "at", "of", "from", "until"])?;
            let was_given = match clause {
                "on" => clauses.on.replace(self.thing(rest)?).is_some(),
                "at" => clauses.at.replace(self.thing(rest)?).is_some(),
                "from" => clauses.from.replace(self.thing(rest)?).is_some(),
                "of" => {
                    let face = self.names.called(rest).ok_or_else(|| self.unknown(rest))?;
                    clauses.of.replace(face).is_some()
                }
                _ => clauses.until.replace(until(rest)?).is_some(),
            };
            if was_given {
                return Err(format!("an effect has only one \"{clause}\""));
            }
        }
        Ok(Box::new(clauses))
    }

    fn shown(&self, text: &str) -> Parsed<Shown> {
        if ["rule", "reading"].contains(&fold(first_word(text).0).as_str()) {
            return Ok(Shown::Rule(text.to_string()));
        }
        let (face, number) = match (self.names.called(text), trailing_number(text)) {
            (Some(face), _) => (face, None),
            (None, Some((name, number))) => {
                (self.names.called(name).ok_or_else(|| self.unknown(name))?, Some(number))
            }
            (None, None) => {
                return Err(format!("{} (a rule is shown as \"rule 409.4\")", self.unknown(text)));
            }
        };
        let info = self.names.cards.info(face);
        let abilities = info.text.lines().count().max(1) as u16;
        match number.or((abilities == 1).then_some(1)) {
            Some(number) if (1..=abilities).contains(&number) => Ok(Shown::Ability(face, number)),
            _ => Err(format!(
                "say which ability of \"{}\" is shown, from 1 to {abilities}",
                info.name
            )),
        }
    }

    fn check(&mut self, text: &str) -> Parsed<Check> {
        let (seat, rest) = seat_first(text);
        let rest = after_word(rest, "is").unwrap_or(rest);
        let (wanted, rest) = after_word(rest, "not").map_or((true, rest), |rest| (false, rest));
        if let (Some(seat), Some(kind)) = (seat, after_word(rest, "asked")) {
            let kind = Some(kind).filter(|kind| !kind.is_empty());
            let kind = kind.map(|kind| one_of(kind, "question", G::QUESTIONS)).transpose()?;
            return Ok(Check::Asked { seat, kind, wanted });
        }
        if let (Some(seat), true, Some(count)) = (seat, wanted, after_word(rest, "actions"))
            && rest.contains(':')
        {
            let count = count.parse().map_err(|_| format!("{} is no number", quoted(count)))?;
            return Ok(Check::Actions(seat, count));
        }
        if let (None, Some(phrases)) = (seat, after_word(rest, "told")) {
            let phrases: Vec<String> =
                list(phrases).map(|phrase| phrase.trim_matches('"').to_string()).collect();
            return if phrases.is_empty() {
                Err("say what is told".into())
            } else {
                Ok(Check::Commentary { phrases, wanted })
            };
        }
        match (text.split_once(':'), self.thing(text)) {
            (_, Ok(thing)) if matches!(thing.what, What::Face(_) | What::Label(_)) => {
                Ok(Check::Card(thing))
            }
            (Some((head, body)), _) => match fold(seat_first(head).1).as_str() {
                "can" | "cannot" | "cant" => match self.headed(text)? {
                    Line::Expect(check) => Ok(check),
                    _ => Err("say who can or cannot".into()),
                },
                _ => self.state(head, body).map(Check::State),
            },
            (None, Err(unknown)) => Err(unknown),
            (None, Ok(_)) => Err("a colon is missing, as in \"expect host hand: 2 cards\"".into()),
        }
    }

    fn state(&mut self, head: &str, body: &str) -> Parsed<State> {
        let (seat, name) = seat_first(head);
        let places = || G::PLACES.iter().filter(|place| place.is_shared == seat.is_none());
        let (name, common) = match self.marks(name) {
            Ok((bare, marks)) if place_named::<G>(bare).is_some() => (bare, marks),
            Err(cause) if place_named::<G>(first_word(name).0).is_some() => return Err(cause),
            _ => (name, Marks::new()),
        };
        if let Some(place) = place_named::<G>(name) {
            let mut items = self.items(list(body), true);
            for item in items.iter_mut().flatten() {
                if let Item::Cards { thing, .. } = item {
                    thing.marks.extend(&common);
                }
            }
            return match (seat, place.is_shared) {
                (None, false) => Err(format!("say whose, as in \"host {}:\"", place.name)),
                (Some(_), true) => Err(format!("the {0} is shared: write \"{0}:\"", place.name)),
                _ => Ok(State::Place(seat, place, items?)),
            };
        }
        let facts = if seat.is_some() { [G::SEAT_FACTS, &["asked"]] } else { [&FACTS, G::FACTS] };
        let mut known = facts.concat();
        known.extend(places().map(|place| place.name));
        let name = one_of(name, "place or fact", &known).map_err(|unknown| match seat {
            Some(_) => unknown,
            None => format!("{unknown}; a player's line starts with host or guest"),
        })?;
        let value = body.trim().to_lowercase().replace(' ', "-");
        Ok(State::Fact(Fact::new(seat, name, value)))
    }

    fn items<'t>(
        &mut self,
        entries: impl Iterator<Item = &'t str>,
        may_attach: bool,
    ) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        for entry in entries {
            if entry == "..." {
                items.push(Item::Others);
            } else if !["nothing", "none", "empty"].contains(&fold(entry).as_str()) {
                items.push(self.item(entry, may_attach)?);
            }
        }
        Ok(items)
    }

    /// `2 Name (marks) as label + Attachment`.
    fn item(&mut self, text: &str, may_attach: bool) -> Parsed<Item> {
        let (text, attached) = match text.split_once(" + ").filter(|_| may_attach) {
            Some((holder, rest)) => {
                (holder, Some(self.items(rest.split(" + ").map(str::trim), false)?))
            }
            None => (text, None),
        };
        let (text, marks) = self.marks(text)?;
        let labelled = split_at_word(text, "as").filter(|_| self.names.called(text).is_none());
        let (text, label) =
            labelled.map_or((text, None), |(text, label)| (text, Some(fold(label))));
        let (first, rest) = first_word(text);
        let unsleeved = text.rsplit_once(" @").map_or(text, |(name, _)| name);
        let count = first
            .trim_end_matches(['x', 'X'])
            .parse()
            .ok()
            .filter(|_| self.names.called(unsleeved).is_none());
        let mut thing = self.thing(match (count, rest) {
            (None, _) => text,
            (Some(_), "") => "cards",
            (Some(_), rest) => rest,
        })?;
        thing.marks.extend(marks);
        let count = count.unwrap_or(1);
        if count > MAX_COPIES {
            return Err(format!("a count may be at most {MAX_COPIES}"));
        }
        if matches!(thing.what, What::Place(_) | What::Player(_)) {
            return Err(self.unknown(text));
        }
        if let Some(label) = &label {
            if count != 1 || label.is_empty() || self.thing(label).is_ok() {
                return Err(format!(
                    "the label {} must be a new word, for one card",
                    quoted(label)
                ));
            }
            self.labels.insert(label.clone());
        }
        Ok(Item::Cards { count, thing, attached, label })
    }

    /// `verb subject -> target number "words"`.
    fn action(&self, text: &str) -> Parsed<Move> {
        let (text, words) = match text.strip_suffix('"').and_then(|text| text.split_once('"')) {
            Some((text, words)) => (text.trim(), Some(fold(words))),
            None => (text, None),
        };
        let (verb, rest) = leading_verb::<G>(text)?;
        let (rest, number) = match trailing_number(rest) {
            Some((before, number)) if self.things(rest).is_err() => (before, Some(number)),
            _ => (rest, None),
        };
        let (subject, target) = self.things(rest)?;
        Ok(Move { verb, subject, target, number, words })
    }

    fn things(&self, text: &str) -> Parsed<(Option<Thing>, Option<Thing>)> {
        let (subject, target) = text.split_once("->").unwrap_or((text, ""));
        let read = |text: &str| (!text.trim().is_empty()).then(|| self.thing(text)).transpose();
        Ok((read(subject)?, read(target)?))
    }

    /// `guest Name in left (exhausted)`, a label, a zone or a player.
    fn thing(&self, text: &str) -> Parsed<Thing> {
        let (text, marks) = self.marks(text)?;
        let mut thing = Thing { what: What::Any, seat: None, place: None, sleeve: None, marks };
        let mut name = text;
        if self.names.called(name).is_none()
            && let Some((before, place)) = split_at_word(name, "in")
            && let Some(place) = place_named::<G>(place)
        {
            (name, thing.place) = (before, Some(place));
        }
        if let Some((before, number)) = name.rsplit_once('@')
            && self.names.exactly(name).is_none()
            && number.starts_with(|letter: char| letter.is_ascii_digit())
        {
            (name, thing.sleeve) = (before.trim(), Some(sleeve(number)?));
        }
        if self.names.called(name).is_none() {
            (thing.seat, name) = seat_first(name);
        }
        let folded = fold(name);
        thing.what = match (self.names.called(name), place_named::<G>(name), thing.seat) {
            _ if self.is_label(&folded) => What::Label(folded),
            (Some(face), ..) => What::Face(face),
            (_, Some(place), _) => What::Place(place),
            (.., Some(seat)) if name.is_empty() => What::Player(seat),
            _ if ["card", "cards", "acard"].contains(&folded.as_str()) => What::Any,
            _ if name.contains(',') => {
                return Err(format!("{} (put ; between cards)", self.unknown(name)));
            }
            _ => return Err(self.unknown(name)),
        };
        Ok(thing)
    }

    /// Takes `(exhausted, damage 2, not ready)` off the end.
    fn marks<'t>(&self, text: &'t str) -> Parsed<(&'t str, Marks)> {
        let text = text.trim();
        let is_name = !self.names.named(&fold(text)).is_empty();
        let Some((name, marks)) =
            text.strip_suffix(')').filter(|_| !is_name).and_then(|text| text.rsplit_once('('))
        else {
            return Ok((text, Marks::new()));
        };
        let known = [G::MARKS, G::DETAILS, G::STATS, &MARKS].concat();
        let read = |mark: &str| {
            let (name, number) = match (after_word(mark, "not"), trailing_number(mark)) {
                (Some(name), _) => (name, Some(0)),
                (None, Some((name, number))) => (name, Some(i32::from(number))),
                (None, None) => (mark, None),
            };
            match (one_of(name, "mark", &known)?, number) {
                (name, None) if G::AMOUNTS.contains(&name) => {
                    Err(format!("{name} needs a number, as in \"{name} 2\""))
                }
                (name, number) => Ok((name, number.unwrap_or(1))),
            }
        };
        Ok((name.trim(), marks.split(',').map(str::trim).map(read).collect::<Parsed<_>>()?))
    }
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|entry| !entry.is_empty())
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';']).filter(|number| !number.is_empty())
}

fn dice(text: &str) -> Parsed<Vec<u32>> {
    let read = |die: &str| die.parse().map_err(|_| format!("{} is no die roll", quoted(die)));
    numbers(text).map(read).collect()
}

fn sleeve(text: &str) -> Parsed<Slot> {
    let number = text.trim_start_matches('@').parse();
    number.map_err(|_| format!("{} is no sleeve's number, from 0 to 255", quoted(text)))
}

fn until(text: &str) -> Parsed<Until<Option<u16>>> {
    let (words, turn) =
        trailing_number(text).map_or((text, None), |(words, turn)| (words, Some(turn)));
    match fold(words).as_str() {
        "endofturn" => Ok(Until::EndOf(turn)),
        "startofturn" if turn.is_some() => Ok(Until::StartOf(turn)),
        _ => {
            Err("write \"until end of turn\", \"until end of turn 4\" or \"until start of turn 5\""
                .into())
        }
    }
}

/// The first word, and what follows it and any colon.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (first, rest) = text.split_once([' ', ':']).unwrap_or((text, ""));
    (first, rest.trim_start_matches([' ', ':']))
}

fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = first_word(text);
    first.eq_ignore_ascii_case(word).then_some(rest)
}

/// What comes before and after the last `word`.
fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let at = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..at].trim(), text[at + word.len() + 2..].trim()))
}

fn trailing_number(text: &str) -> Option<(&str, u16)> {
    let (before, last) = text.rsplit_once(' ').unwrap_or(("", text));
    Some((before.trim(), last.parse().ok()?))
}

/// Takes `host` or `guest's` off the front.
fn seat_first(text: &str) -> (Option<Seat>, &str) {
    let (first, rest) = first_word(text);
    let first = fold(first);
    let seat = Seat::BOTH
        .into_iter()
        .find(|seat| first.strip_suffix('s').unwrap_or(&first) == seat_name(*seat));
    (seat, if seat.is_some() { rest } else { text.trim() })
}

fn place_named<G: Staged>(text: &str) -> Option<Place> {
    let folded = fold(after_word(text, "the").unwrap_or(text));
    let folded = folded.strip_suffix("zone").unwrap_or(&folded);
    let is_called =
        |place: &Place| place.aliases.iter().chain([&place.name]).any(|name| fold(name) == folded);
    G::PLACES.iter().copied().find(is_called)
}

/// A verb may be written `end-turn` or `end turn`.
fn leading_verb<G: Staged>(text: &str) -> Parsed<(&'static str, &str)> {
    let (first, rest) = first_word(text);
    let (second, after) = first_word(rest);
    let two_words = one_of(&format!("{first} {second}"), "", G::VERBS).map(|verb| (verb, after));
    let two_words = two_words.ok().filter(|_| !fold(second).is_empty());
    two_words.map_or_else(|| one_of(first, "action", G::VERBS).map(|verb| (verb, rest)), Ok)
}

fn one_of(text: &str, what: &str, known: &[&'static str]) -> Parsed<&'static str> {
    let folded = fold(text);
    let found = known.iter().copied().find(|word| fold(word) == folded);
    found.ok_or_else(|| format!("{} is no {what}; there are: {}", quoted(text), known.join(", ")))
}
