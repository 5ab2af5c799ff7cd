//! Feeds the public log to spectators. Each has a place in one shared copy, so none has a queue.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_protocol::PlayerKey;

use super::interface::Actions;
use super::{Action, StreamId};
use crate::wire::{Frame, Reply};

const CHUNK: usize = 16 << 10;
/// All spectators together get about 1 MB a second, which leaves the uplink to the match.
const TIME_PER_BYTE: Duration = Duration::from_micros(1);
/// A spectator who takes this long over one chunk is dropped.
const STALL: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Spectators {
    log: Vec<u8>,
    is_complete: bool,
    feeds: BTreeMap<StreamId, Feed>,
    /// When every chunk so far will have had its turn.
    uplink_free_at: Duration,
}

struct Feed {
    key: PlayerKey,
    offset: usize,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Writing {
        bytes: usize,
        stalls_at: Duration,
    },
    Resting {
        until: Duration,
    },
    UpToDate,
    /// It has been sent the whole log, and has only to hang up.
    Finished,
}

impl Spectators {
    pub(super) fn publish(&mut self, bytes: &[u8]) {
        self.log.extend(bytes);
    }

    /// Says that no more will be published.
    pub(super) fn finish(&mut self) {
        self.is_complete = true;
    }

    pub(super) fn count(&self) -> usize {
        self.feeds.len()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = PlayerKey> {
        self.feeds.values().map(|feed| feed.key)
    }

    pub(super) fn admit(
        &mut self,
        now: Duration,
        (stream, key): (StreamId, PlayerKey),
        offset: u64,
        actions: &mut Actions,
    ) {
        actions.push(Action::Reply(stream, Reply::Welcome));
        let state = State::Writing { bytes: 0, stalls_at: now + STALL };
        let offset = usize::try_from(offset).unwrap_or(usize::MAX);
        self.feeds.insert(stream, Feed { key, offset, state });
    }

    /// Says whether the stream was a spectator's.
    pub(super) fn remove(&mut self, stream: StreamId) -> bool {
        self.feeds.remove(&stream).is_some()
    }

    pub(super) fn handle_written(&mut self, now: Duration, stream: StreamId) {
        if let Some(feed) = self.feeds.get_mut(&stream)
            && let State::Writing { bytes, .. } = feed.state
        {
            self.uplink_free_at = self.uplink_free_at.max(now) + TIME_PER_BYTE * bytes as u32;
            feed.state = State::Resting { until: self.uplink_free_at };
        }
    }

    pub(super) fn advance(&mut self, now: Duration, actions: &mut Actions) {
        self.feeds.retain(|&stream, feed| {
            let unsent = self.log.get(feed.offset..).unwrap_or_default();
            feed.state = match feed.state {
                State::Writing { stalls_at, .. } if stalls_at <= now => {
                    actions.push(Action::Drop(stream));
                    return false;
                }
                State::Writing { .. } | State::Finished => feed.state,
                State::Resting { until } if until > now => feed.state,
                _ if !unsent.is_empty() => {
                    let chunk = &unsent[..unsent.len().min(CHUNK)];
                    actions.push(Action::Send(stream, Frame::Message(chunk.to_vec())));
                    feed.offset += chunk.len();
                    State::Writing { bytes: chunk.len(), stalls_at: now + STALL }
                }
                _ if self.is_complete => {
                    actions.push(Action::Finish(stream));
                    State::Finished
                }
                _ => State::UpToDate,
            };
            true
        });
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        let due = |feed: &Feed| match feed.state {
            State::Writing { stalls_at: at, .. } | State::Resting { until: at } => Some(at),
            State::UpToDate | State::Finished => None,
        };
        self.feeds.values().filter_map(due).min()
    }
}
