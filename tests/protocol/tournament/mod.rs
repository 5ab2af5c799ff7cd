//! Tournaments in memory: their pairings and standings, and what a false organiser cannot hide.

mod event;
mod files;
mod standings;
