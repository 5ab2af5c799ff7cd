//! Builds the view of one observer.

use super::board::{Place, Places, ZONE_NAMES, Zone};
use super::cards::{Ability, Affinity, Cards, Trait};
use super::happening::Thing;
use super::lasting::{Change, Effect, Expiry, Lasting};
use super::stack::{Entry, What};
use super::state::{Astra, Phase};
use super::traits::{Flag, Traits};
use super::turn::GOAL;
use super::view::{
    CardView, CounterView, ObjectView, PlayerView, StackView, UnitStats, View, ZoneView,
};
use super::wording;
use crate::english::capitalised;
use crate::{CardRef, CardSet, Faces, Seat, Slot, SlotSet};

pub(super) struct Viewer<'a> {
    pub game: &'a Astra,
    pub cards: &'a Cards,
    pub known: &'a Faces,
}

fn stats(traits: Traits) -> UnitStats {
    UnitStats { attack: traits.attack(), health: traits.health(), influence: traits.influence() }
}

impl Viewer<'_> {
    pub fn view(&self) -> View {
        let game = self.game;
        let entries = game.stack.iter().filter(|entry| entry.what != What::Share);
        View {
            turn: game.turn,
            phase: game.current_phase().name(),
            active: (game.phase != Phase::Setup).then_some(game.active),
            goal: GOAL,
            players: Seat::BOTH.map(|seat| self.player(seat)),
            zones: [0, 1, 2].map(|zone| self.zone(zone)),
            stack: entries.map(|entry| self.entry(entry)).collect(),
        }
    }

    fn player(&self, seat: Seat) -> PlayerView {
        let (game, side) = (self.game, self.game.side(seat));
        let card = |slot| self.card(CardRef { owner: seat, slot });
        let pile = |slots: SlotSet| slots.iter().map(card).collect();
        let is_shown = |slot: &Slot| game.shown.get(CardRef { owner: seat, slot: *slot }).is_some();
        let seen =
            usize::from(side.looking).max(side.deck.top().first().is_some_and(is_shown).into());
        let mut staging: Vec<Place> = game.hosts(seat).iter().collect();
        staging.sort_by_key(|unit| game.board[*unit].arrival);
        let mut notes =
            self.notes(|lasting| lasting.effect == Effect::Advance && lasting.by == seat);
        notes.extend(game.rules.cannot_gain[seat.index()].then(|| "Cannot gain VP".to_owned()));
        PlayerView {
            key: Thing::Player(seat).key(),
            affinities: Affinity::names(side.affinities),
            victory_points: side.points,
            hand: pile(side.hand),
            supply: pile(side.supply),
            ready_supply: side.ready_supply,
            held_supply: side.held_supply,
            floating_supply: side.floating,
            supply_extended: side.extended && game.phase != Phase::Setup,
            deck: side.deck.len() as u8,
            deck_top: side.deck.top().iter().take(seen).copied().map(card).collect(),
            graveyard: side.graveyard.iter().copied().map(card).collect(),
            banish: pile(side.banish),
            staging: staging.into_iter().map(|unit| self.object(unit)).collect(),
            notes,
        }
    }

    fn card(&self, card: CardRef) -> CardView {
        let (game, face) = (self.game, self.known.get(card));
        let playable = face.filter(|_| game.within_reach(card.owner).contains(card.slot));
        CardView {
            key: card.key(),
            face,
            shown: game.shown.get(card).is_some(),
            cost: playable.map(|face| game.cost_to_play(self.cards, card.owner, face)),
            notes: self.notes(|lasting| lasting.effect.card() == Some(card)),
        }
    }

    fn zone(&self, zone: Zone) -> ZoneView {
        let (game, board, bit) = (self.game, &self.game.board, 1 << zone);
        let object = |place: Option<Place>| place.map(|place| self.object(place));
        let mut notes = self.notes(|lasting| lasting.effect == Effect::BarScoring(zone));
        let occupant = board.occupant(zone).map(|unit| board.controller(unit));
        if game.rules.no_scoring.iter().all(|barred| barred & bit != 0) {
            notes.push("Nobody scores here".to_owned());
        } else if notes.is_empty()
            && occupant.is_some_and(|seat| game.rules.no_scoring[seat.index()] & bit != 0)
        {
            notes.push("The unit here does not score".to_owned());
        }
        notes.extend((game.rules.no_attacks & bit != 0).then(|| "Cannot be attacked".to_owned()));
        ZoneView {
            key: Thing::Zone(zone).key(),
            name: ZONE_NAMES[usize::from(zone)],
            territories: Seat::BOTH.map(|seat| object(board.territory(seat, zone).first())),
            occupant: object(board.occupant(zone)),
            attacker: object(board.attacker(zone)),
            in_combat: game.zones_in_combat() & bit != 0,
            notes,
        }
    }

    pub fn object(&self, place: Place) -> ObjectView {
        let (game, board, cards) = (self.game, &self.game.board, self.cards);
        let object = board[place];
        let unit = object.face.filter(|_| board.units.has(place));
        let counters = game.lasting.iter().filter_map(|lasting| match lasting.effect {
            Effect::Counters(on, name, count) if on == place => {
                Some(CounterView { name: cards.counter_name(name).to_owned(), count })
            }
            _ => None,
        });
        let mut notes = self.notes(|lasting| lasting.effect.object() == Some(place));
        notes.extend(self.static_notes(place));
        for (event, script) in game.granted(cards, place) {
            notes.push(wording::own_trigger(cards, event, cards.script(script)));
        }
        notes.extend(board.held.has(place).then(|| "Skips its next Ready Phase".to_owned()));
        ObjectView {
            key: board.thing(place).key(),
            face: object.face.or_else(|| self.known.get(object.card()?)),
            twin: game.twin(place),
            controller: board.controller(place),
            owner: object.owner,
            token: object.slot.is_none(),
            face_down: board.face_down.has(place),
            exhausted: board.exhausted.has(place),
            current: unit.map(|_| stats(object.traits)),
            printed: unit.map(|face| stats(cards.facts(face).printed)),
            damage: object.damage,
            counters: counters.collect(),
            equipment: board
                .equipment(Places::only(place))
                .iter()
                .map(|item| self.object(item))
                .collect(),
            keywords: object.traits.keywords().map(wording::keyword).collect(),
            silenced: object.traits.has(Flag::Silenced),
            notes,
        }
    }

    /// What other cards' continuous abilities do to a unit.
    fn static_notes(&self, unit: Place) -> Vec<String> {
        let (game, cards) = (self.game, self.cards);
        let mut notes = Vec::new();
        for source in (game.board.with_statics - Places::only(unit)).iter() {
            let context = game.context_of(source);
            for ability in game.abilities(cards, source) {
                if let Ability::Static { of, only_if, gives } = ability
                    && game.holds(cards, only_if, &context)
                    && (game.select(cards, of, &context) & game.board.units).has(unit)
                {
                    let source = game.board.thing(source).named(cards).name;
                    let change = |given: &Trait| {
                        wording::change(Change { given: *given, as_ability: false })
                    };
                    notes.extend(
                        gives
                            .iter()
                            .map(|given| format!("{} ({source})", capitalised(&change(given)))),
                    );
                }
            }
        }
        notes
    }

    fn notes(&self, wanted: impl Fn(&Lasting) -> bool) -> Vec<String> {
        self.game
            .lasting
            .iter()
            .filter(|lasting| wanted(lasting))
            .filter_map(|it| self.note(it))
            .collect()
    }

    fn note(&self, lasting: &Lasting) -> Option<String> {
        let cards = self.cards;
        let text = match lasting.effect {
            Effect::Change(_, change) => wording::change(change),
            Effect::Watch(_, event, script) => {
                wording::watch(cards, "it", event, cards.script(script))
            }
            Effect::Counters(..) => return None,
            Effect::BarScoring(_) => "its enemy does not score here".to_owned(),
            Effect::Advance => "the next unit played may enter an unoccupied zone".to_owned(),
            Effect::Playable(..) => "may be played from here".to_owned(),
            Effect::Returns(_) => "returns when its rescuer's next Main Phase starts".to_owned(),
        };
        let lasts = match lasting.expiry {
            Expiry::Never => String::new(),
            Expiry::Combat(_) => ", this combat".to_owned(),
            Expiry::Moment(end) if end == Expiry::end_of(self.game.turn) => {
                ", this turn".to_owned()
            }
            Expiry::Moment(end) => {
                format!(", until turn {} {}", end / 2, if end % 2 == 0 { "starts" } else { "ends" })
            }
        };
        let source = lasting.source.face().map_or("an effect", |face| cards.name(face));
        Some(format!("{} ({source}{lasts})", capitalised(&text)))
    }

    fn entry(&self, entry: &Entry) -> StackView {
        let targets = entry.script(self.cards).map_or(&[][..], |script| &script.targets);
        let targets = targets.iter().flat_map(|target| entry.vars[target.var as usize].iter());
        StackView {
            kind: match entry.what {
                What::Card(..) => "card",
                What::Flip => "flip",
                What::Activated => "activated",
                _ => "triggered",
            },
            controller: entry.context.you,
            source: entry.source.named(self.cards),
            text: entry.text(self.cards),
            targets: targets
                .filter_map(|place| self.game.name_object(self.cards, self.known, place))
                .collect(),
        }
    }
}
