//! A player's entry: making it, checking in, showing a closed list, and dropping.

use facedown_engine::{CardSet, Deck, Face, Game};
use facedown_protocol::tournament::{Entry, List, Number, Petition, Rules, Tournament};
use facedown_protocol::{Hash, card_set};

use super::Attendee;
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::home::{OwnEntry, Part};
use crate::link::Hex;
use crate::link::address::distinct;
use crate::play::{Controller, DeckChoice};
use crate::tournament::Order;
use crate::with_game;

impl OwnEntry {
    pub(super) fn deck(&self) -> Deck {
        let faces = |indices: &[u16]| indices.iter().copied().map(Face::new).collect();
        Deck::new(faces(&self.main), faces(&self.side))
    }

    fn list(&self) -> List {
        List::new(Hash::from_bytes(self.salt.0), &self.deck())
    }
}

impl Attendee {
    pub(super) fn own_entry(&self) -> Option<&OwnEntry> {
        self.files.as_ref()?.part.entry.as_ref()
    }

    /// The player's number, if the record has the entry that this node made last.
    pub(super) fn number(&self, tournament: &Tournament) -> Option<Number> {
        let (player, own) = (tournament.number_of(self.node.key())?, self.own_entry()?);
        tournament
            .entrant(player)
            .entry
            .is_for_list(&tournament.id(), &own.list())
            .then_some(player)
    }

    pub(super) fn enter(&mut self, deck: &DeckChoice) -> Result<()> {
        let tournament = self.with(Tournament::clone);
        let tournament =
            tournament.ok_or_else(|| Error::new("the organiser has not been reached yet"))?;
        self.check_can_enter(&tournament).map_err(Error::new)?;
        let rules = tournament.rules();
        let deck = with_game!(rules.terms.game.parse::<GameId>()?, G => self.legal_deck::<G>(rules, deck))?;
        let (platform, indices) =
            (&self.node.platform, |faces: &[Face]| faces.iter().map(|face| face.index()).collect());
        let entry = Some(OwnEntry {
            name: self.node.name()?,
            main: indices(deck.main()),
            side: indices(deck.side()),
            salt: Hex(platform.random()?),
            nonce: Hex(platform.random()?),
            wants_out: false,
        });
        match &mut self.files {
            Some(files) => files.update(|part| part.entry = entry)?,
            None => {
                let (id, title, route) =
                    (tournament.id().to_string(), rules.title.clone(), self.route.clone());
                let part =
                    Part { id, title, route, procedure: None, entry, has_ended: false, out: None };
                self.files = Some(self.node.home().create_tournament(&tournament, part)?);
            }
        }
        self.status.refusal = None;
        self.show_status();
        Ok(())
    }

    fn check_can_enter(&self, tournament: &Tournament) -> Result<(), &'static str> {
        let earlier =
            tournament.number_of(self.node.key()).map(|it| &tournament.entrant(it).departure);
        let is_waiting =
            self.own_entry().is_some_and(|own| !own.wants_out) && self.number(tournament).is_none();
        Err(match earlier {
            _ if self.route.is_anonymous => {
                "this invite is for following only; ask the organiser for the players' one"
            }
            Some(None) if self.own_entry().is_none() => {
                "your key has entered from elsewhere, and only that home can play its matches"
            }
            Some(None) => "you have entered already; to change your deck, drop and enter again",
            _ if is_waiting => "your entry is waiting for the organiser",
            _ if tournament.has_closed() || tournament.is_played_out() => "entries have closed",
            Some(Some(departure)) if !departure.was_asked_for => {
                "the organiser has removed your entry"
            }
            _ => return Ok(()),
        })
    }

    fn legal_deck<G: Game>(&self, rules: &Rules, choice: &DeckChoice) -> Result<Deck> {
        let cards = card_set::<G>(&rules.terms).map_err(Error::new)?;
        let (deck, warnings) = choice.deck::<G>(self.node.home(), &cards)?;
        let held = deck.main().iter().chain(deck.side()).copied();
        let banned = held.filter(|face| rules.is_banned(*face)).map(|face| cards.name(face));
        let banned = distinct(banned, usize::MAX);
        if !banned.is_empty() {
            return Err(Error::new(format!("this tournament bans {}", banned.join(", "))));
        }
        warnings.into_iter().for_each(|warning| self.screen.warn(warning));
        Ok(deck)
    }

    pub(super) fn obey(&mut self, order: &Order) -> Result<()> {
        let files = self.files.as_mut().filter(|files| files.part.entry.is_some());
        match (order, files) {
            (Order::Drop, Some(files)) => {
                files.update(|part| part.entry.iter_mut().for_each(|own| own.wants_out = true))?;
            }
            (Order::Drop, None) => return Err(Error::new("you have not entered")),
            _ => return Err(Error::new("only the organiser can do that")),
        }
        self.show_status();
        Ok(())
    }

    /// A person may try again or stay to watch, but a bot has nothing more to do here.
    pub(super) fn take_refusal(&mut self, why: String) -> Result<()> {
        let Some(files) = &mut self.files else { return Ok(()) };
        files.update(|part| part.entry.iter_mut().for_each(|own| own.wants_out = true))?;
        let refusal = self.status.refusal.insert(format!("the organiser refused the entry: {why}"));
        match self.player {
            Controller::Person => Ok(()),
            _ => Err(Error::new(refusal)),
        }
    }

    /// What the record does not show yet.
    pub(super) fn petitions(&self) -> Vec<Petition> {
        let Some(own) = self.own_entry() else { return Vec::new() };
        let (nonce, list) = (Hash::from_bytes(own.nonce.0), own.list());
        let open = |tournament: &Tournament| {
            let Some(player) = self.number(tournament) else {
                let sign =
                    || Entry::sign(&self.node.identity, &tournament.id(), &own.name, &list, &nonce);
                return vec![if own.wants_out { Petition::Drop } else { Petition::Enter(sign()) }];
            };
            let (entrant, mut open) = (tournament.entrant(player), Vec::new());
            let is_checking_in = tournament.has_closed() && tournament.rounds().is_empty();
            if entrant.departure.is_none() && own.wants_out {
                open.push(Petition::Drop);
            } else if entrant.departure.is_none() && is_checking_in && entrant.nonce.is_none() {
                let list = (!tournament.rules().has_closed_lists).then(|| list.clone());
                open.push(Petition::CheckIn { nonce, list });
            }
            if self.has_audited && entrant.list.is_none() {
                open.push(Petition::Show(list.clone()));
            }
            open
        };
        self.with(open).unwrap_or_default()
    }

    pub(super) fn show_status(&mut self) {
        let own = self.with(|it| (self.number(it), self.check_can_enter(it).is_ok()));
        (self.status.you, self.status.can_enter) = own.unwrap_or_default();
        self.status.wants_out = self.own_entry().is_some_and(|own| own.wants_out);
        self.status.is_waiting &= self.status.you.is_none() && !self.status.wants_out;
        self.status.name = self.files.as_ref().map(|files| files.name().into());
        self.screen.show(&self.status);
    }
}
