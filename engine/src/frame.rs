//! A resolving effect's place in its card's steps, kept in the state so that it can pause anywhere.

use arrayvec::ArrayVec;

/// How deep a card's steps may nest. Card sets are checked against it when they load.
pub(crate) const MAX_NESTING: usize = 6;

/// A step that may hold lists of further steps.
pub(crate) trait Nested: Sized {
    /// Its inner list number `index`, if it has one.
    fn branch(&self, index: u8) -> Option<&[Self]>;
}

/// How deep `steps` nest; a flat list is 1.
pub(crate) fn nesting<S: Nested>(steps: &[S]) -> usize {
    let branches = steps.iter().flat_map(|step| (0..u8::MAX).map_while(|index| step.branch(index)));
    1 + branches.map(nesting).max().unwrap_or(0)
}

/// A path to the current step. Lists hold at most 255 steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    /// Each enclosing step and the branch taken in it.
    entered: ArrayVec<(u8, u8), MAX_NESTING>,
    step: u8,
    /// How far the current step has got, for one that waits for input. Each step starts at 0.
    pub(crate) stage: u8,
}

impl Cursor {
    /// The step to run, leaving any branch that has finished; `None` when the effect is done.
    pub(crate) fn current<'a, S: Nested>(&mut self, steps: &'a [S]) -> Option<&'a S> {
        loop {
            let mut list = steps;
            for (step, branch) in &self.entered {
                list = list.get(usize::from(*step))?.branch(*branch)?;
            }
            if let Some(step) = list.get(usize::from(self.step)) {
                return Some(step);
            }
            self.step = self.entered.pop()?.0;
            self.advance();
        }
    }

    /// Moves past the current step.
    pub(crate) fn advance(&mut self) {
        self.step += 1;
        self.stage = 0;
    }

    /// Runs one of the current step's branches, then goes on after that step.
    pub(crate) fn enter(&mut self, branch: u8) {
        self.entered.push((self.step, branch));
        self.step = 0;
        self.stage = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Step(char, Vec<Step>);

    impl Nested for Step {
        fn branch(&self, index: u8) -> Option<&[Step]> {
            (index == 0 && !self.1.is_empty()).then_some(&self.1)
        }
    }

    #[test]
    fn a_finished_branch_resumes_after_its_step() {
        let leaf = |name| Step(name, vec![]);
        let steps = [Step('a', vec![leaf('b'), Step('c', vec![leaf('d')])]), leaf('e')];
        let (mut cursor, mut ran) = (Cursor::default(), String::new());
        while let Some(step) = cursor.current(&steps) {
            ran.push(step.0);
            if step.1.is_empty() { cursor.advance() } else { cursor.enter(0) }
        }
        assert_eq!((ran.as_str(), nesting(&steps)), ("abcde", 3));
    }
}
