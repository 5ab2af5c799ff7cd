//! A scenario's game as it is played: routine steps, scripted actions and dice.

use super::fortune::Fortune;
use super::inventory::Inventory;
use super::labels::Labels;
use super::record::Record;
use super::rehearsal::Moment;
use super::script::{Move, What, seat_name};
use super::stage::{Luck, Staged};
use crate::{Action, Barred, CardRef, Choice, Position, Prompt, Reason, Seat, Wait};

/// How many inputs one scenario may take.
pub(super) const MAX_STEPS: usize = 20_000;

/// A failure's cause.
pub(super) type Played<T> = Result<T, String>;

/// A game that rests where the script last left it. It moves on only when a later line needs it
/// to, so a `dice:` line may follow the action that rolls, and a forced step may be written out.
pub(super) struct Play<'a, G: Staged> {
    pub(super) cards: &'a G::Cards,
    labels: Labels,
    pub(super) position: Position<G>,
    pub(super) record: Record<G>,
    pub(super) fortune: Fortune,
    steps: usize,
    /// Each decision since it was last taken, with how much had happened by then, if anyone asks.
    pub(super) trail: Option<Vec<(Position<G>, usize)>>,
}

impl<G: Staged> Clone for Play<'_, G> {
    fn clone(&self) -> Self {
        Play {
            position: self.position.clone(),
            record: self.record.clone(),
            labels: self.labels.clone(),
            fortune: self.fortune.clone(),
            trail: None,
            ..*self
        }
    }
}

impl<'a, G: Staged> Play<'a, G> {
    pub(super) fn new(cards: &'a G::Cards, position: Position<G>, labels: Labels) -> Play<'a, G> {
        Play {
            cards,
            labels,
            position,
            record: Record::default(),
            fortune: Fortune::default(),
            steps: 0,
            trail: None,
        }
    }

    pub(super) fn inventory(&self) -> Inventory<'_, G::Cards> {
        Inventory::of(self.cards, &self.position, &self.labels)
    }

    pub(super) fn commentary(&self) -> Vec<String> {
        let names = Seat::BOTH.map(seat_name);
        (self.record.happenings)
            .iter()
            .map(|happening| G::tell(self.cards, *happening, names).text)
            .collect()
    }

    pub(super) fn choices(&self) -> Vec<(G::Action, Choice)> {
        let mut legal = Vec::new();
        self.position.legal(self.cards, &mut legal);
        let describe =
            |action| self.position.game().describe(self.cards, self.position.known(), action);
        legal.into_iter().map(|action| (action, describe(action))).collect()
    }

    /// Who is being asked what, for a message.
    pub(super) fn question(&self) -> String {
        let game = self.position.game();
        match (game.wait(), game.question(self.cards)) {
            (Wait::Decision(prompt), Some(question)) => {
                format!(
                    "{} is asked ({}): {}",
                    seat_name(prompt.seat),
                    question.kind,
                    question.text
                )
            }
            (Wait::Over(_), _) => "the game is over".into(),
            _ => "nobody is being asked".into(),
        }
    }

    /// Deals until a decision waits, checking the invariants at each step; `None` if it is over.
    pub(super) fn prompt(&mut self) -> Played<Option<Prompt>> {
        loop {
            let (cards, log) = (self.cards, &mut self.record);
            let game = self.position.game();
            game.check_invariants(cards)
                .map_err(|broken| format!("the position is impossible: {broken}"))?;
            let dealt = match game.wait() {
                Wait::Decision(prompt) => return Ok(Some(prompt)),
                Wait::Over(_) => return Ok(None),
                Wait::Coin if matches!(game.luck(), Luck::Dice) => {
                    let mut rolled = self.position.clone();
                    let mut told = Record::default();
                    let dealt = rolled.roll(cards, &mut self.fortune.dice, &mut told);
                    self.fortune.dice.fault.take().map_or(Ok(()), Err)?;
                    self.position = rolled;
                    log.happenings.append(&mut told.happenings);
                    log.unasked.append(&mut told.unasked);
                    dealt
                }
                Wait::Coin => {
                    let table = || Inventory::of(cards, &self.position, &self.labels);
                    let mut picks = self.fortune.picks(game.luck(), table)?;
                    self.position.roll(cards, &mut picks, log)
                }
                Wait::Resleeve(owner, slots) => {
                    let sources = self.fortune.sources(owner, slots, &self.labels);
                    self.labels.follow(owner, slots, &sources);
                    self.position.resleeve(cards, Some(&sources), log)
                }
                Wait::Open(owner, slots) => {
                    let face =
                        |slot| Some((slot, self.position.known().get(CardRef { owner, slot })?));
                    let faces: Vec<_> = slots.iter().filter_map(face).collect();
                    self.position.open(cards, &faces, log)
                }
            };
            dealt.map_err(|breach| breach.0)?;
            self.count_step()?;
        }
    }

    /// Takes the waiting decision if it needs no script, and says whether it did: when only one
    /// action is legal, or it is a chance to respond to routine. A player's own turn always waits.
    pub(super) fn take_routine(&mut self) -> Played<bool> {
        let Some(prompt) = self.prompt()? else { return Ok(false) };
        let choices = self.choices();
        match choices[..] {
            _ if prompt.reason == Reason::Turn => Ok(false),
            [(only, _)] => self.apply(only).map(|()| true),
            _ if prompt.reason == Reason::Quiet => self.take_pass(),
            _ => match self.position.game().indifferent_answer(self.cards) {
                Some(any) => self.apply(any).map(|()| true),
                None => Ok(false),
            },
        }
    }

    /// Passes, if that is legal.
    pub(super) fn take_pass(&mut self) -> Played<bool> {
        let can_pass = self.position.check(self.cards, G::Action::PASS).is_ok();
        if can_pass {
            self.apply(G::Action::PASS)?;
        }
        Ok(can_pass)
    }

    /// Takes routine steps until `stop` is content or none is left, and says which.
    pub(super) fn run_until(
        &mut self,
        mut stop: impl FnMut(&Self, Prompt) -> bool,
    ) -> Played<bool> {
        while let Some(prompt) = self.prompt()? {
            if stop(self, prompt) {
                return Ok(true);
            }
            if !self.take_routine()? {
                break;
            }
        }
        Ok(false)
    }

    /// The legal actions that `action` describes.
    pub(super) fn matching(&self, action: &Move) -> Vec<(G::Action, Choice)> {
        let inventory = self.inventory();
        self.choices().into_iter().filter(|(_, choice)| inventory.offers(action, choice)).collect()
    }

    /// Takes the action at the first decision that offers it.
    pub(super) fn act(&mut self, seat: Seat, action: &Move) -> Played<()> {
        if !self
            .run_until(|play, prompt| prompt.seat == seat && !play.matching(action).is_empty())?
        {
            return self.confirm_unasked(seat, action);
        }
        self.record.unasked.clear();
        let inventory = self.inventory();
        let choices = self.choices();
        let matching = inventory.closest(action, &choices);
        let in_full = |choice| {
            (
                inventory.write_choice(choice, true),
                choice.subject.is_none().then_some(&choice.label),
            )
        };
        if matching.iter().any(|(_, choice)| in_full(choice) != in_full(&matching[0].1)) {
            let advice = "say whose card, \"in\" where, its marks or a label";
            return Err(format!("this fits several different actions: {advice}"));
        }
        self.apply(matching[0].0)
    }

    /// Accepts an action that the rules have already taken, as there was no other.
    fn confirm_unasked(&mut self, seat: Seat, action: &Move) -> Played<()> {
        let inventory = self.inventory();
        let is_it = |(by, choice): &(Seat, Choice)| *by == seat && inventory.offers(action, choice);
        let index = self.record.unasked.iter().position(is_it);
        self.record.unasked.drain(..=index.ok_or_else(|| self.refusal(seat, action))?);
        Ok(())
    }

    pub(super) fn refusal(&self, seat: Seat, action: &Move) -> String {
        let name = seat_name(seat);
        match self.position.game().wait() {
            Wait::Decision(prompt) if prompt.seat != seat => {
                format!("{name} is not being asked: {} must answer first", seat_name(prompt.seat))
            }
            Wait::Decision(_) => match self.why_not(action) {
                Some(why) => format!("{name} cannot do this now: {why}"),
                None => format!("this is not among {name}'s legal actions"),
            },
            _ => "the game is over".into(),
        }
    }

    /// The game's own reason why the action's subject cannot be played or used.
    pub(super) fn why_not(&self, action: &Move) -> Option<String> {
        let inventory = self.inventory();
        let pieces = inventory.find(action.subject.as_ref().filter(|_| action.verb != "pick")?);
        let cards = pieces.iter().filter_map(|piece| CardRef::from_key(&piece.key));
        let mut reasons: Vec<String> = cards
            .filter_map(|card| {
                self.position.game().why_not(self.cards, self.position.known(), card)
            })
            .collect();
        if reasons.is_empty() {
            let briefing = self.position.game().briefing(self.cards, self.position.known());
            let is_meant = |barred: &Barred| {
                pieces.iter().any(|piece| piece.key == barred.subject)
                    && self.is_aimed_at(action, barred.target.as_deref())
            };
            reasons
                .extend(briefing.barred.into_iter().filter(is_meant).map(|barred| barred.reason));
        }
        (!reasons.is_empty()).then(|| reasons.join("; "))
    }

    /// Whether `action` could have the target with this key. Having none fits any action.
    fn is_aimed_at(&self, action: &Move, key: Option<&str>) -> bool {
        let (Some(target), Some(key)) = (&action.target, key) else { return key.is_none() };
        match target.what {
            What::Place(place) => G::key_of(place.name).is_some_and(|own| own == key),
            _ => self.inventory().find(target).iter().any(|piece| piece.key == key),
        }
    }

    /// Adds the waiting decision, if there is one, to the trail.
    pub(super) fn mark_trail(&mut self) {
        if let (Some(trail), Wait::Decision(_)) = (&mut self.trail, self.position.game().wait()) {
            trail.push((self.position.clone(), self.record.happenings.len()));
        }
    }

    pub(super) fn take_trail(&mut self) -> impl Iterator<Item = Moment<G>> {
        let (trail, happenings) = (self.trail.iter_mut(), &self.record.happenings);
        trail.flat_map(std::mem::take).map(|(position, happened)| Moment {
            position,
            happenings: happenings[..happened].to_vec(),
        })
    }

    fn apply(&mut self, action: G::Action) -> Played<()> {
        self.mark_trail();
        self.position.apply(self.cards, action, &mut self.record).map_err(|breach| breach.0)?;
        self.count_step()
    }

    fn count_step(&mut self) -> Played<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            Err(format!("a scenario may take at most {MAX_STEPS} steps"))
        } else {
            Ok(())
        }
    }
}
