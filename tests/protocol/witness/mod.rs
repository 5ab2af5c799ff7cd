//! Matches with a witness.

mod clocks;
mod false_witness;
mod faults;
mod losers;
mod private_audits;
mod race;
mod start;
mod trio;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;

pub use self::trio::witness_identity;
use self::trio::{Trio, private_terms, witnessed_terms};
use crate::spec::{self, Record, two};

/// A log for each way in which a witness changes a verdict, and one journal.
pub fn golden_files() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let mut forfeit = Trio::<Astra>::new(22).at_turn_of(Seat::Guest);
    forfeit.cut_off(Seat::Guest);
    forfeit.win_on_time(Seat::Host);
    let mut two_closings = forfeit.records(Seat::Host);
    two_closings.push(Record::Testimony(forfeit.false_closing(
        Seat::Host,
        Seat::Guest,
        two::ENDED,
    )));

    let mut closed = Trio::<Legions>::with(witnessed_terms::<Legions>(), 23).at_turn_of(Seat::Host);
    closed.host().concede().unwrap();
    closed.exchange();
    let mut unsigned = closed.records(Seat::Guest);
    unsigned.retain(|record| !matches!(record, Record::Note(note) if note.author == 0));

    let mut offence = Trio::<Astra>::new(24).at_turn_of(Seat::Guest);
    let note = offence.note(Seat::Guest, vec![spec::AUDIT]);
    offence.tell_witness(Seat::Guest, &two::note_message(&note));

    let mut private = Trio::<Astra>::with(private_terms::<Astra>(), 25).at_turn_of(Seat::Guest);
    private.guest().resign().unwrap();
    private.exchange();
    [
        ("forfeit.fdlog", forfeit.file(Seat::Host)),
        ("forfeit.journal", forfeit.journal),
        ("two-closings.fdlog", two::write_log(&two_closings)),
        ("closed.fdlog", two::write_log(&unsigned)),
        ("lost-by-offence.fdlog", offence.file(Seat::Host)),
        ("vouched.fdlog", private.file(Seat::Host)),
    ]
    .into_iter()
}
