//! What players ask of the organiser, and what the organiser orders.

use std::time::Duration;

use facedown_protocol::PlayerKey;
use facedown_protocol::tournament::{
    Departure, Entry, List, Number, Petition, Record, Ruling, RulingKind, Score,
};

use super::Organiser;
use crate::error::{Error, Result};
use crate::link::hall::Reply;
use crate::tournament::{Order, Ruled};

const MAX_APPLICANTS: usize = 1024;
const MAX_ENTRIES_EACH_KEY: usize = 4;

fn list_paper(player: Number) -> String {
    format!("list-{player}")
}

impl Organiser {
    /// A node repeats its petition until the record shows it, so one that does not fit is dropped.
    pub(super) fn hear(&mut self, now: Duration, key: PlayerKey, petition: Petition) -> Result<()> {
        let record = match (petition, self.tournament.number_of(key)) {
            (Petition::Enter(entry), _) if entry.key == key => {
                if let Some(reply) = self.consider(entry) {
                    self.reply_to(now, key, &reply);
                }
                return Ok(());
            }
            (Petition::CheckIn { nonce, list }, Some(player)) => {
                Record::CheckIn { player, nonce, list }
            }
            (Petition::Show(list), Some(player)) => return self.hold_list(player, list),
            (Petition::Drop, Some(player)) => {
                let drop = Departure { was_asked_for: true, reason: "at their own request".into() };
                Record::Drop { player, drop }
            }
            (Petition::Drop, None) => {
                self.applicants.retain(|entry| entry.key != key);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let _ = self.sign(record);
        Ok(())
    }

    /// Takes an entry, or says why not yet.
    fn consider(&mut self, entry: Entry) -> Option<Reply<'static>> {
        let earlier = self.tournament.number_of(entry.key).map(|it| self.tournament.entrant(it));
        if earlier.is_some_and(|earlier| earlier.entry == entry) {
            return None;
        }
        let removal = earlier.and_then(|it| it.departure.as_ref()).filter(|it| !it.was_asked_for);
        let barred = removal.map(|it| &it.reason).or(self.turned_down.get(&entry.key));
        if let Some(why) = barred.map(String::as_str).or(self.tournament.check_entry(&entry).err())
        {
            return Some(Reply::Refused(why.into()));
        }
        let entries = self.tournament.entrants().iter().filter(|it| it.entry.key == entry.key);
        if entries.count() >= MAX_ENTRIES_EACH_KEY {
            return Some(Reply::Refused("this key has entered too often".into()));
        }
        if !self.procedure.approves {
            return self
                .sign(Record::Entry(entry))
                .err()
                .map(|why| Reply::Refused(why.to_string()));
        }
        let (place, count) =
            (self.applicants.iter().position(|it| it.key == entry.key), self.applicants.len());
        match place {
            Some(place) => self.applicants[place] = entry,
            None if count < MAX_APPLICANTS => self.applicants.push(entry),
            None => return Some(Reply::Refused("too many entries are waiting".into())),
        }
        Some(Reply::Waiting)
    }

    fn hold_list(&mut self, player: Number, list: List) -> Result<()> {
        let entrant = self.tournament.entrant(player);
        let is_new = entrant.list.is_none() && !self.lists.contains_key(&player);
        if is_new && entrant.entry.is_for_list(&self.tournament.id(), &list) {
            self.files.keep_paper(&list_paper(player), &Petition::Show(list.clone()).to_bytes())?;
            self.lists.insert(player, list);
        }
        Ok(())
    }

    pub(super) fn recall_lists(&mut self) -> Result<()> {
        for player in 0..self.tournament.entrants().len() as Number {
            let paper = self.files.paper(&list_paper(player))?;
            if let Some(Petition::Show(list)) = paper.as_deref().and_then(Petition::from_bytes) {
                self.lists.insert(player, list);
            }
        }
        Ok(())
    }

    /// The list that a player entered, as far as the organiser knows it.
    pub(super) fn list_of(&self, player: Number) -> Option<&List> {
        self.tournament.entrant(player).list.as_ref().or(self.lists.get(&player))
    }

    pub(super) fn obey(&mut self, now: Duration, order: Order) -> Result<()> {
        match order {
            Order::Approve { key } => {
                let place = self.applicants.iter().position(|entry| entry.key.to_string() == key);
                let place = place.ok_or_else(|| Error::new("that entry is no longer waiting"))?;
                self.sign(Record::Entry(self.applicants[place].clone()))?;
                self.applicants.remove(place);
                Ok(())
            }
            Order::Remove { key, reason } => {
                self.remove(now, key.parse().map_err(Error::new)?, reason.trim().into())
            }
            Order::Proceed { step } if step == self.step() => self.proceed(now),
            Order::Proceed { .. } => Err(Error::new("the tournament has moved on already")),
            Order::Override { round, table, result, reason } => {
                let scores = match result {
                    Ruled::HostWins => [Score::Win, Score::Loss],
                    Ruled::GuestWins => [Score::Loss, Score::Win],
                    Ruled::Draw => [Score::Draw; 2],
                    Ruled::BothLose => [Score::Loss; 2],
                };
                let ruling =
                    Ruling { kind: RulingKind::Override, scores, reason: reason.trim().into() };
                let (round, table) = (round.wrapping_sub(1), table.wrapping_sub(1));
                self.sign(Record::Ruling { round, table, ruling })?;
                self.pause_if_complete(now);
                Ok(())
            }
            Order::Stop { reason } => {
                self.sign(Record::Stop { reason: reason.trim().into() })?;
                self.end()
            }
            Order::Drop => Err(Error::new("an organiser has no entry to drop")),
        }
    }

    fn remove(&mut self, now: Duration, key: PlayerKey, reason: String) -> Result<()> {
        if self.applicants.extract_if(.., |entry| entry.key == key).count() > 0 {
            self.reply_to(now, key, &Reply::Refused(reason.clone()));
            self.turned_down.insert(key, reason);
            return Ok(());
        }
        let player =
            self.tournament.number_of(key).ok_or_else(|| Error::new("that key has not entered"))?;
        self.sign(Record::Drop { player, drop: Departure { was_asked_for: false, reason } })
    }
}
