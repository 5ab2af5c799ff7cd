//! The simulator's own account of the time that each player has to answer for.
//!
//! That is time in which the witness runs and the player is away, is cut off from it by a fault of
//! their own link, or has a question open. Nothing else may cost them the match: no message that
//! the opponent sends or keeps back, no fault of the witness and no ordinary delay.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::Terms;

use super::spec::Event;

const PLAY: u8 = 2;

#[derive(Default)]
pub struct Timesheet {
    spent: [Duration; 2],
    /// What had been spent when the witness's chain reached each length.
    marks: BTreeMap<u32, [Duration; 2]>,
    at_closing: Option<[Duration; 2]>,
}

impl Timesheet {
    pub fn charge(&mut self, seat: Seat, time: Duration) {
        self.spent[seat.index()] += time;
    }

    pub fn mark(&mut self, position: u32) {
        self.marks.entry(position).or_insert(self.spent);
    }

    pub fn close(&mut self) {
        self.at_closing.get_or_insert(self.spent);
    }

    /// What the seat had left when the witness closed its wait after `chain`.
    pub fn time_left(&self, terms: &Terms, chain: &[Event], seat: Seat) -> Duration {
        let (end, seconds) = (self.at_closing.unwrap_or(self.spent), Duration::from_secs);
        let before = |position: u32| match self.marks.range(position..).next() {
            _ if position == 0 => Duration::ZERO,
            mark => mark.map_or(end, |(_, spent)| *spent)[seat.index()].min(end[seat.index()]),
        };
        let bank = terms.options.time_bank.map(|bank| {
            let own = (0..).zip(chain).filter(|(_, it)| usize::from(it.author) == seat.index());
            own.fold(seconds(bank.seconds.into()), |left, (position, event)| {
                let earned = if event.body[0] == PLAY { bank.increment_seconds } else { 0 };
                left.saturating_sub(before(position + 1) - before(position))
                    + seconds(earned.into())
            })
        });
        let limit = terms.clock_seconds.map(|limit| seconds(limit.into()));
        let allowed = bank.into_iter().chain(limit).min().unwrap();
        allowed.saturating_sub(end[seat.index()] - before(chain.len() as u32))
    }
}
