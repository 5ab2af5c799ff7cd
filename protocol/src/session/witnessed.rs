//! A player's dealings with the witness: its link, its figures, claims and dismissal.

use facedown_engine::{Game, Seat};

use super::sync::Via;
use super::{PeerFault, Refused, Session};
use crate::format::message::{Item, Message, Start, Status};
use crate::format::note::NoteBody;
use crate::format::testimony::TestimonyBody;
use crate::{Clocks, Closing, PlayerKey, Update};

/// What we have from the witness that is not in the log.
#[derive(Clone, Debug, Default)]
pub(super) struct WitnessSide {
    /// Its latest figures, and for which position.
    clocks: Option<(u32, Clocks)>,
    /// Whether it has answered our offer on this connection.
    keeps_offer: bool,
    /// Whether our private audit has gone out since its last greeting.
    pub(super) is_audit_sent: bool,
}

impl<G: Game> Session<G> {
    /// A connection to the witness has opened, or replaced the last one.
    pub fn witness_link_up(&mut self) {
        self.witness_link_down();
        let is_witnessed = self.log().is_witnessed();
        self.links[Via::Witness as usize].reset(is_witnessed);
        self.resync_witness();
    }

    /// The connection to the witness has closed. Our time may still be running there.
    pub fn witness_link_down(&mut self) {
        self.links[Via::Witness as usize].reset(false);
        self.witness.keeps_offer = false;
    }

    /// Swaps heads with the witness, which answers with its figures. Call it every
    /// [`crate::HEARTBEAT`] and when the opponent's time should be out: a witness charges time only
    /// while it hears from a player.
    pub fn resync_witness(&mut self) {
        self.links[Via::Witness as usize].resync();
    }

    /// Whether the witness has answered on the current connection.
    pub fn is_witness_linked(&self) -> bool {
        self.witness.keeps_offer || self.links[Via::Witness as usize].is_greeted()
    }

    /// The next message for the witness. Send it to no other node: it may be a private audit.
    pub fn poll_witness_message(&mut self) -> Option<Vec<u8>> {
        self.poll(Via::Witness)
    }

    /// Takes a message from the witness's link. `sender` is as the transport has authenticated it.
    /// Keep the link after a fault: the witness may only have passed on the opponent's junk.
    pub fn handle_witness_message(
        &mut self,
        sender: PlayerKey,
        bytes: &[u8],
    ) -> Result<(), PeerFault> {
        if self.log().terms().options.witness != Some(sender) {
            return Err(PeerFault::NotWitness);
        }
        self.handle(Via::Witness, Message::from_bytes(bytes, self.log().format)?)
    }

    /// The witness's latest figures. [`Update::Clocks`] says when they came, and [`Clocks::run`]
    /// takes a copy on from there.
    pub fn witness_clocks(&self) -> Option<Clocks> {
        self.witness.clocks.map(|(_, clocks)| clocks).filter(|_| self.is_timed())
    }

    /// Whether the witness has said that the opponent's time is out for the event that they owe, so
    /// that [`Session::claim_timeout`] asks for the win.
    pub fn can_claim_forfeit(&self) -> bool {
        let is_late = |(position, clocks): (u32, Clocks)| {
            position == self.log().events() && clocks.late() == Some(self.seat.other())
        };
        let owing = self.live().and_then(|state| state.owes()).map(|(seat, _)| seat);
        self.is_timed()
            && owing == Some(self.seat.other())
            && self.witness.clocks.is_some_and(is_late)
    }

    /// Whether our claim waits for the witness's answer. Until then we sign nothing else.
    pub fn is_bound(&self) -> bool {
        self.is_timed() && self.ledger.statements.has_claimed_at(self.seat, self.log().events())
    }

    /// Stops relying on the witness for good, which frees us from a claim. It does not stop the
    /// opponent from relying on it, so keep the link if it comes back.
    pub fn dismiss_witness(&mut self) -> Result<(), Refused> {
        let is_on = self.is_bound() || self.live().is_some();
        Refused::unless(self.is_timed() && is_on, "no witness is keeping this match's time")?;
        let is_free = self.log().terms().options.pairing.is_none();
        Refused::unless(is_free, "a tournament's witness cannot be dismissed")?;
        self.resync();
        self.sign_note(&NoteBody::Dismissal)
    }

    /// The witness's closing, unless it has signed two.
    pub fn closing(&self) -> Option<Closing> {
        self.ledger.testimonies.closing()
    }

    /// Whether a witness keeps time for us: it has started, has not closed, and we have not
    /// dismissed it.
    pub fn is_timed(&self) -> bool {
        let testimonies = &self.ledger.testimonies;
        testimonies.has_started
            && !testimonies.has_closed()
            && !self.ledger.statements.has_dismissed(self.seat)
    }

    /// Whether the match waits for the witness to say that it keeps it.
    pub fn awaits_start(&self) -> bool {
        self.log().is_witnessed() && !self.ledger.testimonies.has_started
    }

    /// Whether events from there stay out of our chain, because of our claim. Their sender keeps
    /// them, and sends them again once we are free.
    pub(super) fn holds_aside(&self, via: Via) -> bool {
        (via == Via::Opponent && self.is_bound())
            || self.ledger.forfeit().is_some_and(|forfeit| forfeit.claimant == self.seat)
    }

    pub(super) fn handle_offer_from_witness(&mut self) {
        self.witness.keeps_offer = self.seat == Seat::Host;
    }

    pub(super) fn handle_start(&mut self, start: Start) -> Result<(), PeerFault> {
        let Start { acceptance, testimony } = start;
        let named = TestimonyBody::Start.hash(&acceptance.match_id(&self.log().offer));
        if !self.ledger.is_signed_by_witness(&named, &testimony.signature) {
            return Err(PeerFault::junk("the witness has not signed for that acceptance"));
        }
        match &self.log().acceptance {
            Some(ours) if *ours == acceptance => {}
            Some(_) => return Err(PeerFault::SeatTaken),
            None => self.ledger.admit_acceptance(acceptance).map_err(PeerFault::Junk)?,
        }
        self.resync();
        self.resync_witness();
        self.ledger.admit_item(Item::Testimony(testimony)).map_err(PeerFault::Junk)
    }

    pub(super) fn handle_status(&mut self, status: Status) {
        // Only the chain and our own notes count: the opponent can leave notes with the witness
        // that our log has no room for.
        self.knows_own_history |= self.log().has_head(status.position, &status.head)
            && status.own_notes as usize <= self.ledger.notes_by(self.seat);
        self.links[Via::Witness as usize].is_gap(&self.ledger, status.position);
        let mut clocks = Clocks::new(self.log().terms());
        clocks.reading = status.reading;
        self.witness.clocks = Some((status.position, clocks));
        self.ledger.updates.push_back(Update::Clocks);
    }
}
