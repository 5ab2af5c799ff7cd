//! `facedown demo`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use facedown_core::driver::Pacing;
use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::Home;
use facedown_core::model::Snapshot;
use facedown_core::play::{Controller, DeckChoice, Hosting, MatchHandle, Node};
use facedown_core::report::{Report, verify_log};
use facedown_core::with_game;
use facedown_engine::bot::BotKind;
use facedown_engine::{Game, Seat};

use super::follow::{Follow, Inviting};
use super::seat_args::MAX_PACE_MS;
use super::{Context, GameArgs};
use crate::files;
use crate::net::NetArgs;
use crate::platform::Native;

/// Let two bots play over loopback, each on a real node, then verify their log
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown demo
  facedown demo --game legions --best-of 3 --pace 200")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The host's deck, then the guest's [default: the first two built-in decks]
    #[arg(long)]
    deck: Vec<PathBuf>,
    /// The most games: 1, 3, 5, 7 or 9
    #[arg(long, value_name = "N", default_value_t = 1)]
    best_of: u8,
    /// The bot in both seats
    #[arg(long, default_value = "greedy")]
    bot: BotKind,
    /// The bots' pause before each decision, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_PACE_MS))]
    pace: u64,
    /// For tests: take both bots' keys and chances from this number, so that the match repeats
    #[arg(long)]
    seed: Option<u64>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        if self.deck.len() > 2 {
            return Err(Error::new("give --deck at most twice: the host's, then the guest's"));
        }
        let mut hosting = Hosting::new(self.game.game);
        hosting.cards = self.game.custom_source()?;
        hosting.best_of = self.best_of;
        let home = context.home()?;
        // Homes of their own keep the demo out of the player's matches, and off their relays.
        let node = |role, seat| {
            let node = Node::open(home.inner("demo").inner(role), Arc::new(Native))?;
            self.seed.map_or(Ok(node.clone()), |seed| node.seeded(seed, seat, &self.player()))
        };
        if self.seed.is_some() {
            context.out.warn("a seed is for tests: whoever knows it can see both seats' cards");
        }
        let decks = [self.deck(&home, 0)?, self.deck(&home, 1)?];
        context.block_on(async {
            let follow = Follow::new(&context.out, Inviting::Silently)?;
            let host = node("host", Seat::Host)?
                .host(&hosting, &decks[0], self.player(), &NetArgs::loopback().options())
                .await?;
            let guest = async {
                let last = self.play_guest(&node("guest", Seat::Guest)?, &decks[1], &host).await;
                if last.is_err() {
                    host.leave().await;
                }
                last
            };
            let (_, guest) = tokio::join!(follow.narrate(&host), follow.interrupt.unless(guest));
            guest?;
            let mut last = Snapshot::clone(&*host.finished().await);
            last.name = None;
            last.verdict = last.verdict.map(verify_stored).transpose()?;
            follow.conclude(&last).map(ExitCode::from)
        })
    }

    fn deck(&self, home: &Home, seat: usize) -> Result<DeckChoice> {
        with_game!(self.game.game, G => match self.deck.get(seat) {
            Some(deck) => {
                let list = facedown_engine::decode_text(&home.deck_list::<G>(deck)?);
                list.map(DeckChoice::List).map_err(Error::new)
            }
            None => Ok(DeckChoice::Named(G::STARTER_DECKS[seat].0.into())),
        })
    }

    fn player(&self) -> Controller {
        Controller::Bot(self.bot, Pacing { pace: Duration::from_millis(self.pace), waits: true })
    }

    async fn play_guest(&self, node: &Node, deck: &DeckChoice, host: &MatchHandle) -> Result<()> {
        let mut snapshots = host.snapshots();
        let invited = snapshots.wait_for(|now| now.connection.invite.is_some()).await;
        // A host that stops says why itself.
        let Some(invite) = invited.ok().and_then(|now| now.connection.invite.clone()) else {
            return Ok(());
        };
        let invite = invite.parse().map_err(Error::new)?;
        let mut invitation = node.approach(&invite, &NetArgs::loopback().options(), |_| {}).await?;
        let guest = invitation.accept(deck, self.player()).await?;
        let host_fails = async {
            if host.finished().await.error.is_some() {
                guest.leave().await;
            }
            std::future::pending().await
        };
        tokio::select! {
            last = guest.finished() => last.error.as_ref().map_or(Ok(()), |error| Err(Error::new(error))),
            never = host_fails => never,
        }
    }
}

/// Checks the file itself, as a third party would.
fn verify_stored(live: Report) -> Result<Report> {
    let Some(path) = live.log.clone() else { return Ok(live) };
    let bytes =
        files::read_at_most(&path, facedown_protocol::MAX_LOG_BYTES).cannot("read", &path)?;
    let mut report = verify_log(&bytes);
    report.log = Some(path);
    Ok(report)
}
