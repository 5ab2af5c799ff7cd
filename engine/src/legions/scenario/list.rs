//! Lists a game's cards and facts as scenarios read them.

use crate::legions::Legions;
use crate::legions::cards::Type;
use crate::legions::setup::MULLIGANS;
use crate::legions::state::{all_bases, is_base};
use crate::legions::waiting::Ask;
use crate::scenario::{Board, Fact, Marks, Piece};
use crate::{CardRef, Faces, Seat};

impl Legions {
    pub(super) fn list(&self, known: &Faces) -> Board {
        let event = self.chain.last().map_or("none", |link| link.event.kind());
        let chooser = match self.chooser {
            _ if self.first.is_some() => "none",
            Some(Seat::Host) => "host",
            Some(Seat::Guest) => "guest",
            None => "toss",
        };
        let mut facts = vec![
            Fact::new(None, "phase", self.stage.phase().key()),
            Fact::new(None, "event", event),
            Fact::new(None, "chooser", chooser).usually("none"),
        ];
        let mut pieces = Vec::new();
        for owner in Seat::BOTH {
            let (whose, side) = (Some(owner), self.side(owner));
            let is_deciding = matches!(self.asked(), Some((seat, Ask::Mulligan)) if seat == owner);
            let mulligans = if is_deciding { MULLIGANS - side.mulligans_left } else { 0 };
            facts.extend([
                Fact::new(whose, "reserve", side.reserve),
                Fact::new(whose, "plays", side.plays).usually("0"),
                Fact::new(whose, "bases-lost", side.bases_lost).usually("0"),
                Fact::new(whose, "mulligans-taken", mulligans).usually("0"),
            ]);
            let piece = |place, slot| self.piece(known, owner, place, CardRef { owner, slot });
            pieces.extend(side.hand.iter().filter_map(|slot| piece("hand", slot)));
            pieces.extend(side.deck.listed().filter_map(|(slot, is_shuffled)| {
                let mut piece = piece("deck", slot)?;
                piece.detail("shuffled", is_shuffled);
                Some(piece)
            }));
            pieces.extend(side.graveyard.iter().filter_map(|slot| piece("graveyard", *slot)));
        }
        pieces.extend(all_bases().filter_map(|base| self.piece(known, base.owner, "bases", base)));
        for (depth, link) in self.links().collect::<Vec<_>>().into_iter().rev().enumerate() {
            let seat = link.context.seat;
            pieces.extend(match link.held() {
                Some(card) => self.piece(known, seat, "chain", card),
                None => link
                    .source()
                    .map(|(_, face)| Piece::plain(seat, "chain", format!("ability{depth}"), face)),
            });
        }
        Board { turn: self.active, facts, pieces, effects: self.stated_effects() }
    }

    fn piece(
        &self,
        known: &Faces,
        seat: Seat,
        place: &'static str,
        card: CardRef,
    ) -> Option<Piece> {
        let held = self.attached(card).filter_map(|it| self.piece(known, seat, place, it.card));
        let plain = Piece::plain(seat, place, card.key(), self.face_of(known, card)?);
        let mut piece = Piece { marks: self.marks(card), attached: held.collect(), ..plain };
        let is_face_up = match self.permanent(card) {
            Some(permanent) => permanent.kind != Type::Trap,
            None if is_base(card) => self.base(card).is_up(),
            None => matches!(place, "graveyard" | "chain"),
        };
        piece.publicity(self.shown.get(card).is_some(), is_face_up);
        if let Some((arrival, it)) = (1..).zip(&self.field).find(|(_, it)| it.card == card) {
            piece.detail("attacked", it.attacked);
            piece.detail("moves", it.moves);
            piece.detail("arrival", arrival);
        }
        Some(piece)
    }

    fn marks(&self, card: CardRef) -> Marks {
        let marks: Vec<(&str, u8)> = match self.permanent(card) {
            Some(it) => {
                let is_trap = it.kind == Type::Trap;
                let attacks = self.battle.attackers().any(|attack| attack.unit == card);
                vec![
                    ("face-down", is_trap.into()),
                    (if is_trap { "fatigued" } else { "rested" }, it.spent.into()),
                    ("entered", it.entered.into()),
                    ("moved", it.moves.min(1)),
                    ("damage", it.body.damage),
                    ("poison", it.counters[0]),
                    ("ice", it.counters[1]),
                    ("will-counters", it.counters[2]),
                    ("power", it.power()),
                    ("will", it.will()),
                    ("attacking", attacks.into()),
                    ("blocking", self.battle.is_blocking(card).into()),
                ]
            }
            None if is_base(card) => {
                let base = self.base(card);
                vec![
                    ("face-down", (!base.is_up()).into()),
                    ("damage", base.body.damage),
                    ("defense", base.defense()),
                    ("capacity", base.capacity()),
                    ("production", base.production()),
                    ("free", self.room(card)),
                ]
            }
            None => Vec::new(),
        };
        marks.into_iter().map(|(name, number)| (name, number.into())).collect()
    }
}
