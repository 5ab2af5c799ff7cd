//! How each deck and each card fared, and the standings, as JSON and CSV.

use std::collections::BTreeMap;

use facedown_engine::{Game, decklist};
use facedown_protocol::card_set;
use facedown_protocol::tournament::{Audit, Finding, Number, Score, Tournament};
use serde::Serialize;

use super::{Checked, StandingRow, TournamentReport, TournamentView};
use crate::error::{Error, Result};
use crate::text::cell;
use crate::with_game;

/// Matches won, drawn and lost with a log behind them. Byes and rulings say nothing about a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Matches {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct DeckResult {
    /// Its fingerprint.
    pub deck: String,
    pub list: String,
    /// The keys of those who entered it.
    pub players: Vec<String>,
    #[serde(flatten)]
    pub matches: Matches,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct CardResult {
    pub card: String,
    /// How many players had it, in a deck or a sideboard.
    pub players: u32,
    pub copies: usize,
    #[serde(flatten)]
    pub matches: Matches,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerResult {
    #[serde(flatten)]
    pub standing: StandingRow,
    pub deck: Option<String>,
    pub list: Option<String>,
}

/// All that a tournament's file can be exported as.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "tournament-results")]
pub struct Results {
    pub id: String,
    pub title: String,
    pub verdict: facedown_protocol::VerdictKind,
    pub standings: Vec<PlayerResult>,
    pub decks: Vec<DeckResult>,
    pub cards: Vec<CardResult>,
    pub on_word: Vec<String>,
}

impl Matches {
    fn of(tournament: &Tournament, player: Number) -> Matches {
        let mut matches = Matches::default();
        for round in tournament.rounds() {
            let Some((table, seat)) = round.place_of(player) else { continue };
            let table = &round.tables[table];
            let is_as_played = |finding: &&Finding| {
                table.rulings.is_empty()
                    && finding.scores() == finding.played
                    && finding.audits[seat] != Audit::OtherDeck
            };
            let played = table.finding.as_ref().filter(is_as_played);
            match played.map(|finding| finding.played[seat]) {
                Some(Score::Win) => matches.wins += 1,
                Some(Score::Draw) => matches.draws += 1,
                Some(Score::Loss) => matches.losses += 1,
                None => {}
            }
        }
        matches
    }

    fn add(&mut self, other: Matches) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }

    fn csv(self) -> String {
        format!("{},{},{}", self.wins, self.draws, self.losses)
    }
}

impl Checked {
    /// It fails for a file that gives no standings.
    pub fn results(&self) -> Result<Results> {
        let TournamentReport { verdict, reason, .. } = &self.report;
        let read = self.tournament.as_ref().zip(self.view.as_ref());
        let (tournament, view) = read
            .filter(|(_, view)| !view.standings.is_empty())
            .ok_or_else(|| Error::new(format!("there are no standings ({verdict}: {reason})")))?;
        with_game!(view.terms.game, G => self.results_in::<G>(tournament, view))
    }

    fn results_in<G: Game>(
        &self,
        tournament: &Tournament,
        view: &TournamentView,
    ) -> Result<Results> {
        let set = card_set::<G>(&tournament.rules().terms).map_err(Error::new)?;
        let (mut standings, mut decks) = (Vec::new(), Vec::<DeckResult>::new());
        let mut cards = BTreeMap::<&str, CardResult>::new();
        for row in &view.standings {
            let shown = &view.entrants[usize::from(row.player)];
            let (deck, list) = (shown.deck.clone(), shown.list.clone());
            standings.push(PlayerResult {
                standing: row.clone(),
                deck: deck.clone(),
                list: list.clone(),
            });
            let Some((deck, list)) = deck.zip(list) else { continue };
            let matches = Matches::of(tournament, row.player);
            let place = decks.iter().position(|known| known.deck == deck).unwrap_or_else(|| {
                decks.push(DeckResult {
                    deck,
                    list,
                    players: Vec::new(),
                    matches: Matches::default(),
                });
                decks.len() - 1
            });
            decks[place].players.push(row.key.to_string());
            decks[place].matches.add(matches);
            let faces: Vec<_> =
                tournament.entrant(row.player).list.iter().flat_map(|it| it.faces()).collect();
            for (name, copies) in decklist::counts(&*set, &faces) {
                let card = cards
                    .entry(name)
                    .or_insert_with(|| CardResult { card: name.into(), ..CardResult::default() });
                (card.players, card.copies) = (card.players + 1, card.copies + copies);
                card.matches.add(matches);
            }
        }
        Ok(Results {
            id: view.id.clone(),
            title: view.title.clone(),
            verdict: self.report.verdict,
            standings,
            decks,
            cards: cards.into_values().collect(),
            on_word: view.on_word.clone(),
        })
    }
}

impl Results {
    /// The sheets that [`Results::csv`] gives.
    pub const SHEETS: [&str; 3] = ["standings", "decks", "cards"];

    /// One sheet, with every text guarded against a spreadsheet. A list is one cell, with `|` for
    /// each line break.
    pub fn csv(&self, sheet: &str) -> Option<String> {
        let list = |list: &str| {
            cell(&list.lines().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" | "))
        };
        let (heading, rows): (_, Vec<String>) = match sheet {
            "standings" => (
                "rank,name,key,points,wins,draws,losses,opponents_match_win,game_win,opponents_game_win,dropped,deck,list",
                self.standings.iter().map(|PlayerResult { standing: row, deck, list: text }| {
                    let StandingRow { rank, points, wins, draws, losses, has_dropped, .. } = row;
                    let ([first, second, third], name, key) = (row.rates, cell(&row.name), cell(&row.key.to_string()));
                    let (deck, text) = (cell(deck.as_deref().unwrap_or("")), list(text.as_deref().unwrap_or("")));
                    format!("{rank},{name},{key},{points},{wins},{draws},{losses},{first},{second},{third},{has_dropped},{deck},{text}")
                }).collect(),
            ),
            "decks" => (
                "deck,players,wins,draws,losses,list",
                self.decks.iter().map(|it| {
                    format!("{},{},{},{}", cell(&it.deck), it.players.len(), it.matches.csv(), list(&it.list))
                }).collect(),
            ),
            "cards" => (
                "card,players,copies,wins,draws,losses",
                self.cards.iter().map(|it| {
                    format!("{},{},{},{}", cell(&it.card), it.players, it.copies, it.matches.csv())
                }).collect(),
            ),
            _ => return None,
        };
        Some([heading.into()].into_iter().chain(rows).map(|row: String| row + "\n").collect())
    }
}
