//! From logs to verdicts.

mod conclusion;
mod examination;
mod forks;
mod replay;
mod testimony;
mod verdict;

use std::collections::{HashMap, HashSet};

use facedown_engine::{Breach, Game};

use self::examination::Examination;
pub use self::replay::Replay;
pub use self::verdict::{Accusation, Checked, Ending, Verdict, VerdictKind};
use crate::Log;

/// Which events' signatures [`verify`] checks, beside those of any event that it accuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signatures {
    /// Each player's newest, which covers all before it, and any that the other's does not cover.
    #[default]
    Newest,
    /// All of them.
    Every,
}

/// A verdict for each log, in order. Logs of one match share their notes, their testimony and
/// whatever any of them proves, and are compared for a fork.
pub fn verify<G: Game>(logs: &[&Log], signatures: Signatures) -> Vec<Verdict> {
    let mut matches: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, log) in logs.iter().enumerate() {
        matches.entry(log.match_id()).or_default().push(index);
    }
    let mut verdicts = Vec::with_capacity(logs.len());
    for indices in matches.into_values() {
        let group: Vec<&Log> = indices.iter().map(|index| logs[*index]).collect();
        verdicts.extend(indices.into_iter().zip(verify_match::<G>(&group, signatures)));
    }
    verdicts.sort_unstable_by_key(|(index, _)| *index);
    verdicts.into_iter().map(|(_, verdict)| verdict).collect()
}

fn verify_match<G: Game>(logs: &[&Log], signatures: Signatures) -> Vec<Verdict> {
    let mut begun: Vec<_> = logs.iter().map(|log| Examination::<G>::begin(log)).collect();
    let mut examinations: Vec<_> = begun.iter_mut().flatten().collect();
    let mut seen = HashSet::new();
    let mut notes: Vec<_> = examinations.iter().flat_map(|each| each.notes.clone()).collect();
    notes.retain(|note| seen.insert(note.hash));
    for examination in &mut examinations {
        examination.share_notes(&notes);
        examination.check_signatures(signatures);
        examination.finish();
    }
    testimony::pool(&mut examinations);
    let forks = forks::find(&mut examinations);
    let mut seen = HashSet::new();
    let found = examinations.iter().flat_map(|each| each.accusations.clone()).chain(forks);
    let proven: Vec<Accusation> = found.filter(|each| seen.insert(each.clone())).collect();
    let wrong_digest = examinations.iter().filter_map(|each| each.wrong_digest).min();
    let conclude = |mut examination: Examination<G>| {
        examination.wrong_digest = examination.wrong_digest.or(wrong_digest);
        for Accusation { culprit, event, rule } in proven.iter().cloned() {
            examination.accuse(culprit, event, Breach(rule));
        }
        examination.conclude()
    };
    begun.into_iter().map(|each| each.map_or_else(|verdict| *verdict, conclude)).collect()
}
