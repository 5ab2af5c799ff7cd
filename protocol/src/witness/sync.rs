//! Takes the players' messages, and passes on to each what they lack.

use std::time::Duration;

use facedown_engine::{Game, Seat};

use super::Witness;
use super::journal::Entry;
use super::rulings::MAX_SILENCE_MS;
use crate::clocks::millis;
use crate::format::Format;
use crate::format::codec::{self, SeatByte};
use crate::format::event::Event;
use crate::format::message::{Hello, Item, Message, Proposal, Start, Status};
use crate::format::note::{Note, NoteBody};
use crate::format::testimony::TestimonyBody;
use crate::link::Link;
use crate::{PeerFault, PlayerKey};

/// A player has at most one request and one answer to pass on.
const MAX_UNSENT_PROPOSALS: usize = 2;

/// The witness's dealings with one player, which no restart keeps.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    link: Link,
    pub(super) heard_at_ms: Option<u64>,
    owes_start: bool,
    owes_status: bool,
    proposals: Vec<Proposal>,
}

impl<G: Game> Witness<G> {
    /// The offer, for someone who may want to accept it. [`crate::Offer::from_message`] reads it.
    pub fn offer_message(&self) -> Vec<u8> {
        Message::Offer(Box::new(self.log().offer.clone())).to_bytes(Format::Two)
    }

    /// A player's connection has closed. Their next message opens another.
    pub fn link_down(&mut self, key: PlayerKey) {
        if let Some(seat) = self.seat_of(key) {
            self.lines[seat.index()].link.reset(false);
        }
    }

    /// The next message, and the player whom it is for.
    pub fn poll_message(&mut self) -> Option<(PlayerKey, Vec<u8>)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let key = self.log().player(seat).filter(|_| self.unstored.is_empty())?.key;
            Some((key, self.next_message(seat)?.to_bytes(Format::Two)))
        })
    }

    fn next_message(&mut self, seat: Seat) -> Option<Message> {
        let (line, ledger) = (&mut self.lines[seat.index()], self.books.of(seat));
        if !line.link.is_up() {
            return None;
        }
        if std::mem::take(&mut line.owes_start) {
            let testimony = TestimonyBody::Start.sign(&self.identity, &ledger.log.match_id()?);
            let acceptance = ledger.log.acceptance.clone()?;
            return Some(Message::Start(Box::new(Start { acceptance, testimony })));
        }
        if let Some(message) = line.link.next_message(ledger) {
            return Some(message);
        }
        let tip = ledger.log.tip().filter(|_| line.link.is_greeted())?;
        if !std::mem::take(&mut line.owes_status) {
            return line.proposals.pop().map(Message::Proposal);
        }
        let (own_notes, reading) = (ledger.notes_by(seat) as u32, self.clocks.reading);
        Some(Message::Status(Status { position: tip.position, head: tip.head, own_notes, reading }))
    }

    /// Takes a message from the holder of `sender`, as the transport has authenticated it. `now`
    /// counts from any instant that stays fixed while this witness is in memory.
    ///
    /// While the seat is free, whoever first sends a sound acceptance gets it: pass on only the
    /// messages of someone who has shown the invite.
    pub fn handle_message(
        &mut self,
        now: Duration,
        sender: PlayerKey,
        bytes: &[u8],
    ) -> Result<(), PeerFault> {
        let message = Message::from_bytes(bytes, Format::Two)?;
        let seat = match (self.seat_of(sender), &message) {
            (Some(seat), _) => seat,
            (None, Message::Hello(hello)) => self.seat_guest(now, sender, hello)?,
            (None, _) => return Err(PeerFault::SeatTaken),
        };
        self.hear(now, seat);
        let link = &mut self.lines[seat.index()].link;
        if !link.is_up() {
            link.reset(true);
        }
        let (events, items) = (self.log().events(), self.books.of(seat).items.len());
        let result = self.dispatch(seat, message);
        self.rule();
        if self.books.of(seat).items.len() != items {
            // The greeting doubles as a receipt, which the player waits for before they leave.
            self.lines[seat.index()].link.greet();
        }
        if self.log().events() != events {
            self.lines.iter_mut().for_each(|line| line.owes_status = true);
        }
        result
    }

    fn seat_guest(
        &mut self,
        now: Duration,
        sender: PlayerKey,
        hello: &Hello,
    ) -> Result<Seat, PeerFault> {
        let is_free = self.log().acceptance.is_none() && self.log().offer.is_open_to(sender);
        if !is_free || hello.acceptance.guest.key != sender {
            return Err(PeerFault::SeatTaken);
        }
        if hello.events > 0 || !hello.items.is_empty() {
            return Err(PeerFault::junk(
                "the match has begun, and this witness has no record of it",
            ));
        }
        // Else a guest could accept an offer that its host has given up, and win by forfeit.
        let host = &self.lines[Seat::Host.index()];
        let is_recent = |heard: u64| millis(now).saturating_sub(heard) <= MAX_SILENCE_MS;
        if !host.link.is_up() || !host.heard_at_ms.is_some_and(is_recent) {
            return Err(PeerFault::HostAway);
        }
        self.hear(now, Seat::Guest);
        let acceptance = Entry::Acceptance(Box::new(hello.acceptance.clone()));
        self.record(acceptance).map_err(PeerFault::Junk)?;
        self.lines[Seat::Host.index()].owes_start = true;
        Ok(Seat::Guest)
    }

    fn dispatch(&mut self, seat: Seat, message: Message) -> Result<(), PeerFault> {
        let has_started = self.log().acceptance.is_some();
        match message {
            Message::Offer(offer) if seat == Seat::Host && *offer == self.log().offer => {
                let line = &mut self.lines[seat.index()];
                line.link.reset(true);
                line.owes_start = has_started;
                if !has_started {
                    line.link.greet();
                }
                Ok(())
            }
            _ if !has_started => Err(PeerFault::junk("the offer has not been accepted")),
            Message::Hello(hello) if self.log().acceptance.as_ref() == Some(&hello.acceptance) => {
                let line = &mut self.lines[seat.index()];
                line.owes_status = true;
                line.link.take_hello(self.books.of(seat), *hello)
            }
            Message::Hello(_) => Err(PeerFault::SeatTaken),
            Message::Events { from, events } => self.handle_events(seat, from, events),
            Message::Note(note) => self.handle_item(seat, Item::Note(note)),
            Message::Testimony(testimony) => self.handle_item(seat, Item::Testimony(testimony)),
            Message::Evidence(evidence) => self.handle_item(seat, Item::Evidence(evidence)),
            Message::PrivateAudit(note) => self.handle_private_audit(seat, note),
            Message::Proposal(proposal) => {
                let unsent = &mut self.lines[seat.other().index()].proposals;
                unsent.insert(0, proposal);
                unsent.truncate(MAX_UNSENT_PROPOSALS);
                Ok(())
            }
            Message::Offer(_) | Message::Chat(_) | Message::Start(_) | Message::Status(_) => {
                Err(PeerFault::junk("a message is of a kind that a witness does not take"))
            }
        }
    }

    fn handle_events(
        &mut self,
        seat: Seat,
        from: u32,
        events: Vec<Event>,
    ) -> Result<(), PeerFault> {
        if self.lines[seat.index()].link.is_gap(self.books.of(seat), from) {
            return Ok(());
        }
        for (position, event) in (from..).zip(events) {
            if !self.books.of(seat).holds_event(position, &event) {
                if self.is_too_late(seat, position) {
                    break;
                }
                let (sender, reading) = (SeatByte(seat), self.clocks.reading);
                let entry = Entry::Event { sender, position, event: event.clone(), reading };
                self.record_from(seat, entry)?;
                self.close_if_ended();
            }
            if !self.books.of(seat).holds_event(position, &event) {
                break;
            }
            self.lines[seat.index()].link.took_event(position);
        }
        Ok(())
    }

    fn handle_item(&mut self, seat: Seat, item: Item) -> Result<(), PeerFault> {
        let (link, ledger) = (&mut self.lines[seat.index()].link, self.books.of(seat));
        if link.is_gap(ledger, item.position()) {
            return Ok(());
        }
        let name = ledger.name(&item);
        self.record_from(seat, Entry::item(seat, item))?;
        self.lines[seat.index()].link.took_item(self.books.of(seat), name);
        Ok(())
    }

    fn handle_private_audit(&mut self, seat: Seat, note: Note) -> Result<(), PeerFault> {
        let is_audit = matches!(codec::decode(&note.body), Ok(NoteBody::Audit(_)));
        if !is_audit || note.author() != seat || !self.log().terms().options.private_audit {
            return Err(PeerFault::junk("a note is no private audit of its sender's"));
        }
        // It comes again after our next greeting, by when we should have the ending.
        if self.lines[seat.index()].link.is_gap(self.books.of(seat), note.position)
            || !self.books.main().testimonies.has_closed()
        {
            return Ok(());
        }
        self.record_from(seat, Entry::PrivateAudit(note))
    }

    /// After a fork, an honest player's records may come before the branch that they fit.
    fn record_from(&mut self, seat: Seat, entry: Entry) -> Result<(), PeerFault> {
        let is_expected = self.books.of(seat).has_culprit();
        self.record(entry)
            .or_else(|why| if is_expected { Ok(()) } else { Err(PeerFault::Junk(why)) })
    }
}
