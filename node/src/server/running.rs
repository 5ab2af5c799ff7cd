//! How a second start of the program finds the table that a home already has open.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files;

const LOCK_FILE: &str = "table.lock";
/// Apart from the lock, since Windows lets nobody else read a locked file.
const URL_FILE: &str = "table.url";
const MAX_BYTES: usize = 4096;
/// How long a table that is starting or stopping is waited for: so many pauses of this length.
const TRIES: u32 = 50;
const PAUSE: Duration = Duration::from_millis(100);
const REPLY_LIMIT: Duration = Duration::from_secs(5);

/// The right to be a home's table. The system takes it back however the process ends.
pub(crate) struct Claim {
    url_file: PathBuf,
    _lock: File,
}

/// A table that another process serves.
pub(crate) struct RunningTable {
    pub(crate) url: String,
    /// Leads there once.
    pub(crate) ticket_url: String,
}

pub(crate) enum Found {
    Nothing(Claim),
    Table(RunningTable),
}

impl Claim {
    /// `None` if another process has it.
    pub(crate) fn take(home: &Path) -> io::Result<Option<Claim>> {
        let lock = files::open_lock(&home.join(LOCK_FILE))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Claim { url_file: home.join(URL_FILE), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The address holds the token, so its file is as private as the key beside it.
    pub(crate) fn publish(&self, url: &str) -> io::Result<()> {
        files::replace(&self.url_file, url.as_bytes())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = files::remove(&self.url_file);
    }
}

/// The home's running table, or else the right to be it.
pub(crate) fn find(home: &Path) -> io::Result<Found> {
    for _ in 0..TRIES {
        if let Some(claim) = Claim::take(home)? {
            return Ok(Found::Nothing(claim));
        }
        match ask_for_ticket(home) {
            Ok(table) => return Ok(Found::Table(table)),
            Err(error) if is_silence(&error) => break,
            Err(_) => std::thread::sleep(PAUSE),
        }
    }
    Err(io::Error::other("the one that is running does not answer"))
}

fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock)
}

fn ask_for_ticket(home: &Path) -> io::Result<RunningTable> {
    let url = files::read_text(&home.join(URL_FILE), MAX_BYTES)?;
    let (port, token) = parts_of(&url).ok_or(io::ErrorKind::InvalidData)?;
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(REPLY_LIMIT))?;
    let host = format!("127.0.0.1:{port}");
    let head = format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Length: 0");
    stream.write_all(format!("POST /{token}/api/ticket HTTP/1.0\r\n{head}\r\n\r\n").as_bytes())?;
    let mut reply = String::new();
    stream.take(MAX_BYTES as u64).read_to_string(&mut reply)?;
    let body = reply.split_once("\r\n\r\n").map(|(_, body)| body);
    // A browser is given nothing but an address of that same table.
    let ticket_url = body.filter(|body| parts_of(body).is_some_and(|(named, _)| named == port));
    Ok(RunningTable { ticket_url: ticket_url.ok_or(io::ErrorKind::InvalidData)?.into(), url })
}

/// The port and the secret of a table's address.
fn parts_of(url: &str) -> Option<(u16, &str)> {
    let (port, secret) =
        url.strip_prefix("http://127.0.0.1:")?.strip_suffix('/')?.split_once('/')?;
    secret.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some((port.parse().ok()?, secret))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tables_address_is_read() {
        assert_eq!(parts_of("http://127.0.0.1:80/0af3/"), Some((80, "0af3")));
        for url in ["", "http://other.example:80/0a/", "http://127.0.0.1:80@other.example/0a/"] {
            assert_eq!(parts_of(url), None, "{url}");
        }
        assert_eq!(parts_of("http://127.0.0.1:80/0a&calc/"), None);
    }
}
