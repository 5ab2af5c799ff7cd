//! Sets a game up from a scenario's position, and reads it back.

use super::Legions;
use super::cards::{Cards, Type};
use super::state::{BASES, BaseState, MAX_CAPACITY, MAX_RESERVE, Permanent, all_bases, is_base};
use super::turn::{LAST_TURN, Phase, Stage};
use super::waiting::{Coin, Waiting};
use crate::pile::Pile;
use crate::scenario::{Arrangement, Board, Fact, Fault, Marks, Piece, Place, Placed, Staged};
use crate::{CardRef, Faces, Game, Seat, Setup};

/// The phases that a position may be in, and where each starts.
const STARTS: [Stage; 5] =
    [Stage::Preparing, Stage::Begin, Stage::FirstMain, Stage::SecondMain, Stage::End];

impl Staged for Legions {
    const PLACES: &'static [Place] = &[
        Place::unordered("hand"),
        Place::ordered("deck"),
        Place::unordered("graveyard"),
        Place::unordered("bases").or(&["battlefield"]),
        Place::shared("chain"),
    ];
    const FACTS: &'static [&'static str] = &["phase", "event"];
    const SEAT_FACTS: &'static [&'static str] = &["reserve"];
    const MARKS: &'static [&'static str] = &[
        "face-down",
        "rested",
        "fatigued",
        "entered",
        "moved",
        "damage",
        "poison",
        "ice",
        "will-counters",
    ];
    const STATS: &'static [&'static str] =
        &["power", "will", "defense", "capacity", "production", "free", "attacking", "blocking"];
    const AMOUNTS: &'static [&'static str] = &[
        "damage",
        "poison",
        "ice",
        "will-counters",
        "power",
        "will",
        "defense",
        "capacity",
        "production",
        "free",
    ];
    const VERBS: &'static [&'static str] = &[
        "declare",
        "go-first",
        "go-second",
        "keep",
        "mulligan",
        "pick",
        "play",
        "redeem",
        "set-trap",
        "activate",
        "use",
        "move",
        "battle",
        "end-turn",
        "spring",
        "pass",
        "attack",
        "block",
        "done",
        "assign",
        "yes",
        "no",
        "mode",
    ];
    const QUESTIONS: &'static [&'static str] = &[
        "declare",
        "first-player",
        "starting-base",
        "mulligan",
        "put-back",
        "main",
        "set-trap",
        "respond",
        "attack",
        "block",
        "divide",
        "target",
        "destination",
        "give-up",
        "discard",
        "search",
        "may",
        "mode",
    ];
    const DEFAULTS: &'static str = "host deck: 10 cards\nguest deck: 10 cards";
    const ASIDE: u8 = BASES;

    fn arrange(cards: &Cards, position: &Arrangement) -> Result<Legions, Fault> {
        let rules_version = *Legions::RULES_VERSIONS.end();
        let mut game =
            Legions::laid_out(Setup { rules_version, sizes: position.sizes, previous: None });
        game.arrange_facts(position)?;
        game.sides.iter_mut().for_each(|side| side.deck = Pile::default());
        position.pieces.iter().try_for_each(|piece| game.place(cards, piece))?;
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
        game.unchecked = true;
        game.referee(cards, &mut ()).run(Ok(()));
        Ok(game)
    }

    fn board(&self, _: &Cards, known: &Faces) -> Board {
        let event = self.chain.last().map_or("none", |link| link.event.kind());
        let mut facts = vec![
            Fact::new(None, "phase", self.stage.phase().key()),
            Fact::new(None, "event", event),
        ];
        let mut pieces = Vec::new();
        for owner in Seat::BOTH {
            let side = self.side(owner);
            facts.push(Fact::new(Some(owner), "reserve", side.reserve));
            let (top, deck) = (side.deck.top(), side.deck.slots());
            let deck = top.iter().copied().chain(deck.iter().filter(|slot| !top.contains(slot)));
            let slots = (side.hand.iter().map(|slot| ("hand", slot)))
                .chain(deck.map(|slot| ("deck", slot)))
                .chain(side.graveyard.iter().map(|slot| ("graveyard", *slot)));
            let piece = |(place, slot)| self.piece(known, owner, place, CardRef { owner, slot });
            pieces.extend(slots.filter_map(piece));
        }
        pieces.extend(all_bases().filter_map(|base| self.piece(known, base.owner, "bases", base)));
        for (depth, link) in self.links().collect::<Vec<_>>().into_iter().rev().enumerate() {
            let seat = link.context.seat;
            pieces.extend(match link.held() {
                Some(card) => self.piece(known, seat, "chain", card),
                None => link.source().map(|(_, face)| {
                    let key = format!("ability{depth}");
                    Piece { seat, place: "chain", key, face, marks: vec![], attached: vec![] }
                }),
            });
        }
        Board { turn: self.active, facts, pieces }
    }

    fn rolls_dice(&self) -> bool {
        matches!(self.waiting, Waiting::Coin(Coin::AttackDice | Coin::EffectDie))
    }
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
        (self.active, self.chooser) = (position.turn, Some(position.turn));
        if self.stage != Stage::Preparing {
            (self.turn, self.first) = (position.turn_number, Some(position.first_player()));
        }
        for seat in Seat::BOTH {
            let reserve = position.fact(Some(seat), "reserve")?.unwrap_or(0);
            if reserve > MAX_RESERVE {
                let allowed = format!("write 0 to {MAX_RESERVE}");
                return Err(position.bad_fact(Some(seat), "reserve", &allowed));
            }
            self.side_mut(seat).reserve = reserve;
        }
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
        let is_up = at_bases && !piece.is("face-down") && self.stage != Stage::Preparing;
        if piece.attached.len() > if is_up { MAX_CAPACITY } else { 0 } {
            return Err(
                piece.fault(format!("only a face-up base holds cards, at most {MAX_CAPACITY}"))
            );
        }
        if is_up || piece.place == "graveyard" {
            self.shown.set(card, Some(piece.face));
        }
        let side = self.side_mut(card.owner);
        match piece.place {
            "hand" => side.hand.insert(card.slot),
            "deck" => side.deck.put_on_bottom(card.slot),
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
        self.shown.set(card, face);
        let mut permanent = Permanent::new(card, kind, face, base);
        permanent.body.damage = piece.mark("damage");
        permanent.counters = ["poison", "ice", "will-counters"].map(|mark| piece.mark(mark));
        permanent.spent = piece.is("rested") || piece.is("fatigued");
        (permanent.entered, permanent.moves) = (piece.is("entered"), piece.is("moved").into());
        self.check_permanent(cards, &permanent).map_err(|cause| piece.fault(cause))?;
        self.field.push(permanent);
        Ok(())
    }

    fn piece(
        &self,
        known: &Faces,
        seat: Seat,
        place: &'static str,
        card: CardRef,
    ) -> Option<Piece> {
        let held = self.attached(card).filter_map(|it| self.piece(known, seat, place, it.card));
        let (face, marks) = (self.face_of(known, card)?, self.marks(card));
        Some(Piece { seat, place, key: card.key(), face, marks, attached: held.collect() })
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
