//! The node's one error: a sentence for a person, which names the cause and what to do.

use std::fmt::Display;
use std::path::Path;

use facedown_engine::dealer::Fault;

/// Why something could not be done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A result whose error is ready to show.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message.
    pub fn new(message: impl Display) -> Error {
        Error(message.to_string())
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::new(fault)
    }
}

/// Turns any error into an [`Error`] that says what was being tried.
pub trait Explain<T> {
    /// Gives "`what`: cause".
    fn explain(self, what: impl Display) -> Result<T>;

    /// Gives "cannot `verb` `path`: cause".
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> Explain<T> for Result<T, E> {
    fn explain(self, what: impl Display) -> Result<T> {
        self.map_err(|cause| Error(format!("{what}: {cause}")))
    }

    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.explain(format_args!("cannot {verb} {}", path.display()))
    }
}
