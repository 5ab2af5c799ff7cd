//! The protocol's security claims, tested in memory with both games.

mod cheats;
mod duel;
mod endings;
mod fairness;
mod golden;
mod options;
mod pair;
mod rehearsal;
mod resuming;
mod rogue;
mod secrecy;
mod spec;
mod take_backs;
mod tampering;
mod tournament;
mod vectors;
mod witness;
