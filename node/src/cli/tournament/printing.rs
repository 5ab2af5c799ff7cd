//! A tournament's entries, rounds, standings and verdict, as text or JSON.

use std::collections::HashMap;

use facedown_core::text::{counted, printable, quoted};
use facedown_core::tournament::{StandingRow, TournamentReport, TournamentView};
use facedown_protocol::VerdictKind;
use serde_json::json;

use crate::cli::{Output, Tone};

/// How much of a running tournament has been printed.
#[derive(Default)]
pub(super) struct Printed {
    has_rules: bool,
    /// For each entrant, whether they had left.
    entrants: Vec<bool>,
    rounds: usize,
    results: HashMap<(usize, usize), String>,
}

impl Printed {
    pub(super) fn catch_up(&mut self, out: &Output, view: &TournamentView) {
        if !std::mem::replace(&mut self.has_rules, true) {
            print_rules(out, view);
        }
        for (place, entrant) in view.entrants.iter().enumerate() {
            if place == self.entrants.len() {
                self.entrants.push(false);
                out.json(&json!({"type": "entry", "key": entrant.key, "name": entrant.name}));
                out.text(format_args!("Entry {}: {}", place + 1, entrant.tag));
            }
            if let Some(reason) = entrant.dropped.as_ref().filter(|_| !self.entrants[place]) {
                self.entrants[place] = true;
                out.json(&json!({"type": "drop", "key": entrant.key, "reason": reason}));
                out.text(format_args!("Out: {}, {}", entrant.tag, quoted(reason)));
            }
        }
        let entrant = |player: &u16| &view.entrants[usize::from(*player)];
        for round in &view.rounds {
            let pair = |players: &[u16; 2]| {
                players.each_ref().map(|it| &*entrant(it).tag).join(" against ")
            };
            if round.round > self.rounds {
                self.rounds = round.round;
                let tables: Vec<_> =
                    round.tables.iter().map(|it| it.players.map(|it| entrant(&it).key)).collect();
                let byes: Vec<_> = round.byes.iter().map(|it| entrant(it).key).collect();
                let is_bracket = round.slots.is_some();
                out.json(&json!({"type": "round", "round": round.round, "tables": tables, "byes": byes, "is_bracket": is_bracket}));
                out.styled(
                    Tone::Strong,
                    format_args!(
                        "Round {}{}",
                        round.round,
                        if is_bracket { ", by elimination" } else { "" }
                    ),
                );
                round.tables.iter().for_each(|it| {
                    out.text(format_args!("  table {}: {}", it.table, pair(&it.players)))
                });
                round
                    .byes
                    .iter()
                    .for_each(|it| out.text(format_args!("  a bye: {}", entrant(it).tag)));
            }
            for table in &round.tables {
                let Some(how) = &table.how else { continue };
                if self.results.insert((round.round, table.table), how.clone()).as_ref()
                    != Some(how)
                {
                    let mut line = json!(table);
                    (line["type"], line["round"]) = (json!("result"), json!(round.round));
                    line["players"] = json!(table.players.map(|it| entrant(&it).key));
                    out.json(&line);
                    out.text(format_args!(
                        "Round {}, table {}, {}: {how}",
                        round.round,
                        table.table,
                        pair(&table.players)
                    ));
                }
            }
        }
    }
}

fn print_rules(out: &Output, view: &TournamentView) {
    let mut line = json!(view);
    let later = ["stage", "entrants", "rounds", "standings", "on_word", "head"];
    line.as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|name, _| !later.contains(&&**name)));
    line["type"] = json!("rules");
    out.json(&line);
    let mut parts = vec![format!("{} for up to {}", view.structure, view.max_players)];
    parts.extend(
        view.planned_rounds
            .filter(|rounds| *rounds > 0)
            .map(|rounds| counted(rounds, "round", "rounds")),
    );
    parts.extend(view.top.map(|top| format!("a top {top}")));
    parts.push(if view.has_closed_lists { "closed lists" } else { "open lists" }.into());
    let title =
        if view.title.is_empty() { String::new() } else { format!(" {}", quoted(&view.title)) };
    out.styled(
        Tone::Strong,
        format_args!("Tournament{title}: {}; {}", parts.join(", "), view.terms),
    );
    out.text(format_args!(
        "Its organiser, with the key {}, keeps every match's time.",
        view.organiser
    ));
    let deadline = view.round_seconds.map(|it| format!(" A match may last {it} s."));
    out.text(format_args!(
        "Players have {} s to check in and to sit down.{}",
        view.show_up_seconds,
        deadline.unwrap_or_default()
    ));
    if !view.banned.is_empty() {
        out.text(printable(&format!("Banned: {}", view.banned.join(", "))));
    }
}

pub(super) fn print_standings(out: &Output, view: &TournamentView) {
    out.json(&json!({"type": "standings", "players": view.standings}));
    print_rows(out, &view.standings);
    print_on_word(out, &view.on_word);
}

fn print_rows(out: &Output, rows: &[StandingRow]) {
    if !rows.is_empty() {
        out.text("\nrank  points  W-D-L       OMW     GW    OGW  player");
    }
    for row in rows {
        let [first, second, third] = row.rates.map(|rate| 100.0 * rate);
        let record = format!("{}-{}-{}", row.wins, row.draws, row.losses);
        let name =
            if row.name.is_empty() { String::new() } else { format!(" {}", quoted(&row.name)) };
        out.text(format_args!(
            "{:>4}  {:>6}  {record:<8} {first:>5.1}% {second:>5.1}% {third:>5.1}%  {:.12}{name}{}",
            row.rank,
            row.points,
            row.key,
            if row.has_dropped { " (dropped)" } else { "" },
        ));
    }
}

pub(in crate::cli) fn print_report(out: &Output, report: &TournamentReport) {
    out.json(report);
    let tone = match report.verdict {
        VerdictKind::Verified => Tone::Good,
        VerdictKind::Unfinished | VerdictKind::Unaudited => Tone::Caution,
        _ => Tone::Bad,
    };
    if !report.unmet.is_empty() {
        out.styled(
            Tone::Bad,
            format_args!("not the required tournament: {}", report.unmet.join("; ")),
        );
    }
    out.styled(tone, format_args!("{}: {}", report.verdict, report.reason));
    let title = report.title.as_deref().filter(|title| !title.is_empty()).map(quoted);
    for (label, text) in [
        ("title", &title),
        ("organiser", &report.organiser),
        ("id", &report.id),
        ("head", &report.head),
    ] {
        text.iter().for_each(|text| out.text(format_args!("  {label:<10}{text}")));
    }
    print_rows(out, &report.players);
    print_on_word(out, &report.on_word);
}

fn print_on_word(out: &Output, lines: &[String]) {
    if !lines.is_empty() {
        out.text("\nOn the organiser's word:");
        lines.iter().for_each(|text| out.text(format_args!("  {}", printable(text))));
    }
}
