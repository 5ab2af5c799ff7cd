//! The decisions of scenarios, each as the page would be given it.

use facedown_engine::scenario::{Moment, Rehearsed, ScenarioFile};
use facedown_engine::{Game, Narration, Seat, Wait, set_file};
use serde::Serialize;
use serde_json::{Value, json};

use crate::driver::{Voice, asked};
use crate::error::{Error, Result};
use crate::games::{GameId, newest_cards};
use crate::model::Asked;
use crate::with_game;

/// One decision of a scenario. It holds nothing that the deciding seat may not see.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "prompt")]
pub struct ScenarioPrompt {
    /// The scenario's name.
    pub scenario: String,
    /// The card game.
    pub game: GameId,
    /// Who decides.
    pub you: Seat,
    /// The table.
    pub view: Value,
    /// What they are asked.
    pub prompt: Asked,
    /// What has happened since the scenario began.
    pub history: Vec<Narration>,
}

/// Gives `see` each decision that the file's scenarios pass through. `custom_cards` is as for
/// [`ScenarioFile::run`].
pub fn scenario_prompts(
    file: &ScenarioFile,
    custom_cards: Option<&str>,
    mut see: impl FnMut(ScenarioPrompt),
) -> Result<()> {
    let game: GameId = file.game().parse()?;
    with_game!(game, G => {
        let cards = match custom_cards.or(file.own_cards()) {
            Some(source) => set_file::load::<G>(source).map_err(Error::new)?.into(),
            None => newest_cards::<G>(),
        };
        G::rehearse(&cards, file, &mut |name, moment| {
            prompt_at::<G>(game, &cards, name, &moment).map(&mut see);
        });
    });
    Ok(())
}

fn prompt_at<G: Game>(
    game: GameId,
    cards: &G::Cards,
    scenario: &str,
    moment: &Moment<G>,
) -> Option<ScenarioPrompt> {
    let Wait::Decision(prompt) = moment.position.game().wait() else { return None };
    let (own, mut legal) = (moment.position.seen_by(Some(prompt.seat)), Vec::new());
    own.legal(cards, &mut legal);
    let view = json!(own.view(cards));
    Some(ScenarioPrompt {
        scenario: scenario.to_owned(),
        game,
        you: prompt.seat,
        prompt: asked(cards, &own, &legal, &view)?,
        view,
        history: Voice::unnamed(prompt.seat).tell::<G>(cards, &moment.happenings),
    })
}
