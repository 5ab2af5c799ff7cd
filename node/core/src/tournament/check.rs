//! Checks a tournament from its one file: every record, every match and every result.

use std::ops::Range;

use facedown_protocol::VerdictKind;
use facedown_protocol::tournament::{Audit, Finding, Flaw, MAGIC, Tournament, judge, split_logs};
use serde::Serialize;

use super::view::card_source;
use super::{StandingRow, TournamentView};
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::report::{MatchTerms, Requirements};
use crate::text::counted;
use crate::with_game;

/// What checking a tournament's file found.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "tournament")]
pub struct TournamentReport {
    pub verdict: VerdictKind,
    pub reason: String,
    /// How many matches' logs were replayed.
    pub matches: usize,
    /// The standings. There are none for a file that is damaged or false.
    pub players: Vec<StandingRow>,
    /// All that rests on the organiser's word, a sentence each.
    pub on_word: Vec<String>,
    /// Each requirement that it does not meet, a phrase each.
    pub unmet: Vec<String>,
    pub id: Option<String>,
    pub head: Option<String>,
    pub title: Option<String>,
    pub organiser: Option<String>,
}

/// A file, and all that it shows.
pub struct Checked {
    pub report: TournamentReport,
    /// As far as its records can be followed.
    pub view: Option<TournamentView>,
    pub(super) tournament: Option<Tournament>,
    file: Vec<u8>,
    /// Where the file has each table's logs, after the indices of its round and its table.
    logs: Vec<(usize, usize, Vec<Range<usize>>)>,
}

/// Whether a file that begins so is a tournament's.
pub fn is_tournament(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Checks each file, and compares those of one tournament: two versions prove its organiser false.
pub fn check_all(files: Vec<Vec<u8>>) -> Vec<Checked> {
    let mut all: Vec<_> = files.into_iter().map(Checked::of).collect();
    let fork_of = |checked: &Checked| {
        let others = all.iter().filter_map(|other| other.tournament.as_ref());
        others.filter_map(|other| checked.tournament.as_ref()?.fork_from(other)).min()
    };
    let forks: Vec<_> = all.iter().map(fork_of).collect();
    for (checked, fork) in all.iter_mut().zip(forks) {
        if let Some(place) = fork {
            let why = format!(
                "they signed two versions of this tournament, which part at record {place}"
            );
            checked.fail(&Flaw::False(why));
        }
    }
    all
}

impl Checked {
    pub fn of(file: Vec<u8>) -> Checked {
        let report = TournamentReport {
            verdict: VerdictKind::Unfinished,
            reason: "the records are sound so far, but stop before the tournament's end".into(),
            matches: 0,
            players: Vec::new(),
            on_word: Vec::new(),
            unmet: Vec::new(),
            id: None,
            head: None,
            title: None,
            organiser: None,
        };
        let mut checked = Checked { report, view: None, tournament: None, file, logs: Vec::new() };
        let folded = checked.fold();
        let view = checked.tournament.as_ref().map(TournamentView::of).transpose();
        if let Ok(Some(view)) = &view {
            let report = &mut checked.report;
            (report.id, report.head) = (Some(view.id.clone()), Some(view.head.clone()));
            (report.title, report.organiser) =
                (Some(view.title.clone()), Some(view.organiser.to_string()));
            (report.players, report.on_word) = (view.standings.clone(), view.on_word.clone());
        }
        match view {
            Ok(view) => {
                checked.view = view;
                if let Err(flaw) = folded.and_then(|()| checked.check_matches()) {
                    checked.fail(&flaw);
                }
            }
            Err(error) => {
                (checked.report.verdict, checked.report.reason) =
                    (VerdictKind::Incompatible, error.to_string());
            }
        }
        checked
    }

    /// Notes what it does not show to be met. Its title is its label, and its organiser its witness.
    pub fn require(&mut self, required: &Requirements) {
        let Some(view) = &self.view else { return };
        let (label, witness) = (Some(view.title.clone()), Some(view.organiser.to_string()));
        let terms = MatchTerms { label, witness, ..view.terms.clone() };
        let mut unmet = required.unmet_by(&terms, self.card_source().as_deref());
        let absent =
            required.players.iter().filter(|key| view.standings.iter().all(|row| row.key != **key));
        unmet.extend(absent.map(|key| format!("no player has the key {key}")));
        unmet.extend(
            required.decks.first().map(|_| "a deck can be required only of one match".into()),
        );
        self.report.unmet = unmet;
    }

    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// The text of its card set.
    pub fn card_source(&self) -> Option<String> {
        card_source(self.tournament.as_ref()?).ok()
    }

    /// A table's log. Both count from 1. Of a forked match's two, it is the one that its winner audited.
    pub fn log(&self, round: usize, table: usize) -> Result<&[u8]> {
        let found = self.logs.iter().find(|(at, place, _)| (at + 1, place + 1) == (round, table));
        let (.., ranges) = found.ok_or_else(|| {
            Error::new(format!("this file has no log of round {round}, table {table}"))
        })?;
        let seated = self.tournament.as_ref().map(|it| &it.rounds()[round - 1].tables[table - 1]);
        let played =
            seated.and_then(|it| it.finding.as_ref()).map(|it| it.played.map(|each| each.points()));
        let winner = usize::from(played.is_some_and(|[host, guest]| guest > host));
        Ok(&self.file[ranges[winner.min(ranges.len() - 1)].clone()])
    }

    fn fail(&mut self, flaw: &Flaw) {
        self.report.verdict = match flaw {
            Flaw::Newer(_) => VerdictKind::Incompatible,
            Flaw::Damaged(_) => VerdictKind::Damaged,
            Flaw::False(_) => VerdictKind::Cheated,
        };
        self.report.reason = flaw.to_string();
        self.report.players.clear();
        self.view.iter_mut().for_each(|view| view.standings.clear());
    }

    fn fold(&mut self) -> Result<(), Flaw> {
        let short = || Flaw::Damaged("the file ends before the tournament's rules do".into());
        let tournament = self.tournament.insert(Tournament::begin(&self.file)?.ok_or_else(short)?);
        tournament.extend(&self.file[tournament.bytes().len()..])
    }

    fn check_matches(&mut self) -> Result<(), Flaw> {
        let Some((tournament, view)) = self.tournament.as_ref().zip(self.view.as_ref()) else {
            return Ok(());
        };
        let (report, rest) = (&mut self.report, &self.file[tournament.bytes().len()..]);
        let has_results =
            view.rounds.iter().flat_map(|it| &it.tables).any(|it| it.match_id.is_some());
        if !tournament.has_ended() {
            return Ok(());
        }
        if rest.is_empty() && has_results {
            report.verdict = VerdictKind::Unaudited;
            report.reason = "the records are sound, but this copy has none of the match logs; get the whole file from the organiser".into();
            return Ok(());
        }
        let start = self.file.as_ptr().addr();
        for (round, table, logs) in split_logs(tournament, rest)? {
            check_table(view.terms.game, tournament, (round, table), &logs).map_err(|why| {
                Flaw::False(format!("at round {}, table {}, {why}", round + 1, table + 1))
            })?;
            let range =
                |log: &&[u8]| log.as_ptr().addr() - start..log.as_ptr().addr() - start + log.len();
            self.logs.push((round, table, logs.iter().map(range).collect()));
            report.matches += 1;
        }
        report.verdict = VerdictKind::Verified;
        report.reason = format!(
            "every pairing, {} and the standings are as the rules give them",
            counted(report.matches, "match", "matches")
        );
        if !report.on_word.is_empty() {
            let things = counted(report.on_word.len(), "thing rests", "things rest");
            report.reason += &format!("; {things} on the organiser's word");
        }
        Ok(())
    }
}

fn check_table(
    game: GameId,
    tournament: &Tournament,
    (round, table): (usize, usize),
    logs: &[&[u8]],
) -> Result<(), String> {
    let seated = &tournament.rounds()[round].tables[table];
    let recorded = seated.finding.as_ref().ok_or("there is no result")?;
    let lists = seated.players.map(|player| tournament.entrant(player).list.as_ref());
    let found = with_game!(game, G => judge::<G>(tournament, (round, table), logs, lists))?;
    // A list that came after the result makes no audit timely.
    let audits = [0, 1].map(|seat| match (recorded.audits[seat], found.audits[seat]) {
        (Audit::Missing, found) if found != Audit::Cheated => Audit::Missing,
        (_, found) => found,
    });
    let is_borne_out = Finding { audits, ..found } == *recorded;
    is_borne_out.then_some(()).ok_or_else(|| "the result is not what its log shows".into())
}
