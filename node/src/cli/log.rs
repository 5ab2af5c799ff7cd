//! `facedown log`: a stored match, read without a browser.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::reading::{After, AuditedDeck, Eyes, PositionReport, Reading, role};
use facedown_core::report::Report;
use facedown_core::text::printable;
use facedown_core::tournament::is_tournament;
use facedown_engine::{Seat, is_unsafe_character};
use facedown_protocol::{MAX_LOG_BYTES, VerdictKind};
use serde_json::json;

use super::narrator::{Inviting, Narrator};
use super::{Context, Output, Tone, verdict};
use crate::files;

/// Read a match's log: its commentary, its decks, or the position after any event
#[derive(clap::Args)]
#[command(
    after_help = "The commentary exits as `facedown verify` does. The rest exits with 0 once it is printed, whatever the
verdict, with 3 if a deck was never audited, and with 2 if it cannot be printed.

Examples:
  facedown log final.fdlog
  facedown log final.fdlog --decks --seat guest > their-deck.txt
  facedown log final.fdlog --at 57 --seat host
  facedown log final.fdlog --at 57 --scenario > puzzle.scenario"
)]
pub(super) struct Args {
    /// The log, or a stored match's name or the start of its id
    file: PathBuf,
    /// Read it as this player or a spectator had it [default: in the open]
    #[arg(long, value_enum, ignore_case = true)]
    seat: Option<SeatName>,
    /// Print the position just after the event whose seq is N, from 0, or after the `last`
    #[arg(long, value_name = "N", value_parser = after, group = "part", allow_negative_numbers = true)]
    at: Option<After>,
    /// Print that position as a file for `facedown scenario`
    #[arg(long, requires = "at", conflicts_with_all = ["seat", "decks", "card_set", "seq"])]
    scenario: bool,
    /// Print the audited deck lists; with --seat, that player's alone
    #[arg(long, group = "part")]
    decks: bool,
    /// Print the match's card set, as --cards takes it
    #[arg(long, group = "part", conflicts_with = "seat")]
    card_set: bool,
    /// Number the commentary with each event's seq, for --at
    #[arg(long, group = "part")]
    seq: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SeatName {
    #[value(alias = "0")]
    Host,
    #[value(alias = "1")]
    Guest,
    Spectator,
}

fn after(text: &str) -> Result<After, &'static str> {
    match text {
        "last" | "end" => Ok(After::Last),
        _ => text.parse().map(After::Event).map_err(|_| "write an event's seq, from 0, or last"),
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let out = &context.out;
        let path = self.stored_match(context).unwrap_or_else(|| self.file.clone());
        let bytes = files::read_at_most(&path, MAX_LOG_BYTES).cannot("read", &path)?;
        if is_tournament(&bytes) {
            return Err(Error::new(
                "this is a tournament; `facedown tournament export --round N --table N` gives a match's log",
            ));
        }
        let reading = Reading::of(&bytes);
        let eyes = match self.seat {
            None => Eyes::All,
            Some(SeatName::Host) => Eyes::Host,
            Some(SeatName::Guest) => Eyes::Guest,
            Some(SeatName::Spectator) => Eyes::Spectator,
        };
        let mut code = 0;
        match self.at {
            Some(after) if self.scenario => {
                let text = reading.scenario(after)?;
                out.json(&json!({"type": "scenario-file", "text": text}));
                out.text(text.trim_end());
            }
            Some(after) => {
                print_position(out, reading.verdict(), &reading.position(after, eyes)?, eyes)
            }
            None if self.decks => code = print_decks(out, &reading, eyes)?,
            None if self.card_set => print_card_set(out, &reading.card_set()?),
            None => return Ok(self.print_commentary(out, path, &reading, eyes).into()),
        }
        let Report { verdict, headline, .. } = reading.verdict();
        if *verdict != VerdictKind::Verified {
            out.warn(format_args!("the log's verdict is {verdict}: {}", printable(headline)));
        }
        Ok(code.into())
    }

    fn stored_match(&self, context: &Context) -> Option<PathBuf> {
        let wanted = self.file.to_str().filter(|_| !self.file.exists())?;
        context.home().ok()?.match_log_path(wanted).ok()
    }

    fn print_commentary(&self, out: &Output, path: PathBuf, reading: &Reading, eyes: Eyes) -> u8 {
        let mut narrator = Narrator::new(out, Inviting::Nobody);
        narrator.shows_seq = self.seq;
        reading.tell(eyes.seat(), |news| narrator.print(&news));
        let mut report = reading.verdict().clone();
        report.log = Some(path);
        if report.id.is_some() {
            out.text("");
        }
        verdict::print(out, &report);
        report.verdict.exit_code()
    }
}

fn print_position(out: &Output, report: &Report, position: &PositionReport, eyes: Eyes) {
    out.json(position);
    let PositionReport { seq, game, wins: [host_wins, guest_wins], .. } = position;
    let mut heading = format!("After event {seq}");
    if report.terms.as_ref().is_some_and(|terms| terms.best_of > 1) {
        heading += &format!(", in game {game} (games won: host {host_wins}, guest {guest_wins})");
    }
    heading += &match (eyes, eyes.seat()) {
        (_, Some(seat)) => format!(", as the {} saw it", role(seat)),
        (Eyes::All, _) => ", in the open".into(),
        _ => ", as a spectator saw it".into(),
    };
    out.styled(Tone::Strong, heading);
    out.text(format_args!(
        "The host is {}, and the guest {}.",
        report.players[0], report.players[1]
    ));
    position.unknown.iter().for_each(|why| out.text(format_args!("Note: {why}.")));
    if !position.table.is_empty() {
        out.text(format_args!("\n{}\n", position.table.join("\n")));
    }
    match (position.asked.zip(position.question.as_ref()), position.winner) {
        (Some((seat, question)), _) => {
            out.text(format_args!("The {} is asked: {}", role(seat), question.text));
            let mut labels: Vec<_> =
                position.actions.iter().flatten().map(|it| &it.label).collect();
            labels.dedup();
            labels.into_iter().for_each(|label| out.text(format_args!("  {label}")));
        }
        (_, Some(winner)) => out.text(format_args!("The {} has won the game.", role(winner))),
        _ if position.game_over => out.text("The game is drawn."),
        _ if position.table.is_empty() => out.text("The guest has yet to lay out a deck."),
        _ => out.text("Nobody is asked: a coin is tossed next, or sleeves are opened or replaced."),
    }
}

/// Each list goes under a comment, so that one alone is a deck file.
fn print_decks(out: &Output, reading: &Reading, eyes: Eyes) -> Result<u8> {
    if eyes == Eyes::Spectator {
        return Err(Error::new("a spectator has no deck: give --seat host or guest, or no seat"));
    }
    let (report, mut code) = (reading.verdict(), 0);
    for deck in reading.decks()?.iter().filter(|deck| eyes.reach(deck.seat)) {
        let AuditedDeck { seat, fingerprint, list, unknown, .. } = deck;
        out.json(deck);
        if eyes == Eyes::All && *seat == Seat::Guest {
            out.text("");
        }
        out.text(format_args!("# The {}, {}", role(*seat), report.players[seat.index()]));
        if let (Some(fingerprint), Some(list), Some(terms)) = (fingerprint, list, &report.terms) {
            let cards =
                if terms.custom_cards { " --cards SET, with the set from --card-set" } else { "" };
            out.text(format_args!("# fingerprint {fingerprint}"));
            out.text(format_args!("# for facedown deck check FILE --game {}{cards}", terms.game));
            out.text(list.trim_end());
        }
        if let Some(why) = unknown {
            out.text(format_args!("# No list: {why}."));
            code = VerdictKind::Unaudited.exit_code();
        }
    }
    Ok(code)
}

/// A set's hash covers every byte, so its tabs and line endings stay as they are.
fn print_card_set(out: &Output, source: &str) {
    out.json(&json!({"type": "card-set", "source": source}));
    let is_harmful = |(at, letter): (usize, char)| {
        is_unsafe_character(letter) && !"\t\n".contains(letter) && !source[at..].starts_with("\r\n")
    };
    let plain: String =
        source.char_indices().map(|it| if is_harmful(it) { ' ' } else { it.1 }).collect();
    if plain != source && !out.is_json() {
        out.warn("control characters are printed as spaces, which changes the set's hash; --json has the set unchanged");
    }
    out.exactly(&plain);
}
