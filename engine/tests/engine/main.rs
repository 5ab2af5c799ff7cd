//! The engine through its public interface.

mod bots;
mod conformance;
mod dealt;
mod legions;
mod scenarios;
