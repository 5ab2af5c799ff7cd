//! A tournament as commands print it and screens show it. Rounds and tables count from 1 here.

use facedown_engine::decklist::{self, Format};
use facedown_engine::{CardSet, Game};
use facedown_protocol::tournament::{
    Entrant, Number, Rate, Round, Score, Standing, Structure, Table, Tournament,
};
use facedown_protocol::{PlayerKey, card_set, fingerprint};
use num_traits::ToPrimitive;
use serde::Serialize;

use super::word;
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::report::MatchTerms;
use crate::with_game;

#[derive(Clone, Debug, Serialize)]
pub struct TournamentView {
    pub id: String,
    /// The hash that covers every record.
    pub head: String,
    pub title: String,
    pub date: u64,
    pub organiser: PlayerKey,
    pub terms: MatchTerms,
    pub banned: Vec<String>,
    /// `swiss`, `elimination` or `round-robin`.
    pub structure: &'static str,
    /// The rounds before any bracket, once that is known.
    pub planned_rounds: Option<usize>,
    pub top: Option<u16>,
    pub max_players: u16,
    pub has_closed_lists: bool,
    pub show_up_seconds: u32,
    pub round_seconds: Option<u32>,
    pub stage: TournamentStage,
    /// Everyone who has entered, in order. Elsewhere a player is their place here.
    pub entrants: Vec<EntrantView>,
    pub rounds: Vec<RoundView>,
    pub standings: Vec<StandingRow>,
    /// All that rests on the organiser's word, a sentence each.
    pub on_word: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TournamentStage {
    Entries,
    CheckIn,
    Playing,
    BetweenRounds,
    Ended,
}

#[derive(Clone, Debug, Serialize)]
pub struct EntrantView {
    pub key: PlayerKey,
    pub name: String,
    /// The start of the key, and the name in quotes: how to show them beside other words.
    pub tag: String,
    pub has_checked_in: bool,
    /// Why they play no further round.
    pub dropped: Option<String>,
    /// Their deck's fingerprint and list, once that is public.
    pub deck: Option<String>,
    pub list: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RoundView {
    pub round: usize,
    pub tables: Vec<TableView>,
    pub byes: Vec<Number>,
    /// In a bracket, its slots; neighbours meet.
    pub slots: Option<Vec<Option<Number>>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableView {
    pub table: usize,
    /// The host, then the guest.
    pub players: [Number; 2],
    /// What each scores, once the table has a result.
    pub points: Option<[u32; 2]>,
    /// The host's games, drawn ones, and the guest's.
    pub games: Option<[u8; 3]>,
    /// How the result came about, in words.
    pub how: Option<String>,
    pub is_on_word: bool,
    /// Its match's id, if the one file will hold its log.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StandingRow {
    pub rank: usize,
    pub key: PlayerKey,
    pub name: String,
    pub points: u32,
    pub player: Number,
    pub seed: usize,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Opponents' match-win rate, game-win rate and opponents' game-win rate, each as a fraction
    /// and then rounded. Ranks go by the fractions.
    pub tie_breaks: [String; 3],
    pub rates: [f64; 3],
    pub has_dropped: bool,
}

/// The text of a tournament's card set, or why this version cannot follow it.
pub(super) fn card_source(tournament: &Tournament) -> Result<String> {
    let terms = &tournament.rules().terms;
    with_game!(terms.game.parse::<GameId>()?, G => {
        Ok(card_set::<G>(terms).map_err(Error::new)?.source().to_owned())
    })
}

impl TournamentView {
    pub(super) fn of(tournament: &Tournament) -> Result<TournamentView> {
        let game: GameId = tournament.rules().terms.game.parse()?;
        with_game!(game, G => TournamentView::in_game::<G>(game, tournament))
    }

    fn in_game<G: Game>(game: GameId, tournament: &Tournament) -> Result<TournamentView> {
        let (rules, rounds) = (tournament.rules(), tournament.rounds());
        let cards = card_set::<G>(&rules.terms).map_err(Error::new)?;
        let (structure, fixed_rounds, top) = match rules.structure {
            Structure::Swiss { rounds, top } => ("swiss", rounds.map(usize::from), top),
            Structure::Elimination => ("elimination", Some(0), None),
            Structure::RoundRobin => ("round-robin", None, None),
        };
        let entrant = |entrant: &Entrant| {
            // A player can commit to faces that are no cards, and so never have a sound audit.
            let is_of_cards = |list: &&facedown_protocol::tournament::List| {
                list.faces().all(|face| cards.face(face.index()).is_some())
            };
            let deck = entrant.list.as_ref().filter(is_of_cards).map(|list| list.deck());
            EntrantView {
                key: entrant.entry.key,
                name: entrant.entry.name.clone(),
                tag: word::tag(entrant),
                has_checked_in: entrant.nonce.is_some(),
                dropped: entrant.departure.as_ref().map(|it| it.reason.clone()),
                deck: deck.as_ref().map(|deck| fingerprint::<G>(&cards, deck)),
                list: deck.map(|deck| decklist::export::<G>(&cards, &deck, Format::Text)),
            }
        };
        let banned = rules.banned.iter().filter_map(|face| cards.face(*face));
        let standings = if rounds.is_empty() { Vec::new() } else { tournament.standings() };
        Ok(TournamentView {
            id: tournament.id().to_string(),
            head: tournament.head().to_string(),
            title: rules.title.clone(),
            date: rules.date,
            organiser: rules.organiser,
            terms: MatchTerms::new(game, &rules.terms),
            banned: banned.map(|face| cards.name(face).into()).collect(),
            structure,
            planned_rounds: rounds
                .first()
                .map(|_| tournament.rounds_before_bracket())
                .or(fixed_rounds),
            top,
            max_players: rules.max_players,
            has_closed_lists: rules.has_closed_lists,
            show_up_seconds: rules.show_up_seconds,
            round_seconds: rules.round_seconds,
            stage: match rounds.last() {
                _ if tournament.has_ended() => TournamentStage::Ended,
                Some(round) if round.is_complete() => TournamentStage::BetweenRounds,
                Some(_) => TournamentStage::Playing,
                None if tournament.has_closed() => TournamentStage::CheckIn,
                None => TournamentStage::Entries,
            },
            entrants: tournament.entrants().iter().map(entrant).collect(),
            rounds: (1..)
                .zip(rounds)
                .map(|(number, it)| round_view(tournament, number, it))
                .collect(),
            standings: (1..).zip(standings).map(|(rank, it)| row(tournament, rank, it)).collect(),
            on_word: word::all(tournament),
        })
    }
}

fn round_view(tournament: &Tournament, number: usize, round: &Round) -> RoundView {
    let table_view = |(number, table): (usize, &Table)| TableView {
        table: number,
        players: table.players,
        points: table.scores().map(|scores| scores.map(Score::points)),
        games: tournament.games_at(table),
        how: word::how(table),
        is_on_word: !word::at_table(table).is_empty(),
        match_id: table.finding.as_ref().map(|finding| finding.match_id.to_string()),
    };
    let tables = (1..).zip(&round.tables).map(table_view).collect();
    RoundView { round: number, tables, byes: round.byes.clone(), slots: round.slots.clone() }
}

fn row(tournament: &Tournament, rank: usize, standing: Standing) -> StandingRow {
    let (entrant, [wins, draws, losses]) = (tournament.entrant(standing.player), standing.record);
    let rounded = |rate: &Rate| {
        (rate * Rate::from_integer(10_000.into())).round().to_integer().to_f64().unwrap_or(0.0)
            / 1e4
    };
    StandingRow {
        rank,
        key: entrant.entry.key,
        name: entrant.entry.name.clone(),
        points: standing.points,
        player: standing.player,
        seed: standing.seed + 1,
        wins,
        draws,
        losses,
        tie_breaks: standing.tie_breaks.each_ref().map(ToString::to_string),
        rates: standing.tie_breaks.each_ref().map(rounded),
        has_dropped: entrant.departure.is_some(),
    }
}
