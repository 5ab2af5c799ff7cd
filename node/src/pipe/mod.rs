//! A child process that is spoken to in lines, with every wait and every size bounded.

mod tether;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use facedown_core::error::{Error, Result};
use facedown_core::platform::Pipe;

use self::tether::Tether;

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
    child: Child,
    input: Option<SyncSender<Vec<u8>>>,
    tether: Option<Tether>,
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
        let (mut child, tether) =
            Tether::spawn(shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let mut stdin = child.stdin.take().expect("standard input is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("standard output is piped"));
        let (input, to_write) = sync_channel::<Vec<u8>>(MAX_BACKLOG);
        let (read, output) = sync_channel(1);
        let process = Process { child, input: Some(input), tether: Some(tether) };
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
        self.tether = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn await_exit(&mut self, deadline: Instant) -> Option<String> {
        loop {
            match self.child.try_wait().ok()? {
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

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}
