//! What a screen needs to put a question well, besides its words and its choices.

use serde::Serialize;

use crate::Named;

/// The circumstances of the waiting decision, as the player who must make it knows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Briefing {
    /// The question without the asking card's text, if it quotes that.
    pub gist: Option<String>,
    /// The cards that it is about, other than the one that asks. Each has a face.
    pub about: Vec<Exhibit>,
    /// Set while several things are picked one after another.
    pub picks: Option<Picks>,
    /// The attacks and blocks that a rule forbids, and why tokens cannot be used.
    pub barred: Vec<Barred>,
}

/// A card that a question is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exhibit {
    /// Which card.
    #[serde(flatten)]
    pub card: Named,
    /// Its part in the question, as a caption: "Attacker", "Top of your deck".
    pub role: &'static str,
}

/// How far a pick of several things has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Picks {
    /// What is done to them, as a button would begin: "Sacrifice".
    pub deed: &'static str,
    /// The keys of those picked so far.
    pub chosen: Vec<String>,
    /// How many may be picked in all.
    pub most: u16,
}

/// Something that a player might try, and the rule against it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Barred {
    /// The key of what would act.
    pub subject: String,
    /// The key of what it would attack or block; `None` if it can do nothing at all.
    pub target: Option<String>,
    /// The rule, worded as [`crate::Game::why_not`] words one.
    pub reason: String,
}

impl Briefing {
    /// Adds a card, unless its face is unknown or it is there already.
    pub(crate) fn show(&mut self, card: Named, role: &'static str) {
        if card.face.is_some() && self.about.iter().all(|shown| shown.card.key != card.key) {
            self.about.push(Exhibit { card, role });
        }
    }
}

/// A card's name, with its number if its player has others of that name in play.
pub(crate) fn numbered(name: &str, twin: Option<u8>) -> String {
    twin.map_or(name.to_owned(), |number| format!("{name} #{number}"))
}
