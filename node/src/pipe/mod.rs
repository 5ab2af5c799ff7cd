//! A child process that is spoken to in lines, with every wait and every size bounded.

#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(windows, path = "threaded.rs")]
mod ends;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tether;

use std::io;
use std::sync::mpsc::{RecvTimeoutError, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use facedown_core::error::{Error, Result};
use facedown_core::platform::Pipe;

use self::ends::{Input, Output};
use self::tether::Tethered;

/// The longest line that a program may write, in bytes.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// How many lines may wait for a program to read them.
const MAX_BACKLOG: usize = 64;
/// How long a program has to exit once its input ends.
const GRACE: Duration = Duration::from_millis(500);

/// Every program that may still be running.
static STARTED: Mutex<Vec<Weak<Mutex<Process>>>> = Mutex::new(Vec::new());

pub(crate) struct ChildPipe {
    process: Arc<Mutex<Process>>,
    output: Output,
    opened: Instant,
}

struct Process {
    /// `None` once it has been ended.
    child: Option<Tethered>,
    input: Option<Input>,
}

/// Ends every program, even one that a thread is waiting for.
pub(crate) fn end_all() {
    let running: Vec<_> = lock(&STARTED).iter().filter_map(Weak::upgrade).collect();
    running.iter().for_each(|process| lock(process).input = None);
    let deadline = Instant::now() + GRACE;
    running.iter().for_each(|process| lock(process).end(deadline));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ChildPipe {
    /// Runs `command` in the platform's shell. Its standard error is ours.
    pub(crate) fn open(command: &str) -> io::Result<ChildPipe> {
        let (child, stdin, stdout) = Tethered::start(command)?;
        let (input, output) = (Input::new(stdin)?, Output::new(stdout)?);
        let process = Arc::new(Mutex::new(Process { child: Some(child), input: Some(input) }));
        let pipe = ChildPipe { process, output, opened: Instant::now() };
        let mut started = lock(&STARTED);
        started.retain(|process| process.strong_count() > 0);
        started.push(Arc::downgrade(&pipe.process));
        Ok(pipe)
    }
}

impl Process {
    fn end(&mut self, deadline: Instant) {
        self.input = None;
        self.await_exit(deadline);
        self.child = None;
    }

    fn await_exit(&mut self, deadline: Instant) -> Option<String> {
        loop {
            match self.child.as_mut()?.try_wait().ok()? {
                Some(status) => return Some(status.to_string()),
                None if Instant::now() > deadline => return None,
                None => thread::sleep(Duration::from_millis(5)),
            }
        }
    }
}

impl Pipe for ChildPipe {
    /// If the program has gone, [`Pipe::receive`] says so, with its exit status.
    fn send(&mut self, mut line: Vec<u8>) -> Result<()> {
        line.push(b'\n');
        match lock(&self.process).input.as_ref().map(|input| input.try_send(line)) {
            Some(Err(TrySendError::Full(_))) => Err(Error::new("is not reading its input")),
            _ => Ok(()),
        }
    }

    fn receive(&mut self, timeout: Duration) -> Result<Option<Vec<u8>>> {
        Err(Error::new(match self.output.line(timeout) {
            Ok(line) if line.len() as u64 <= MAX_LINE_BYTES => return Ok(Some(line)),
            Ok(_) => format!("wrote a line of more than {MAX_LINE_BYTES} bytes"),
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let how = lock(&self.process).await_exit(Instant::now() + GRACE);
                let how = how.unwrap_or_else(|| "it closed its output".into());
                format!("stopped before it answered ({how})")
            }
        }))
    }

    fn age(&self) -> Duration {
        self.opened.elapsed()
    }
}

impl Drop for ChildPipe {
    fn drop(&mut self) {
        lock(&self.process).end(Instant::now() + GRACE);
    }
}
