//! Tries several ways to one node, without letting a silent one hold up the others.

use std::time::Duration;

use futures::{StreamExt, stream::FuturesUnordered};

use crate::system::time::timeout;

/// Starts each attempt once the one before has failed or had its head start. If none succeeds, it
/// gives their failures in the order in which they came.
pub(super) async fn first_to_succeed<T, E>(
    attempts: Vec<impl Future<Output = Result<T, E>>>,
    head_start: Duration,
) -> Result<T, Vec<E>> {
    let (mut waiting, mut started) = (attempts.into_iter(), FuturesUnordered::new());
    let mut failures = Vec::new();
    loop {
        started.extend(waiting.next());
        match timeout(head_start, started.next()).await {
            Ok(Some(Ok(success))) => return Ok(success),
            Ok(Some(Err(failure))) => failures.push(failure),
            Ok(None) => return Err(failures),
            Err(_) => {}
        }
    }
}
