//! Decides whether an event joins the chain, is kept as evidence, or is left out.

use facedown_engine::{Breach, Game, Seat};

use super::{Dropped, Ledger, Update};
use crate::fold::Rejection;
use crate::format::Format;
use crate::format::codec::{self, SeatByte};
use crate::format::event::{Anchor, Body, Event, Evidence, MAX_BODY_BYTES};
use crate::format::frame::Record;
use crate::format::message::Item;
use crate::{Identity, MAX_LOG_BYTES};

/// Events stop this far short of the log's limit, so that there is always room to end the match.
const ROOM_FOR_NOTES: usize = 4 << 20;

/// What may become of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Admit {
    ToChain,
    /// To the chain, where this node has admitted it before, so its signature is known to fit.
    Again,
    /// It is kept only if it shows something against its author.
    AsEvidence,
}

impl<G: Game> Ledger<G> {
    fn has_room_for(&self, body: &[u8]) -> bool {
        body.len() <= MAX_BODY_BYTES && self.bytes.len() + ROOM_FOR_NOTES < MAX_LOG_BYTES
    }

    /// Whether another log of this chain, with more notes and evidence, may have no room for events.
    pub(crate) fn is_nearly_full(&self) -> bool {
        self.bytes.len() + 2 * ROOM_FOR_NOTES >= MAX_LOG_BYTES
    }

    pub(crate) fn holds_event(&self, position: u32, event: &Event) -> bool {
        self.log.events.get(position as usize) == Some(event)
    }

    /// The event's place, if that is in this chain and it is within the limits.
    fn place_event(&self, position: u32, event: &Event) -> Result<Anchor, Dropped> {
        let anchor = self.anchor(position)?;
        if !self.has_room_for(&event.body) {
            return Err("an event is past the size limits".into());
        }
        Ok(anchor)
    }

    /// The same, if it was also signed there.
    pub(crate) fn check_event(&self, position: u32, event: &Event) -> Result<Anchor, Dropped> {
        let anchor = self.place_event(position, event)?;
        if !self.is_signed_by(event.author(), &event.hash(&anchor), &event.signature) {
            return Err(format!(
                "the signature of event {position} does not fit this match and chain"
            ));
        }
        Ok(anchor)
    }

    /// Adds an event to the chain, or keeps it as evidence if it is validly signed but cannot join.
    pub(crate) fn admit_event(
        &mut self,
        position: u32,
        event: Event,
        admit: Admit,
    ) -> Result<(), Dropped> {
        let is_format_one = self.log.format == Format::One;
        if (self.halted && is_format_one) || self.holds_event(position, &event) {
            return Ok(());
        }
        let anchor = match admit {
            Admit::Again => self.place_event(position, &event)?,
            Admit::ToChain | Admit::AsEvidence => self.check_event(position, &event)?,
        };
        let author = event.author();
        let is_rival = |(at, other): (u32, &Event)| at == position && *other != event;
        let is_fork =
            !self.log.evidence.is_empty() && self.log.events_since(author, position).any(is_rival);
        let is_after_audit = self.statements.allows_event(author, position).is_err();
        // In format 2 such an event still joins, as its victim may have played on and audited past it.
        let may_join = position == self.log.events()
            && !(is_after_audit && (is_format_one || admit == Admit::AsEvidence));
        let is_over = self.outcome().is_some();
        let mut is_offence = true;
        if may_join && let Some(state) = &mut self.state {
            let mut trial = (admit == Admit::AsEvidence).then(|| state.clone());
            let state = trial.as_mut().unwrap_or(state);
            match state.apply(&anchor, author, &event.body, Some(&event.digest)) {
                Ok(_) if admit == Admit::AsEvidence => return Ok(()),
                Ok((applied, _)) => {
                    self.updates.push_back(Update::Event(applied));
                    self.append(Record::Event(event))?;
                    if is_fork || is_after_audit {
                        self.convict(author);
                        self.list_as_evidence(position, author);
                    }
                    return Ok(());
                }
                Err(Rejection::Digest) if is_fork || is_after_audit => {}
                Err(Rejection::Digest) if is_over && self.log.is_witnessed() => return Ok(()),
                // Stored, it would turn the win into `incompatible`, and so undo the resignation.
                Err(Rejection::Digest) if is_over => {
                    return Err(
                        "an event with another state digest came after a resignation".into()
                    );
                }
                Err(Rejection::Digest) => is_offence = false,
                Err(Rejection::Illegal(_)) => {}
            }
        }
        self.keep_as_evidence(Evidence { position, event }, is_offence)
    }

    /// One offence and one wrong digest are all that a seat can add, so neither crowds the other out.
    fn keep_as_evidence(&mut self, evidence: Evidence, is_offence: bool) -> Result<(), Dropped> {
        let (position, author) = (evidence.position, evidence.event.author());
        if self.culprits[author.index()] || self.log.evidence.contains(&evidence) {
            return Ok(());
        }
        if is_offence {
            self.convict(author);
        } else if !self.log.is_witnessed() {
            self.halt();
        }
        self.append(Record::Evidence(evidence))?;
        self.list_as_evidence(position, author);
        Ok(())
    }

    /// Offers other nodes each event that the seat signed for `position`: a fork takes two.
    fn list_as_evidence(&mut self, position: u32, seat: Seat) {
        let Some(anchor) = self.log.anchor(position).filter(|_| self.log.is_witnessed()) else {
            return;
        };
        for (_, event) in self.log.events_since(seat, position).filter(|(at, _)| *at == position) {
            let name = event.link(&anchor);
            if self.items.iter().all(|(held, _)| *held != name) {
                let evidence = Evidence { position, event: event.clone() };
                self.items.push((name, Item::Evidence(evidence)));
            }
        }
    }

    /// Signs our own event, after the same checks that the opponent will make.
    pub(crate) fn sign_event(
        &mut self,
        identity: &Identity,
        seat: Seat,
        body: &Body,
    ) -> Result<(), Breach> {
        let body = codec::encode(body);
        if body.len() > MAX_BODY_BYTES {
            return Err(Breach("this play is too long for one event".into()));
        }
        let fits = self.has_room_for(&body);
        let (Some(state), Some(tip), true) = (&mut self.state, self.log.tip(), fits) else {
            return Err(Breach("the log has reached its size limit".into()));
        };
        let (applied, digest) =
            state.apply(&tip, seat, &body, None).map_err(|rejection| match rejection {
                Rejection::Illegal(breach) => breach,
                Rejection::Digest => Breach("the state digest differs".into()),
            })?;
        let mut event = Event { author: SeatByte(seat), body, digest, signature: [0; 64] };
        event.signature = identity.sign(&event.hash(&tip));
        self.updates.push_back(Update::Event(applied));
        self.append(Record::Event(event)).map_err(Breach)
    }
}
