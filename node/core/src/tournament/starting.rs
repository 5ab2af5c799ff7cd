//! Organises, attends and resumes tournaments.

use std::path::PathBuf;

use facedown_engine::{CardSet, Game, decklist};
use facedown_protocol::tournament::{Rules, Structure, Tournament};
use facedown_protocol::{Hash, TimeBank, card_set};

use super::{TournamentHandle, attendee, organiser};
use crate::error::{Error, Result};
use crate::home::{Part, Procedure};
use crate::link::{Invite, NetOptions, Route};
use crate::play::{Controller, Hosting, Node};
use crate::text::quoted;
use crate::with_game;

pub const DEFAULT_SHOW_UP_SECONDS: u32 = 180;
/// With a round deadline and no bank, each player gets this many hundredths of the round, so that
/// a staller's bank is empty before the deadline brings a draw.
const BANK_SHARE: u64 = 40;

/// What an organiser chooses.
#[derive(Clone, Debug)]
pub struct Plan {
    pub title: String,
    /// The game, its cards, the length of a match, the clock and the bank.
    pub hosting: Hosting,
    /// Cards by name.
    pub banned: Vec<String>,
    pub structure: Structure,
    pub max_players: u16,
    pub has_closed_lists: bool,
    pub show_up_seconds: u32,
    pub round_seconds: Option<u32>,
    pub procedure: Procedure,
    /// It is only remembered, for whoever shows the tournament to its end.
    pub out: Option<PathBuf>,
}

impl Node {
    /// Begins a tournament. Its invites appear in its status.
    pub async fn organise(&self, plan: &Plan, net: &NetOptions) -> Result<TournamentHandle> {
        let rules = with_game!(plan.hosting.game, G => self.rules::<G>(plan))?;
        let tournament = Tournament::found(&self.identity, rules).map_err(Error::new)?;
        let mut route = Route::host(true, self.platform.random()?);
        route.is_tournament = true;
        let hall = organiser::open_hall(self, route.clone(), net).await?;
        let part = Part {
            id: tournament.id().to_string(),
            title: plan.title.clone(),
            route,
            procedure: Some(plan.procedure),
            entry: None,
            has_ended: false,
            out: plan.out.clone(),
        };
        let files = self.home().create_tournament(&tournament, part)?;
        organiser::start(self, (files, tournament), hall)
    }

    /// Goes to a tournament's hall, to enter it, return to it or follow it. `wants_file` has the
    /// node fetch the one file at the end.
    pub async fn attend(
        &self,
        invite: &Invite,
        (player, wants_file): (Controller, bool),
        net: &NetOptions,
    ) -> Result<TournamentHandle> {
        let mut route = Route::attend(invite).map_err(Error::new)?;
        let stored = self.home().tournament_at(&route)?.filter(|_| !route.is_anonymous);
        let stored = stored.map(|name| self.home().open_tournament(&name)).transpose()?;
        if let Some((files, _)) = &stored {
            route = files.part.route.clone();
            route.learn(&invite.addresses);
        }
        attendee::start(self, (route, net), stored, (player, wants_file)).await
    }

    /// Goes on with a stored tournament, as its organiser or as a player.
    pub async fn resume_tournament(
        &self,
        name: Option<&str>,
        (player, wants_file): (Controller, bool),
        net: &NetOptions,
    ) -> Result<TournamentHandle> {
        let stored = self.home().open_tournament(&self.home().find_tournament(name)?)?;
        let (route, organiser) = (stored.0.part.route.clone(), stored.1.rules().organiser);
        if stored.0.part.procedure.is_none() {
            return attendee::start(self, (route, net), Some(stored), (player, wants_file)).await;
        }
        if organiser != self.key() {
            return Err(Error::new("that tournament was begun under another key than this home's"));
        }
        organiser::start(self, stored, organiser::open_hall(self, route, net).await?)
    }

    fn rules<G: Game>(&self, plan: &Plan) -> Result<Rules> {
        let share = |round: u32| (u64::from(round) * BANK_SHARE).div_ceil(100) as u32;
        let usual_bank = plan
            .round_seconds
            .map(|round| TimeBank { seconds: share(round), increment_seconds: 0 });
        let bank = plan.hosting.bank.or(usual_bank);
        let hosting = Hosting { spectators: true, bank, ..plan.hosting.clone() };
        let (terms, cards) = hosting.terms::<G>(self.platform.unix_time())?;
        card_set::<G>(&terms).map_err(Error::new)?;
        let mut banned =
            plan.banned.iter().map(|name| face_named(&*cards, name)).collect::<Result<Vec<_>>>()?;
        banned.sort_unstable();
        banned.dedup();
        Ok(Rules {
            organiser: self.key(),
            nonce: Hash::from_bytes(self.platform.random()?),
            title: plan.title.trim().into(),
            date: self.platform.unix_time().as_secs(),
            terms,
            banned,
            structure: plan.structure,
            max_players: plan.max_players,
            has_closed_lists: plan.has_closed_lists,
            show_up_seconds: plan.show_up_seconds,
            round_seconds: plan.round_seconds,
        })
    }
}

fn face_named(cards: &impl CardSet, name: &str) -> Result<u16> {
    let wanted = decklist::fold(name);
    let is_it =
        |face: &_| [cards.name(*face), cards.id(*face)].map(decklist::fold).contains(&wanted);
    cards.faces().find(is_it).map(|face| face.index()).ok_or_else(|| {
        let nearest = decklist::nearest_name(cards, name);
        let hint = nearest.map(|near| format!("; did you mean {}?", quoted(near)));
        Error::new(format!(
            "the set has no card {} to ban{}",
            quoted(name),
            hint.unwrap_or_default()
        ))
    })
}
