//! What a program is sent. The comments here become the descriptions in `docs/schemas`.

use facedown_engine::{CardInfo, Choice, Face, Narration, Question, Reason, Seat};
use serde::Serialize;
use serde_json::Value;

/// One line that facedown writes to a program. Ignore types and fields that you do not know.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Message<'a, View, Stats> {
    /// The first line.
    Hello {
        /// The protocol's version.
        protocol: u32,
        /// `astra` or `legions`.
        game: &'a str,
        /// The card set. A face is an index into it.
        cards: Vec<Card<Stats>>,
    },
    /// A game begins, or is resumed.
    Game {
        /// Yours. The host is 0.
        seat: Seat,
        /// Your deck.
        deck: &'a [Face],
        /// For your randomness.
        seed: u32,
    },
    /// You must choose among two or more actions.
    Decide {
        /// Your answer repeats it.
        id: u64,
        /// For your randomness.
        seed: u32,
        #[serde(flatten)]
        scene: Scene<'a, View>,
    },
    /// The game has ended.
    GameOver {
        /// `null` for a draw.
        winner: Option<Seat>,
        /// What has happened since the last decision.
        happened: &'a [Narration],
    },
    /// You must say which cards to leave out of the next game.
    Sideboard {
        /// Your answer repeats it.
        id: u64,
        /// For your randomness.
        seed: u32,
        /// Your deck.
        main: &'a [Face],
        /// Your sideboard.
        side: &'a [Face],
    },
    /// The reply to `next`: your next choice in one guessed world, or the end of the game there.
    Next {
        #[serde(flatten)]
        prospect: Prospect,
        #[serde(flatten)]
        scene: Scene<'a, View>,
    },
    /// The reply to `playouts`.
    Playouts {
        /// One for each path, in order.
        results: Vec<PathResult>,
    },
    /// The reply to a request that cannot be met. Your answer is still due.
    Refused {
        /// The cause, in words.
        why: String,
    },
}

/// A card of the set.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Card<Stats> {
    #[serde(flatten)]
    pub(super) info: CardInfo<Stats>,
    /// What it does, in the game's card language.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<super::schema::Ability>"))]
    pub(super) abilities: Value,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Scene<'a, View> {
    /// Yours.
    pub(super) seat: Seat,
    /// Why you are asked; `null` only where a guessed game is over.
    pub(super) reason: Option<Reason>,
    /// What you are asked; `null` only where a guessed game is over.
    pub(super) question: Option<Question>,
    /// The table as your seat sees it.
    pub(super) view: View,
    /// What has happened since your last decision.
    pub(super) happened: &'a [Narration],
    /// What you may do.
    pub(super) actions: Vec<CodedChoice>,
}

/// A legal action.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Action"))]
pub(super) struct CodedChoice {
    /// Its number in a log, which is fixed for a version of the rules.
    pub(super) code: u32,
    #[serde(flatten)]
    pub(super) choice: Choice,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Prospect {
    /// How good the table is for you, from -1 (lost) to 1 (won).
    pub(super) value: f64,
    /// Whether the game has ended.
    pub(super) over: bool,
    /// Who has won it.
    pub(super) winner: Option<Seat>,
}

/// What the playouts of one path came to.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct PathResult {
    /// Its actions' codes.
    pub(super) path: Vec<u32>,
    /// In how many of the worlds it was legal.
    pub(super) playouts: u32,
    /// Their mean value for you, from -1 (lost) to 1 (won); `null` if there were none.
    pub(super) value: Option<f64>,
    /// How many reached the end of the game, and you won.
    pub(super) wins: u32,
    /// How many reached the end of the game, and you lost.
    pub(super) losses: u32,
}

impl<View: Serialize, Stats: Serialize> Message<'_, View, Stats> {
    pub(super) fn line(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a message is plain data")
    }
}

// Each names the types that its messages leave open.
pub(super) type Plain<'a> = Message<'a, (), ()>;
pub(super) type WithView<'a, View> = Message<'a, View, ()>;
pub(super) type WithCards<'a, Stats> = Message<'a, (), Stats>;
