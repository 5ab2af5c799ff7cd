//! A verdict on the terminal.

use std::fmt::Display;

use facedown_core::report::Report;
use facedown_core::text::printable;

use super::{ERROR_EXIT, Output, Tone};

/// Prints a verdict in full.
pub(super) fn print(out: &Output, report: &Report) {
    out.json(report);
    print_text(out, report);
}

pub(super) fn print_text(out: &Output, report: &Report) {
    out.styled(tone(report), first_line(report));
    let unmet = report.unmet.iter().map(|text| ("unmet", text.into()));
    let facts = report.facts.iter().map(|fact| (fact.label.as_str(), fact.text.as_str().into()));
    let checked = report.checked.iter().map(|text| ("checked", text.into()));
    let log = report.log.iter().map(|log| ("log", log.to_string_lossy()));
    let mut above = "";
    for (label, text) in unmet.chain(facts).chain(checked).chain(log) {
        let shown = if std::mem::replace(&mut above, label) == label { "" } else { label };
        print_line(out, format_args!("  {shown:<8} {text}"));
    }
}

/// One line, whatever names are in it.
pub(super) fn print_line(out: &Output, text: impl Display) {
    out.text(printable(&text.to_string()));
}

/// The verdict and its reason, led by anything that keeps it from counting.
pub(super) fn first_line(report: &Report) -> String {
    let Report { verdict, headline, unmet, .. } = report;
    if unmet.is_empty() {
        format!("{verdict}: {headline}")
    } else {
        format!("not the required match: {}. {verdict}: {headline}", unmet.join("; "))
    }
}

/// One word for a list, which a match that was not the required one never passes for.
pub(super) fn label(report: &Report) -> String {
    if report.unmet.is_empty() { report.verdict.to_string() } else { "unmet".into() }
}

pub(super) fn exit_code(report: &Report) -> u8 {
    if report.unmet.is_empty() { report.verdict.exit_code() } else { ERROR_EXIT }
}

pub(super) fn tone(report: &Report) -> Tone {
    match exit_code(report) {
        0 if report.terms.as_ref().is_some_and(|terms| terms.custom_cards) => Tone::Caution,
        0 => Tone::Good,
        3 => Tone::Caution,
        _ => Tone::Bad,
    }
}

/// The exit code for several results: a cheat outranks an error, and that an open end.
pub(super) fn worst(codes: impl IntoIterator<Item = u8>) -> u8 {
    codes.into_iter().filter(|code| *code != 0).min().unwrap_or(0)
}
