//! The organiser's calls: what each reads, and its match's messages to and from the office.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_protocol::PlayerKey;

use super::Organiser;
use crate::error::Result;
use crate::link::calls::{Call, CallEvent, Handset};
use crate::link::hall::{Plea, Reply, Topic};
use crate::link::seating::opens;
use crate::link::witness::{Denial, Docket, Notice};
use crate::witness::{Activity, Output};

/// The most callers who have no entry on the record, besides as many as could still enter.
const MAX_FOLLOWERS: usize = 256;
const MAX_TOPICS_EACH_CALL: usize = 8;
const PIECE_BYTES: usize = 256 << 10;

pub(super) struct Attendance {
    /// `None` for someone who has only the invite to follow.
    player: Option<PlayerKey>,
    handset: Handset,
    /// The match that the office knows this call by.
    docket: Option<Docket>,
    /// The offset at which they wait for a piece of each topic.
    reading: BTreeMap<Topic, u32>,
}

impl Organiser {
    pub(super) fn handle_call_event(&mut self, now: Duration, event: CallEvent) -> Result<()> {
        match event {
            CallEvent::Opened(call, caller, handset) => {
                let player =
                    opens(&caller.secret, self.files.part.route.secret).then_some(caller.key);
                let has_entered =
                    player.is_some_and(|key| self.tournament.number_of(key).is_some());
                let room = MAX_FOLLOWERS + usize::from(self.tournament.rules().max_players);
                let followers = self.calls.len() - self.players.len();
                if has_entered
                    || (self.calls.len() < room && (player.is_some() || followers < MAX_FOLLOWERS))
                {
                    let earlier = player.and_then(|key| self.players.get(&key).copied());
                    earlier.into_iter().for_each(|earlier| self.hang_up(now, earlier));
                    self.players.extend(player.map(|key| (key, call)));
                    let attendance =
                        Attendance { player, handset, docket: None, reading: BTreeMap::new() };
                    self.calls.insert(call, attendance);
                }
            }
            CallEvent::Message(call, bytes, _turn) => return self.handle_plea(now, call, &bytes),
            CallEvent::Ended(call) => self.hang_up(now, call),
        }
        Ok(())
    }

    fn handle_plea(&mut self, now: Duration, call: Call, bytes: &[u8]) -> Result<()> {
        let Some(attendance) = self.calls.get_mut(&call) else { return Ok(()) };
        match (Plea::decode(bytes), attendance.player) {
            (Some(Plea::Read(topic, offset)), _) => {
                if attendance.reading.len() >= MAX_TOPICS_EACH_CALL {
                    // Tables sort last, and the earliest round's is the least likely to be wanted.
                    let stale =
                        attendance.reading.keys().find(|it| matches!(it, Topic::Table { .. }));
                    stale.copied().map(|stale| attendance.reading.remove(&stale));
                }
                attendance.reading.insert(topic, offset);
                self.answer_reader(now, call, topic, offset);
            }
            (Some(Plea::Petition(petition)), Some(key)) => return self.hear(now, key, petition),
            (Some(Plea::Match(docket, message)), Some(key)) => {
                self.pass_to_office(now, (call, key), docket, message);
            }
            (Some(Plea::Offer), Some(key)) => self.send_offer(now, key),
            // It may be from a later version.
            _ => {}
        }
        Ok(())
    }

    fn pass_to_office(
        &mut self,
        now: Duration,
        (call, key): (Call, PlayerKey),
        docket: Docket,
        message: &[u8],
    ) {
        let is_new = !self.office.keeps(docket);
        if let Err(denial) = self.admit_to_table(now, key, (docket, is_new), message) {
            return self.reply(now, call, &Reply::Match(docket, &Notice::Denied(denial).encode()));
        }
        if self.calls.get(&call).is_some_and(|it| it.docket != Some(docket)) {
            // What the office has for the last match must leave under that one's docket.
            self.carry_out(now);
            self.office.handle_hang_up(now, call);
            self.office.handle_call(call, key, docket);
            self.calls.entry(call).and_modify(|it| it.docket = Some(docket));
        }
        self.office.handle_message(now, call, message);
        if is_new && let Some(guest) = self.note_offer(now, key, docket) {
            self.send_offer(now, guest);
        }
    }

    /// Has the office store what it has taken, and passes on what it then has to say.
    pub(super) fn carry_out(&mut self, now: Duration) {
        self.office.flush();
        while let Some(output) = self.office.poll_output() {
            match output {
                Output::Send(call, message) => {
                    let Some(docket) = self.calls.get(&call).and_then(|it| it.docket) else {
                        continue;
                    };
                    if Notice::decode(&message) == Some(Notice::Denied(Denial::HostAway)) {
                        self.note_host_away(now, self.calls[&call].player, docket);
                    }
                    self.reply(now, call, &Reply::Match(docket, &message));
                }
                Output::HangUp(call) => self.hang_up(now, call),
                Output::Report(Activity::Trouble(error)) => self.screen.warn(error),
                Output::Report(_) => {}
            }
        }
    }

    pub(super) fn reply_to(&mut self, now: Duration, key: PlayerKey, reply: &Reply) {
        if let Some(&call) = self.players.get(&key) {
            self.reply(now, call, reply);
        }
    }

    fn reply(&mut self, now: Duration, call: Call, reply: &Reply) {
        if self.calls.get(&call).is_some_and(|it| !it.handset.send(reply.encode())) {
            self.hang_up(now, call);
        }
    }

    fn hang_up(&mut self, now: Duration, call: Call) {
        self.office.handle_hang_up(now, call);
        if let Some(key) = self.calls.remove(&call).and_then(|it| it.player) {
            self.players.remove(&key);
        }
    }

    /// Gives each reader the piece that they wait for, if there is one.
    pub(super) fn answer_readers(&mut self, now: Duration) {
        let waiting = self.calls.iter().flat_map(|(call, attendance)| {
            attendance.reading.iter().map(|(topic, offset)| (*call, *topic, *offset))
        });
        for (call, topic, offset) in waiting.collect::<Vec<_>>() {
            self.answer_reader(now, call, topic, offset);
        }
        let mut viewers = std::mem::take(&mut self.viewers);
        viewers.retain(|viewer| !viewer.has_left());
        for viewer in &mut viewers {
            self.piece(now, viewer.topic, viewer.offset).inspect(|piece| viewer.show(piece));
        }
        self.viewers = viewers;
    }

    fn answer_reader(&mut self, now: Duration, call: Call, topic: Topic, offset: u32) {
        if let Some(piece) = self.piece(now, topic, offset) {
            self.last_read = now;
            self.calls.entry(call).and_modify(|it| _ = it.reading.remove(&topic));
            self.reply(now, call, &Reply::Piece(topic, offset, &piece));
        }
    }

    fn piece(&mut self, now: Duration, topic: Topic, offset: u32) -> Option<Vec<u8>> {
        let whole = match topic {
            Topic::Records => &self.tournament.bytes()[..self.shown_bytes()],
            Topic::Logs => self.logs.as_ref()?,
            Topic::Table { round, table } => self.live_log(now, round.into(), table.into())?,
        };
        let rest =
            whole.get(offset as usize..).filter(|it| !it.is_empty() || topic == Topic::Logs)?;
        Some(rest[..rest.len().min(PIECE_BYTES)].to_vec())
    }
}
