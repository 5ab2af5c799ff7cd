//! Whole-system tests, in one binary because each that links libp2p is slow to build.

mod card_tools;
mod layering;
#[cfg(target_os = "linux")]
mod namespaces;
mod processes;
#[cfg(unix)]
mod release;
mod schemas;
mod seats;
mod simulator;
mod table;
mod tournaments;
#[cfg(target_os = "linux")]
mod witness_load;
