//! Which peers are not strangers.

use std::sync::{Arc, Mutex, Weak};

use libp2p::PeerId;

use crate::link::Trust;

/// Gives a peer its trust for as long as it is kept.
pub(crate) type Pass = Arc<Holder>;

pub(crate) struct Holder {
    peer: PeerId,
    trust: Trust,
}

#[derive(Clone, Default)]
pub(crate) struct Passes(Arc<Mutex<Vec<Weak<Holder>>>>);

impl Passes {
    pub(crate) fn issue(&self, peer: PeerId, trust: Trust) -> Pass {
        let pass = Arc::new(Holder { peer, trust });
        let mut passes = self.0.lock().expect("no holder panics");
        passes.retain(|pass| pass.strong_count() > 0);
        passes.push(Arc::downgrade(&pass));
        pass
    }

    pub(crate) fn trust(&self, peer: PeerId) -> Trust {
        let passes = self.0.lock().expect("no holder panics");
        let held = passes.iter().filter_map(Weak::upgrade).filter(|pass| pass.peer == peer);
        held.map(|pass| pass.trust).max().unwrap_or(Trust::Stranger)
    }
}
