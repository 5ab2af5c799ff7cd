//! A person against a bot in the same process: two whole nodes, joined by channels.

use std::time::Duration;

use facedown_engine::bot::{BotKind, Strategy};
use facedown_engine::decklist::{self, Format};
use tokio::sync::mpsc;

use super::seat::TakenSeat;
use super::{Controller, DeckChoice, Hosting, MatchHandle, Node};
use crate::driver::Pacing;
use crate::error::{Error, Result};
use crate::home::{About, Practice};
use crate::link::{Command, Event, Link, LinkEnd, Path};
use crate::model::{self, Orders, Stage};
use crate::with_game;

impl Node {
    /// A person's match against a bot in this process, through the whole protocol.
    pub async fn practise(
        &self,
        hosting: &Hosting,
        deck: &DeckChoice,
        bot: BotKind,
        bot_deck: &DeckChoice,
        pace: Duration,
    ) -> Result<MatchHandle> {
        let (partner, files) = (self.partner()?, self.new_match_files(hosting.game)?);
        let hosting = Hosting {
            spectators: false,
            opponent: None,
            witness: None,
            private_audit: false,
            ..hosting.clone()
        };
        with_game!(hosting.game, G => {
            let ours = self.offer::<G>(&hosting, deck)?;
            let offer = ours.session.log().offer();
            let theirs = partner.accept::<G>(offer, &format!("{bot} bot"), bot_deck, self.home())?;
            let deck = decklist::export::<G>(theirs.session.cards(), theirs.session.deck(), Format::Text);
            let practice = Practice { bot: bot.to_string(), deck, pace_ms: pace.as_millis() as u64 };
            // The bot's files come first, so that a match that can be listed has an opponent.
            let theirs = partner.begin(theirs, partner.home().match_files(files.name()), About::default(), practice.player()?)?;
            let about = About { hosting: true, practice: Some(practice), ..About::default() };
            let ours = self.begin(ours, files, about, Controller::Person)?;
            Ok(self.run(ours, play_against(&partner, theirs), None))
        })
    }

    pub(super) async fn resume_practice<G: Strategy>(
        &self,
        seat: &TakenSeat<G>,
        practice: &Practice,
    ) -> Result<Link> {
        let partner = self.partner()?;
        let files = partner.home().match_files(seat.files.name());
        if seat.driver.session().is_settled() && files.updated().is_none() {
            return Ok(Link::pair().0);
        }
        Ok(play_against(&partner, partner.reopen::<G>(files, practice.player()?).await?))
    }

    /// The bot's node, which has a key and match files of its own.
    fn partner(&self) -> Result<Node> {
        Node::open(self.home().practice_home(), self.platform.clone())
    }
}

impl Practice {
    pub(super) fn bot(&self) -> Result<(BotKind, Pacing)> {
        let pacing = Pacing { pace: Duration::from_millis(self.pace_ms), waits: true };
        Ok((self.bot.parse().map_err(Error::new)?, pacing))
    }

    fn player(&self) -> Result<Controller> {
        self.bot().map(|(kind, pacing)| Controller::Bot(kind, pacing))
    }
}

/// Runs the bot for as long as the link that this returns is open.
pub(super) fn play_against<G: Strategy>(partner: &Node, mut bot: TakenSeat<G>) -> Link {
    // It passes routine as a person does, or each phase would cost the person a pause. A bot whose
    // match is over takes no orders.
    let _ =
        bot.driver.handle_command(Duration::ZERO, model::Command::Orders { orders: Orders::USUAL });
    bot.driver.oblige();
    let players = bot.driver.session().log().players();
    let [person_key, bot_key] = [0, 1].map(|seat| players[seat].key);
    let files = partner.home().match_files(bot.files.name());
    let ((link, person), (bot_link, far)) = (Link::pair(), Link::pair());
    let bot = partner.run(bot, bot_link, Some(Event::Up { peer: person_key, path: Path::Direct }));
    drop(bot.take_news());
    partner.platform.spawn(Box::pin(async move {
        let LinkEnd { commands: from_person, events: to_person } = person;
        let LinkEnd { commands: from_bot, events: to_bot } = far;
        let _ = to_person.send(Event::Up { peer: bot_key, path: Path::Direct }).await;
        let outward = async {
            // Its link ends with the person's, and that stops the bot.
            carry(from_person, &to_bot).await;
            drop(to_bot);
        };
        let inward = async {
            carry(from_bot, &to_person).await;
            let error = bot.snapshots().borrow().error.clone();
            let _ = to_person.send(error.map_or(Event::Down, Event::Unreachable)).await;
        };
        tokio::join!(outward, inward);
        // The person's log holds all that the bot's does.
        if bot.finished().await.stage == Stage::Over
            && let Ok((files, _)) = files.open()
            && files.remembered().ending.is_some()
        {
            let _ = files.discard();
        }
        drop(to_person);
    }));
    link
}

async fn carry(mut commands: mpsc::UnboundedReceiver<Command>, events: &mpsc::Sender<Event>) {
    while let Some(command) = commands.recv().await {
        if let Command::Send(bytes) = command {
            // The other side may have left.
            let _ = events.send(Event::Message(bytes)).await;
        }
    }
}
