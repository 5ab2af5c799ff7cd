//! `facedown join`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::games::GameId;
use facedown_core::link::Invite;
use facedown_core::play::{DeckChoice, Invitation, MatchHandle, Node};
use facedown_core::text::printable;
use facedown_engine::Seat;
use serde_json::json;

use super::follow::{Follow, Inviting};
use super::seat_args::SeatArgs;
use super::signals::INTERRUPTED_EXIT;
use super::table::TableArgs;
use super::terminal::confirm;
use super::{Context, GameArgs, Output, verdict};
use crate::net::NetArgs;

const LAN_SEARCH: Duration = Duration::from_secs(3);

/// Take the seat that an invite offers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown join facedown1aeag... --deck unity
  facedown join --lan --deck my-deck.txt --bot greedy")]
pub(super) struct Args {
    /// What the host sent you [default with --lan: the only open table]
    #[arg(required_unless_present = "lan")]
    invite: Option<String>,
    /// A deck list file, or the name of a built-in or saved deck
    #[arg(long)]
    deck: PathBuf,
    /// Accept only a match of this game
    #[arg(long, value_enum)]
    game: Option<GameId>,
    /// Accept only this custom card set
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Accept no custom card set
    #[arg(long, conflicts_with = "cards")]
    no_custom_cards: bool,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        context.block_on(async {
            let node = self.seat.node(context.node()?, Seat::Guest)?;
            let table = (!self.seat.is_headless()).then_some((&node, &self.net, &self.table));
            let follow = Follow { table, ..Follow::new(&context.out, Inviting::Nobody)? };
            match follow.interrupt.unless(self.sit_down(&context.out, &node)).await? {
                Some(handle) => follow.run(handle).await.map(ExitCode::from),
                None => Ok(INTERRUPTED_EXIT.into()),
            }
        })
    }

    async fn sit_down(&self, out: &Output, node: &Node) -> Result<MatchHandle> {
        let invite = match &self.invite {
            Some(text) => text.parse().map_err(Error::new)?,
            None => only_lan_table(out, node).await?,
        };
        let net = self.net.options();
        if let Some(name) = node.home().joined_with(&invite)? {
            out.note(format_args!("You have joined this match already, so it is resumed: {name}"));
            return node.resume(Some(&name), Some(&invite), self.seat.player(), &net).await;
        }
        let mut invitation = node.approach(&invite, &net, |step| out.note(printable(step))).await?;
        self.consider(out, &invitation).await?;
        invitation.accept(&DeckChoice::Argument(self.deck.clone()), self.seat.player()).await
    }

    /// Shows the offer, and fails if it is not to be accepted.
    async fn consider(&self, out: &Output, invitation: &Invitation) -> Result<()> {
        let offered = invitation.offered();
        let terms = &offered.terms;
        out.json(
            &json!({"type": "offer", "name": offered.name, "key": offered.key, "terms": terms}),
        );
        let words = verdict::terms_in_words(terms);
        out.text(format_args!("{} offers {words}.\nTheir key is {}.", offered.name, offered.key));
        let declined = |why: &str| Err(Error::new(format!("{why}, so the seat was not taken")));
        if self.game.is_some_and(|game| game != terms.game) {
            return declined(&format!("the host offers {}", terms.game.title()));
        }
        match (GameArgs { game: terms.game, cards: self.cards.clone() }).custom_source()? {
            Some(wanted) if wanted == invitation.card_source() => Ok(()),
            Some(_) => declined("the host's card set is not the one in --cards"),
            None if !terms.custom_cards => Ok(()),
            None if self.no_custom_cards => declined("the host's card set is a custom one"),
            None => {
                out.warn(
                    "the card set is the host's own, so any card may differ from the released one",
                );
                match confirm(out, "Play with it?").await {
                    Some(false) => declined("you declined the card set"),
                    _ => Ok(()),
                }
            }
        }
    }
}

async fn only_lan_table(out: &Output, node: &Node) -> Result<Invite> {
    out.note("Looking for tables on the local network.");
    let mut tables = node.nearby(LAN_SEARCH).await?;
    match tables.len() {
        0 => Err(Error::new("no table is open on the local network; the host needs --lan too")),
        1 => Ok(tables.remove(0).invite),
        _ => {
            let listed =
                tables.iter().map(|table| format!("\n{}\n  {}", table.label, table.invite));
            let listed: String = listed.collect();
            Err(Error::new(format!("several tables are open; join one by its invite:{listed}")))
        }
    }
}
