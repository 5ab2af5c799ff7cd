//! `facedown matches`.

use std::io::IsTerminal;
use std::num::NonZero;
use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::games::GameId;
use facedown_core::home::{DeadInvite, Filter, Home, Listing, MatchResult, StoredMatch};
use facedown_core::text::counted;
use serde::Serialize;
use serde_json::json;

use super::{Context, Output, totals};

const PAGE_LENGTH: usize = 30;

/// List your stored matches, newest first, or your totals by deck and opponent
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown matches
  facedown matches --totals --no-practice
  facedown matches --opponent 3fa9c1d2 --result lost
  facedown matches --prune")]
pub(super) struct Args {
    /// Print your totals by deck and by opponent instead
    #[arg(long, conflicts_with_all = ["page", "limit", "all"])]
    totals: bool,
    /// Show this page of the list
    #[arg(long, value_name = "N")]
    page: Option<NonZero<usize>>,
    /// Matches on a page [default: 30 on a terminal or with --page, and otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<usize>>,
    /// Show every match, even on a terminal
    #[arg(long, conflicts_with_all = ["page", "limit"])]
    all: bool,
    /// Remove every offer of yours that nobody accepted, unless it is open now
    #[arg(long, conflicts_with_all = ["totals", "page", "limit", "all", "remove", "FilterArgs"])]
    prune: bool,
    /// Remove one such offer, or an acceptance of yours that got no answer
    #[arg(long, value_name = "MATCH")]
    #[arg(conflicts_with_all = ["totals", "page", "limit", "all", "FilterArgs"])]
    remove: Option<String>,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct FilterArgs {
    /// Only this card game
    #[arg(long)]
    game: Option<GameId>,
    /// Only against this key, given by its first 4 digits or more, or by a name that it has used
    #[arg(long, value_name = "KEY|NAME")]
    opponent: Option<String>,
    /// Only with this saved or built-in deck, or the start of a deck's fingerprint
    #[arg(long, value_name = "NAME|FINGERPRINT")]
    deck: Option<String>,
    /// Only those that you have won, lost or drawn, or that are undecided
    #[arg(long)]
    result: Option<MatchResult>,
    /// Only those that can be resumed
    #[arg(long)]
    resumable: bool,
    /// Only practice against the bot
    #[arg(long)]
    practice: bool,
    /// Leave practice out
    #[arg(long, conflicts_with = "practice")]
    no_practice: bool,
}

impl FilterArgs {
    fn filter(&self) -> Filter {
        Filter {
            game: self.game,
            opponent: self.opponent.clone(),
            deck: self.deck.clone(),
            result: self.result,
            resumable: self.resumable,
            practice: (self.practice || self.no_practice).then_some(self.practice),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "stored-match")]
struct Listed<'a> {
    #[serde(rename = "match")]
    id: &'a Option<String>,
    log: Option<std::borrow::Cow<'a, str>>,
    #[serde(flatten)]
    stored: &'a StoredMatch,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (home, out) = (context.home()?, &context.out);
        if self.prune {
            let removed = home.remove_dead_offers()?;
            removed.iter().for_each(|name| print_removed(out, name, DeadInvite::Offer));
            if removed.is_empty() {
                out.text("There is no offer to remove.");
            }
        } else if let Some(wanted) = &self.remove {
            let (name, kind) = home.remove_dead_invite(wanted)?;
            print_removed(out, &name, kind);
        } else {
            self.list(&home, out)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn list(&self, home: &Home, out: &Output) -> Result<()> {
        let filter = self.filter.filter();
        let (listing, folder) = (home.list(&filter)?, home.matches_folder());
        listing.warnings().iter().for_each(|warning| out.warn(warning));
        if listing.count() == 0 {
            let which = if filter == Filter::default() { "matches" } else { "such matches" };
            out.text(format_args!("There are no {which} in {}.", folder.display()));
        }
        if self.totals {
            totals::print(out, &listing.totals());
        } else if listing.count() > 0 {
            self.print_page(out, &listing);
            out.text(format_args!("Each log is NAME.fdlog in {}.", folder.display()));
        }
        Ok(())
    }

    /// A program that names no page gets every match.
    fn print_page(&self, out: &Output, listing: &Listing) {
        let is_for_person = !self.all && !out.is_json() && std::io::stdout().is_terminal();
        let usual = if is_for_person || self.page.is_some() { PAGE_LENGTH } else { usize::MAX };
        let (page, limit) =
            (self.page.map_or(1, NonZero::get), self.limit.map_or(usual, NonZero::get));
        let matches = listing.matches((page - 1).saturating_mul(limit), limit);
        let width = matches.iter().map(|stored| stored.name.len()).max().unwrap_or(0);
        for stored in &matches {
            let (name, report) = (&stored.name, &stored.verdict);
            let log = report.log.as_deref().map(|path| path.to_string_lossy());
            out.json(&Listed { id: &report.id, log, stored });
            let (id, verdict) = (report.id.as_deref().unwrap_or("-"), report.verdict);
            out.text(format_args!("{name:width$}  {id:8.8}  {verdict:12}  {}", summary(stored)));
        }
        let (count, pages) = (listing.count(), listing.count().div_ceil(limit));
        if page > pages {
            out.text(format_args!("There is no page {page}; the last is {pages}."));
        } else if pages > 1 {
            out.text(format_args!(
                "Page {page} of {pages}, for {count} matches; --page N and --all show the others."
            ));
        }
        let tally = listing.totals().all;
        if tally.matches() > 0 {
            out.text(format_args!("In all: {tally}; --totals gives them by deck and opponent."));
        }
        if listing.dead_offers() > 0 {
            let offers = counted(listing.dead_offers(), "offer", "offers");
            out.text(format_args!("--prune removes {offers} that nobody accepted."));
        }
    }
}

fn print_removed(out: &Output, name: &str, kind: DeadInvite) {
    out.json(&json!({"type": "removed", "name": name, "dead_invite": kind}));
    out.text(match kind {
        DeadInvite::Offer => format!("Removed {name}, an offer that nobody accepted."),
        _ => format!(
            "Removed {name}, an acceptance that got no answer. If the host did receive it, their \
             match stays unfinished."
        ),
    });
}

fn summary(stored: &StoredMatch) -> String {
    let report = &stored.verdict;
    let opponent = stored.you.and_then(|you| report.players.get(you.other().index()));
    let mut parts: Vec<_> = opponent.map(|who| format!("against {who}")).into_iter().collect();
    parts.extend(stored.deck.as_ref().map(|deck| format!("with {}", totals::deck_title(deck))));
    parts.push(match (stored.result, stored.dead_invite) {
        (Some(MatchResult::Won), _) => "you won".into(),
        (Some(MatchResult::Lost), _) => "you lost".into(),
        (_, Some(DeadInvite::Acceptance)) => "your acceptance got no answer".into(),
        _ => report.reason.clone(),
    });
    parts.extend(match (stored.running, stored.resumable, &stored.obstacle) {
        (true, ..) => Some("running now".into()),
        (_, true, _) if stored.needs_invite => Some("can be resumed, with a fresh invite".into()),
        (_, true, _) => Some("can be resumed".into()),
        (.., obstacle) => obstacle.as_ref().map(|why| format!("cannot be resumed: {why}")),
    });
    parts.join("; ")
}
