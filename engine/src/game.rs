//! The contract between a game's rules and everything that runs them.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

use crate::{
    Briefing, CardRef, CardSet, Chance, Choice, Deck, DeckProblem, Face, Faces, Mention, Named,
    Narration, PublicEncoder, Question, Seat, Slot, SlotSet,
};

/// The public state of one game, and its rules.
///
/// The four methods that change it are never given a hidden face, so what a game waits for cannot
/// depend on one. They trust their caller to answer the current [`Wait`], and each runs on to the
/// next; [`crate::Position`] is the caller that checks.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// Its card data.
    type Cards: CardSet;
    /// One small step of a play.
    type Action: Action;
    /// A public occurrence, for commentary and animation.
    type Happening: Copy + Debug + Send + Sync + 'static;
    /// The table as one observer sees it.
    type View: Serialize + Debug + PartialEq;

    /// Its name in commands and logs.
    const ID: &'static str;
    /// Its name for people.
    const TITLE: &'static str;
    /// The rules versions that it replays. New matches use the last.
    const RULES_VERSIONS: RangeInclusive<u16>;
    /// How many sleeves a player may lay out.
    const LAYOUT_SIZES: RangeInclusive<usize>;
    /// The most cards in a sideboard.
    const SIDEBOARD: usize;
    /// Whether a player is asked about an attack even if they chose to pass when they have no answer.
    const ATTACKS_ALWAYS_ASK: bool = false;
    /// The built-in decks: each one's name and list.
    const STARTER_DECKS: &'static [(&'static str, &'static str)];
    /// Each keyword and its meaning.
    const GLOSSARY: &'static [(&'static str, &'static str)];

    /// The card sets that ship in the binary. New matches use the last.
    fn released_sets() -> &'static [Arc<Self::Cards>];

    /// Everything that makes `deck` illegal.
    fn deck_problems(cards: &Self::Cards, deck: &Deck) -> Vec<DeckProblem>;

    /// A legal deck from anywhere in the set, or `None` if the set cannot make one.
    fn random_deck(cards: &Self::Cards, chance: &mut impl Chance) -> Option<Deck>;

    /// Whether the card starts outside the deck. Such cards take the first slots of a layout.
    fn starts_aside(_cards: &Self::Cards, _face: Face) -> bool {
        false
    }

    /// A game whose layouts are signed and whose set-up is still to be played.
    fn start(cards: &Self::Cards, setup: Setup) -> Self;

    /// The one thing that it waits for.
    fn wait(&self) -> Wait;

    /// Appends the answers to the waiting decision. An action that would be legal for some face
    /// of a card that `known` lacks is listed, so knowing more only shortens the list.
    ///
    /// Where legality rests on a face, the card should be opened by the very next input: then the
    /// opponent checks it at once. Otherwise only the audit does.
    fn legal(&self, cards: &Self::Cards, known: &Faces, out: &mut Vec<Self::Action>);

    /// An answer to the waiting decision, if public facts show that every answer comes to the same.
    /// A node gives it without asking its player; it is logged like any other.
    fn indifferent_answer(&self, _cards: &Self::Cards) -> Option<Self::Action> {
        None
    }

    /// Answers [`Wait::Decision`] with an action that [`Game::legal`] lists.
    fn decide(&mut self, cards: &Self::Cards, action: Self::Action, log: &mut impl Observer<Self>);

    /// Answers [`Wait::Coin`], taking as many numbers as the request needs.
    fn roll(
        &mut self,
        cards: &Self::Cards,
        chance: &mut impl Chance,
        log: &mut impl Observer<Self>,
    );

    /// Answers [`Wait::Open`] with one face of the set for each slot, in ascending slot order.
    /// A face that contradicts what its owner declared is refused, and nothing changes.
    fn open(
        &mut self,
        cards: &Self::Cards,
        faces: &[(Slot, Face)],
        log: &mut impl Observer<Self>,
    ) -> Result<(), Breach>;

    /// Answers [`Wait::Resleeve`], after which those slots' faces are no longer shown.
    fn resleeve(&mut self, cards: &Self::Cards, log: &mut impl Observer<Self>);

    /// The faces that everyone knows.
    fn shown(&self) -> &Faces;

    /// Writes the facts that the state digest covers. The layout is fixed for a rules version.
    fn encode_public(&self, cards: &Self::Cards, out: &mut PublicEncoder);

    /// The turn number, from 1; 0 during set-up.
    fn turn(&self) -> u16;

    /// Who takes the first turn, once that is settled.
    fn first_player(&self) -> Option<Seat>;

    /// Each seat's progress towards winning: victory points, or enemy bases destroyed.
    fn scores(&self) -> [u16; 2];

    /// The cards in a seat's hand.
    fn hand(&self, seat: Seat) -> SlotSet;

    /// The table as seen by someone who knows `known`. It never lists a deck's middle.
    fn view(&self, cards: &Self::Cards, known: &Faces) -> Self::View;

    /// The waiting decision in words, if there is one.
    fn question(&self, cards: &Self::Cards) -> Option<Question>;

    /// What the waiting decision is about, for the deciding seat, who knows `known`.
    fn briefing(&self, _cards: &Self::Cards, _known: &Faces) -> Briefing {
        Briefing::default()
    }

    /// Any action in words, legal or not.
    fn describe(&self, cards: &Self::Cards, known: &Faces, action: Self::Action) -> Choice;

    /// The card that is the subject of [`Game::describe`]'s choice, if that is a card.
    ///
    /// The default, for games written without this method, reads it back from the choice's key.
    fn subject_card(
        &self,
        cards: &Self::Cards,
        known: &Faces,
        action: Self::Action,
    ) -> Option<CardRef> {
        CardRef::from_key(&self.describe(cards, known, action).subject?.key)
    }

    /// Why the deciding seat cannot play or use `card` now; `None` if it can.
    fn why_not(&self, cards: &Self::Cards, known: &Faces, card: CardRef) -> Option<String>;

    /// A happening in words, with `names` for the two seats.
    fn tell(cards: &Self::Cards, happening: Self::Happening, names: [&str; 2]) -> Narration;

    /// As [`Game::tell`], where one of the players may be the reader.
    fn tell_of(
        cards: &Self::Cards,
        happening: Self::Happening,
        players: [Mention; 2],
    ) -> Narration {
        let names =
            players.map(|it| if let Mention::Name(name) = it { name } else { "this player" });
        Self::tell(cards, happening, names)
    }

    /// The card that a happening's words give as its cause, if they give one.
    fn cause(_cards: &Self::Cards, _happening: Self::Happening) -> Option<Named> {
        None
    }

    /// Checks the state against itself: every card is in exactly one place, and the like.
    fn check_invariants(&self, cards: &Self::Cards) -> Result<(), String>;
}

/// One step of a play.
pub trait Action: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Declines to respond. Standing orders play it.
    const PASS: Self;

    /// Picks one of the player's own cards. Every secret pick after a re-sleeving uses it.
    fn pick(card: CardRef) -> Self;

    /// The number that stands for it in a log. It is fixed for a rules version.
    fn code(self) -> u32;

    /// The action with exactly this code, if there is one.
    fn from_code(code: u32) -> Option<Self>;
}

/// Hears what happens. `()` ignores it at no cost, and a `Vec` keeps it.
pub trait Observer<G: Game> {
    /// Called for each happening, in order.
    fn note(&mut self, happening: G::Happening);

    /// Called when the rules take a seat's only choice for it, with a way to put that in words.
    fn note_unasked(&mut self, _seat: Seat, _choice: &dyn Fn() -> Choice) {}
}

impl<G: Game> Observer<G> for () {
    #[inline]
    fn note(&mut self, _: G::Happening) {}
}

impl<G: Game> Observer<G> for Vec<G::Happening> {
    fn note(&mut self, happening: G::Happening) {
        self.push(happening);
    }
}

/// The public facts that a game starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// One of [`Game::RULES_VERSIONS`].
    pub rules_version: u16,
    /// How many sleeves each seat laid out, within [`Game::LAYOUT_SIZES`].
    pub sizes: [u8; 2],
    /// How the match's previous game ended.
    pub previous: Option<Outcome>,
}

/// The one input that a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// A player's choice.
    Decision(Prompt),
    /// Random numbers that neither player controls.
    Coin,
    /// An owner must show what is in these sleeves; there is at least one.
    Open(Seat, SlotSet),
    /// An owner must re-sleeve these in a secret order; there is at least one.
    Resleeve(Seat, SlotSet),
    /// Nothing: the game has ended.
    Over(Outcome),
}

/// Who must decide, and the public reason why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// Who decides.
    pub seat: Seat,
    /// What standing orders match.
    pub reason: Reason,
    /// Whether whatever this seat did before is complete and must be signed first. If not, this
    /// decision joins the same draft, and cancelling takes back both.
    pub starts_play: bool,
}

/// Why a player is being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A fact about their hidden cards. Only the truth is legal, so the node answers at once.
    Declaration,
    /// A choice before the first turn.
    Setup,
    /// Their own turn, with nothing pending.
    Turn,
    /// A chance to respond while an attack on them is pending, or a blocking choice.
    Attack,
    /// A chance to respond to a card or ability that the opponent used.
    Response,
    /// A chance to respond to routine: a phase change, income, a move, or their own play.
    Quiet,
    /// A target, cost, order or option that a card or rule demands.
    Choice,
}

/// How a game or a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That seat won.
    Won(Seat),
    /// Nobody did.
    Drawn,
}

impl Outcome {
    /// The seat that won, if one did.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Outcome::Won(seat) => Some(seat),
            Outcome::Drawn => None,
        }
    }
}

/// An input that the rules forbid, and the rule in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Breach(pub String);
