//! Everything that is signed, stored or sent, as bytes. Nothing here knows whether it is legal.

pub(crate) mod codec;
pub(crate) mod event;
pub(crate) mod frame;
pub(crate) mod log;
pub(crate) mod message;
pub(crate) mod note;
pub(crate) mod setup;
pub(crate) mod terms;
