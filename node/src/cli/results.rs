//! Many matches' results as one table.

use facedown_core::report::Report;
use facedown_engine::Seat;
use facedown_protocol::VerdictKind;
use unicode_width::UnicodeWidthStr;

use super::{Output, Tone, verdict};

const HEADINGS: [&str; 8] =
    ["verdict", "host", "guest", "score", "winner", "game", "best of", "match"];

fn cells(report: &Report) -> [String; 8] {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    let [host, guest] = [0, 1].map(|seat| or_dash(report.players.get(seat).cloned()));
    let winner = report.winner.map(|seat| if seat == Seat::Host { "host" } else { "guest" });
    [
        verdict::label(report),
        host,
        guest,
        or_dash(report.id.as_ref().map(|_| format!("{}-{}", report.wins[0], report.wins[1]))),
        or_dash(winner.map(Into::into)),
        or_dash(report.game.map(|game| game.to_string())),
        or_dash(report.terms.as_ref().map(|terms| terms.best_of.to_string())),
        or_dash(report.id.as_ref().map(|id| format!("{id:.8}"))),
    ]
}

/// A row for each match, and under it whatever its cells do not say.
pub(super) fn print(out: &Output, matches: &[&Report]) {
    let rows: Vec<_> = matches.iter().map(|report| cells(report)).collect();
    let widths: [usize; 8] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].width()).fold(HEADINGS[column].len(), usize::max)
    });
    let line = |row: [&str; 8]| {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    out.styled(Tone::Strong, line(HEADINGS));
    for (report, row) in matches.iter().zip(&rows) {
        out.styled(verdict::tone(report), line(row.each_ref().map(String::as_str)));
        let is_plain_win = ["the host won", "the guest won"].contains(&report.reason.as_str());
        if report.verdict != VerdictKind::Verified || !is_plain_win || !report.unmet.is_empty() {
            let file = report.log.as_ref().filter(|_| report.id.is_none());
            let file = file.map(|path| format!("{}: ", path.display())).unwrap_or_default();
            verdict::print_line(out, format_args!("  {file}{}", verdict::first_line(report)));
        }
    }
}
