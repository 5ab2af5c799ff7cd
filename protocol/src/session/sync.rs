//! Sends and takes a session's messages, to and from the opponent or the witness.

use facedown_engine::{Game, Seat};

use super::{PeerFault, Refused, Session};
use crate::format::event::Event;
use crate::format::message::{Hello, Item, Message};
use crate::ledger::{Admit, Dropped};
use crate::{MAX_CHAT_BYTES, PlayerKey, Update};

const MAX_UNSENT_CHAT: usize = 32;

/// The other end of one of a session's two links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Via {
    Opponent,
    Witness,
}

impl<G: Game> Session<G> {
    /// A connection to the opponent has opened, or replaced the last one.
    pub fn link_up(&mut self) {
        self.links[Via::Opponent as usize].reset(true);
        self.resync();
    }

    /// The connection has closed. Events are still signed, and sent on the next.
    pub fn link_down(&mut self) {
        self.links[Via::Opponent as usize].reset(false);
    }

    /// Swaps heads again, which repairs any lost message. Call it after some seconds of silence.
    pub fn resync(&mut self) {
        self.links[Via::Opponent as usize].resync();
    }

    /// Whether the opponent or the witness has said that it holds all that we do, and no private
    /// audit is still to be vouched for, so that it is safe to leave.
    pub fn is_delivered(&self) -> bool {
        self.links.iter().any(|link| link.is_delivered(&self.ledger)) && !self.owes_private_audit()
    }

    /// Sends a line that stays out of the log. It is lost if the link drops under it, and never
    /// goes through a witness.
    pub fn chat(&mut self, text: &str) -> Result<(), Refused> {
        let too_long = format!("a chat line may be at most {MAX_CHAT_BYTES} bytes");
        Refused::unless(text.len() <= MAX_CHAT_BYTES, &too_long)?;
        Refused::unless(self.chat.len() < MAX_UNSENT_CHAT, "too much chat is still unsent")?;
        self.chat.push_back(text.to_owned());
        Ok(())
    }

    /// The next message for the opponent.
    pub fn poll_message(&mut self) -> Option<Vec<u8>> {
        self.poll(Via::Opponent)
    }

    pub(super) fn poll(&mut self, via: Via) -> Option<Vec<u8>> {
        if !self.links[via as usize].is_up() || !self.unstored().is_empty() {
            return None;
        }
        let link = &mut self.links[via as usize];
        let message = match link.next_message(&self.ledger) {
            Some(message) => message,
            None if !link.is_greeted() => return None,
            None => match (self.next_proposal(via), via) {
                (Some(proposal), _) => Message::Proposal(proposal),
                (None, Via::Opponent) => Message::Chat(self.chat.pop_front()?),
                (None, Via::Witness) => Message::PrivateAudit(self.next_private_audit()?),
            },
        };
        Some(message.to_bytes(self.log().format))
    }

    /// For two sessions in one process, with no disk: carries messages both ways until there are
    /// none left, linking them first if need be.
    pub fn exchange(&mut self, other: &mut Session<G>) -> Result<(), PeerFault> {
        for session in [&mut *self, &mut *other] {
            if !session.links[Via::Opponent as usize].is_up() {
                session.link_up();
            }
        }
        while self.deliver_to(other)? | other.deliver_to(self)? {}
        Ok(())
    }

    fn deliver_to(&mut self, other: &mut Session<G>) -> Result<bool, PeerFault> {
        self.mark_stored();
        let mut delivered = false;
        while let Some(message) = self.poll_message() {
            other.handle_message(self.identity.key(), &message)?;
            delivered = true;
        }
        Ok(delivered)
    }

    /// Takes a message from the holder of `sender`, as the transport has authenticated it.
    pub fn handle_message(&mut self, sender: PlayerKey, bytes: &[u8]) -> Result<(), PeerFault> {
        let opponent = self.log().player(self.seat.other()).map(|player| player.key);
        if opponent.is_some_and(|key| key != sender) {
            return Err(PeerFault::SeatTaken);
        }
        match Message::from_bytes(bytes, self.log().format)? {
            Message::Hello(hello) if opponent.is_none() => self.handle_acceptance(sender, *hello),
            message => self.handle(Via::Opponent, message),
        }
    }

    fn handle_acceptance(&mut self, sender: PlayerKey, hello: Hello) -> Result<(), PeerFault> {
        if hello.acceptance.guest.key != sender || !self.log().offer.is_open_to(sender) {
            return Err(PeerFault::SeatTaken);
        }
        // A guest could show us one acceptance and the witness another, so the witness names it.
        if self.log().is_witnessed() {
            return Ok(());
        }
        self.ledger.admit_acceptance(hello.acceptance.clone()).map_err(PeerFault::Junk)?;
        self.handle(Via::Opponent, Message::Hello(Box::new(hello)))
    }

    pub(super) fn handle(&mut self, via: Via, message: Message) -> Result<(), PeerFault> {
        let (events, items) = (self.log().events(), self.ledger.items.len());
        let (was_bound, had_culprit) = (self.is_bound(), self.ledger.has_culprit());
        let result = self.dispatch(via, message);
        if self.log().events() != events {
            self.drop_draft();
        }
        if self.ledger.items.len() != items {
            // The greeting doubles as a receipt, which the peer waits for before it leaves.
            self.links[via as usize].greet();
        }
        if was_bound && !self.is_bound() {
            self.resync();
        }
        if !had_culprit && self.ledger.has_culprit() {
            // After a fork, the witness's greeting tells us that it lacks our branch.
            self.resync_witness();
        }
        self.advance();
        result
    }

    fn dispatch(&mut self, via: Via, message: Message) -> Result<(), PeerFault> {
        match (message, via) {
            (Message::Start(start), Via::Witness) => self.handle_start(*start),
            (Message::Offer(offer), Via::Witness) if *offer == self.log().offer => {
                self.handle_offer_from_witness();
                Ok(())
            }
            _ if self.state().is_none() => Err(PeerFault::junk("the offer has not been accepted")),
            (Message::Hello(hello), _) => self.handle_hello(via, *hello),
            (Message::Offer(offer), _)
                if self.seat == Seat::Guest && *offer == self.log().offer =>
            {
                self.resync();
                Ok(())
            }
            (Message::Offer(_), _) => Err(PeerFault::junk("it offers another match")),
            (Message::Events { from, events }, _) => self.handle_events(via, from, events),
            (Message::Note(note), _) => self.handle_item(via, Item::Note(note)),
            (Message::Testimony(testimony), _) => self.handle_item(via, Item::Testimony(testimony)),
            (Message::Evidence(evidence), _) => self.handle_item(via, Item::Evidence(evidence)),
            (Message::Proposal(proposal), _) => self.handle_proposal(proposal),
            (Message::Status(status), Via::Witness) => {
                self.handle_status(status);
                Ok(())
            }
            (Message::Chat(text), Via::Opponent) if text.len() <= MAX_CHAT_BYTES => {
                self.ledger.updates.push_back(Update::Chat(text));
                Ok(())
            }
            (Message::Chat(_), Via::Opponent) => Err(PeerFault::junk("a chat line is too long")),
            _ => Err(PeerFault::junk("a message is of a kind that its sender has no use for")),
        }
    }

    fn handle_hello(&mut self, via: Via, hello: Hello) -> Result<(), PeerFault> {
        if self.log().acceptance.as_ref() != Some(&hello.acceptance) {
            return Err(PeerFault::SeatTaken);
        }
        self.links[via as usize].take_hello(&self.ledger, hello)?;
        self.repeat_proposals(via);
        self.witness.is_audit_sent &= via != Via::Witness;
        Ok(())
    }

    fn handle_events(&mut self, via: Via, from: u32, events: Vec<Event>) -> Result<(), PeerFault> {
        if self.links[via as usize].is_gap(&self.ledger, from) {
            return Ok(());
        }
        for (position, event) in (from..).zip(events) {
            let admit = if self.holds_aside(via) { Admit::AsEvidence } else { Admit::ToChain };
            let admitted = self.ledger.admit_event(position, event.clone(), admit);
            self.unless_forked(admitted)?;
            if self.ledger.holds_event(position, &event) {
                self.links[via as usize].took_event(position);
            } else {
                // What follows an event that we have declined is not at fault for that.
                break;
            }
        }
        Ok(())
    }

    fn handle_item(&mut self, via: Via, item: Item) -> Result<(), PeerFault> {
        let link = &mut self.links[via as usize];
        if link.is_gap(&self.ledger, item.position()) {
            return Ok(());
        }
        let name = self.ledger.name(&item);
        let admitted = self.ledger.admit_item(item);
        link.took_item(&self.ledger, name);
        self.unless_forked(admitted)
    }

    /// After a fork an honest witness may pass on records of the other branch, which fit nowhere here.
    fn unless_forked(&self, admitted: Result<(), Dropped>) -> Result<(), PeerFault> {
        let is_expected = self.log().is_witnessed() && self.ledger.has_culprit();
        admitted.or_else(|why| if is_expected { Ok(()) } else { Err(PeerFault::Junk(why)) })
    }
}
