//! The engine through its public interface.

mod astra;
mod bots;
mod conformance;
mod dealt;
mod decklist;
mod legions;
mod playthrough;
mod scenario_runner;
mod scenarios;
mod set_files;
