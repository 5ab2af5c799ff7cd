//! Joint coins: each player reveals a share that they were already bound to.

use facedown_engine::scenario::Input;
use facedown_engine::{Breach, Game, Observer, Seat};

use super::{Match, breach};
use crate::format::event::Body;
use crate::format::setup::share_commitment;
use crate::hash::{Hasher, Stream};
use crate::secrets::entropy_id;
use crate::{Hash, Secrets};

#[derive(Clone, Debug)]
pub(super) struct Coins {
    /// How many coins have been tossed.
    number: u32,
    commitments: [Hash; 2],
    /// The audited seed's share that each commitment has already been checked against.
    foreseen: [Option<Hash>; 2],
    first_share: Option<Hash>,
}

impl Coins {
    pub(super) fn new(commitments: [Hash; 2]) -> Coins {
        Coins { number: 0, commitments, foreseen: [None; 2], first_share: None }
    }

    pub(super) fn number(&self) -> u32 {
        self.number
    }

    /// The last author reveals first, so that their decision and share travel together.
    pub(super) fn next(&self, last_author: Seat) -> Seat {
        if self.first_share.is_some() { last_author.other() } else { last_author }
    }
}

/// The numbers that two shares give.
pub(super) fn coin(match_id: Hash, number: u32, host: &Hash, guest: &Hash) -> Stream {
    Hasher::new("coin").hash(&entropy_id(match_id)).u32(number).hash(host).hash(guest).stream()
}

impl<G: Game> Match<G> {
    pub(crate) fn compose_share(&self, seat: Seat, secrets: &Secrets) -> Body {
        let next = self.coins() + 1;
        Body::Share {
            share: secrets.share(self.coins()),
            next: share_commitment(seat, next, &secrets.share(next)),
        }
    }

    pub(super) fn apply_share(
        &mut self,
        author: Seat,
        share: &Hash,
        next: &Hash,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let coins = &mut self.progress.coins;
        let number = coins.number;
        if self.spent_shares.contains(&(author, *share)) {
            return breach("a coin share was used twice");
        }
        let known = self.secrets[author.index()].as_deref();
        if coins.foreseen[author.index()] != Some(*share) {
            if share_commitment(author, number, share) != coins.commitments[author.index()] {
                return breach("a coin share is not the one that was committed to");
            }
            if known.is_some_and(|known| known.share(number) != *share) {
                return breach("a coin share does not come from the audited seed");
            }
        }
        let foreseen = known.map(|known| known.share(number + 1));
        if foreseen.is_some_and(|share| share_commitment(author, number + 1, &share) != *next) {
            return breach("the commitment to a coin share does not come from the audited seed");
        }
        coins.commitments[author.index()] = *next;
        coins.foreseen[author.index()] = foreseen;
        let Some(first) = coins.first_share.take() else {
            coins.first_share = Some(*share);
            return Ok(());
        };
        coins.number += 1;
        let (host, guest) = if author == Seat::Host { (share, &first) } else { (&first, share) };
        let coin = || coin(self.id, number, host, guest);
        let position = self.progress.playing()?;
        if let Some(inputs) = &mut self.inputs {
            inputs.push(Input::coin(&*self.cards, position.game(), coin()));
        }
        position.roll(&self.cards, &mut coin(), log)
    }
}
