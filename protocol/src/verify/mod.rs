//! From logs to verdicts.

mod conclusion;
mod examination;
mod replay;
mod verdict;

use std::collections::HashMap;

use facedown_engine::{Breach, Game};

use self::examination::{Examination, FORK};
pub use self::replay::Replay;
pub use self::verdict::{Accusation, Checked, Verdict, VerdictKind};
use crate::Log;

/// Which events' signatures [`verify`] checks, beside those of any event that it accuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signatures {
    /// Each player's newest, which covers all before it.
    #[default]
    Newest,
    /// All of them.
    Every,
}

/// A verdict for each log, in order. Logs of one match share their notes and whatever any of them
/// proves, and are compared for a fork.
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
    verdicts.sort_by_key(|(index, _)| *index);
    verdicts.into_iter().map(|(_, verdict)| verdict).collect()
}

fn verify_match<G: Game>(logs: &[&Log], signatures: Signatures) -> Vec<Verdict> {
    let examine = |log| {
        let mut examination = Examination::<G>::begin(log, logs)?;
        examination.check_signatures(signatures);
        examination.finish();
        logs.iter().for_each(|other| find_fork(&mut examination, other));
        Ok(examination)
    };
    let examined: Vec<Result<_, Box<Verdict>>> = logs.iter().copied().map(examine).collect();
    let proven: Vec<Accusation> =
        examined.iter().flatten().flat_map(|each| each.accusations.clone()).collect();
    let conclude = |mut examination: Examination<G>| {
        for Accusation { culprit, event, rule } in proven.iter().cloned() {
            examination.accuse(culprit, event, Breach(rule));
        }
        examination.conclude()
    };
    examined.into_iter().map(|each| each.map_or_else(|verdict| *verdict, conclude)).collect()
}

/// Only the first difference can be a fork: after it, the two chains sign different histories.
fn find_fork<G: Game>(examination: &mut Examination<G>, other: &Log) {
    let log = examination.log;
    if std::ptr::eq(log, other) {
        return;
    }
    let mut pairs = (0..).zip(log.events.iter().zip(&other.events));
    if let Some((position, (ours, theirs))) = pairs.find(|(_, (ours, theirs))| ours != theirs)
        && ours.author == theirs.author
        && examination.is_signed(position, ours)
        && examination.is_signed(position, theirs)
    {
        examination.accuse(ours.author(), Some(position), Breach(FORK.into()));
    }
}
