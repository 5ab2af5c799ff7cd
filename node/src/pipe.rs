//! A child process that is spoken to in lines, with every wait and every size bounded.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use facedown_core::error::{Error, Result};
use facedown_core::platform::Pipe;

/// The longest line that a program may write, in bytes.
const MAX_LINE_BYTES: u64 = 64 << 10;
/// How many lines may wait for a program to read them.
const MAX_BACKLOG: usize = 64;
/// How long a program has to exit once its input ends.
const GRACE: Duration = Duration::from_millis(500);

/// Threads do the reading and writing, since either can block for ever.
pub(crate) struct ChildPipe {
    child: Child,
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl ChildPipe {
    /// Runs `command` in the platform's shell. Its standard error is ours.
    pub(crate) fn open(command: &str) -> io::Result<ChildPipe> {
        let mut child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut stdin = child.stdin.take().expect("standard input is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("standard output is piped"));
        let (input, to_write) = sync_channel::<Vec<u8>>(MAX_BACKLOG);
        let (read, output) = sync_channel(1);
        let pipe = ChildPipe { child, input: Some(input), output };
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

    fn await_exit(&mut self) -> Option<String> {
        let deadline = Instant::now() + GRACE;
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
        match self.input.as_ref().map(|input| input.try_send(line)) {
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
                let how = self.await_exit().unwrap_or_else(|| "it closed its output".into());
                format!("stopped before it answered ({how})")
            }
        }))
    }
}

impl Drop for ChildPipe {
    fn drop(&mut self) {
        self.input = None;
        self.await_exit();
        // The shell may have started others, and they share its process group.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.child.id().cast_signed()),
            nix::sys::signal::Signal::SIGKILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}
