//! `facedown join`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::link::Invite;
use facedown_core::play::{DeckChoice, Invitation, MatchHandle, Node, Offered, OfferedWitness};
use facedown_core::report::Requirements;
use facedown_core::text::{printable, quoted};
use facedown_engine::Seat;
use facedown_protocol::PlayerKey;
use serde_json::json;

use super::follow::{Follow, Inviting};
use super::seat_args::SeatArgs;
use super::signals::INTERRUPTED_EXIT;
use super::table::TableArgs;
use super::terminal::confirm;
use super::terms_args::TermsArgs;
use super::{Context, Output};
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
    /// Sit down only opposite this key
    #[arg(long, visible_alias = "player", value_name = "KEY", help_heading = "Requirements")]
    opponent: Option<PlayerKey>,
    #[command(flatten)]
    terms: TermsArgs,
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
        let invite: Invite = match &self.invite {
            Some(text) => text.parse().map_err(Error::new)?,
            None => only_lan_table(out, node).await?,
        };
        let (net, required) = (self.net.options(), self.terms.requirements()?);
        // The connection proves that the host holds the invite's key.
        if let Some(wanted) = self.opponent.filter(|wanted| *wanted != invite.key) {
            return Err(declined(&format!(
                "the invite is from the key {}, not {wanted}",
                invite.key
            )));
        }
        if let Some(name) = node.home().joined_with(&invite)? {
            out.note(format_args!("You have joined this match already, so it is resumed: {name}"));
            return node.resume(Some(&name), Some(&invite), self.seat.player(), &net).await;
        }
        let mut invitation = node.approach(&invite, &net, |step| out.note(printable(step))).await?;
        consider(out, &invitation, &required).await?;
        consider_witness(out, &mut invitation, !net.witness.is_empty()).await?;
        invitation.accept(&DeckChoice::Argument(self.deck.clone()), self.seat.player()).await
    }
}

fn declined(why: &str) -> Error {
    Error::new(format!("{why}, so the seat was not taken"))
}

/// Shows the offer, and fails if it is not to be accepted.
async fn consider(out: &Output, invitation: &Invitation, required: &Requirements) -> Result<()> {
    let Offered { name, key, terms, card_differences, witness, .. } = invitation.offered();
    out.json(&json!({
        "type": "offer", "name": name, "key": key, "terms": terms, "card_differences": card_differences,
        "witness": witness,
    }));
    out.text(format_args!("The host, {}, offers {terms}.\nTheir key is {key}.", quoted(name)));
    let unmet = required.unmet_by(terms, Some(invitation.card_source()));
    if !unmet.is_empty() {
        return Err(declined(&unmet.join("; ")));
    }
    if terms.custom_cards && required.cards.is_none() {
        let listed: String = card_differences.iter().map(|each| format!("\n  {each}")).collect();
        out.warn(format_args!(
            "the card set is the host's own, so any card may differ from the released one{listed}"
        ));
        if confirm(out, "Play with it?").await == Some(false) {
            return Err(declined("you declined the card set"));
        }
    }
    Ok(())
}

/// Says what a witness is trusted with, and fails unless the player trusts this one.
async fn consider_witness(
    out: &Output,
    invitation: &mut Invitation,
    is_expected: bool,
) -> Result<()> {
    let Offered { witness, terms, .. } = invitation.offered();
    let Some(OfferedWitness { key, addresses, is_trusted, .. }) = witness else {
        if is_expected {
            out.warn("this match has no witness, so a loser who leaves cannot be made to lose");
        }
        return Ok(());
    };
    let sees = if terms.private_audit { "no hidden card until the end" } else { "no hidden card" };
    out.text(format_args!(
        "The witness, with the key {key}, keeps the time. It sees {sees}, but a dishonest one \
         could help the host to call you late."
    ));
    if !is_trusted && confirm(out, "Trust it?").await != Some(true) {
        let address = addresses.first().map_or("ADDRESS".into(), ToString::to_string);
        let why = declined("the match has a witness that you have not chosen to trust");
        return Err(Error::new(format!(
            "{why}. To trust it, add --witness {}",
            printable(&address)
        )));
    }
    invitation.trust_witness();
    Ok(())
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
