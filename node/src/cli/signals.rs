//! The ways in which a person or the system asks a command to stop. All act as Ctrl-C.

use std::io;
use std::time::{Duration, Instant};

use facedown_core::error::{Explain, Result};
use futures::stream::{self, BoxStream, StreamExt};
use tokio::sync::watch;

/// What a shell reports for a command that Ctrl-C ended.
pub(super) const INTERRUPTED_EXIT: u8 = 130;
/// `timeout` and a closing terminal each send their signal twice, and mean it once.
const ECHO: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Keyboard,
    System,
}

/// Whether the command has been asked to stop. Asking again ends the process at once, which is
/// always safe.
#[derive(Clone)]
pub(super) struct Interrupt(watch::Sender<bool>);

impl Interrupt {
    /// No request is missed once this has returned.
    pub(super) fn listen() -> Result<Interrupt> {
        let mut requests = stream::select_all(requests().explain("cannot listen for Ctrl-C")?);
        let sender = watch::Sender::new(false);
        let interrupt = Interrupt(sender.clone());
        tokio::spawn(async move {
            let mut first = None;
            while let Some(source) = requests.next().await {
                let since = first.get_or_insert_with(Instant::now).elapsed();
                if sender.send_replace(true) && (source == Source::Keyboard || since > ECHO) {
                    std::process::exit(INTERRUPTED_EXIT.into());
                }
            }
        });
        Ok(interrupt)
    }

    /// Acts as a first Ctrl-C.
    pub(super) fn raise(&self) {
        self.0.send_replace(true);
    }

    pub(super) fn has_come(&self) -> bool {
        *self.0.borrow()
    }

    pub(super) async fn wait(&self) {
        let _ = self.0.subscribe().wait_for(|asked| *asked).await;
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

/// tokio's listeners share their methods, but no trait.
macro_rules! each_time {
    ($listener:expr, $source:expr) => {{
        let mut listener = $listener;
        stream::poll_fn(move |cx| listener.poll_recv(cx)).map(|()| $source).boxed()
    }};
}

#[cfg(unix)]
fn requests() -> io::Result<Vec<BoxStream<'static, Source>>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut requests = vec![
        each_time!(signal(SignalKind::interrupt())?, Source::Keyboard),
        each_time!(signal(SignalKind::terminate())?, Source::System),
    ];
    if !ignores_hang_ups() {
        requests.push(each_time!(signal(SignalKind::hangup())?, Source::System));
    }
    Ok(requests)
}

/// Whether `nohup` or the like started this process. Asking the system takes `unsafe`, but a child
/// inherits what is ignored, and can try it on itself.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let trial = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    trial.is_ok_and(|trial| trial.status.success())
}

#[cfg(windows)]
fn requests() -> io::Result<Vec<BoxStream<'static, Source>>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    Ok(vec![
        each_time!(ctrl_c()?, Source::Keyboard),
        each_time!(ctrl_break()?, Source::Keyboard),
        each_time!(ctrl_close()?, Source::System),
    ])
}
