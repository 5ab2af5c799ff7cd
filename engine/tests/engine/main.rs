//! The engine through its public interface.

mod astra;
mod bots;
mod conformance;
mod dealt;
mod decklist;
mod decklist_doubts;
mod decklist_layouts;
mod legions;
mod playthrough;
mod scenario_runner;
mod scenarios;
mod set_files;
