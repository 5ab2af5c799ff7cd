//! What comes from the keyboard: Ctrl-C, and answers to questions.

use std::io::IsTerminal;

use facedown_core::error::Result;
use tokio::sync::watch;

use super::Output;

/// What a shell reports for a command that Ctrl-C ended.
pub(super) const INTERRUPTED_EXIT: u8 = 130;

/// Whether Ctrl-C has been pressed. A second press ends the process at once, which is always safe.
#[derive(Clone)]
pub(super) struct Interrupt(watch::Receiver<bool>);

impl Interrupt {
    pub(super) fn listen() -> Interrupt {
        let (sender, receiver) = watch::channel(false);
        tokio::spawn(async move {
            while tokio::signal::ctrl_c().await.is_ok() {
                if sender.send_replace(true) {
                    std::process::exit(INTERRUPTED_EXIT.into());
                }
            }
        });
        Interrupt(receiver)
    }

    pub(super) fn has_come(&self) -> bool {
        *self.0.borrow()
    }

    pub(super) async fn wait(&self) {
        if self.0.clone().wait_for(|pressed| *pressed).await.is_err() {
            std::future::pending().await
        }
    }

    /// The result of `work`, or `None` if Ctrl-C comes first.
    pub(super) async fn unless<T>(
        &self,
        work: impl Future<Output = Result<T>>,
    ) -> Result<Option<T>> {
        tokio::select! {
            result = work => result.map(Some),
            () = self.wait() => Ok(None),
        }
    }
}

/// Asks a yes-or-no question; `None` if nobody is there to answer.
pub(super) async fn confirm(out: &Output, question: &str) -> Option<bool> {
    if out.is_json() || !std::io::stdin().is_terminal() {
        return None;
    }
    out.note(format_args!("{question} [y/N]"));
    let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await;
    Some(matches!(line, Ok(Some(Ok(line))) if line.trim().to_lowercase().starts_with('y')))
}
