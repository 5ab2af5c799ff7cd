//! The part of a facedown node that runs anywhere. It has no runtime, files, threads or clock: a
//! program supplies those as a [`platform::Platform`] and a [`storage::Storage`].
//!
//! This crate is a private part of `facedown`, and changes with it. Only what that crate re-exports
//! is promised to last.

pub mod bot;
pub mod driver;
pub mod error;
pub mod games;
pub mod home;
mod lesson;
pub mod link;
pub mod memory;
pub mod model;
#[cfg(feature = "native")]
mod native;
pub mod page;
pub mod platform;
pub mod play;
pub mod reading;
pub mod remedy;
pub mod report;
mod seeded;
pub mod set_file;
pub mod storage;
pub mod text;
pub mod timing;
pub mod tournament;
pub mod witness;
