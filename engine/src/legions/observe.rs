//! Builds the [`View`] for one observer.

use super::Legions;
use super::battle::{ATTACKER, Attack, BLOCKER};
use super::cards::{Cards, Type};
use super::chain::{Event, Link};
use super::state::{BaseState, Group, Permanent, all_bases, bases_of};
use super::view::{
    AttackView, BaseView, CardView, Counters, LinkView, PermanentView, PlayerView, View,
};
use crate::english::{capitalised, listed};
use crate::{CardRef, Faces, Seat};

impl Event {
    pub(super) fn kind(self) -> &'static str {
        match self {
            Event::Phase(_) => "phase",
            Event::Income => "income",
            Event::EndTurn => "end-turn",
            Event::Attack => "attack",
            Event::Block => "block",
            Event::Falling => "base-falling",
            Event::Move => "move",
            Event::SetTrap(_) => "set-trap",
            Event::Play(..) => "play",
            Event::Trap(..) => "trap",
            Event::Ability(..) => "ability",
        }
    }
}

impl Legions {
    pub(super) fn observe(&self, cards: &Cards, known: &Faces) -> View {
        View {
            turn: self.turn,
            active: (self.turn > 0).then_some(self.active),
            phase: self.stage.phase().key(),
            step: self.stage.step(),
            players: Seat::BOTH.map(|seat| self.player_view(known, seat)),
            attacks: self.battle.attacks.iter().map(|attack| self.attack_view(attack)).collect(),
            chain: (self.links().enumerate())
                .map(|(place, link)| self.link_view(cards, known, link, place == self.chain.len()))
                .collect(),
        }
    }

    fn card_view(&self, known: &Faces, card: CardRef) -> CardView {
        let (face, shown) = (self.face_of(known, card), self.shown.get(card).is_some());
        CardView { key: card.key(), face, shown }
    }

    fn player_view(&self, known: &Faces, seat: Seat) -> PlayerView {
        let side = self.side(seat);
        let card = |slot| self.card_view(known, CardRef { owner: seat, slot });
        PlayerView {
            key: format!("p{}", seat.index()),
            reserve: side.reserve,
            production: side.production(),
            hand_size: side.hand_size.unsigned_abs(),
            hand: side.hand.iter().map(card).collect(),
            deck: side.deck.len(),
            graveyard: side.graveyard.iter().copied().map(card).collect(),
            bases: bases_of(seat).map(|base| self.base_view(known, base)).collect(),
        }
    }

    fn base_view(&self, known: &Faces, card: CardRef) -> BaseView {
        let base = self.base(card);
        let attached = |kind| {
            let of_kind = self.attached(card).filter(|permanent| permanent.kind == kind);
            of_kind.map(|permanent| self.permanent_view(known, permanent)).collect()
        };
        BaseView {
            card: self.card_view(known, card),
            face_up: base.is_up(),
            falling: matches!(base.state, BaseState::Doomed | BaseState::Falling),
            cost: base.cost,
            defense: base.defense(),
            capacity: base.capacity(),
            production: base.production(),
            damage: base.body.damage,
            free: self.room(card),
            units: attached(Type::Unit),
            upgrades: attached(Type::Upgrade),
            traps: attached(Type::Trap),
        }
    }

    fn permanent_view(&self, known: &Faces, permanent: &Permanent) -> PermanentView {
        let [poison, ice, will] = permanent.counters;
        let is_trap = permanent.kind == Type::Trap;
        PermanentView {
            card: self.card_view(known, permanent.card),
            twin: self.twin(permanent.card),
            power: permanent.is_unit().then(|| permanent.power()),
            will: permanent.is_unit().then(|| permanent.will()),
            keywords: permanent.body.now.keywords.names(),
            damage: permanent.body.damage,
            counters: Counters { poison, ice, will },
            rested: permanent.spent && !is_trap,
            fatigued: permanent.spent && is_trap,
            entered: permanent.entered,
            moved: permanent.moves > 0,
        }
    }

    fn attack_view(&self, attack: &Attack) -> AttackView {
        let blockers = self.battle.clashes_of(ATTACKER, attack.unit);
        AttackView {
            unit: attack.unit.key(),
            base: attack.base.key(),
            will: attack.will,
            die: attack.die,
            status: ["declared", "faltered", "attacking", "finished"][attack.status as usize],
            blocked: attack.blocked,
            blockers: blockers.map(|clash| clash.units[BLOCKER].key()).collect(),
        }
    }

    fn link_view(&self, cards: &Cards, known: &Faces, link: &Link, resolving: bool) -> LinkView {
        let card = match link.source() {
            Some((card, face)) => Some(CardView { key: card.key(), face: Some(face), shown: true }),
            None => link.held().or(link.context.this).map(|card| self.card_view(known, card)),
        };
        LinkView {
            kind: link.event.kind(),
            seat: link.context.seat,
            card,
            text: self.link_text(cards, known, link),
            targets: self.concerned(cards, link).into_iter().map(CardRef::key).collect(),
            resolving,
        }
    }

    /// An event's targets, or else the bases that it concerns.
    pub(super) fn concerned(&self, cards: &Cards, link: &Link) -> Vec<CardRef> {
        match link.event {
            Event::Attack => {
                let bases: Group = self.battle.attackers().map(|attack| attack.base).collect();
                bases.iter().collect()
            }
            Event::Falling => all_bases().filter(|base| self.is_falling(*base)).collect(),
            _ if link.ability(cards).is_some() => {
                link.context.targets.into_iter().flatten().collect()
            }
            _ => link.context.here.into_iter().collect(),
        }
    }

    /// An event as a sentence or two.
    pub(super) fn link_text(&self, cards: &Cards, known: &Faces, link: &Link) -> String {
        let name = |card| self.title(cards, known, card);
        let names: Vec<String> = self.concerned(cards, link).into_iter().map(name).collect();
        let concerned = listed(&names, "and");
        if let Some((face, index)) = link.ability(cards) {
            let aim =
                if names.is_empty() { String::new() } else { format!(", targeting {concerned}") };
            return format!("{}{aim}. {}", cards[face].name, cards[face].ability_text(index));
        }
        capitalised(&match link.event {
            Event::Phase(phase) => format!("the {} begins.", phase.words()),
            Event::Income => "the bases produce resource.".into(),
            Event::Attack if names.is_empty() => "an attack is declared.".into(),
            Event::Attack => {
                let attackers: Vec<_> = self.battle.attackers().map(|it| name(it.unit)).collect();
                format!("an attack on {concerned} by {}.", listed(&attackers, "and"))
            }
            Event::Block => "blockers are declared.".into(),
            Event::Falling => format!("the fall of {concerned}."),
            Event::Move => {
                format!("{} moves to {concerned}.", link.context.this.map_or("a unit".into(), name))
            }
            Event::SetTrap(_) => format!("a trap is set at {concerned}."),
            Event::Play(_, face) => format!("{} is played at {concerned}.", cards[face].name),
            _ => "the turn ends.".into(),
        })
    }
}
