//! The bytes of what nodes tell each other outside the match protocol. `docs/wire.md` gives them.

use facedown_protocol::MAX_CHAT_BYTES;

use crate::link::Hex;
use crate::link::fields::Reader;
use crate::model::RematchTable;

/// Says that the sender reads signals. To the match protocol it is a run of no events, which the
/// first release takes in silence and never sends.
pub(super) const PROBE: [u8; 4] = [1, 2, 0, 0];
/// Begins a signal. No message of the match protocol has this version.
pub(super) const SIGNAL: u8 = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    Stance(Stance),
    /// A line of chat after the match.
    Chat(String),
}

/// All of a player's answers. Each replaces the last, so none is lost with a stream or piles up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stance {
    pub(super) is_bot: bool,
    /// The position of the last offer of a draw that they declined.
    pub(super) declined_draw: Option<u32>,
    pub(super) wants_rematch: Option<bool>,
    pub(super) rematch_table: Option<RematchTable>,
}

impl Signal {
    pub(super) fn encode(&self) -> Vec<u8> {
        let stance = match self {
            Signal::Chat(text) => return [&[SIGNAL, 1], text.as_bytes()].concat(),
            Signal::Stance(stance) => stance,
        };
        let mut bytes = vec![SIGNAL, 0, stance.is_bot.into()];
        // The first event is a layout, so no offer is at 0.
        bytes.extend(stance.declined_draw.unwrap_or(0).to_be_bytes());
        bytes.push(stance.wants_rematch.map_or(0, |wants| if wants { 1 } else { 2 }));
        if let Some(RematchTable { table, secret }) = stance.rematch_table {
            bytes.extend(table.into_iter().chain(secret.0));
        }
        bytes
    }

    /// `None` for one that is malformed, or of a later release.
    pub(super) fn decode(bytes: &[u8]) -> Option<Signal> {
        match bytes {
            [SIGNAL, 0, fields @ ..] => Stance::read(Reader(fields)).map(Signal::Stance),
            [SIGNAL, 1, text @ ..] if text.len() <= MAX_CHAT_BYTES => {
                Some(Signal::Chat(str::from_utf8(text).ok()?.into()))
            }
            _ => None,
        }
    }
}

impl Stance {
    fn read(mut reader: Reader) -> Option<Stance> {
        let is_bot = *[false, true].get(usize::from(reader.byte()?))?;
        let declined_draw = Some(u32::from_be_bytes(reader.array()?)).filter(|at| *at > 0);
        let wants_rematch = *[None, Some(true), Some(false)].get(usize::from(reader.byte()?))?;
        let rematch_table = match reader.0 {
            [] => None,
            _ => Some(RematchTable { table: reader.array()?, secret: Hex(reader.array()?) }),
        };
        reader.end(Stance { is_bot, declined_draw, wants_rematch, rematch_table })
    }
}
