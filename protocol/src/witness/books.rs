//! The witness's logs of one match. The main one's chain stops at the closing, but a player audits
//! at their own tip, which may lie past it or across a fork. Such a tip gets a branch.

use std::collections::BTreeSet;

use facedown_engine::{Game, Seat};

use crate::format::event::Event;
use crate::format::message::Item;
use crate::format::setup::Acceptance;
use crate::format::testimony::Testimony;
use crate::ledger::{Admit, Dropped, Ledger};
use crate::{EventKind, Ground, Hash, Update};

const MAIN: usize = 0;

/// The main log, at most one branch that both seats share, and at most one of each seat's own, which
/// they may get once more after a withdrawn forfeit.
#[cfg_attr(feature = "model-checking", derive(Clone))]
pub(super) struct Books<G: Game> {
    ledgers: Vec<Ledger<G>>,
    /// The ledger that each seat is kept in step with.
    reads: [usize; 2],
    has_own: [bool; 2],
    /// Which ledger has been offered which item.
    offered: BTreeSet<(usize, Hash)>,
}

/// The kind of event that has joined the main chain, and who owes the next.
type Step = (EventKind, Option<Seat>);

impl<G: Game> Books<G> {
    pub(super) fn new(main: Ledger<G>) -> Books<G> {
        let offered = BTreeSet::new();
        Books { ledgers: vec![main], reads: [MAIN; 2], has_own: [false; 2], offered }
    }

    pub(super) fn main(&self) -> &Ledger<G> {
        &self.ledgers[MAIN]
    }

    pub(super) fn of(&self, seat: Seat) -> &Ledger<G> {
        &self.ledgers[self.reads[seat.index()]]
    }

    pub(super) fn all(&self) -> &[Ledger<G>] {
        &self.ledgers
    }

    /// It grows with every change.
    pub(super) fn size(&self) -> usize {
        self.ledgers.iter().map(|ledger| ledger.bytes.len()).sum()
    }

    pub(super) fn accept(
        &mut self,
        acceptance: Acceptance,
        start: Testimony,
    ) -> Result<(), Dropped> {
        self.ledgers[MAIN].admit_acceptance(acceptance)?;
        self.admit_item(Seat::Host, Item::Testimony(start))
    }

    pub(super) fn admit_item(&mut self, sender: Seat, item: Item) -> Result<(), Dropped> {
        self.ledgers[self.reads[sender.index()]].admit_item(item)?;
        self.share_items();
        Ok(())
    }

    /// Takes an event of the sender's chain.
    pub(super) fn admit_event(
        &mut self,
        sender: Seat,
        position: u32,
        event: Event,
    ) -> Result<Option<Step>, Dropped> {
        let (book, is_closed) = (self.reads[sender.index()], self.main().testimonies.has_closed());
        let is_rival = position < self.ledgers[book].log.events();
        if !self.has_own[sender.index()] && (is_rival || (is_closed && book == MAIN)) {
            self.ledgers[book].check_event(position, &event)?;
            self.branch(sender, position, is_rival)?;
            self.ledgers[book].admit_event(position, event.clone(), Admit::AsEvidence)?;
        }
        let ledger = &mut self.ledgers[self.reads[sender.index()]];
        ledger.admit_event(position, event, Admit::ToChain)?;
        let main = &self.ledgers[MAIN];
        let step = main.updates.iter().find_map(|update| match update {
            Update::Event(applied) => Some(applied.kind),
            _ => None,
        });
        let next = main.state.as_ref().and_then(|state| state.owes()).map(|(seat, _)| seat);
        self.share_items();
        Ok(step.map(|kind| (kind, next)))
    }

    /// Gives the seat a ledger with the first `position` events of the one that it has.
    fn branch(&mut self, seat: Seat, position: u32, is_rival: bool) -> Result<(), Dropped> {
        let (branch, index) = (self.of(seat).prefix(position)?, self.ledgers.len());
        self.ledgers.push(branch);
        let is_forfeit =
            self.main().testimonies.closing().is_some_and(|end| end.ground == Ground::Forfeit);
        // Events that only crossed with the ending are both players'; a late one is not.
        if !is_rival && !is_forfeit && self.reads == [MAIN; 2] {
            self.reads = [index; 2];
        } else {
            (self.reads[seat.index()], self.has_own[seat.index()]) = (index, true);
        }
        Ok(())
    }

    /// Offers each item once to each ledger whose chain has got as far as it.
    fn share_items(&mut self) {
        while let Some((to, name, item)) = self.next_to_share() {
            self.offered.insert((to, name));
            // One that was signed on another branch fits nowhere in this one.
            let _ = self.ledgers[to].admit_item(item);
        }
        self.ledgers.iter_mut().for_each(|ledger| ledger.updates.clear());
        self.reunite();
    }

    /// Once its claimant has withdrawn a forfeit, the match goes on and late events are both
    /// players' again. Else one could leave, with all delivered, and the other never get the end.
    fn reunite(&mut self) {
        let claimant = self.main().testimonies.closing().and_then(|closing| closing.claimant());
        let is_withdrawn =
            claimant.is_some_and(|seat| self.of(seat).statements.has_withdrawn_claims(seat));
        let mut reads = self.reads;
        reads.sort_by_key(|book| self.ledgers[*book].log.events());
        let [shorter, longer] = reads.map(|book| &self.ledgers[book].log);
        if is_withdrawn
            && !self.ledgers.iter().any(Ledger::has_culprit)
            && shorter.events() < longer.events()
            && shorter.tip().is_some_and(|tip| longer.has_head(tip.position, &tip.head))
        {
            (self.reads, self.has_own) = ([reads[1]; 2], [false; 2]);
        }
    }

    fn next_to_share(&self) -> Option<(usize, Hash, Item)> {
        let pairs = (0..self.ledgers.len()).flat_map(|to| {
            (0..self.ledgers.len()).filter(move |from| *from != to).map(move |from| (from, to))
        });
        pairs.into_iter().find_map(|(from, to)| {
            let is_due = |(name, item): &&(Hash, Item)| {
                // Evidence is judged against the chain's own event, so it waits for that too.
                let needs = item.position() + u32::from(self.is_rival_in(from, item));
                needs <= self.ledgers[to].log.events() && !self.offered.contains(&(to, *name))
            };
            let (name, item) = self.ledgers[from].items.iter().find(is_due)?;
            Some((to, *name, item.clone()))
        })
    }

    fn is_rival_in(&self, ledger: usize, item: &Item) -> bool {
        matches!(item, Item::Evidence(_)) && item.position() < self.ledgers[ledger].log.events()
    }
}
