//! Checks one expectation against a game where it stands.

use super::play::{Play, Played};
use super::script::{Check, Move, State, Thing, What, seat_name};
use super::stage::Staged;
use crate::decklist::names::fold;
use crate::printable::quoted;
use crate::{Seat, Wait};

impl<G: Staged> Play<'_, G> {
    /// Why the check does not hold at this very step, if it does not.
    pub(super) fn check_now(&self, check: &Check) -> Played<()> {
        match check {
            Check::State(state) => self.check_state(state),
            Check::Card(thing) => self.check_card(thing),
            Check::Commentary { phrases, wanted } => self.check_commentary(phrases, *wanted),
            Check::Asked { seat, kind, wanted } => {
                let question = self.position.game().question(self.cards);
                let is_kind =
                    kind.is_none_or(|kind| question.is_some_and(|question| question.kind == kind));
                require((self.is_asking(*seat) && is_kind) == *wanted, || self.question())
            }
            Check::Actions(seat, count) => {
                require(self.is_asking(*seat), || self.question())?;
                let legal = self.choices().len();
                require(legal == *count, || format!("there are {legal}"))
            }
            Check::Offered { seat, action, wanted: true, .. } => {
                require(self.is_offering(*seat, action), || self.refusal(*seat, action))
            }
            Check::Offered { seat, action, wanted: false, .. } => {
                require(!self.is_offering(*seat, action), || {
                    format!("{} can do this", seat_name(*seat))
                })
            }
        }
    }

    /// Checks that an action is refused at every decision up to the next real choice. The refusal
    /// must mean something: the player is asked, and the cards that it names exist.
    pub(super) fn check_refused(
        &mut self,
        seat: Seat,
        action: &Move,
        because: Option<&str>,
        is_held: bool,
    ) -> Played<()> {
        self.prompt()?;
        let inventory = self.inventory();
        for thing in action.subject.iter().chain(&action.target) {
            let is_card = !matches!(thing.what, What::Place(_) | What::Player(_));
            require(!is_card || !inventory.find(thing).is_empty(), || {
                "there is no such card".into()
            })?;
        }
        let (mut was_asked, mut reasons) = (false, Vec::new());
        self.run_until(|play, prompt| {
            if prompt.seat == seat {
                was_asked = true;
                reasons.extend(play.why_not(action));
            }
            is_held || play.is_offering(seat, action)
        })?;
        let name = seat_name(seat);
        require(!self.is_offering(seat, action), || format!("{name} can do this"))?;
        require(was_asked, || {
            format!("{name} is not asked at all: write \"expect {name} not asked\"")
        })?;
        let is_given = |because| reasons.iter().any(|reason| fold(reason).contains(&fold(because)));
        require(because.is_none_or(is_given), || {
            format!("it is refused, but the reason given is {}", quoted(&reasons.join("; ")))
        })
    }

    fn is_asking(&self, seat: Seat) -> bool {
        matches!(self.position.game().wait(), Wait::Decision(prompt) if prompt.seat == seat)
    }

    fn is_offering(&self, seat: Seat, action: &Move) -> bool {
        self.is_asking(seat) && !self.matching(action).is_empty()
    }

    fn check_state(&self, state: &State) -> Played<()> {
        let inventory = self.inventory();
        match state {
            State::Fact(fact) => {
                let value = inventory.fact(fact.seat, fact.name);
                let is_same = match value.parse::<i64>() {
                    Ok(number) => fact.value.parse() == Ok(number),
                    Err(_) => fold(value) == fold(&fact.value),
                };
                require(is_same, || format!("it is {value}"))
            }
            State::Place(seat, place, items) => {
                let pieces = inventory.contents(*seat, *place);
                require(inventory.holds(items, &pieces, place.is_ordered), || {
                    format!("it holds {}", inventory.write_pieces(&pieces))
                })
            }
        }
    }

    fn check_card(&self, thing: &Thing) -> Played<()> {
        let inventory = self.inventory();
        match inventory.find(&Thing { marks: Vec::new(), ..thing.clone() })[..] {
            [] => Err("there is no such card".into()),
            [piece] => require(inventory.fits(thing, piece), || {
                let marks = thing.marks.iter().map(|(name, _)| match piece.mark(name) {
                    number if G::AMOUNTS.contains(name) => format!("{name} {number}"),
                    0 => format!("not {name}"),
                    _ => name.to_string(),
                });
                format!("it is in {} ({})", piece.place, marks.collect::<Vec<_>>().join(", "))
            }),
            _ => {
                Err("this fits several cards: say whose, \"in\" where, or give one a label".into())
            }
        }
    }

    fn check_commentary(&self, phrases: &[String], wanted: bool) -> Played<()> {
        let commentary: Vec<String> = self.commentary().iter().map(|line| fold(line)).collect();
        let mut unread = commentary.iter();
        for phrase in phrases {
            let says = |line: &String| line.contains(&fold(phrase));
            if wanted {
                require(unread.any(says), || {
                    format!("the commentary does not go on to say {}", quoted(phrase))
                })?;
            } else {
                require(!commentary.iter().any(says), || {
                    format!("the commentary says {}", quoted(phrase))
                })?;
            }
        }
        Ok(())
    }
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Played<()> {
    if holds { Ok(()) } else { Err(cause()) }
}
