//! A program's input and output where pipes can only block. A thread waits on each.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

use super::{MAX_BACKLOG, MAX_LINE_BYTES};

/// Dropping it ends the program's input, after the lines that wait.
pub(super) struct Input(SyncSender<Vec<u8>>);

pub(super) struct Output(Receiver<Vec<u8>>);

impl Input {
    pub(super) fn new(mut stdin: ChildStdin) -> io::Result<Input> {
        let (backlog, lines) = sync_channel::<Vec<u8>>(MAX_BACKLOG);
        thread::Builder::new()
            .spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)))?;
        Ok(Input(backlog))
    }

    pub(super) fn try_send(&self, line: Vec<u8>) -> Result<(), TrySendError<Vec<u8>>> {
        self.0.try_send(line)
    }
}

impl Output {
    pub(super) fn new(stdout: ChildStdout) -> io::Result<Output> {
        let mut stdout = BufReader::new(stdout);
        let (read, lines) = sync_channel(1);
        thread::Builder::new().spawn(move || {
            loop {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
                if !matches!(length, Ok(1..)) || read.send(line).is_err() {
                    break;
                }
            }
        })?;
        Ok(Output(lines))
    }

    /// The next line, cut one byte past the limit.
    pub(super) fn line(&mut self, timeout: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        self.0.recv_timeout(timeout)
    }
}
