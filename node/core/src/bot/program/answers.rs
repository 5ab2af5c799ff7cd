//! What a program may write. The comments here become the descriptions in `docs/schemas`.

use serde::Deserialize;

use super::compact::Contents;

/// Ends the open `decide` or `sideboard`. Other fields are ignored.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "{T}Answer"))]
pub(super) struct Answer<T> {
    /// The `id` of the message that it answers.
    pub(super) id: u64,
    #[serde(flatten)]
    pub(super) content: T,
}

// The first that fits counts, so a `choice` means what it always has, whatever is beside it.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum Decide {
    ByPlace {
        /// An index into `actions`.
        choice: usize,
    },
    ByCode {
        /// The `code` of one of `actions`.
        code: u32,
    },
    Concede {
        /// Gives up this game.
        #[cfg_attr(feature = "schema", schemars(extend("const" = true)))]
        concede: bool,
    },
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Sideboard {
    /// The faces to leave out of the next game.
    pub(super) side: Vec<u16>,
}

/// Asks for something before you answer. A path is the codes of your own actions in a row.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "ask", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Request {
    /// Compact messages from here on. An open decision comes again in that form.
    Compact(Contents),
    /// What follows a path, in one guessed world.
    Next {
        /// If it is empty, the reply shows the open decision.
        #[serde(default)]
        path: Vec<u32>,
        /// Picks the world. By default, the decision's `seed`.
        seed: Option<u64>,
    },
    /// What paths are worth, each tried in the same guessed worlds.
    Playouts {
        /// By default, each of the open decision's actions alone.
        paths: Option<Vec<Vec<u32>>>,
        /// How many playouts each path gets.
        worlds: u32,
        /// How many turns a playout covers, the current one included. By default, as for `search`.
        turns: Option<u16>,
        /// Picks the worlds. By default, the decision's `seed`.
        seed: Option<u64>,
    },
}

impl Request {
    /// `None` if `line` does not try to be one; otherwise it, or what is wrong with it.
    pub(super) fn read(line: &[u8]) -> Option<Result<Request, String>> {
        let object: serde_json::Value = serde_json::from_slice(line).ok()?;
        object.get("ask")?;
        Some(serde_json::from_value(object).map_err(|error| error.to_string()))
    }
}
