//! A request from the page and its reply, in HTTP's words but with no HTTP behind them.

use std::borrow::Cow;
use std::fmt::Display;

use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::error::Error;
use crate::remedy::for_the_page;

/// What the page asks.
#[derive(Clone, Debug)]
pub struct Request {
    /// `GET`, `POST`, `PUT` or `DELETE`.
    pub method: String,
    /// What follows `api/` in its address, with any query.
    pub target: String,
    /// JSON, or a file as it is.
    pub body: Vec<u8>,
    /// Whether it says that its body is JSON, which a form on another site cannot.
    pub is_json: bool,
}

/// What the page is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// It was done, and there is nothing to add.
    Done,
    /// The answer, as JSON text.
    Json(String),
    /// A file for the player to save, whose name is plain ASCII.
    File { name: String, bytes: Vec<u8> },
    /// Why not, with the HTTP status that fits.
    Refused { status: u16, why: String },
}

/// Both sides hold a reply, so that `?` can give one early.
pub(super) type Answer<T = Response> = Result<T, Response>;

/// The parts of a target's path, decoded.
pub(super) fn segments(target: &str) -> Vec<Cow<'_, str>> {
    let path = target.split_once('?').map_or(target, |(path, _)| path);
    path.split('/').map(|part| percent_decode_str(part).decode_utf8_lossy()).collect()
}

/// A segment that holds a number.
pub(super) fn number<T: std::str::FromStr>(segment: &str) -> Answer<T> {
    segment.parse().map_err(|_| Response::refusal(400, format_args!("{segment:?} is not a number")))
}

/// A segment that names a variant.
pub(super) fn variant<T: DeserializeOwned>(segment: &str) -> Answer<T> {
    T::deserialize(segment.into_deserializer())
        .map_err(|why: value::Error| Response::refusal(400, why))
}

impl Request {
    pub(super) fn query<T: DeserializeOwned>(&self) -> Answer<T> {
        let query = self.target.split_once('?').map_or("", |(_, query)| query);
        serde_urlencoded::from_str(query)
            .map_err(|why| Response::refusal(400, format_args!("the query cannot be read: {why}")))
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Answer<T> {
        if !self.is_json {
            return Err(Response::refusal(415, "the request must be marked as application/json"));
        }
        serde_json::from_slice(&self.body).map_err(|why| {
            let status = if why.is_data() { 422 } else { 400 };
            Response::refusal(status, format_args!("the request cannot be read: {why}"))
        })
    }
}

impl Response {
    pub(super) fn json(answer: impl Serialize) -> Response {
        Response::Json(serde_json::to_string(&answer).expect("answers have only string keys"))
    }

    /// A match's log as a file to save.
    pub(super) fn log(name: Option<&str>, bytes: Vec<u8>) -> Response {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '-';
        let stem: String = name.unwrap_or("match").matches(is_plain).collect();
        Response::File { name: format!("{stem}.{}", crate::home::LOG_EXTENSION), bytes }
    }

    pub(super) fn refusal(status: u16, why: impl Display) -> Response {
        Response::Refused { status, why: why.to_string() }
    }
}

impl From<Error> for Response {
    fn from(error: Error) -> Response {
        Response::refusal(400, for_the_page(&error.to_string()))
    }
}
