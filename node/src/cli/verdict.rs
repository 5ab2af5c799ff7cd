//! Verdicts and terms in plain words.

use facedown_core::model::MatchTerms;
use facedown_core::report::Report;
use facedown_core::text::printable;
use facedown_engine::Seat;
use facedown_protocol::VerdictKind;

use super::{Output, Tone};

const ROLES: [&str; 2] = ["host", "guest"];

/// Prints a verdict in full.
pub(super) fn print(out: &Output, report: &Report) {
    out.json(report);
    out.styled(tone(report.verdict), format_args!("{}: {}", report.verdict, report.reason));
    let row = |label: &str, text: &str| out.text(format_args!("  {label:<8} {}", printable(text)));
    for (seat, (name, key)) in Seat::BOTH.into_iter().zip(report.names.iter().zip(&report.keys)) {
        let role = ROLES[seat.index()];
        let mut facts = vec![format!("key {key}")];
        facts.extend((name != role).then(|| format!("called {name:?}")));
        facts.extend(report.decks[seat.index()].as_ref().map(|deck| format!("deck {deck}")));
        row(role, &facts.join(", "));
    }
    if let Some(winner) = report.winner.map(Seat::index) {
        let (won, lost) = (report.wins[winner], report.wins[1 - winner]);
        row("winner", &format!("{}, games {won}-{lost}", report.names[winner]));
    }
    for (line, phrase) in report.checked.iter().enumerate() {
        row(if line == 0 { "checked" } else { "" }, phrase);
    }
    report.id.iter().for_each(|id| row("match", id));
    report.head.iter().for_each(|head| row("head", head));
    report.log.iter().for_each(|log| row("log", &log.to_string_lossy()));
}

pub(super) fn tone(verdict: VerdictKind) -> Tone {
    match verdict.exit_code() {
        0 => Tone::Good,
        3 => Tone::Caution,
        _ => Tone::Bad,
    }
}

/// The exit code for several results: a cheat outranks an error, and that an open end.
pub(super) fn worst(codes: impl IntoIterator<Item = u8>) -> u8 {
    codes.into_iter().filter(|code| *code != 0).min().unwrap_or(0)
}

/// Such as "Echoes of Astra, best of 3, 300 s for each move".
pub(super) fn terms_in_words(terms: &MatchTerms) -> String {
    let mut parts = vec![terms.game.title().to_owned()];
    parts.extend((terms.best_of > 1).then(|| format!("best of {}", terms.best_of)));
    parts.push(
        terms.clock_seconds.map_or("no clock".into(), |limit| format!("{limit} s for each move")),
    );
    parts.extend(terms.spectators.then(|| "open to spectators".into()));
    parts.extend(terms.custom_cards.then(|| format!("a custom card set ({:.16})", terms.card_set)));
    parts.join(", ")
}
