//! Windows refuses to open, replace or delete a file that is in use, if only for a moment: by our
//! own lobby, a virus scanner or an indexer.

use std::io;
use std::time::Duration;

/// The pauses double from one millisecond, and add up to two seconds.
const PAUSES: u32 = 11;

/// Does `work`, and again while its file is in use.
pub(super) fn patiently<T>(work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(work, is_in_use, std::thread::sleep)
}

fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn retry<T>(
    mut work: impl FnMut() -> io::Result<T>,
    may_pass: impl Fn(&io::Error) -> bool,
    mut pause: impl FnMut(Duration),
) -> io::Result<T> {
    for doublings in 0..PAUSES {
        match work() {
            Err(error) if may_pass(&error) => pause(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    work()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, NotFound, ResourceBusy};

    use super::*;

    /// The outcome of work that first fails in these ways, and the milliseconds spent waiting.
    fn after(failures: &[ErrorKind]) -> (Result<(), ErrorKind>, u128) {
        let (mut failures, mut waited) = (failures.iter(), 0);
        let work = || failures.next().map_or(Ok(()), |kind| Err((*kind).into()));
        let is_busy = |error: &io::Error| error.kind() == ResourceBusy;
        let result = retry(work, is_busy, |pause| waited += pause.as_millis());
        (result.map_err(|error| error.kind()), waited)
    }

    #[test]
    fn only_a_file_in_use_is_waited_for_and_not_for_ever() {
        assert_eq!(after(&[ResourceBusy; 3]), (Ok(()), 7));
        assert_eq!(after(&[ResourceBusy, NotFound]), (Err(NotFound), 1));
        assert_eq!(after(&[ResourceBusy; 100]), (Err(ResourceBusy), 2047));
    }
}
