//! What a question is about, how far its picks have got, and why an attack is barred.

use super::board::{Place, Zone};
use super::cards::{Cards, Count, Step};
use super::happening::Thing;
use super::referee::{Options, Task, Topic};
use super::stack::{At, Entry, What};
use super::state::Astra;
use super::traits::Flag;
use crate::briefing::numbered;
use crate::english::listed;
use crate::{Barred, Briefing, CardRef, Faces, Picks};

impl Astra {
    /// An object's number among its controller's face-up ones of that name, if there are several.
    pub(super) fn twin(&self, place: Place) -> Option<u8> {
        let twins = self.copies(self.board.controller(place), self.board[place].face?);
        // By place, since a position that is written as a scenario keeps no order of arrival.
        (twins.len() > 1).then(|| twins.keep(|twin| twin <= place).len() as u8)
    }

    /// A thing's name, told apart from its twins.
    pub(super) fn title(&self, cards: &Cards, thing: Thing) -> String {
        let place = self.board.all().keep(|place| self.board.thing(place) == thing).first();
        numbered(&thing.named(cards).name, place.and_then(|place| self.twin(place)))
    }

    /// The stolen item that waits for a new host.
    pub(super) fn rehosted(&self) -> Option<Thing> {
        let Some(&Task::Rehost(item)) = self.tasks.last() else { return None };
        Some(self.board.thing(item))
    }

    /// The newest counter in the combat under way.
    pub(super) fn newest_counter(&self) -> Option<&Entry> {
        let counters = self.stack.get(self.combats.last()?.floor.into()..)?;
        counters.iter().rfind(|it| matches!(it.what, What::Card(..) | What::Flip | What::Activated))
    }

    pub(super) fn brief(&self, cards: &Cards, known: &Faces) -> Briefing {
        let mut briefing = Briefing::default();
        if self.is_deciding() {
            for (thing, role) in self.exhibits(cards, known) {
                briefing.show(thing.named(cards), role);
            }
            let source = self.asking.entry.map(|at| self.entry(at).source.key());
            briefing.about.retain(|exhibit| Some(&exhibit.card.key) != source.as_ref());
            briefing.gist = self.quoted_entry().and_then(|_| Some(self.word_gist(cards)?.text));
            briefing.picks = self.picks(cards);
            briefing.barred = self.barred(cards, known);
        }
        briefing
    }

    fn exhibits(&self, cards: &Cards, known: &Faces) -> Vec<(Thing, &'static str)> {
        let seat = self.asking.seat;
        let card = |card: CardRef| Thing::Card(card, known.get(card));
        let bound = |entry: &Entry| (entry.vars[0] | entry.vars[1]).iter();
        let object = |place: Option<Place>, role| Some((self.seen(known, place?)?, role));
        let mut exhibits = Vec::new();

        if let Some(at) = self.asking.entry {
            let (entry, side) = (self.entry(at), self.side(seat));
            let looked_at = side.deck.top().iter().take(side.looking.into());
            let role = if side.looking == 1 { "Top of your deck" } else { "From your deck" };
            exhibits.extend(looked_at.map(|&slot| (card(CardRef { owner: seat, slot }), role)));
            // Once the rest are re-sleeved, the card last looked at has no key of its own.
            let that = entry.context.card.filter(|that| self.shown.get(*that).is_some());
            exhibits.extend(that.map(|that| (card(that), "Revealed")));
            if let Some(it) = entry.it {
                let gone = it.card.map(|it| Thing::Card(it, self.shown.get(it)));
                let gone = gone.map(|thing| (thing, "Has left play"));
                exhibits.extend(object(it.place, "Its trigger").or(gone));
            }
            let targets = entry.script(cards).map_or(&[][..], |script| &script.targets);
            let targeted = targets.iter().flat_map(|target| entry.vars[target.var as usize].iter());
            exhibits.extend(targeted.filter_map(|place| object(Some(place), "Target")));
            exhibits.extend(bound(entry).filter_map(|place| object(Some(place), "Chosen")));
        }
        if let Some(combat) = self.combats.last() {
            let fighters = [
                object(self.board.attacker(combat.zone), "Attacker"),
                object(self.board.occupant(combat.zone), "Defender"),
            ];
            // First, since a unit's part in the combat says more than that it triggered something.
            exhibits.splice(0..0, fighters.into_iter().flatten());
        }
        if let Some(counter) = self.newest_counter().filter(|_| self.asking.topic == Topic::Respond)
        {
            exhibits.push((counter.source, "Counter"));
            exhibits.extend(bound(counter).filter_map(|place| object(Some(place), "Target")));
        }
        exhibits
    }

    /// How far the waiting `Choose` step has got, if it takes more than one thing.
    pub(super) fn picks(&self, cards: &Cards) -> Option<Picks> {
        let at = self.asking.entry.filter(|_| self.asking.topic == Topic::Step)?;
        let (Step::Choose(var, count, _), Options::Objects(left)) =
            (self.current_step(cards, at)?, self.asking.options)
        else {
            return None;
        };
        let chosen = self.entry(at).vars[*var as usize];
        let limit = match count {
            Count::One => 1,
            Count::Exactly(count) => (*count).into(),
            Count::UpTo(amount) => self.amount(cards, at, amount),
            Count::Any => u16::MAX,
        };
        (limit > 1).then(|| Picks {
            deed: self.deed_of_choice(cards, at),
            chosen: chosen.iter().map(|place| self.board.thing(place).key()).collect(),
            most: limit.min((chosen | left).len() as u16),
        })
    }

    /// What the next step does to the things that the waiting `Choose` step picks.
    pub(super) fn deed_of_choice(&self, cards: &Cards, at: At) -> &'static str {
        let next_step = || {
            let Step::Choose(var, ..) = self.current_step(cards, at)? else { return None };
            let mut cursor = self.entry(at).cursor.clone();
            cursor.advance();
            let next = cursor.current(&self.entry(at).script(cards)?.steps)?;
            (next.subject()?.var() == Some(*var)).then_some(next)
        };
        match next_step() {
            Some(Step::Sacrifice(_)) => "Sacrifice",
            Some(Step::Destroy(_)) => "Destroy",
            Some(Step::Exhaust(_)) => "Exhaust",
            Some(Step::Ready(_)) => "Ready",
            Some(Step::Retreat(_)) => "Retreat",
            _ => "Choose",
        }
    }

    fn barred(&self, cards: &Cards, known: &Faces) -> Vec<Barred> {
        let (board, mut barred) = (&self.board, Vec::new());
        let key = |place| board.thing(place).key();
        for token in board.all().keep(|place| board[place].card().is_none()).iter() {
            let reason = self.why_not_object(cards, known, token);
            barred.extend(reason.map(|reason| Barred {
                subject: key(token),
                target: None,
                reason,
            }));
        }
        if self.asking.topic != Topic::Main {
            return barred;
        }
        for unit in ((board.units & board.side(self.asking.seat)) - board.exhausted).iter() {
            barred.extend((0..3).filter_map(|zone| {
                let reason = self.why_no_attack(cards, unit, zone)?;
                Some(Barred { subject: key(unit), target: Some(Thing::Zone(zone).key()), reason })
            }));
        }
        barred
    }

    /// Why a ready unit may not attack a zone; `None` if it may, or if a friend holds it.
    pub(super) fn why_no_attack(&self, cards: &Cards, unit: Place, zone: Zone) -> Option<String> {
        let (board, seat) = (&self.board, self.board.controller(unit));
        let (traits, defender) = (board[unit].traits, board.occupant(zone));
        if self.attackable(unit, &self.openings(seat)) & (1 << zone) != 0
            || defender.is_some_and(|defender| board.side(seat).has(defender))
        {
            return None;
        }
        let title = |place| self.title(cards, board.thing(place));
        let enemies = board.occupants() - board.side(seat);
        let provokers = enemies.keep(|enemy| board[enemy].traits.has(Flag::Provoke));
        let is_in_zone = board.in_zones().has(unit);
        Some(match defender {
            _ if is_in_zone && !traits.has(Flag::Flanking) => {
                "only a unit with Flanking attacks from a zone".to_owned()
            }
            _ if is_in_zone && board.flanked.has(unit) => "it has flanked this turn".to_owned(),
            _ if !provokers.is_empty() && !defender.is_some_and(|it| provokers.has(it)) => {
                let names: Vec<_> = provokers.iter().map(title).collect();
                let have = if names.len() == 1 { "has" } else { "have" };
                format!("{} {have} Provoke, so nothing else can be attacked", listed(&names, "and"))
            }
            Some(_) if traits.has(Flag::AttacksOnlyUnoccupied) => {
                "it can attack only unoccupied zones".to_owned()
            }
            Some(it) if traits.attack() < board[it].traits.least_attacker.into() => {
                let least = board[it].traits.least_attacker;
                format!("only a unit with {least} or more attack can attack {}", title(it))
            }
            _ => format!("the {} cannot be attacked", Thing::Zone(zone).named(cards).name),
        })
    }
}
