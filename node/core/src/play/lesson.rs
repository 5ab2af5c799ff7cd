//! A guided game: practice against a script, between two nodes whose homes are only in memory.

use std::sync::Arc;
use std::time::Duration;

use facedown_engine::Seat;
use facedown_engine::bot::Strategy;

use super::practice::play_against;
use super::seat::TakenSeat;
use super::{MatchHandle, Node};
use crate::driver::{PlayerDriver, SeatControl};
use crate::error::Result;
use crate::games::GameId;
use crate::home::{About, Home};
use crate::lesson::{LEARNER, Lesson};
use crate::memory::Memory;
use crate::with_game;

impl Node {
    /// Starts the guided game. It uses neither the home's key nor its files, and no network.
    /// `pace` is the pause before each thing that the learner only watches.
    pub(crate) fn teach(&self, game: GameId, pace: Duration) -> Result<MatchHandle> {
        let node = Node::open(Home::new(Arc::new(Memory::default()), ""), self.platform.clone())?;
        with_game!(game, G => node.run_lesson(Lesson::<G>::prepare()?, pace))
    }

    fn run_lesson<G: Strategy>(&self, lesson: Lesson<G>, pace: Duration) -> Result<MatchHandle> {
        let (plan, [learner, rival]) = (Arc::new(lesson.plan), lesson.seats);
        let sit = |(session, secrets): (Box<_>, _), seat: Seat| -> Result<TakenSeat<G>> {
            let files = self.home().match_files(&format!("guided-{}-{}", G::ID, seat.index()));
            let (files, disk) = files.create(&secrets, About::default())?;
            let control = SeatControl::default();
            let mut driver = PlayerDriver::start(Duration::ZERO, *session, disk, control)?;
            driver.guide(plan.clone(), pace);
            Ok(TakenSeat::new(driver, files, None))
        };
        let (learner, rival) = (sit(learner, LEARNER)?, sit(rival, LEARNER.other())?);
        Ok(self.run(learner, play_against(self, rival), None))
    }
}
