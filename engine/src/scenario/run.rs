//! Runs one scenario from its first line to its report.

use super::opening::{Opening, folded};
use super::parse::Parser;
use super::play::{Play, Played};
use super::record::Record;
use super::script::{Check, Line};
use super::setup::set_up;
use super::stage::Staged;
use super::{Failure, Fault, Moment, Report, Shown, Source, Written};
use crate::decklist::names::Names;
use crate::{CardSet, Face, Position, Reason};

pub(super) fn run_all<G: Staged>(
    cards: &G::Cards,
    opening_lines: &[Source],
    scenarios: &[Written],
) -> Vec<Report> {
    let names = Names::new(cards);
    let opening = Opening::<G>::read(&names, opening_lines);
    let report = |written: &Written| {
        let mut shows = Vec::new();
        let failure = run(&opening, written, &mut shows, None).err().map(|mut failure| {
            let source = [opening_lines, &written.lines].into_iter().find_map(|lines| {
                lines.get(lines.binary_search_by_key(&failure.line, |source| source.0).ok()?)
            });
            failure.source = source.map(|source| source.1.clone()).unwrap_or_default();
            failure.line = if failure.line == 0 { written.line } else { failure.line };
            *failure
        });
        Report { name: written.name.clone(), line: written.line, shows, failure }
    };
    scenarios.iter().map(report).collect()
}

/// Gives the game as a scenario that passes leaves it. `see` gets each decision on the way.
pub(super) fn run<G: Staged>(
    opening: &Opening<G>,
    written: &Written,
    shows: &mut Vec<Shown>,
    mut see: Option<&mut dyn FnMut(Moment<G>)>,
) -> Result<Position<G>, Box<Failure>> {
    let Opening { names, defaults, fillers, tokens, .. } = opening;
    let (cards, common) = (names.cards, opening.common.as_ref().map_err(Fault::clone)?);
    let own = Parser::<G>::new(names, &opening.labels).script(&written.lines)?;
    shows.extend(common.shows.iter().cloned().chain(own.shows));
    let Some(&(last_line, _)) =
        own.steps.last().filter(|_| own.steps.iter().any(|step| matches!(step.1, Line::Expect(_))))
    else {
        return Err(Fault {
            line: 0,
            cause: "it checks nothing: add an \"expect\", \"can\" or \"cannot\" line".into(),
        }
        .into());
    };
    let text = folded(&written.lines);
    let is_unnamed = |face: &&Face| !opening.is_named(**face, &text);
    for shown in shows.iter() {
        if let Shown::Ability(face, _) = shown
            && is_unnamed(&face)
        {
            let cause = format!("it claims to show \"{}\", but never uses it", cards.name(*face));
            return Err(Fault { line: 0, cause }.into());
        }
    }
    let filler = fillers.iter().find(is_unnamed).or(fillers.first());
    let filler = *filler.ok_or(Fault { line: 0, cause: "the card set is empty".into() })?;
    let layers = [&defaults.position[..], &common.position, &own.position];
    let effects = common.effects.iter().chain(&own.effects);
    let mut record = Record::default();
    let (position, labels) = set_up::<G>(cards, &layers, effects, filler, tokens, &mut record)?;
    let mut runner = Runner { play: Play::new(cards, position, labels), is_held: false };
    runner.play.record = record;
    runner.play.trail = see.is_some().then(Vec::new);
    let mut show_trail = |play: &mut Play<G>| {
        see.iter_mut().for_each(|see| play.take_trail().for_each(&mut **see));
    };
    for (line, step) in &own.steps {
        runner.step(step).map_err(|cause| runner.failure(*line, cause))?;
        show_trail(&mut runner.play);
    }
    let ends_at_question = matches!(
        own.steps.last(),
        Some((_, Line::Expect(Check::Offered { .. } | Check::Actions(..))))
    );
    runner.finish(ends_at_question).map_err(|cause| runner.failure(last_line, cause))?;
    runner.play.mark_trail();
    show_trail(&mut runner.play);
    Ok(runner.play.position)
}

struct Runner<'a, G: Staged> {
    play: Play<'a, G>,
    /// Whether the script stopped the game at a decision, so that expectations look no further.
    is_held: bool,
}

impl<G: Staged> Runner<'_, G> {
    fn step(&mut self, step: &Line) -> Played<()> {
        match step {
            Line::Shows(_) | Line::State(_) | Line::Effect(_) => {}
            Line::Dice(dice) => self.play.fortune.dice.waiting.extend(dice),
            Line::Draws(seat, cards) => {
                self.play.fortune.draws[seat.index()].extend(cards.iter().cloned())
            }
            Line::Resleeves(seat, sleeves) => {
                self.play.fortune.orders[seat.index()].push_back(sleeves.clone())
            }
            Line::Act(seat, actions) => {
                self.is_held = false;
                actions.iter().try_for_each(|action| self.play.act(*seat, action))?;
            }
            Line::Pass(until) => self.pass(until.as_ref())?,
            Line::Expect(check @ Check::Asked { wanted: true, .. }) => {
                self.play.run_until(|play, _| play.check_now(check).is_ok())?;
                self.is_held = true;
                self.play.check_now(check)?;
            }
            Line::Expect(check) => {
                let mut ahead = self.play.clone();
                Runner::look_ahead(&mut ahead, check, self.is_held)
                    .inspect_err(|_| self.play = ahead)?;
            }
        }
        Ok(())
    }

    fn look_ahead(play: &mut Play<G>, check: &Check, is_held: bool) -> Played<()> {
        match check {
            Check::Offered { seat, action, wanted: false, because } => {
                return play.check_refused(*seat, action, because.as_deref(), is_held);
            }
            _ if is_held => false,
            Check::Offered { .. } => play.run_until(|play, _| play.check_now(check).is_ok())?,
            Check::Asked { .. } => play.run_until(|play, _| play.check_now(check).is_err())?,
            _ => play.run_until(|_, _| false)?,
        };
        play.check_now(check)
    }

    fn pass(&mut self, until: Option<&Check>) -> Played<()> {
        self.is_held = until.is_some();
        loop {
            let prompt = self.play.prompt()?;
            let verdict = until.map_or(Ok(()), |check| self.play.check_now(check));
            if until.is_some() && verdict.is_ok() {
                return Ok(());
            }
            let may_pass = prompt.is_some_and(|prompt| prompt.reason != Reason::Turn);
            if !(may_pass && (self.play.take_pass()? || self.play.take_routine()?)) {
                return verdict
                    .map_err(|cause| format!("nobody can pass any further, and {cause}"));
            }
        }
    }

    fn finish(&mut self, ends_at_question: bool) -> Played<()> {
        if !self.is_held {
            self.play.run_until(|_, _| false)?;
            if !ends_at_question
                && self.play.prompt()?.is_some_and(|prompt| prompt.reason != Reason::Turn)
            {
                return Err(
                    "the script ends with a choice unanswered: answer it, or expect it to be asked"
                        .into(),
                );
            }
        }
        self.play.fortune.check_used()
    }

    fn failure(&self, line: usize, cause: String) -> Box<Failure> {
        let inventory = self.play.inventory();
        let write = |choice: &crate::Choice| {
            format!("{}  # {}", inventory.write_choice(choice, false), choice.label)
        };
        let mut legal: Vec<String> =
            self.play.choices().iter().map(|(_, choice)| write(choice)).collect();
        legal.dedup();
        Box::new(Failure {
            line,
            source: String::new(),
            cause,
            commentary: self.play.commentary(),
            board: inventory.write(),
            question: Some(self.play.question()),
            legal,
        })
    }
}
