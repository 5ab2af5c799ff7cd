//! Keeps two nodes' logs alike over a connection that may lose, repeat and reorder messages.

use std::collections::BTreeSet;

use facedown_engine::Game;

use crate::format::event::Event;
use crate::format::log::MAX_NOTES;
use crate::format::message::{Hello, Message};
use crate::ledger::Ledger;
use crate::{Hash, PeerFault};

/// Events are sent in runs of about this many bytes, well under a public relay's circuit limit.
const BATCH_BYTES: usize = 32 << 10;
const EVENT_OVERHEAD_BYTES: usize = 84;
/// How much testimony and evidence a witnessed match's greeting may list beside its notes.
const MAX_OTHER_ITEMS: usize = 32;

/// What we know of the current connection to one node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    up: bool,
    /// A greeting is due, and whether it asks for one back.
    greet: Option<bool>,
    /// `None` until the peer has greeted us on this connection.
    peer: Option<Peer>,
    /// How long our chain was when we last asked for what we lack.
    asked_at: Option<u32>,
}

#[derive(Clone, Debug)]
struct Peer {
    /// What their last greeting said that they hold.
    events: u32,
    /// Whether those events may be, or are, another branch than ours.
    has_diverged: bool,
    items: BTreeSet<Hash>,
    /// What they will hold once our messages arrive.
    events_sent: u32,
    items_sent: BTreeSet<Hash>,
}

impl Link {
    pub(crate) fn is_up(&self) -> bool {
        self.up
    }

    pub(crate) fn is_greeted(&self) -> bool {
        self.peer.is_some()
    }

    /// A connection has opened or closed.
    pub(crate) fn reset(&mut self, up: bool) {
        (self.up, self.peer, self.asked_at) = (up, None, None);
    }

    /// Swaps heads again, which repairs any lost message.
    pub(crate) fn resync(&mut self) {
        self.greet = Some(true);
    }

    /// Says what we hold, which makes the peer send again from where our log ends.
    pub(crate) fn greet(&mut self) {
        self.greet.get_or_insert(false);
    }

    /// Whether a record for `position` is past our chain's end. If so, asks for what lies between.
    pub(crate) fn is_gap<G: Game>(&mut self, ledger: &Ledger<G>, position: u32) -> bool {
        let events = ledger.log.events();
        // In a witnessed match those events may be ones that we decline, and asking would never end.
        if position > events
            && (self.asked_at.replace(events) != Some(events) || !ledger.log.is_witnessed())
        {
            self.greet();
        }
        position > events
    }

    /// Whether the peer has said that it holds all that we do.
    pub(crate) fn is_delivered<G: Game>(&self, ledger: &Ledger<G>) -> bool {
        self.peer.as_ref().is_some_and(|peer| {
            !peer.has_diverged
                && peer.events >= ledger.log.events()
                && ledger.items.iter().all(|(name, _)| peer.items.contains(name))
        })
    }

    /// Whether we hold all that the peer says that it does.
    pub(crate) fn is_in_step<G: Game>(&self, ledger: &Ledger<G>) -> bool {
        self.peer.as_ref().is_some_and(|peer| {
            !peer.has_diverged
                && peer.events <= ledger.log.events()
                && peer.items.iter().all(|name| ledger.holds_item(name))
        })
    }

    /// A greeting if one is due, or else the next records that the peer lacks.
    pub(crate) fn next_message<G: Game>(&mut self, ledger: &Ledger<G>) -> Option<Message> {
        let log = &ledger.log;
        if let Some(wants_reply) = self.greet.take() {
            let (Some(acceptance), Some(head)) = (log.acceptance.clone(), log.head()) else {
                return Some(Message::Offer(Box::new(log.offer.clone())));
            };
            let items = ledger.items.iter().map(|(name, _)| *name).collect();
            let hello = Hello { acceptance, events: log.events(), head, items, wants_reply };
            return Some(Message::Hello(Box::new(hello)));
        }
        let peer = self.peer.as_mut()?;
        if peer.events_sent < log.events() {
            let from = peer.events_sent;
            let mut bytes = 0;
            let has_room = |event: &&Event| {
                let had_room = bytes < BATCH_BYTES;
                bytes += event.body.len() + EVENT_OVERHEAD_BYTES;
                had_room
            };
            let events: Vec<_> =
                log.events[from as usize..].iter().take_while(has_room).cloned().collect();
            peer.events_sent += events.len() as u32;
            return Some(Message::Events { from, events });
        }
        let (name, item) = ledger.items.iter().find(|(name, _)| !peer.items_sent.contains(name))?;
        peer.items_sent.insert(*name);
        Some(item.clone().into())
    }

    /// Notes what the peer holds. The caller has checked the greeting's acceptance.
    pub(crate) fn take_hello<G: Game>(
        &mut self,
        ledger: &Ledger<G>,
        hello: Hello,
    ) -> Result<(), PeerFault> {
        let (log, Hello { events, head, items, wants_reply, .. }) = (&ledger.log, hello);
        if items.len() > MAX_NOTES + if log.is_witnessed() { MAX_OTHER_ITEMS } else { 0 } {
            return Err(PeerFault::junk("a greeting lists too many notes"));
        }
        let shared = match log.anchor(events) {
            Some(ours) if ours.head == head => events,
            // Our whole chain will show the peer where the fork is.
            Some(_) if log.is_witnessed() => 0,
            Some(_) => {
                self.peer = None;
                return Err(PeerFault::Diverged);
            }
            // Theirs is longer, but may be the other branch of a fork that we know of.
            None if log.is_witnessed() => {
                let positions = log.evidence.iter().map(|evidence| evidence.position);
                positions.filter(|position| *position < log.events()).min().unwrap_or(events)
            }
            None => events,
        };
        if wants_reply {
            self.greet();
            self.asked_at = None;
        }
        if self.up {
            let items = BTreeSet::from_iter(items);
            let items_sent = items.clone();
            self.peer = Some(Peer {
                events,
                has_diverged: shared < events,
                items,
                events_sent: shared,
                items_sent,
            });
        }
        Ok(())
    }

    /// The peer has sent the event that we hold at `position`, and so needs none up to it.
    pub(crate) fn took_event(&mut self, position: u32) {
        if let Some(peer) = &mut self.peer {
            peer.events_sent = peer.events_sent.max(position + 1);
        }
    }

    /// The peer has sent the item of this name, and so does not need it.
    pub(crate) fn took_item<G: Game>(&mut self, ledger: &Ledger<G>, name: Option<Hash>) {
        let Some(name) = name.filter(|name| ledger.holds_item(name)) else { return };
        // Among three nodes an item can come twice, and neither sender knows of the other.
        let is_relayed = ledger.log.is_witnessed();
        if is_relayed {
            self.greet();
        }
        if let Some(peer) = &mut self.peer {
            peer.items_sent.insert(name);
            peer.items.extend(is_relayed.then_some(name));
        }
    }
}
