//! What every game's card set offers, and the RON reading that they share.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Face;
use crate::set_file::{Misreading, read};

/// The longest card-set text, in bytes.
pub const MAX_CARD_SET_BYTES: usize = 1 << 20;
/// The most cards in one set.
pub const MAX_CARDS_IN_SET: usize = 4096;

/// A game's cards, read from RON and checked.
pub trait CardSet: Sized + Send + Sync + 'static {
    /// A card's printed numbers, serialised beside the fields of [`CardInfo`].
    type Stats: Serialize;

    /// Reads a whole set. One that loads cannot make the rules panic, whoever wrote it. For a file
    /// from its author, use [`crate::set_file::load`].
    fn parse(source: &str) -> Result<Self, CardSetError>;

    /// Why the card that `text` starts with cannot be read. Nothing, if it can or this is unknown.
    #[doc(hidden)]
    fn misread_card(_text: &str) -> Option<Misreading> {
        None
    }

    /// The text that it was read from. A log names the set by the hash of this.
    fn source(&self) -> &str;

    /// How many faces it has, tokens included.
    fn size(&self) -> u16;

    /// The card's id, such as `IMP121`.
    fn id(&self, face: Face) -> &str;

    /// The card's name.
    fn name(&self, face: Face) -> &str;

    /// Everything needed to show the card.
    fn info(&self, face: Face) -> CardInfo<Self::Stats>;

    /// For each face, something that is equal in two sets only if the card is defined alike. Text is
    /// not enough, since a set's author can make two effects read the same. Nothing, if unknown.
    fn definitions(&self) -> Vec<String> {
        Vec::new()
    }

    /// What loads but is probably a mistake, such as a filter that nothing can match.
    fn warnings(&self) -> Vec<CardSetError> {
        Vec::new()
    }

    /// For each face, the list of its abilities in the card language, as JSON. Nothing, if unknown.
    fn abilities(&self) -> Vec<serde_json::Value> {
        Vec::new()
    }

    /// The schema of one of those abilities.
    #[cfg(feature = "schema")]
    fn ability_schema(_generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        true.into()
    }

    /// The face at `index`, if the set has one.
    fn face(&self, index: u16) -> Option<Face> {
        (index < self.size()).then(|| Face::new(index))
    }

    /// Every face, in the set's order.
    fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.size()).map(Face::new)
    }
}

/// A card as people see it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CardInfo<Stats> {
    /// How views refer to it.
    pub face: Face,
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its primary type in lower case: `unit`, `token`, `base` and so on.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// Its subtypes.
    pub subtypes: Vec<String>,
    /// The game's own fields.
    #[serde(flatten)]
    pub stats: Stats,
    /// Rules text rendered from its data, one ability a line.
    pub text: String,
}

/// Why a card set does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct CardSetError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

pub(crate) fn check_size(source: &str) -> Result<(), CardSetError> {
    if source.len() > MAX_CARD_SET_BYTES {
        let cause = format!("a card set may be at most {MAX_CARD_SET_BYTES} bytes");
        return Err(CardSetError { line: 1, cause });
    }
    Ok(())
}

/// Reads RON within the size and depth limits, with optional fields written bare.
pub(crate) fn read_ron<T: DeserializeOwned>(source: &str) -> Result<T, CardSetError> {
    check_size(source)?;
    read(source).map_err(|Misreading { at, cause }| CardSetError {
        line: source[..at].matches('\n').count() + 1,
        cause,
    })
}
