//! Which peers are not strangers.

use std::sync::{Arc, Mutex, Weak};

use libp2p::PeerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Stranger,
    /// A spectator, or someone waiting for approval: they may stay connected.
    Visitor,
    /// They may also have this node dial the addresses that they name.
    Opponent,
}

/// Gives a peer its standing for as long as it is kept.
pub(crate) type Pass = Arc<Holder>;

pub(crate) struct Holder {
    pub peer: PeerId,
    standing: Standing,
}

#[derive(Clone, Default)]
pub(crate) struct Passes(Arc<Mutex<Vec<Weak<Holder>>>>);

impl Passes {
    pub(crate) fn issue(&self, peer: PeerId, standing: Standing) -> Pass {
        let pass = Arc::new(Holder { peer, standing });
        let mut passes = self.0.lock().expect("no holder panics");
        passes.retain(|pass| pass.strong_count() > 0);
        passes.push(Arc::downgrade(&pass));
        pass
    }

    pub(crate) fn standing(&self, peer: PeerId) -> Standing {
        let passes = self.0.lock().expect("no holder panics");
        let held = passes.iter().filter_map(Weak::upgrade).filter(|pass| pass.peer == peer);
        held.map(|pass| pass.standing).max().unwrap_or(Standing::Stranger)
    }
}
