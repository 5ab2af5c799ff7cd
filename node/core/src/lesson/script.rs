//! What a file in `lessons/` holds.

use facedown_engine::{Choice, Game, Named, Seat, decklist};
use facedown_protocol::{Identity, Secrets, Session, Terms};
use ron::extensions::Extensions;
use serde::Deserialize;

use crate::error::{Error, Explain, Result};
use crate::games::newest_cards;
use crate::model::CoachNote;
use crate::seeded::{derive, secret_key};

/// A name is part of the match id, and so of every coin.
const NAMES: [&str; 2] = ["Learner", "Rival"];
/// Stands for any card that no later step of its seat names.
const SPARE: &str = "*";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    pub(super) seed: u64,
    /// The lines of the learner's deck list, then of the rival's.
    decks: [Vec<String>; 2],
    pub(super) steps: Vec<Step>,
}

/// One gesture. Cards and zones go by their names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub(super) verb: String,
    subject: Option<String>,
    target: Option<String>,
    /// The answer to the question that the move leads to.
    pub(super) pick: Option<String>,
    /// The coach's words. A step without them is the rival's.
    pub(super) says: Option<String>,
    #[serde(default)]
    pub(super) notes: Vec<CoachNote>,
    /// A kind of happening that the words count on, since the learner's step before.
    pub(super) after: Option<String>,
}

impl Script {
    pub(super) fn read(source: &str) -> Result<Script> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(source).explain("the guided game's script")
    }

    /// Both seats before the first event.
    pub(super) fn seats<G: Game>(&self) -> Result<[(Box<Session<G>>, Secrets); 2]> {
        let cards = newest_cards::<G>();
        let secrets = |seat: Seat| {
            let list = decklist::read::<G>(&cards, &self.decks[seat.index()].join("\n"));
            let deck = list.legal().explain("a deck of the guided game")?;
            Ok::<_, Error>(Secrets::new(derive(self.seed, seat, "lesson"), deck))
        };
        let [hosts, guests] = [secrets(Seat::Host)?, secrets(Seat::Guest)?];
        let identity = |seat| Identity::from_secret(secret_key(self.seed, seat));
        let mut terms = Terms::new::<G>(&cards);
        (terms.best_of, terms.clock_seconds) = (1, None);
        let host = Session::host(identity(Seat::Host), NAMES[0], terms, hosts.clone());
        let host = Box::new(host.map_err(Error::new)?);
        let offer = host.log().offer().clone();
        let guest = Session::join(identity(Seat::Guest), NAMES[1], offer, guests.clone());
        Ok([(host, hosts), (Box::new(guest.map_err(Error::new)?), guests)])
    }

    /// Whether `choice` is the move of step `index`.
    pub(super) fn is_move(&self, index: usize, choice: &Choice) -> bool {
        let step = &self.steps[index];
        choice.verb == step.verb
            && self.names(index, &step.subject, &choice.subject)
            && self.names(index, &step.target, &choice.target)
    }

    /// Whether `choice` is the pick of step `index`.
    pub(super) fn is_pick(&self, index: usize, choice: &Choice) -> bool {
        choice.verb == "pick" && self.names(index, &self.steps[index].pick, &choice.subject)
    }

    /// What a step leaves out may be anything.
    fn names(&self, index: usize, wanted: &Option<String>, named: &Option<Named>) -> bool {
        let Some(wanted) = wanted else { return true };
        let Some(Named { name, .. }) = named else { return false };
        let needs_it = |later: &Step| {
            later.seat() == self.steps[index].seat()
                && [&later.subject, &later.pick].iter().any(|it| it.as_ref() == Some(name))
        };
        if wanted == SPARE { !self.steps[index..].iter().any(needs_it) } else { wanted == name }
    }
}

impl Step {
    pub(super) fn seat(&self) -> Seat {
        if self.says.is_some() { super::LEARNER } else { super::LEARNER.other() }
    }
}
