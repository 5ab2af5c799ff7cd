//! Questions that are answered at the keyboard.

use std::io::IsTerminal;

use super::Output;

/// Asks a yes-or-no question; `None` if nobody is there to answer.
pub(super) async fn confirm(out: &Output, question: &str) -> Option<bool> {
    if out.is_json() || !std::io::stdin().is_terminal() {
        return None;
    }
    out.note(format_args!("{question} [y/N]"));
    let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await;
    Some(matches!(line, Ok(Some(Ok(line))) if line.trim().to_lowercase().starts_with('y')))
}
