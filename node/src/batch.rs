//! Verifies many logs on all cores. Only the matches being checked are in memory.

use std::collections::HashMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::LOG_EXTENSION;
use facedown_core::report::Report;
use facedown_core::report::{Requirements, verify_match, verify_read};
use facedown_protocol::{Hash, Log, LogError, MAX_LOG_BYTES, Signatures};

use crate::files;

/// Enough of a log to hold its offer and acceptance, unless it carries a card set.
const OPENING_BYTES: u64 = 2048;
const MAX_FOLDER_DEPTH: usize = 32;
const PROGRESS_STEP: usize = 16;

/// A log whose match is known.
struct Sorted {
    path: PathBuf,
    id: Option<Hash>,
    /// Kept from a pipe, which cannot be read again.
    log: Option<Result<Log, LogError>>,
}

/// One log's result.
pub(crate) struct Verified {
    /// Its verdict, or why there is none.
    pub(crate) report: Result<Report>,
    /// The place among the results of the log that stands for its match, which may be its own.
    pub(crate) strongest: usize,
}

/// A result for each file and for each `.fdlog` under each folder, in order.
pub(crate) fn verify_all(
    paths: &[PathBuf],
    (signatures, required): (Signatures, &Requirements),
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<Verified> {
    let found: Vec<_> = paths.iter().flat_map(|path| logs_at(path)).collect();
    let sorted = in_parallel(&found, |path| sort(path.as_ref().map_err(Error::clone)?));
    let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, log) in sorted.iter().enumerate() {
        // A log without a match id is compared with no other.
        let id = log.as_ref().ok().and_then(|log| log.id);
        groups.entry(id.ok_or(place)).or_default().push(place);
    }
    let (groups, done): (Vec<_>, _) = (groups.into_values().collect(), AtomicUsize::new(0));
    let checked = in_parallel(&groups, |places| {
        let logs: Vec<_> = places.iter().map(|place| &sorted[*place]).collect();
        let (reports, strongest) = verify_group(&logs, signatures, required);
        let done = done.fetch_add(places.len(), Ordering::Relaxed) + places.len();
        if done.is_multiple_of(PROGRESS_STEP) {
            progress(done, sorted.len());
        }
        let strongest = places[strongest];
        reports.into_iter().map(|report| Verified { report, strongest }).collect::<Vec<_>>()
    });
    let mut reports: Vec<_> =
        groups.into_iter().flatten().zip(checked.into_iter().flatten()).collect();
    reports.sort_unstable_by_key(|(place, _)| *place);
    reports.into_iter().map(|(_, report)| report).collect()
}

fn logs_at(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let mut found = Vec::new();
    search(path, 0, &mut found);
    if found.is_empty() {
        found.push(Err(Error::new(format!(
            "there is no .{LOG_EXTENSION} file in {}",
            path.display()
        ))));
    }
    found
}

/// Links to folders are not followed, since they could lead in a circle.
fn search(folder: &Path, depth: usize, found: &mut Vec<Result<PathBuf>>) {
    let entries = match depth {
        MAX_FOLDER_DEPTH => Err(std::io::Error::other("it is nested too deeply")),
        _ => files::list(folder),
    };
    for path in entries.cannot("search", folder).unwrap_or_else(|error| {
        found.push(Err(error));
        Vec::new()
    }) {
        if path.is_dir() && !path.is_symlink() {
            search(&path, depth + 1, found);
        } else if path.is_file()
            && path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case(LOG_EXTENSION))
        {
            found.push(Ok(path));
        }
    }
}

fn read(path: &Path) -> Result<Result<Log, LogError>> {
    match files::read_at_most(path, MAX_LOG_BYTES) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            Ok(Err(LogError::Damaged(format!("this is not a log: {error}"))))
        }
        bytes => Ok(Log::read(&bytes.cannot("read", path)?)),
    }
}

fn sort(path: &Path) -> Result<Sorted> {
    let id_of = |log: &Result<Log, LogError>| log.as_ref().ok()?.match_id();
    if !path.is_file() {
        let log = read(path)?;
        return Ok(Sorted { path: path.into(), id: id_of(&log), log: Some(log) });
    }
    let mut opening = Vec::new();
    files::open(path)
        .and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut opening))
        .cannot("read", path)?;
    let id = match id_of(&Log::read(&opening)) {
        None => id_of(&read(path)?),
        id => id,
    };
    Ok(Sorted { path: path.into(), id, log: None })
}

/// The verdicts on one match's logs, and the place of the strongest.
fn verify_group(
    group: &[&Result<Sorted>],
    signatures: Signatures,
    required: &Requirements,
) -> (Vec<Result<Report>>, usize) {
    let load = |sorted: &&Result<Sorted>| {
        let Sorted { path, log, .. } = sorted.as_ref().map_err(Error::clone)?;
        Ok((path.clone(), log.clone().map_or_else(|| read(path), Ok)?))
    };
    let loaded: Vec<Result<_>> = group.iter().map(load).collect();
    let readable = loaded
        .iter()
        .enumerate()
        .filter_map(|(place, loaded)| Some((place, loaded.as_ref().ok()?.1.as_ref().ok()?)));
    let (places, logs): (Vec<usize>, Vec<&Log>) = readable.unzip();
    let (reports, strongest) = verify_match(&logs, signatures);
    let mut reports = reports.into_iter();
    let mut report = |(path, log): (PathBuf, Result<Log, LogError>)| {
        let report = log.is_ok().then(|| reports.next()).flatten();
        let mut report = report.unwrap_or_else(|| verify_read(&log));
        required.check(log.as_ref().ok(), &mut report);
        report.log = Some(path);
        report
    };
    let reports = loaded.into_iter().map(|loaded| loaded.map(&mut report)).collect();
    (reports, strongest.map_or(0, |strongest| places[strongest]))
}

/// `work` applied to each item, on a thread for each core.
fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let share = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        places.map_while(|place| Some((place, work(items.get(place)?)))).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> = (1..cores.min(items.len())).map(|_| scope.spawn(share)).collect();
        let mut results = share();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}
