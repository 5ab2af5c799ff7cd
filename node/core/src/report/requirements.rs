//! What a match had to be, for a result to count or for a guest to sit down.

use facedown_engine::{CardSet, Game, Seat, decklist};
use facedown_protocol::{Log, PlayerKey, VerdictKind, card_set, fingerprint};

use super::terms::clock_in_words;
use super::{MatchTerms, Report};
use crate::games::GameId;
use crate::text::quoted;
use crate::with_game;

/// Whatever is left out may be anything.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    /// Keys that must be seated, in either seat.
    pub players: Vec<PlayerKey>,
    /// Decks that must have been audited, each in a seat of its own. If there are as many as
    /// `players`, they are theirs, in order.
    pub decks: Vec<RequiredDeck>,
    pub game: Option<GameId>,
    /// The text of the card set.
    pub cards: Option<String>,
    pub no_custom_cards: bool,
    pub best_of: Option<u8>,
    /// The limit for each wait, or with `Some(None)` that there is none.
    pub clock_seconds: Option<Option<u32>>,
    pub label: Option<String>,
    /// If there are any, the only witnesses that the match may have.
    pub witnesses: Vec<PlayerKey>,
}

/// A registered deck.
#[derive(Clone, Debug)]
pub enum RequiredDeck {
    /// In lower-case hex.
    Fingerprint(String),
    /// What the organiser calls it, and its list for each game in which that name has one.
    List(String, Vec<(GameId, Vec<u8>)>),
}

impl Requirements {
    /// A phrase for each requirement that these terms fail. `cards` is their set's text, if known.
    pub fn unmet_by(&self, terms: &MatchTerms, cards: Option<&str>) -> Vec<String> {
        let game = self.game.filter(|game| *game != terms.game);
        let best_of = self.best_of.filter(|games| *games != terms.best_of);
        let clock = self.clock_seconds.filter(|clock| *clock != terms.clock_seconds);
        let has_other_cards = self.cards.as_deref().is_some_and(|wanted| {
            !cards.is_some_and(|cards| written_lines(cards).eq(written_lines(wanted)))
        });
        let unmet = [
            game.map(|game| format!("the game is {}, not {}", terms.game.title(), game.title())),
            has_other_cards.then(|| "the card set is not the required one".into()),
            (self.no_custom_cards && terms.custom_cards)
                .then(|| "the card set is a custom one".into()),
            best_of
                .map(|games| format!("the match is a best of {}, not of {games}", terms.best_of)),
            clock.map(|clock| {
                format!(
                    "the match has {}, not {}",
                    clock_in_words(terms.clock_seconds),
                    clock_in_words(clock)
                )
            }),
            self.unmet_label(terms),
            self.unmet_witness(terms),
        ];
        unmet.into_iter().flatten().collect()
    }

    fn unmet_label(&self, terms: &MatchTerms) -> Option<String> {
        let wanted = self.label.as_ref().filter(|_| self.label != terms.label)?;
        Some(match &terms.label {
            Some(label) => format!("the label is {}, not {}", quoted(label), quoted(wanted)),
            None => format!("the match has no label, not {}", quoted(wanted)),
        })
    }

    fn unmet_witness(&self, terms: &MatchTerms) -> Option<String> {
        let is_required = |key: &PlayerKey| terms.witness == Some(key.to_string());
        let is_met = self.witnesses.is_empty() || self.witnesses.iter().any(is_required);
        (!is_met).then(|| match &terms.witness {
            Some(key) => format!("the witness is {key}, not the required one"),
            None => "the match has no witness".into(),
        })
    }

    /// Notes in `report` what its log, if that could be read, does not show to be met.
    pub fn check(&self, log: Option<&Log>, report: &mut Report) {
        let is_absent = |key: &&PlayerKey| !report.keys.contains(&key.to_string());
        let absent: Vec<_> = self.players.iter().filter(is_absent).collect();
        let mut unmet: Vec<_> =
            absent.iter().map(|key| format!("no seat has the key {key}")).collect();
        match log.zip(report.terms.as_ref()) {
            Some((log, terms)) => with_game!(terms.game, G => {
                let cards = card_set::<G>(log.terms()).ok();
                unmet.extend(self.unmet_by(terms, cards.as_ref().map(|cards| cards.source())));
                unmet.extend(self.unmet_decks::<G>(cards.as_deref(), report));
            }),
            None if self.needs_terms() => {
                unmet.push("the log has no terms that this version can read".into())
            }
            None => {}
        }
        report.unmet = unmet;
        // A log between other keys is not what this player signed, so it proves nothing about them.
        if let Some(key) = absent.first().filter(|_| !report.keys.is_empty()) {
            report.verdict = VerdictKind::Damaged;
            report.reason = format!("this is not that player's log: neither key is {key}");
            report.headline.clone_from(&report.reason);
            (report.winner, report.culprits, report.offence) = (None, Vec::new(), None);
            report.facts.retain(|fact| !["winner", "cheated"].contains(&fact.label.as_str()));
        }
    }

    fn needs_terms(&self) -> bool {
        let Requirements {
            players: _,
            decks,
            game,
            cards,
            no_custom_cards,
            best_of,
            clock_seconds,
            label,
            witnesses,
        } = self;
        !decks.is_empty()
            || game.is_some()
            || cards.is_some()
            || *no_custom_cards
            || best_of.is_some()
            || clock_seconds.is_some()
            || label.is_some()
            || !witnesses.is_empty()
    }

    fn unmet_decks<G: Game>(&self, cards: Option<&G::Cards>, report: &Report) -> Vec<String> {
        let mut free = Seat::BOTH.to_vec();
        let mut unmet = |(place, deck): (usize, &RequiredDeck)| {
            let (wanted, note) = match deck.read::<G>(cards) {
                Ok(read) => read,
                Err(why) => return Some(format!("the deck {} {why}", deck.name())),
            };
            let owner = self.players.get(place).filter(|_| self.players.len() == self.decks.len());
            let is_owner = |seat: &Seat| {
                owner.is_none_or(|key| report.keys.get(seat.index()) == Some(&key.to_string()))
            };
            let seats: Vec<Seat> = free.iter().copied().filter(is_owner).collect();
            let audited = |seat: &Seat| report.decks[seat.index()].as_ref();
            // A match that stopped early or was cheated is no pass anyway, and its verdict says why
            // better than a missing audit would.
            let is_excused =
                |seat: &&Seat| audited(seat).is_none() && report.verdict != VerdictKind::Verified;
            let played = seats.iter().find(|seat| audited(seat) == Some(&wanted));
            if let Some(found) = played.or_else(|| seats.iter().find(is_excused)) {
                free.retain(|seat| seat != found);
                return None;
            }
            let instead = seats.iter().map(|seat| match audited(seat) {
                Some(other) => format!("; {} played {other}", report.who(*seat)),
                None => format!("; {} published no audit", report.who(*seat)),
            });
            let doubt = note.map(|note| format!("; its list may have been misread ({note})"));
            Some(format!(
                "the deck {} is not shown to have been played{}",
                deck.name(),
                instead.chain(doubt).collect::<String>()
            ))
        };
        self.decks.iter().enumerate().filter_map(&mut unmet).collect()
    }
}

/// What is left of a card set's text whichever editor saves it.
fn written_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}

impl RequiredDeck {
    fn name(&self) -> String {
        match self {
            RequiredDeck::Fingerprint(digits) => digits.clone(),
            RequiredDeck::List(name, _) => quoted(name),
        }
    }

    /// Its fingerprint with these cards and the first note on its list, or why it has none.
    fn read<G: Game>(&self, cards: Option<&G::Cards>) -> Result<(String, Option<String>), String> {
        let lists = match self {
            RequiredDeck::Fingerprint(digits) => return Ok((digits.clone(), None)),
            RequiredDeck::List(_, lists) => lists,
        };
        let cards = cards.ok_or("cannot be read without the match's card set")?;
        let list = lists.iter().find(|(game, _)| game.id() == G::ID);
        let list =
            decklist::read_bytes::<G>(cards, &list.ok_or(format!("is not for {}", G::TITLE))?.1);
        match list.problems.first() {
            Some(problem) => {
                Err(format!("is not legal in this match: {}", quoted(&problem.to_string())))
            }
            None => {
                let note = list.notes.first().map(ToString::to_string);
                Ok((fingerprint::<G>(cards, &list.deck), note))
            }
        }
    }
}
