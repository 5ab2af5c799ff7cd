//! Every sleeve of a match, which one each slot holds, and what has been peeled.

use facedown_engine::{Breach, Chance, Face, Seat, Slot, SlotSet};

use super::breach;
use crate::format::event::{Opening, Salt};
use crate::hash::Hasher;
use crate::secrets::{Place, Purpose};
use crate::{Hash, Secrets};

type SleeveId = u32;
const NO_SLEEVE: SleeveId = SleeveId::MAX;

#[derive(Clone, Copy, Debug)]
enum Contents {
    /// A card, as laid out.
    Card,
    /// One of the `count` sleeves listed in `Sleeves::wrapped` from `start`.
    Sleeve { start: u32, count: u16 },
    /// A card that was opened. Anyone can compute this sleeve, and peeling stops at it.
    Shown(Face),
}

/// What only the owner knows: the salt, and the face or which of the wrapped sleeves is inside.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inside {
    salt: Salt,
    pub(super) index: u16,
}

#[derive(Clone, Debug)]
struct Sleeve {
    hash: Hash,
    contents: Contents,
    /// Zeroes unless the owner's secrets are known.
    inside: Inside,
    peeled: bool,
}

/// New sleeves as their owner made them.
#[derive(Clone, Debug, Default)]
pub(super) struct Sealed {
    pub(super) hashes: Vec<Hash>,
    pub(super) insides: Vec<Inside>,
}

impl Sealed {
    fn new(
        secrets: &Secrets,
        place: Place,
        indices: impl Iterator<Item = u16>,
        hash: impl Fn(&Salt, u16) -> Hash,
    ) -> Sealed {
        let mut salts = secrets.stream(Purpose::Salts, place);
        let sealed = indices.map(|index| {
            let mut salt = Salt::default();
            salts.fill(&mut salt);
            (hash(&salt, index), Inside { salt, index })
        });
        let (hashes, insides) = sealed.unzip();
        Sealed { hashes, insides }
    }

    pub(super) fn cards(secrets: &Secrets, place: Place, faces: &[Face]) -> Sealed {
        Sealed::new(secrets, place, faces.iter().map(|face| face.index()), card_sleeve)
    }
}

fn card_sleeve(salt: &Salt, face: u16) -> Hash {
    Hasher::new("card").bytes(salt).u16(face).finish()
}

fn outer_sleeve(salt: &Salt, inner: &Hash) -> Hash {
    Hasher::new("sleeve").bytes(salt).hash(inner).finish()
}

/// Append-only, so that undoing an event costs no more than doing it.
#[derive(Clone, Debug)]
pub(super) struct Sleeves {
    all: Vec<Sleeve>,
    wrapped: Vec<SleeveId>,
    peeled: Vec<SleeveId>,
    held: [[SleeveId; 256]; 2],
    /// Each change to `held`, with what it replaced.
    replaced: Vec<(Seat, Slot, SleeveId)>,
}

impl Default for Sleeves {
    fn default() -> Sleeves {
        Sleeves {
            all: Vec::new(),
            wrapped: Vec::new(),
            peeled: Vec::new(),
            held: [[NO_SLEEVE; 256]; 2],
            replaced: Vec::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    all: usize,
    wrapped: usize,
    peeled: usize,
    replaced: usize,
}

impl Sleeves {
    pub(super) fn mark(&self) -> Mark {
        Mark {
            all: self.all.len(),
            wrapped: self.wrapped.len(),
            peeled: self.peeled.len(),
            replaced: self.replaced.len(),
        }
    }

    pub(super) fn restore(&mut self, mark: &Mark) {
        for id in self.peeled.drain(mark.peeled..) {
            self.all[id as usize].peeled = false;
        }
        for (owner, slot, id) in self.replaced.drain(mark.replaced..).rev() {
            self.held[owner.index()][usize::from(slot)] = id;
        }
        self.all.truncate(mark.all);
        self.wrapped.truncate(mark.wrapped);
    }

    pub(super) fn openings(&self) -> usize {
        self.all.iter().filter(|sleeve| matches!(sleeve.contents, Contents::Shown(_))).count()
    }

    /// The owner and face of each opening since `mark`, with no layout in between.
    pub(super) fn opened_since(&self, mark: &Mark) -> Vec<(Seat, Face)> {
        // Outside a layout, each new sleeve replaces exactly one.
        let new = self.replaced[mark.replaced..].iter().zip(&self.all[mark.all..]);
        new.filter_map(|((owner, ..), sleeve)| match sleeve.contents {
            Contents::Shown(face) => Some((*owner, face)),
            _ => None,
        })
        .collect()
    }

    fn held(&self, owner: Seat, slot: Slot) -> SleeveId {
        self.held[owner.index()][usize::from(slot)]
    }

    fn hold(&mut self, owner: Seat, slot: Slot, id: SleeveId) {
        self.replaced.push((owner, slot, self.held(owner, slot)));
        self.held[owner.index()][usize::from(slot)] = id;
    }

    fn put(&mut self, owner: Seat, slot: Slot, hash: Hash, contents: Contents, inside: Inside) {
        self.hold(owner, slot, self.all.len() as SleeveId);
        self.all.push(Sleeve { hash, contents, inside, peeled: false });
    }

    /// Starts an owner's game. `sealed.insides` is empty where their secrets are unknown.
    pub(super) fn lay_out(&mut self, owner: Seat, sealed: &Sealed) {
        for slot in Slot::MIN..=Slot::MAX {
            let nth = usize::from(slot);
            match sealed.hashes.get(nth) {
                Some(hash) => {
                    let inside = sealed.insides.get(nth).copied().unwrap_or_default();
                    self.put(owner, slot, *hash, Contents::Card, inside);
                }
                None if self.held(owner, slot) != NO_SLEEVE => self.hold(owner, slot, NO_SLEEVE),
                None => {}
            }
        }
    }

    /// The re-sleeving of `slots` that `secrets` produce.
    pub(super) fn seal_again(
        &self,
        owner: Seat,
        slots: SlotSet,
        secrets: &Secrets,
        place: Place,
    ) -> Sealed {
        let old: Vec<Hash> =
            slots.iter().map(|slot| self.all[self.held(owner, slot) as usize].hash).collect();
        let mut order: Vec<u16> = (0..old.len() as u16).collect();
        secrets.stream(Purpose::Order, place).shuffle(&mut order);
        Sealed::new(secrets, place, order.into_iter(), |salt, nth| {
            outer_sleeve(salt, &old[usize::from(nth)])
        })
    }

    /// Replaces the sleeves in `slots` by as many new ones.
    pub(super) fn resleeve(&mut self, owner: Seat, slots: SlotSet, sealed: &Sealed) {
        let contents =
            Contents::Sleeve { start: self.wrapped.len() as u32, count: slots.len() as u16 };
        for (nth, (slot, hash)) in slots.iter().zip(&sealed.hashes).enumerate() {
            self.wrapped.push(self.held(owner, slot));
            self.put(
                owner,
                slot,
                *hash,
                contents,
                sealed.insides.get(nth).copied().unwrap_or_default(),
            );
        }
    }

    /// The opening of a slot whose owner's secrets are known.
    pub(super) fn opening(&self, owner: Seat, slot: Slot) -> Opening {
        let mut layers = Vec::new();
        let mut sleeve = &self.all[self.held(owner, slot) as usize];
        loop {
            let Inside { salt, index } = sleeve.inside;
            match sleeve.contents {
                Contents::Card => return Opening { slot, layers, salt: Some(salt), face: index },
                Contents::Shown(face) => {
                    return Opening { slot, layers, salt: None, face: face.index() };
                }
                Contents::Sleeve { start, .. } => {
                    layers.push((index as u8, salt));
                    sleeve = &self.all[self.wrapped[start as usize + usize::from(index)] as usize];
                }
            }
        }
    }

    /// Checks an opening down to the card, and leaves the slot with a sleeve that shows it.
    pub(super) fn peel(
        &mut self,
        owner: Seat,
        opening: &Opening,
        place: Place,
    ) -> Result<(), Breach> {
        const FALSE: &str = "a sleeve was opened as a card that was not in it";
        let mut id = self.held(owner, opening.slot);
        if id == NO_SLEEVE {
            return breach("a sleeve was opened that was never laid out");
        }
        for (nth, salt) in &opening.layers {
            let outer = &self.all[id as usize];
            id = match outer.contents {
                Contents::Sleeve { start, count } if u16::from(*nth) < count => {
                    self.wrapped[start as usize + usize::from(*nth)]
                }
                _ => return breach(FALSE),
            };
            if outer_sleeve(salt, &self.all[id as usize].hash) != outer.hash {
                return breach(FALSE);
            }
            if std::mem::replace(&mut self.all[id as usize].peeled, true) {
                return breach("a sleeve was peeled twice");
            }
            self.peeled.push(id);
        }
        let innermost = &self.all[id as usize];
        match (innermost.contents, &opening.salt) {
            (Contents::Card, Some(salt)) if card_sleeve(salt, opening.face) == innermost.hash => {}
            (Contents::Shown(face), None) if face.index() == opening.face => {}
            _ => return breach(FALSE),
        }
        let shown = Hasher::new("shown").hash(&place.match_id).u32(place.position).u32(place.step);
        let hash = shown.bytes(&[opening.slot]).u16(opening.face).finish();
        let contents = Contents::Shown(Face::new(opening.face));
        self.put(owner, opening.slot, hash, contents, Inside::default());
        Ok(())
    }
}
