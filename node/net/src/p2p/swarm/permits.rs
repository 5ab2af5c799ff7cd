//! Which peers are not strangers.

use std::sync::{Arc, Mutex, Weak};

use libp2p::PeerId;

use crate::link::Trust;

/// Gives a peer its trust for as long as it is kept.
pub(crate) type Permit = Arc<Holder>;

pub(crate) struct Holder {
    peer: PeerId,
    trust: Trust,
}

#[derive(Clone, Default)]
pub(crate) struct Permits(Arc<Mutex<Vec<Weak<Holder>>>>);

impl Permits {
    pub(crate) fn issue(&self, peer: PeerId, trust: Trust) -> Permit {
        let permit = Arc::new(Holder { peer, trust });
        let mut permits = self.0.lock().expect("no holder panics");
        permits.retain(|permit| permit.strong_count() > 0);
        permits.push(Arc::downgrade(&permit));
        permit
    }

    pub(crate) fn trust(&self, peer: PeerId) -> Trust {
        let permits = self.0.lock().expect("no holder panics");
        let held = permits.iter().filter_map(Weak::upgrade).filter(|permit| permit.peer == peer);
        held.map(|permit| permit.trust).max().unwrap_or(Trust::Stranger)
    }
}
