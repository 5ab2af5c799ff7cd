//! A program's input and output where pipes need not block. The caller reads and writes them
//! itself, since waking a thread for each line costs more than a quick bot's whole decision.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use mio::event::Source;
use mio::unix::pipe::{Receiver, Sender};
use mio::{Events, Interest, Poll, Token};

use super::{MAX_BACKLOG, MAX_LINE_BYTES};

/// Dropping it ends the program's input, after the lines that wait.
pub(super) struct Input {
    shared: Arc<Shared>,
    /// What the pipe had no room for, which a thread writes as the program reads.
    backlog: SyncSender<Vec<u8>>,
}

struct Shared {
    pipe: Sender,
    /// How many lines the thread has yet to finish. No other may overtake them.
    waiting: AtomicUsize,
}

pub(super) struct Output {
    pipe: BufReader<Receiver>,
    readable: Readiness,
    partial: Vec<u8>,
}

struct Readiness(Poll, Events);

impl Readiness {
    fn of(pipe: &mut impl Source, interest: Interest) -> io::Result<Readiness> {
        let poll = Poll::new()?;
        poll.registry().register(pipe, Token(0), interest)?;
        Ok(Readiness(poll, Events::with_capacity(1)))
    }

    /// It may return early, so the caller tries again and sees.
    fn wait(&mut self, timeout: Option<Duration>) -> io::Result<()> {
        match self.0.poll(&mut self.1, timeout) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            waited => waited,
        }
    }
}

impl Input {
    pub(super) fn new(stdin: ChildStdin) -> io::Result<Input> {
        let mut pipe = Sender::from(stdin);
        pipe.set_nonblocking(true)?;
        let mut writable = Readiness::of(&mut pipe, Interest::WRITABLE)?;
        let shared = Arc::new(Shared { pipe, waiting: AtomicUsize::new(0) });
        let (backlog, lines) = sync_channel::<Vec<u8>>(MAX_BACKLOG);
        let input = Input { shared: shared.clone(), backlog };
        thread::Builder::new().spawn(move || {
            lines.iter().try_for_each(|line| shared.write_waiting(&line, &mut writable))
        })?;
        Ok(input)
    }

    pub(super) fn try_send(&self, mut line: Vec<u8>) -> Result<(), TrySendError<Vec<u8>>> {
        if self.shared.waiting.load(SeqCst) == 0 {
            let written = (&self.shared.pipe).write(&line).unwrap_or(0);
            if written == line.len() {
                return Ok(());
            }
            line.drain(..written);
        }
        self.shared.waiting.fetch_add(1, SeqCst);
        self.backlog.try_send(line).inspect_err(|_| {
            self.shared.waiting.fetch_sub(1, SeqCst);
        })
    }
}

impl Shared {
    fn write_waiting(&self, mut rest: &[u8], writable: &mut Readiness) -> io::Result<()> {
        while !rest.is_empty() {
            match (&self.pipe).write(rest) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => writable.wait(None)?,
                written => rest = &rest[written?..],
            }
        }
        self.waiting.fetch_sub(1, SeqCst);
        Ok(())
    }
}

impl Output {
    pub(super) fn new(stdout: ChildStdout) -> io::Result<Output> {
        let mut pipe = Receiver::from(stdout);
        pipe.set_nonblocking(true)?;
        let readable = Readiness::of(&mut pipe, Interest::READABLE)?;
        Ok(Output { pipe: BufReader::new(pipe), readable, partial: Vec::new() })
    }

    /// The next line, cut one byte past the limit.
    pub(super) fn line(&mut self, timeout: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        let began = Instant::now();
        loop {
            let room = MAX_LINE_BYTES + 1 - self.partial.len() as u64;
            match self.pipe.by_ref().take(room).read_until(b'\n', &mut self.partial) {
                Ok(_) if !self.partial.is_empty() => return Ok(std::mem::take(&mut self.partial)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => return Err(RecvTimeoutError::Disconnected),
            }
            let left = timeout.checked_sub(began.elapsed()).ok_or(RecvTimeoutError::Timeout)?;
            self.readable.wait(Some(left)).map_err(|_| RecvTimeoutError::Disconnected)?;
        }
    }
}
