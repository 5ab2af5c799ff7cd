//! The lines about one open decision. All of them come from a [`Lookahead`], which holds only what
//! the deciding seat may know.

use facedown_engine::bot::{Appraisal, Lookahead, Strategy};
use facedown_engine::{Action, Narration, Position, Reason, Wait};

use super::compact::{self, CompactChoice, CompactMessage, CompactScene, Contents};
use super::messages::{CodedChoice, PathResult, Plain, Prospect, Scene, WithView};

/// The most playouts in one request, over all its paths.
const MAX_PLAYOUTS: u64 = 20_000;
/// The most actions in a path.
const MAX_PATH: usize = 64;
/// The most turns in a playout.
const MAX_TURNS: u16 = 100;
/// How commentary on a guessed game names the seats.
const NAMES: [&str; 2] = ["host", "guest"];

pub(super) struct OpenDecision<'a, G: Strategy> {
    pub(super) cards: &'a G::Cards,
    pub(super) lookahead: Lookahead<'a, G>,
    pub(super) legal: &'a [G::Action],
    pub(super) happened: Vec<Narration>,
    pub(super) id: u64,
    pub(super) seed: u32,
}

impl<G: Strategy> OpenDecision<'_, G> {
    /// The line that puts the decision to the program.
    pub(super) fn put(&self, compact: Option<Contents>) -> Vec<u8> {
        let OpenDecision { id, seed, legal, ref happened, .. } = *self;
        let position = self.lookahead.position();
        match compact {
            None => {
                let scene = self.scene(position, legal, happened);
                WithView::Decide { id, seed, scene }.line()
            }
            Some(contents) => {
                let scene = self.compact_scene(position, legal, happened, contents);
                compact::line(&CompactMessage::Decide { id, seed, scene })
            }
        }
    }

    /// The reply to `next`, or why there is none.
    pub(super) fn next(
        &self,
        path: &[u32],
        seed: Option<u64>,
        compact: Option<Contents>,
    ) -> Result<Vec<u8>, String> {
        let sequel = self.lookahead.follow(&self.path(path)?, seed.unwrap_or(self.seed.into()));
        let sequel = sequel.map_err(|dead_end| dead_end.to_string())?;
        let (over, winner) = match sequel.position.game().wait() {
            Wait::Over(outcome) => (true, outcome.winner()),
            _ => (false, None),
        };
        let prospect = Prospect { value: mean(sequel.value, 1), over, winner };
        let wanted = sequel.happened.iter().filter(|_| compact.is_none_or(|it| it.happened));
        let happened: Vec<_> = wanted.map(|it| G::tell(self.cards, *it, NAMES)).collect();
        let (position, legal) = (&sequel.position, &sequel.legal);
        Ok(match compact {
            None => {
                let scene = self.scene(position, legal, &happened);
                WithView::Next { prospect, scene }.line()
            }
            Some(contents) => {
                let scene = self.compact_scene(position, legal, &happened, contents);
                compact::line(&CompactMessage::Next { prospect, scene })
            }
        })
    }

    /// The reply to `playouts`, or why there is none.
    pub(super) fn playouts(
        &self,
        paths: Option<Vec<Vec<u32>>>,
        worlds: u32,
        turns: Option<u16>,
        seed: Option<u64>,
    ) -> Result<Vec<u8>, String> {
        let codes = paths.unwrap_or_else(|| self.legal.iter().map(|it| vec![it.code()]).collect());
        let playouts = u64::from(worlds) * codes.len() as u64;
        if !(1..=MAX_PLAYOUTS).contains(&playouts) {
            return Err(format!(
                "paths times worlds may be from 1 to {MAX_PLAYOUTS}, and is {playouts}"
            ));
        }
        let turns = turns.unwrap_or(G::LOOKAHEAD);
        if !(1..=MAX_TURNS).contains(&turns) {
            return Err(format!("turns may be from 1 to {MAX_TURNS}, and is {turns}"));
        }
        let paths: Vec<_> = codes.iter().map(|path| self.path(path)).collect::<Result<_, _>>()?;
        let appraisals =
            self.lookahead.appraise(&paths, worlds, turns, seed.unwrap_or(self.seed.into()));
        let result = |(path, Appraisal { playouts, total, wins, losses, .. })| {
            let value = (playouts > 0).then(|| mean(total, playouts));
            PathResult { path, playouts, value, wins, losses }
        };
        let results = codes.into_iter().zip(appraisals).map(result).collect();
        Ok(Plain::Playouts { results }.line())
    }

    /// The actions with these codes. The first is legal in every world or in none.
    fn path(&self, codes: &[u32]) -> Result<Vec<G::Action>, String> {
        if codes.len() > MAX_PATH {
            return Err(format!("a path may have {MAX_PATH} actions, and has {}", codes.len()));
        }
        if let Some(first) = codes.first()
            && !self.legal.iter().any(|action| action.code() == *first)
        {
            return Err(format!("a path starts with {first}, which is no open action's code"));
        }
        let action = |&code| G::Action::from_code(code).ok_or(code);
        let path: Result<_, u32> = codes.iter().map(action).collect();
        path.map_err(|code| format!("no action has the code {code}"))
    }

    fn scene<'a>(
        &self,
        position: &Position<G>,
        legal: &[G::Action],
        happened: &'a [Narration],
    ) -> Scene<'a, G::View> {
        let coded = |&action: &G::Action| CodedChoice {
            code: action.code(),
            choice: position.game().describe(self.cards, position.known(), action),
        };
        Scene {
            seat: self.lookahead.prompt().seat,
            reason: reason(position),
            question: position.game().question(self.cards),
            view: position.view(self.cards),
            happened,
            actions: legal.iter().map(coded).collect(),
        }
    }

    fn compact_scene<'a>(
        &self,
        position: &Position<G>,
        legal: &[G::Action],
        happened: &'a [Narration],
        contents: Contents,
    ) -> CompactScene<'a, G::View> {
        let coded = |&action: &G::Action| {
            let choice = position.game().describe(self.cards, position.known(), action);
            CompactChoice::new(action.code(), choice)
        };
        let question = position.game().question(self.cards);
        CompactScene {
            seat: self.lookahead.prompt().seat,
            reason: reason(position),
            question: question.as_ref().map(|it| it.kind),
            source: question.and_then(|it| it.source),
            view: contents.view.then(|| position.view(self.cards)),
            happened: happened.iter().filter(|_| contents.happened).map(Into::into).collect(),
            actions: legal.iter().map(coded).collect(),
        }
    }
}

fn reason<G: Strategy>(position: &Position<G>) -> Option<Reason> {
    let Wait::Decision(prompt) = position.game().wait() else { return None };
    Some(prompt.reason)
}

/// From -1 to 1, to six places.
fn mean(total: i64, count: u32) -> f64 {
    (total as f64 / (Appraisal::WIN * i64::from(count)) as f64 * 1e6).round() / 1e6
}
