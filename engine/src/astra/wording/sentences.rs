//! Joins an effect's steps into sentences, in the order and with the links of a printed card.

use super::steps::Writer;
use crate::astra::cards::{Count, Event, Ref, Step};
use crate::english::capitalised;

impl Writer<'_> {
    /// Whole sentences.
    pub fn sentences(&mut self, steps: &[Step]) -> String {
        format!("{}.", capitalised(&self.clause(steps)))
    }

    /// Sentences without the first capital or the last full stop.
    pub fn clause(&mut self, steps: &[Step]) -> String {
        let (mut sentences, mut done) = (Vec::new(), 0);
        while done < steps.len() {
            done += self.next_sentences(&steps[..done], &steps[done..], &mut sentences);
        }
        let mut sentences = sentences.into_iter();
        let first = sentences.next().unwrap_or_else(|| "do nothing".to_owned());
        sentences.fold(first, |text, next| format!("{text}. {}", capitalised(&next)))
    }

    /// Words the first of `steps`, or the first two together, and says how many.
    fn next_sentences(&mut self, before: &[Step], steps: &[Step], out: &mut Vec<String>) -> usize {
        match (before.last(), steps) {
            // The rules set the watch first, so that it sees a death that the damage causes.
            (
                _,
                [watch @ Step::Watch(watched, Event::Death, ..), damage @ Step::Damage(hit, _)],
            ) if watched.var().is_some() && watched.var() == hit.var() => {
                out.extend(self.step(damage));
                let watch = self.step(watch);
                out.extend(watch.map(|text| text.replacen(", ", ", even from this damage, ", 1)));
                return 2;
            }
            (_, [watch @ Step::Watch(watched, ..), ..]) => {
                out.extend(watched.var().and_then(|var| self.introduce(var)));
                out.extend(self.step(watch));
            }
            (Some(Step::MayChooseCard(..)), [put @ Step::PutCard(..), Step::IfSo(then), ..])
                if put.uses_that_card() =>
            {
                let put = self.step(put).unwrap_or_default();
                out.push(format!("if you do, {put}, then {}", self.branch(then)));
                return 2;
            }
            (Some(Step::MayChooseCard(..)), [step, ..]) if step.uses_that_card() => {
                out.extend(self.step(step).map(|text| format!("if you do, {text}")));
            }
            (
                Some(Step::Choose(_, Count::Any, _)),
                [step @ Step::Sacrifice(Ref::A | Ref::B), Step::IfSo(_), ..],
            ) => out.extend(self.step(step).map(|text| format!("you may {text}"))),
            _ => out.extend(self.step(&steps[0])),
        }
        1
    }

    /// A branch as one sentence, so that it is clear how far a condition reaches.
    pub fn branch(&mut self, steps: &[Step]) -> String {
        let mut text = String::new();
        for (index, step) in steps.iter().enumerate() {
            let Some(next) = self.step(step) else { continue };
            text = match (steps[..index].last(), step) {
                _ if text.is_empty() => next,
                (_, Step::IfSo(_) | Step::If(..)) => format!("{text}; {next}"),
                (Some(Step::MayChooseCard(..)), _) if step.uses_that_card() => {
                    format!("{text}; if you do, {next}")
                }
                _ => format!("{text}, then {next}"),
            };
        }
        if text.is_empty() { "do nothing".to_owned() } else { text }
    }
}
