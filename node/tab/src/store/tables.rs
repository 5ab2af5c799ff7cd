//! How files lie in the database. This is a stored format: a change needs new tables and a migration.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::time::Duration;

use redb::{
    ReadOnlyTable, ReadTransaction, ReadableTable, Table, TableDefinition, WriteTransaction,
};

/// When a file changed in milliseconds, its revision and its length.
type Row = (u64, u64, u64);
/// A file's name, and where in it a piece starts.
type Place<'a> = (&'a str, u64);

const FILES: TableDefinition<&str, Row> = TableDefinition::new("files 1");
const PIECES: TableDefinition<Place, &[u8]> = TableDefinition::new("pieces 1");
const LAST_REVISION: TableDefinition<(), u64> = TableDefinition::new("last revision 1");
/// The database rounds a value up to a power of two, and this is a little under one.
const MAX_PIECE_BYTES: usize = 60 << 10;

pub(super) enum Failure {
    /// The request does not fit the files.
    Refused(io::Error),
    Database(redb::Error),
}

impl<E: Into<redb::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Database(error.into())
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> io::Error {
        match failure {
            Failure::Refused(error) | Failure::Database(redb::Error::Io(error)) => error,
            Failure::Database(error) => io::Error::other(error.to_string()),
        }
    }
}

pub(super) struct Entry {
    pub modified: Duration,
    pub revision: u64,
    pub length: u64,
}

pub(super) struct Files<F, P, Extra = ()> {
    files: F,
    pieces: P,
    extra: Extra,
}

pub(super) type Reading =
    Files<ReadOnlyTable<&'static str, Row>, ReadOnlyTable<Place<'static>, &'static [u8]>>;
/// Its extra is the revision and the time of every change that it makes.
pub(super) type Writing<'a> =
    Files<Table<'a, &'static str, Row>, Table<'a, Place<'static>, &'static [u8]>, (u64, Duration)>;

fn pieces_from(name: &str, start: u64) -> RangeInclusive<Place<'_>> {
    (name, start)..=(name, u64::MAX)
}

impl<F, P, Extra> Files<F, P, Extra>
where
    F: ReadableTable<&'static str, Row>,
    P: ReadableTable<Place<'static>, &'static [u8]>,
{
    pub(super) fn entry(&self, name: &str) -> Result<Entry, Failure> {
        let row = self.files.get(name)?.ok_or(Failure::Refused(ErrorKind::NotFound.into()))?;
        let (modified, revision, length) = row.value();
        Ok(Entry { modified: Duration::from_millis(modified), revision, length })
    }

    pub(super) fn bytes(&self, name: &str) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::with_capacity(self.entry(name)?.length as usize);
        for piece in self.pieces.range(pieces_from(name, 0))? {
            bytes.extend(piece?.1.value());
        }
        Ok(bytes)
    }

    /// The files and folders that lie straight in `folder`.
    pub(super) fn names_in(&self, folder: &str) -> Result<BTreeSet<String>, Failure> {
        let (prefix, mut names) = (format!("{folder}/"), BTreeSet::new());
        for row in self.files.range(prefix.as_str()..)? {
            let (name, _) = row?;
            let Some(inside) = name.value().strip_prefix(&prefix) else { break };
            names.extend(inside.split('/').next().map(str::to_owned));
        }
        Ok(names)
    }
}

impl Reading {
    pub(super) fn new(transaction: &ReadTransaction) -> Result<Reading, Failure> {
        let (files, pieces) = (transaction.open_table(FILES)?, transaction.open_table(PIECES)?);
        Ok(Files { files, pieces, extra: () })
    }
}

impl<'a> Writing<'a> {
    pub(super) fn new(transaction: &'a WriteTransaction, now: Duration) -> Result<Self, Failure> {
        let mut last = transaction.open_table(LAST_REVISION)?;
        let revision = last.get(())?.map_or(0, |last| last.value() + 1);
        last.insert((), revision)?;
        let (files, pieces) = (transaction.open_table(FILES)?, transaction.open_table(PIECES)?);
        Ok(Files { files, pieces, extra: (revision, now) })
    }

    pub(super) fn create(&mut self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        if self.files.get(name)?.is_some() {
            return Err(Failure::Refused(ErrorKind::AlreadyExists.into()));
        }
        self.write_from(name, 0, bytes)
    }

    /// Makes `bytes` the file's end. `start` is 0, or a length that the file has had.
    pub(super) fn write_from(
        &mut self,
        name: &str,
        start: u64,
        bytes: &[u8],
    ) -> Result<(), Failure> {
        self.pieces.retain_in(pieces_from(name, start), |_, _| false)?;
        for (at, piece) in (start..).step_by(MAX_PIECE_BYTES).zip(bytes.chunks(MAX_PIECE_BYTES)) {
            self.pieces.insert((name, at), piece)?;
        }
        self.enter(name, self.extra.1, start + bytes.len() as u64)
    }

    pub(super) fn date(&mut self, name: &str, modified: Duration) -> Result<(), Failure> {
        self.enter(name, modified.min(self.extra.1), self.entry(name)?.length)
    }

    /// Gives what the file was.
    pub(super) fn remove(&mut self, name: &str) -> Result<(Entry, Vec<u8>), Failure> {
        let was = (self.entry(name)?, self.bytes(name)?);
        self.pieces.retain_in(pieces_from(name, 0), |_, _| false)?;
        self.files.remove(name)?;
        Ok(was)
    }

    fn enter(&mut self, name: &str, modified: Duration, length: u64) -> Result<(), Failure> {
        self.files.insert(name, (modified.as_millis() as u64, self.extra.0, length))?;
        Ok(())
    }
}
