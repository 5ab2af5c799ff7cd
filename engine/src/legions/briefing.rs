//! What a question is about, and why an attack or a block is barred.

use super::Legions;
use super::battle::BLOCKER;
use super::cards::{Cards, Keyword};
use super::chain::Link;
use super::state::{Permanent, bases_of};
use super::waiting::{Ask, Excess};
use crate::briefing::numbered;
use crate::{Barred, Briefing, CardRef, Faces, Picks, Seat};

impl Legions {
    /// A permanent's number among its controller's face-up ones of that name, if there are several.
    pub(super) fn twin(&self, card: CardRef) -> Option<u8> {
        let this = self.permanent(card).filter(|this| this.face.is_some())?;
        let twins = || self.controlled(this.controller()).filter(|it| it.face == this.face);
        let place = twins().position(|twin| twin.card == card)?;
        (twins().count() > 1).then_some(place as u8 + 1)
    }

    /// A card's name, told apart from its twins.
    pub(super) fn title(&self, cards: &Cards, known: &Faces, card: CardRef) -> String {
        numbered(&self.seen(known, card).name(cards), self.twin(card))
    }

    pub(super) fn brief(&self, cards: &Cards, known: &Faces) -> Briefing {
        let mut briefing = Briefing::default();
        let Some((seat, ask)) = self.asked() else { return briefing };
        let source = self.asker(ask).map(|source| source.card);
        for (card, role) in self.exhibits(cards, seat, ask) {
            // A resolving effect still names a card that it has put in a hand or a deck.
            let side = self.side(card.owner);
            let is_put_away = side.hand.union(side.deck.slots()).contains(card.slot);
            if Some(card) != source && !is_put_away {
                briefing.show(self.seen(known, card).named(cards), role);
            }
        }
        briefing.picks = self.picks(ask);
        briefing.barred = self.barred(cards, seat, ask);
        briefing
    }

    fn exhibits(&self, cards: &Cards, seat: Seat, ask: Ask) -> Vec<(CardRef, &'static str)> {
        let attacks = self.battle.attackers();
        let attacks = attacks.flat_map(|it| [(it.unit, "Attacker"), (it.base, "Attacked")]);
        let of_link = |link: &Link| {
            let concerned = self.concerned(cards, link).into_iter().map(|card| (card, "Target"));
            concerned.chain(link.context.that.map(|card| (card, "Its trigger")))
        };
        let of_newest = self.links().last().into_iter().flat_map(of_link);
        match ask {
            Ask::Declare(slot) | Ask::SetTrap(slot) => {
                vec![(CardRef { owner: seat, slot }, "Base")]
            }
            Ask::GiveUp(Excess::Capacity(base)) => vec![(base, "Over capacity")],
            Ask::Block => attacks.collect(),
            Ask::Respond => attacks.chain(of_newest).collect(),
            Ask::Divide { clash, side, .. } => {
                let [unit, foe] = self.dividing(clash, side);
                let side = usize::from(side);
                let open = self.battle.clashes_of(side, unit).filter(|it| it.dealt[side].is_none());
                let rest = open.map(|clash| (clash.units[1 - side], "Gets what is left"));
                [(unit, "Deals the damage"), (foe, "Takes this share")]
                    .into_iter()
                    .chain(rest)
                    .collect()
            }
            Ask::Destination(card, _) => vec![(card, "Needs a base")],
            Ask::Target | Ask::May(_) | Ask::Mode(_) => of_newest.collect(),
            _ => Vec::new(),
        }
    }

    /// The attackers or blockers that are declared so far.
    fn picks(&self, ask: Ask) -> Option<Picks> {
        let (deed, chosen, able): (_, Vec<_>, _) = match ask {
            Ask::Attack => {
                let declared = self.battle.attacks.iter().map(|attack| attack.unit.key());
                ("Attack with", declared.collect(), self.able_attackers().count())
            }
            Ask::Block => {
                let declared = self.battle.clashes.iter().map(|clash| clash.units[BLOCKER].key());
                ("Block with", declared.collect(), self.able_blockers().count())
            }
            _ => return None,
        };
        Some(Picks { deed, most: (chosen.len() + able) as u16, chosen })
    }

    fn barred(&self, cards: &Cards, seat: Seat, ask: Ask) -> Vec<Barred> {
        let bar = |unit: &Permanent, target: CardRef, reason: String| Barred {
            subject: unit.card.key(),
            target: Some(target.key()),
            reason,
        };
        let mut barred = Vec::new();
        match ask {
            Ask::Attack => {
                for unit in self.able_attackers() {
                    let down = bases_of(seat.other()).filter(|base| !self.base(*base).is_up());
                    let reason = "a face-down base cannot be attacked";
                    barred.extend(down.map(|base| bar(unit, base, reason.into())));
                }
            }
            Ask::Block => {
                for unit in self.able_blockers() {
                    barred.extend(self.why_no_blocks(cards, unit).map(|it| bar(unit, it.0, it.1)));
                }
            }
            _ => {}
        }
        barred
    }

    /// Each attacker that a unit which could block may not, and why.
    pub(super) fn why_no_blocks(
        &self,
        cards: &Cards,
        unit: &Permanent,
    ) -> impl Iterator<Item = (CardRef, String)> {
        let barred = self.battle.attackers().filter(move |attack| !self.can_block(unit, attack));
        barred.map(move |attack| {
            let has = |keyword| self.permanent(attack.unit).is_some_and(|it| it.has(keyword));
            let mut blocked = self.battle.clashes_of(BLOCKER, unit.card);
            let foe = self.title(cards, &self.shown, attack.unit);
            let reason = if has(Keyword::Elusive) {
                format!("{foe} is Elusive, so it cannot be blocked")
            } else if blocked.any(|clash| clash.units.contains(&attack.unit)) {
                format!("it is already blocking {foe}")
            } else if attack.blocked && has(Keyword::Duelist) {
                format!("{foe} is a Duelist, and already has its one blocker")
            } else if !self.base(attack.base).is_up() {
                format!("the base that {foe} attacks has fallen")
            } else {
                "without Sentry it blocks only at its base".into()
            };
            (attack.unit, reason)
        })
    }
}
