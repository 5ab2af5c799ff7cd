//! Which record may come next, and what it changes.

use super::records::is_valid_reason;
use super::rounds::Next;
use super::{
    Audit, Entrant, Entry, Finding, List, Number, Pairings, Record, Round, Ruling, Score, Table,
    Tournament,
};
use crate::Hash;

/// Those who have left count too.
const MAX_ENTRIES: usize = 4096;
const MAX_RULINGS_EACH_TABLE: usize = 8;
const MAX_LOGS_EACH_TABLE: usize = 2;

const BAD_REASON: &str = "a reason is one line of 1 to 256 bytes";
const NO_PLAYER: &str = "there is no such player";
const NO_TABLE: &str = "there is no such table";
const OVER: &str = "play is over";

type Folded = Result<(), &'static str>;

fn require(holds: bool, or_else: &'static str) -> Folded {
    holds.then_some(()).ok_or(or_else)
}

impl Tournament {
    /// Applies the record with this hash, or changes nothing.
    pub(super) fn fold(&mut self, record: Record, hash: Hash) -> Folded {
        require(!self.has_ended, "the tournament has ended")?;
        match record {
            Record::Rules(_) => return Err("the rules cannot be changed"),
            Record::Entry(entry) => {
                self.check_entry(&entry)?;
                self.entrants.push(Entrant { entry, nonce: None, list: None, departure: None });
            }
            Record::Close => {
                require(!self.has_closed && self.stopped.is_none(), "entries have closed")?;
                require(self.entered().count() >= 2, "a tournament needs two players")?;
                self.has_closed = true;
            }
            Record::CheckIn { player, nonce, list } => self.check_in(player, nonce, list)?,
            Record::Round(pairings) => self.pair(pairings, hash)?,
            Record::Result { table, finding } => self.find(table.into(), finding)?,
            Record::Ruling { round, table, ruling } => {
                self.rule(round.into(), table.into(), ruling)?;
            }
            Record::Drop { player, drop } => {
                require(is_valid_reason(&drop.reason), BAD_REASON)?;
                let entrant = self.entrants.get(usize::from(player)).ok_or(NO_PLAYER)?;
                require(entrant.departure.is_none(), "that player has left already")?;
                require(!self.is_played_out(), OVER)?;
                self.entrants[usize::from(player)].departure = Some(drop);
            }
            Record::Stop { reason } => {
                require(is_valid_reason(&reason), BAD_REASON)?;
                require(!self.is_played_out(), OVER)?;
                self.stopped = Some(reason);
            }
            Record::List { player, list } => {
                require(
                    self.is_publishing || self.is_played_out(),
                    "a list is shown before the end",
                )?;
                self.take_list(player, list)?;
                self.is_publishing = true;
            }
            Record::End => {
                require(self.is_played_out(), "a round is still to be played")?;
                self.has_ended = true;
            }
        }
        Ok(())
    }

    /// Why this entry cannot be taken now, if it cannot.
    pub fn check_entry(&self, entry: &Entry) -> Folded {
        require(!self.has_closed && self.stopped.is_none(), "entries have closed")?;
        let is_repeat = |earlier: &Entrant| {
            earlier.entry == *entry
                || (earlier.entry.key == entry.key && earlier.departure.is_none())
        };
        require(!self.entrants.iter().any(is_repeat), "this key has entered already")?;
        require(entry.key != self.rules.organiser, "the organiser's key cannot play")?;
        let has_room = self.entered().count() < self.rules.max_players.into();
        require(has_room && self.entrants.len() < MAX_ENTRIES, "the tournament is full")?;
        require(entry.is_signed(&self.id()), "an entry is not signed by its player")
    }

    fn check_in(&mut self, player: Number, nonce: Hash, list: Option<List>) -> Folded {
        let is_open = self.has_closed && self.rounds.is_empty() && self.stopped.is_none();
        require(is_open, "the check-in is not open")?;
        let entrant = self.entrants.get(usize::from(player)).ok_or(NO_PLAYER)?;
        require(entrant.nonce.is_none() && entrant.departure.is_none(), "nobody is to check in")?;
        require(entrant.entry.is_for_nonce(&self.id(), &nonce), "the nonce is not the entry's")?;
        require(list.is_none() == self.rules.has_closed_lists, "only open lists are shown now")?;
        if let Some(list) = list {
            require(
                !list.faces().any(|it| self.rules.is_banned(it)),
                "the list has a banned card",
            )?;
            self.take_list(player, list)?;
        }
        self.entrants[usize::from(player)].nonce = Some(nonce);
        Ok(())
    }

    fn take_list(&mut self, player: Number, list: List) -> Folded {
        let id = self.id();
        let entrant = self.entrants.get_mut(usize::from(player)).ok_or(NO_PLAYER)?;
        require(entrant.list.is_none(), "that list has been shown already")?;
        require(entrant.entry.is_for_list(&id, &list), "the list is not the entry's")?;
        entrant.list = Some(list);
        Ok(())
    }

    fn pair(&mut self, pairings: Pairings, hash: Hash) -> Folded {
        let Some(Next::Round(due, slots)) = self.next() else { return Err("no round is due") };
        require(pairings == due, "the pairings are not those that the rules give")?;
        self.seeds = self.seeding();
        let table = |players| Table { players, finding: None, rulings: Vec::new() };
        let tables = due.tables.into_iter().map(table).collect();
        self.rounds.push(Round { hash, tables, byes: due.byes, slots });
        Ok(())
    }

    fn find(&mut self, table: usize, finding: Finding) -> Folded {
        require(self.stopped.is_none(), OVER)?;
        let is_possible = is_possible(finding.played)
            && finding.wins.iter().all(|wins| *wins <= self.rules.terms.best_of)
            && (1..=MAX_LOGS_EACH_TABLE).contains(&finding.log_hashes.len())
            && (finding.played != [Score::Loss; 2] || finding.audits == [Audit::Cheated; 2]);
        require(is_possible, "no match ends so")?;
        let table = self.rounds.last_mut().and_then(|round| round.tables.get_mut(table));
        let table = table.ok_or(NO_TABLE)?;
        require(table.scores().is_none(), "that table has its result")?;
        table.finding = Some(finding);
        Ok(())
    }

    fn rule(&mut self, round: usize, table: usize, ruling: Ruling) -> Folded {
        require(is_valid_reason(&ruling.reason), BAD_REASON)?;
        require(is_possible(ruling.scores), "no match ends so")?;
        require(self.stopped.is_none() && !self.is_publishing, OVER)?;
        let is_built_on = self.rounds.iter().skip(round + 1).any(|later| later.slots.is_some());
        require(!is_built_on, "a bracket has been paired on that result")?;
        let table = self.rounds.get_mut(round).and_then(|round| round.tables.get_mut(table));
        let rulings = &mut table.ok_or(NO_TABLE)?.rulings;
        require(rulings.len() < MAX_RULINGS_EACH_TABLE, "that table has too many rulings")?;
        rulings.push(ruling);
        Ok(())
    }
}

fn is_possible(scores: [Score; 2]) -> bool {
    !scores.contains(&Score::Win) || scores.contains(&Score::Loss)
}
