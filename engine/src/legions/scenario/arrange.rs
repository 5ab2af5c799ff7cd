//! Sets up the position that a scenario describes.

use crate::legions::Legions;
use crate::legions::cards::{Cards, Type};
use crate::legions::legal::MAX_PLAYS;
use crate::legions::setup::MULLIGANS;
use crate::legions::state::{BaseState, MAX_CAPACITY, MAX_RESERVE, Permanent, is_base};
use crate::legions::turn::{LAST_TURN, Phase, Stage};
use crate::pile::Pile;
use crate::scenario::{Arrangement, Fault, Placed};
use crate::{CardRef, Game, Seat, Setup};

/// The phases that a position may be in, and where each starts.
const STARTS: [Stage; 5] =
    [Stage::Preparing, Stage::Begin, Stage::FirstMain, Stage::SecondMain, Stage::End];

pub(super) fn arrange(cards: &Cards, position: &Arrangement) -> Result<Legions, Fault> {
    let rules_version = *Legions::RULES_VERSIONS.end();
    let mut game =
        Legions::laid_out(Setup { rules_version, sizes: position.sizes, previous: None });
    game.arrange_facts(position)?;
    game.sides.iter_mut().for_each(|side| side.deck = Pile::default());
    position.pieces.iter().try_for_each(|piece| game.place(cards, piece))?;
    game.sort_by_arrival(position)?;
    for seat in Seat::BOTH {
        let is_ready = match game.stage {
            Stage::Preparing => game.side(seat).bases.iter().all(|base| base.cost.is_some()),
            _ => game.face_up_bases(seat).next().is_some(),
        };
        if !is_ready {
            let cause = "each player needs a face-up base (in set-up, three bases), \
                             as in \"host bases: Cinder Keep\"";
            return Err(Fault { line: 0, cause: cause.into() });
        }
    }
    if let Some((asked, "declare")) = position.asked() {
        let undeclared = game.sides[asked.index()..].iter_mut().flat_map(|side| &mut side.bases);
        undeclared.for_each(|base| base.cost = None);
    }
    Ok(game)
}

impl Legions {
    fn arrange_facts(&mut self, position: &Arrangement) -> Result<(), Fault> {
        let phase = position.fact(None, "phase")?.unwrap_or(Phase::FirstMain.key().to_owned());
        let allowed = "write setup, begin, main-1, main-2 or end";
        self.stage = (STARTS.into_iter().find(|stage| stage.phase().key() == phase))
            .ok_or_else(|| position.bad_fact(None, "phase", allowed))?;
        if position.fact::<String>(None, "event")?.is_some() {
            return Err(position.bad_fact(None, "event", "it can only be expected"));
        }
        if position.turn_number > LAST_TURN {
            return Err(position.bad_fact(None, "turn-number", &format!("write 1 to {LAST_TURN}")));
        }
        self.active = position.turn;
        self.chooser = match position.fact::<String>(None, "chooser")?.as_deref() {
            None => Some(position.turn),
            Some("host") => Some(Seat::Host),
            Some("guest") => Some(Seat::Guest),
            Some("toss") => None,
            Some(_) => return Err(position.bad_fact(None, "chooser", "write host, guest or toss")),
        };
        match position.asked() {
            _ if self.stage != Stage::Preparing => {
                (self.turn, self.first) = (position.turn_number, Some(position.first_player()));
            }
            Some((seat, "first-player")) => self.chooser = Some(seat),
            Some((_, "starting-base")) => self.first = Some(position.turn),
            Some((_, "mulligan")) => {
                (self.first, self.stage) = (Some(position.turn), Stage::Mulligans)
            }
            _ => {}
        }
        for seat in Seat::BOTH {
            let up_to = |name, most: u8| match position.fact(Some(seat), name)?.unwrap_or(0) {
                number if number <= most => Ok(number),
                _ => Err(position.bad_fact(Some(seat), name, &format!("write 0 to {most}"))),
            };
            // The first player is done with mulligans by the time that the other is asked.
            let has_kept =
                seat == self.active && position.asked() == Some((seat.other(), "mulligan"));
            let side = self.side_mut(seat);
            side.reserve = up_to("reserve", MAX_RESERVE)?;
            side.plays = up_to("plays", MAX_PLAYS)?;
            side.bases_lost = position.fact(Some(seat), "bases-lost")?.unwrap_or(0);
            let taken = up_to("mulligans-taken", MULLIGANS)?;
            side.mulligans_left = if has_kept { 0 } else { MULLIGANS - taken };
        }
        Ok(())
    }

    /// Permanents with an `arrival` mark come first, and the others in the order written.
    fn sort_by_arrival(&mut self, position: &Arrangement) -> Result<(), Fault> {
        let held = position.pieces.iter().flat_map(|piece| &piece.attached);
        let mut marked: Vec<&Placed> = held.filter(|piece| piece.is("arrival")).collect();
        marked.sort_by_key(|piece| piece.mark("arrival"));
        if let Some(pair) =
            marked.windows(2).find(|pair| pair[0].mark("arrival") == pair[1].mark("arrival"))
        {
            return Err(pair[1].fault("another card has the same arrival"));
        }
        let rank = |card| marked.iter().position(|piece| piece.card == Some(card));
        self.field.sort_by_key(|permanent| rank(permanent.card).unwrap_or(usize::MAX));
        Ok(())
    }

    fn place(&mut self, cards: &Cards, piece: &Placed) -> Result<(), Fault> {
        let card = piece.card.filter(|card| card.owner == piece.seat);
        let card =
            card.ok_or_else(|| piece.fault("only a unit or an upgrade in play can be stolen"))?;
        let at_bases = piece.place == "bases";
        if at_bases != (cards[piece.face].kind() == Type::Base) || at_bases != is_base(card) {
            let cause = "\"bases\" lists up to three bases, each with what it holds after + signs";
            return Err(piece.fault(cause));
        }
        let is_up = at_bases && !piece.is("face-down") && self.first.is_some();
        if !piece.attached.is_empty() && self.stage == Stage::Mulligans {
            return Err(piece.fault("in set-up, a base holds nothing"));
        }
        if piece.attached.len() > if is_up { MAX_CAPACITY } else { 0 } {
            return Err(
                piece.fault(format!("only a face-up base holds cards, at most {MAX_CAPACITY}"))
            );
        }
        if is_up || piece.place == "graveyard" || piece.is_public(false) {
            self.shown.set(card, Some(piece.face));
        }
        let side = self.side_mut(card.owner);
        match piece.place {
            "hand" => side.hand.insert(card.slot),
            "deck" => side
                .deck
                .list_next(card.slot, piece.is("shuffled"))
                .map_err(|cause| piece.fault(cause))?,
            "graveyard" => side.graveyard.push(card.slot),
            _ => {
                let base = self.base_mut(card);
                base.cost = Some(cards[piece.face].cost());
                if is_up {
                    (base.state, base.body.damage) = (BaseState::FaceUp, piece.mark("damage"));
                }
            }
        }
        piece.attached.iter().try_for_each(|held| self.place_permanent(cards, held, card))
    }

    fn place_permanent(
        &mut self,
        cards: &Cards,
        piece: &Placed,
        base: CardRef,
    ) -> Result<(), Fault> {
        let kind = cards[piece.face].kind();
        let card = piece.card.filter(|_| !matches!(kind, Type::Action | Type::Base));
        let card = card.ok_or_else(|| piece.fault("a base holds units, upgrades and traps"))?;
        let face = (kind != Type::Trap).then_some(piece.face);
        self.shown.set(card, face.or(piece.is_public(false).then_some(piece.face)));
        let mut permanent = Permanent::new(card, kind, face, base);
        permanent.body.damage = piece.mark("damage");
        permanent.counters = ["poison", "ice", "will-counters"].map(|mark| piece.mark(mark));
        permanent.spent = piece.is("rested") || piece.is("fatigued");
        (permanent.entered, permanent.attacked) = (piece.is("entered"), piece.is("attacked"));
        permanent.moves = piece.mark("moves").max(piece.is("moved").into());
        self.check_permanent(cards, &permanent).map_err(|cause| piece.fault(cause))?;
        self.field.push(permanent);
        Ok(())
    }
}
