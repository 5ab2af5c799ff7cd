//! Runs a bot or an outside program on a thread of its own, so that its thinking holds up nothing.

use std::sync::Arc;

use facedown_engine::SeededChance;
use facedown_engine::bot::Strategy;
use tokio::sync::mpsc;

use crate::driver::{Cue, Decision};
use crate::error::Explain;
use crate::program::{Player, PlayerKind};
use crate::{Result, home};

/// The channels to a thinking thread. It ends after an error, or once `cues` is dropped.
pub(super) struct Thinker<G: Strategy> {
    pub(super) cues: mpsc::UnboundedSender<Cue<G>>,
    pub(super) decisions: mpsc::UnboundedReceiver<Result<Decision<G>>>,
}

impl<G: Strategy> Thinker<G> {
    pub(super) fn start(kind: &PlayerKind, cards: Arc<G::Cards>) -> Result<Thinker<G>> {
        let mut player = Player::start::<G>(kind, &cards)?;
        let seed = home::entropy()?.first_chunk().copied().map_or(0, u64::from_le_bytes);
        let (cues, mut cued) = mpsc::unbounded_channel();
        let (decided, decisions) = mpsc::unbounded_channel();
        let think = move || {
            let mut seeds = SeededChance::new(seed);
            while let Some(cue) = cued.blocking_recv() {
                let Some(result) = act(&mut player, &*cards, cue, &mut seeds).transpose() else {
                    continue;
                };
                let failed = result.is_err();
                if decided.send(result).is_err() || failed {
                    break;
                }
            }
            // The program is gone by the time that `decisions` ends.
            drop(player);
        };
        std::thread::Builder::new()
            .name("bot".into())
            .spawn(think)
            .explain("cannot start the bot")?;
        Ok(Thinker { cues, decisions })
    }

    /// Waits for the thread to take its last cues and end.
    pub(super) async fn stop(self) {
        let Thinker { cues, mut decisions } = self;
        drop(cues);
        while decisions.recv().await.is_some() {}
    }
}

fn act<G: Strategy>(
    player: &mut Player,
    cards: &G::Cards,
    cue: Cue<G>,
    seeds: &mut SeededChance,
) -> Result<Option<Decision<G>>> {
    match cue {
        Cue::Begin(seat, deck) => player.begin_game(seat, &deck, seeds.next_u64())?,
        Cue::Hear(happened) => player.hear(happened),
        // A program that has already gone must not cost its seat the audit.
        Cue::End(outcome) => drop(player.end_game(outcome)),
        Cue::Choose(turn) => {
            let action = player.choose(cards, &turn.position, &turn.legal)?;
            return Ok(Some(Decision::Action(turn.id, action)));
        }
        Cue::Sideboard(deck) => {
            return Ok(Some(Decision::Deck(player.sideboard::<G>(cards, &deck)?)));
        }
    }
    Ok(None)
}
