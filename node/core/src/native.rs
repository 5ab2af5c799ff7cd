//! What the program promises of this crate's types and traits, which Rust allows only here.

#![expect(clippy::disallowed_types, reason = "no build for a browser has this module")]

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use clap::builder::PossibleValue;

use crate::error::Error;
use crate::games::GameId;
use crate::storage::Disk;

impl clap::ValueEnum for GameId {
    fn value_variants<'a>() -> &'a [GameId] {
        GameId::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.id()).help(self.title()))
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.to_string()).into_response()
    }
}

impl Disk for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::End(0))?;
        self.write_all(bytes)
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.set_len(length as u64)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}
