//! Everything that is signed, stored or sent, as bytes. Nothing here knows whether it is legal.

pub(crate) mod codec;
pub(crate) mod event;
pub(crate) mod frame;
mod frozen;
pub(crate) mod log;
pub(crate) mod message;
pub(crate) mod note;
pub(crate) mod options;
pub(crate) mod setup;
pub(crate) mod terms;
pub(crate) mod testimony;

/// The version of a match's log, messages and signed hashes. Its terms decide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Terms with no option, as the first release wrote them.
    One = 1,
    Two = 2,
}
