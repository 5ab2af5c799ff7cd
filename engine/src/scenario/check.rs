//! Checks one expectation against a game where it stands.

use super::play::{Play, Played};
use super::script::{Check, Move, State, Thing, What, seat_name};
use super::stage::{PICKING, Staged};
use crate::decklist::names::fold;
use crate::english::listed;
use crate::printable::quoted;
use crate::{Choice, Seat, Wait};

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
    /// must mean something: the player is asked a question that such an action could answer, and
    /// the cards that it names exist.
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
        let (mut aptness, mut reasons) = (None, Vec::new());
        self.run_until(|play, prompt| {
            if prompt.seat == seat {
                if aptness != Some(Ok(())) {
                    aptness = Some(play.check_apt(action, is_held || because.is_some()));
                }
                reasons.extend(play.why_not(action));
            }
            is_held || play.is_offering(seat, action)
        })?;
        let name = seat_name(seat);
        require(!self.is_offering(seat, action), || format!("{name} can do this"))?;
        aptness.ok_or_else(|| {
            format!("{name} is not asked at all: write \"expect {name} not asked\"")
        })??;
        let is_given = |because| reasons.iter().any(|reason| fold(reason).contains(&fold(because)));
        require(because.is_none_or(is_given), || {
            format!("it is refused, but the reason given is {}", quoted(&reasons.join("; ")))
        })
    }

    /// Fails if the waiting decision would lack this action whatever the cards said. A script that
    /// stops at a question, or gives a reason, `is_deliberate`.
    fn check_apt(&self, action: &Move, is_deliberate: bool) -> Played<()> {
        let answers = |kind| G::ANSWERS.iter().find(|it| it.0 == kind).map_or(PICKING, |it| it.1);
        let kind = self.position.game().question(self.cards).map_or("", |question| question.kind);
        let (verb, verbs, choices) = (action.verb, answers(kind), self.choices());
        let offered = |verb| choices.iter().map(|it| &it.1).filter(move |it| it.verb == verb);
        let shows_timing = is_deliberate && kind == "respond" && answers("main").contains(&verb);
        let shows_duty = verb == "no" && verbs == PICKING && offered("done").next().is_none();
        let could_answer = verbs.contains(&verb) || offered(verb).next().is_some();
        require(could_answer || shows_timing || shows_duty, || {
            let verbs = listed(verbs, "or");
            format!(
                "this proves nothing: the question is \"{kind}\", which takes {verbs}, never {verb}"
            )
        })?;
        let inventory = self.inventory();
        let bare =
            Move { subject: action.subject.clone(), target: None, number: None, words: None, verb };
        let same: Vec<_> = offered(verb).filter(|it| inventory.offers(&bare, it)).collect();
        let lacks = |has: fn(&Choice) -> bool| !same.is_empty() && !same.iter().any(|it| has(it));
        require(action.target.is_none() || !lacks(|it| it.target.is_some()), || {
            format!("this proves nothing: that {verb} is offered, and takes no \"->\"")
        })?;
        require(action.number.is_none() || !lacks(|it| it.number.is_some()), || {
            format!("this proves nothing: that {verb} is offered, and takes no number")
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
