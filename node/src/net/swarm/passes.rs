//! Which peers are not strangers.

use std::sync::{Arc, Mutex, Weak};

use libp2p::PeerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Stranger,
    /// A spectator, or someone waiting for approval: they may stay connected.
    Visitor,
    /// They may also have this node dial the addresses that they name.
    Opponent,
}

/// Gives a peer its standing for as long as it is kept.
pub type Pass = Arc<(PeerId, Standing)>;

#[derive(Clone, Default)]
pub struct Passes(Arc<Mutex<Vec<Weak<(PeerId, Standing)>>>>);

impl Passes {
    pub fn issue(&self, peer: PeerId, standing: Standing) -> Pass {
        let pass = Arc::new((peer, standing));
        let mut passes = self.0.lock().expect("no holder panics");
        passes.retain(|pass| pass.strong_count() > 0);
        passes.push(Arc::downgrade(&pass));
        pass
    }

    pub fn standing(&self, peer: PeerId) -> Standing {
        let passes = self.0.lock().expect("no holder panics");
        let held = passes.iter().filter_map(Weak::upgrade).filter(|pass| pass.0 == peer);
        held.map(|pass| pass.1).max().unwrap_or(Standing::Stranger)
    }
}
