//! A child process that is spoken to in lines, with every wait and every size bounded.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tether;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use facedown_core::error::{Error, Result};
use facedown_core::platform::Pipe;

use self::tether::Tethered;

/// The longest line that a program may write, in bytes.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// How many lines may wait for a program to read them.
const MAX_BACKLOG: usize = 64;
/// How long a program has to exit once its input ends.
const GRACE: Duration = Duration::from_millis(500);

/// Every program that may still be running.
static STARTED: Mutex<Vec<Weak<Mutex<Process>>>> = Mutex::new(Vec::new());

/// Threads do the reading and writing, since either can block for ever.
pub(crate) struct ChildPipe {
    process: Arc<Mutex<Process>>,
    output: Receiver<Vec<u8>>,
}

struct Process {
    /// `None` once it has been ended.
    child: Option<Tethered>,
    input: Option<SyncSender<Vec<u8>>>,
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
        let (child, mut stdin, stdout) = Tethered::start(command)?;
        let mut stdout = BufReader::new(stdout);
        let (input, to_write) = sync_channel::<Vec<u8>>(MAX_BACKLOG);
        let (read, output) = sync_channel(1);
        let process = Process { child: Some(child), input: Some(input) };
        let pipe = ChildPipe { process: Arc::new(Mutex::new(process)), output };
        let mut started = lock(&STARTED);
        started.retain(|process| process.strong_count() > 0);
        started.push(Arc::downgrade(&pipe.process));
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(&line)))?;
        thread::Builder::new().spawn(move || {
            loop {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
                if !matches!(length, Ok(1..)) || read.send(line).is_err() {
                    break;
                }
            }
        })?;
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

    fn receive(&mut self, timeout: Duration) -> Result<Vec<u8>> {
        Err(Error::new(match self.output.recv_timeout(timeout) {
            Ok(line) if line.len() as u64 <= MAX_LINE_BYTES => return Ok(line),
            Ok(_) => format!("wrote a line of more than {MAX_LINE_BYTES} bytes"),
            Err(RecvTimeoutError::Timeout) => {
                format!(
                    "did not answer within {timeout:?}; flush each answer, or raise --bot-timeout"
                )
            }
            Err(RecvTimeoutError::Disconnected) => {
                let how = lock(&self.process).await_exit(Instant::now() + GRACE);
                let how = how.unwrap_or_else(|| "it closed its output".into());
                format!("stopped before it answered ({how})")
            }
        }))
    }
}

impl Drop for ChildPipe {
    fn drop(&mut self) {
        lock(&self.process).end(Instant::now() + GRACE);
    }
}
