//! The start of each game: sideboarding, and one sleeve for each card.

use std::sync::Arc;

use facedown_engine::{Breach, Deck, Face, Faces, Game, Position, Seat, Setup};

use super::sleeves::Sealed;
use super::{Match, Stage, breach};
use crate::Secrets;
use crate::format::event::{Body, Layout};
use crate::secrets::Purpose;

const NO_CARD: u16 = u16::MAX;

/// What a seat's secrets say that it laid out.
#[derive(Debug)]
pub(super) struct KnownLayout {
    pub(super) deck: Deck,
    faces: Vec<Face>,
}

/// Every problem of a deck in one breach.
pub(crate) fn check_deck<G: Game>(cards: &G::Cards, deck: &Deck) -> Result<(), Breach> {
    let problems: Vec<_> = G::deck_problems(cards, deck).iter().map(ToString::to_string).collect();
    if problems.is_empty() {
        return Ok(());
    }
    breach(format!("the deck is illegal: {}", problems.join("; ")))
}

impl<G: Game> Match<G> {
    /// The deck that leaves out `side`, if it may be played in the coming game.
    pub(crate) fn sideboarded(&self, secrets: &Secrets, side: &[Face]) -> Result<Deck, Breach> {
        let Some(deck) = secrets.deck().with_side(side) else {
            return breach("the sideboarding uses a card from outside the deck and sideboard");
        };
        check_deck::<G>(&self.cards, &deck)?;
        if self.games().is_empty() && deck != *secrets.deck() {
            return breach("the deck was sideboarded before the first game");
        }
        Ok(deck)
    }

    pub(crate) fn compose_layout(&self, secrets: &Secrets, deck: &Deck) -> Body {
        Body::Layout(self.seal_layout(secrets, deck).0)
    }

    fn seal_layout(&self, secrets: &Secrets, deck: &Deck) -> (Layout, Sealed, Vec<Face>) {
        let mut order = secrets.stream(Purpose::Order, self.place(0));
        let faces = Position::<G>::layout(&self.cards, deck, &mut order);
        let sealed = Sealed::cards(secrets, self.place(0), &faces);
        let side = deck.side().iter().map(|face| face.index()).chain(std::iter::repeat(NO_CARD));
        let plain: Vec<u8> = side.take(G::SIDEBOARD).flat_map(u16::to_le_bytes).collect();
        let sideboard = self.sideboard_cipher(secrets, &plain);
        (Layout { sleeves: sealed.hashes.clone(), sideboard }, sealed, faces)
    }

    /// Encrypts or decrypts. Each layout has its own key stream.
    fn sideboard_cipher(&self, secrets: &Secrets, text: &[u8]) -> Vec<u8> {
        let mut stream = vec![0; text.len()];
        secrets.stream(Purpose::Sideboard, self.place(0)).fill(&mut stream);
        stream.iter().zip(text).map(|(key, byte)| key ^ byte).collect()
    }

    fn rebuild_layout(
        &self,
        secrets: &Secrets,
        layout: &Layout,
    ) -> Result<(Sealed, KnownLayout), Breach> {
        let plain = self.sideboard_cipher(secrets, &layout.sideboard);
        let indices = plain.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair));
        let side: Vec<Face> = indices.filter(|index| *index != NO_CARD).map(Face::new).collect();
        let deck = self.sideboarded(secrets, &side)?;
        let (rebuilt, sealed, faces) = self.seal_layout(secrets, &deck);
        if rebuilt != *layout {
            return breach("the sleeves laid out differ from the audited deck list");
        }
        Ok((sealed, KnownLayout { deck, faces }))
    }

    pub(super) fn apply_layout(&mut self, author: Seat, layout: &Layout) -> Result<(), Breach> {
        let size = layout.sleeves.len();
        if !G::LAYOUT_SIZES.contains(&size) {
            let (least, most) = G::LAYOUT_SIZES.into_inner();
            return breach(format!(
                "{size} cards were laid out, and the rules ask for {least} to {most}"
            ));
        }
        if layout.sideboard.len() != G::SIDEBOARD * 2 {
            return breach("the encrypted sideboard has the wrong length");
        }
        let (sealed, known) = match &self.secrets[author.index()] {
            Some(secrets) => {
                let (sealed, known) = self.rebuild_layout(secrets, layout)?;
                (sealed, Some(Arc::new(known)))
            }
            None => (Sealed { hashes: layout.sleeves.clone(), insides: Vec::new() }, None),
        };
        self.sleeves.lay_out(author, &sealed);
        self.progress.layouts[author.index()] = known;
        match self.progress.stage {
            Stage::GuestLayout { host_size } => self.start_game([host_size, size as u8]),
            _ => self.progress.stage = Stage::GuestLayout { host_size: size as u8 },
        }
        Ok(())
    }

    fn start_game(&mut self, sizes: [u8; 2]) {
        let mut known = Faces::default();
        for seat in Seat::BOTH {
            if let Some(layout) = &self.progress.layouts[seat.index()] {
                known.lay_out(seat, &layout.faces);
            }
        }
        let previous = self.games().last().copied();
        let setup = Setup { rules_version: self.rules_version, sizes, previous };
        self.progress.position = Some(Position::new(G::start(&self.cards, setup), known));
        self.progress.stage = Stage::Playing;
    }
}
