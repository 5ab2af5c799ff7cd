//! A tournament's rounds so far, and the one that must come next.

use super::records::hasher;
use super::{Finding, Number, Pairings, Ruling, Score, Structure, Tournament, pairing};
use crate::{Hash, Label, Pairing, Terms};

/// A round of a bracket, in which neighbours meet.
pub type Slots = Vec<Option<Number>>;

#[derive(Clone, Debug)]
pub struct Round {
    /// The hash of the record that paired it.
    pub hash: Hash,
    pub tables: Vec<Table>,
    pub byes: Vec<Number>,
    /// Set if its losers are out.
    pub slots: Option<Slots>,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// The host, then the guest.
    pub players: [Number; 2],
    pub finding: Option<Finding>,
    /// The last one counts.
    pub rulings: Vec<Ruling>,
}

impl Table {
    /// `None` while it is being played.
    pub fn scores(&self) -> Option<[Score; 2]> {
        let ruled = self.rulings.last().map(|ruling| ruling.scores);
        ruled.or_else(|| self.finding.as_ref().map(Finding::scores))
    }
}

impl Round {
    pub fn is_complete(&self) -> bool {
        self.tables.iter().all(|table| table.scores().is_some())
    }

    /// The table at which a player sits, and their seat's index.
    pub fn place_of(&self, player: Number) -> Option<(usize, usize)> {
        let seat = |table: &Table| table.players.iter().position(|seated| *seated == player);
        self.tables.iter().enumerate().find_map(|(place, table)| Some((place, seat(table)?)))
    }

    /// Who goes on from a round of a bracket so far. The host is the higher seed, and takes a draw.
    pub(super) fn advancing(&self) -> Option<Slots> {
        let mut tables = self.tables.iter();
        let advance = |pair: &[Option<Number>; 2]| match *pair {
            [Some(_), Some(_)] => {
                let table = tables.next()?;
                let seat = table.scores()?.iter().position(|score| *score != Score::Loss)?;
                Some(table.players[seat])
            }
            [one, other] => one.or(other),
        };
        Some(self.slots.as_ref()?.as_chunks().0.iter().map(advance).collect())
    }
}

/// What follows on the rounds so far.
pub(super) enum Next {
    Round(Pairings, Option<Slots>),
    /// Play is over, with this player left in the bracket if there is one.
    Over(Option<Number>),
}

impl Tournament {
    /// The terms of a table's match. The round must have that table.
    pub fn terms_at(&self, round: usize, table: usize) -> Terms {
        let (rules, paired) = (&self.rules, &self.rounds[round]);
        let mut terms = rules.terms.clone();
        let place = format!("round {}, table {}", round + 1, table + 1);
        let text = if rules.title.is_empty() { place } else { format!("{}: {place}", rules.title) };
        let options = &mut terms.options;
        options.label = Some(Label { text, date: rules.date });
        options.opponent = Some(self.entrant(paired.tables[table].players[1]).entry.key);
        (options.witness, options.private_audit) = (Some(rules.organiser), rules.has_closed_lists);
        options.pairing =
            Some(Pairing { tournament: self.id(), round: paired.hash, table: table as u32 });
        terms
    }

    /// The next round, if one can be paired now.
    pub fn next_pairings(&self) -> Option<Pairings> {
        match self.next()? {
            Next::Round(pairings, _) => Some(pairings),
            Next::Over(_) => None,
        }
    }

    /// Whether no match is still to be played.
    pub fn is_played_out(&self) -> bool {
        self.stopped.is_some()
            || (!self.rounds.is_empty()
                && self.is_between_rounds()
                && self.next_pairings().is_none())
    }

    /// How many rounds come before any bracket, once the field is known.
    pub fn rounds_before_bracket(&self) -> usize {
        let count = self.seeding().len();
        match self.rules.structure {
            Structure::Swiss { rounds: Some(rounds), .. } => rounds.into(),
            Structure::Swiss { .. } => count.next_power_of_two().ilog2() as usize,
            Structure::Elimination => 0,
            Structure::RoundRobin => count.next_multiple_of(2).saturating_sub(1),
        }
    }

    /// Those who have checked in, in the order that their nonces give. It is fixed by the first round.
    pub(super) fn seeding(&self) -> Vec<Number> {
        if !self.rounds.is_empty() {
            return self.seeds.clone();
        }
        let nonces = self.entrants.iter().filter_map(|entrant| entrant.nonce.as_ref());
        let all = nonces.fold(hasher("nonces").hash(&self.id()), |all, nonce| all.hash(nonce));
        let all = all.finish();
        let mut seeds: Vec<_> = self.numbers().filter(|it| self.entrant(*it).is_active()).collect();
        seeds.sort_by_cached_key(|player| {
            hasher("seed").hash(&all).bytes(self.entrant(*player).entry.key.as_bytes()).finish()
        });
        seeds
    }

    fn is_between_rounds(&self) -> bool {
        self.rounds.last().is_none_or(Round::is_complete)
    }

    /// `None` while entries are open or a round is being played.
    pub(super) fn next(&self) -> Option<Next> {
        if !self.has_closed || !self.is_between_rounds() {
            return None;
        }
        let is_active = |player: &Number| self.entrant(*player).is_active();
        let mut active = self.seeding();
        active.retain(is_active);
        if self.stopped.is_some() {
            return Some(Next::Over(None));
        }
        if let Some(slots) = self.rounds.last().and_then(Round::advancing) {
            return Some(self.pair_bracket(slots));
        }
        if active.len() < 2 {
            return Some(Next::Over(None));
        }
        let has_more = self.rounds.len() < self.rounds_before_bracket();
        Some(match self.rules.structure {
            Structure::Swiss { .. } if has_more => Next::Round(self.pair_swiss(active), None),
            Structure::RoundRobin if has_more => Next::Round(self.pair_circle(), None),
            Structure::Swiss { top: None, .. } | Structure::RoundRobin => Next::Over(None),
            Structure::Swiss { top: Some(top), .. } => {
                let best = self.bracket_order().into_iter().filter(is_active).take(top.into());
                self.pair_bracket(pairing::bracket(&best.collect::<Vec<_>>()))
            }
            Structure::Elimination => self.pair_bracket(pairing::bracket(&active)),
        })
    }

    fn pair_swiss(&self, mut order: Vec<Number>) -> Pairings {
        let tallies = self.tallies();
        let tally = |player: Number| &tallies[usize::from(player)];
        order.sort_by_key(|player| std::cmp::Reverse(tally(*player).points()));
        pairing::swiss(order, |player| tally(player).byes, |player| &tally(player).opponents)
    }

    fn pair_circle(&self) -> Pairings {
        let seeds = self.seeding();
        let pairs = pairing::circle(seeds.len(), self.rounds.len());
        self.seat(pairs.map(|pair| pair.map(|seed| seeds.get(seed).copied())))
    }

    /// A round in which nobody would play is passed over.
    fn pair_bracket(&self, mut slots: Slots) -> Next {
        if let [winner] = slots[..] {
            return Next::Over(winner);
        }
        for slot in &mut slots {
            slot.take_if(|player| !self.entrant(*player).is_active());
        }
        let mut pairings = self.seat(slots.as_chunks().0.iter().copied());
        if pairings.tables.is_empty() {
            let byes = slots.as_chunks().0.iter().map(|[one, other]| one.or(*other));
            return self.pair_bracket(byes.collect());
        }
        let order = self.bracket_order();
        for table in &mut pairings.tables {
            table.sort_by_key(|player| order.iter().position(|seed| seed == player));
        }
        Next::Round(pairings, Some(slots))
    }

    /// Whoever's opponent is missing or has dropped gets a bye.
    fn seat(&self, pairs: impl Iterator<Item = [Option<Number>; 2]>) -> Pairings {
        let mut pairings = Pairings::default();
        for pair in pairs {
            match pair.map(|slot| slot.filter(|player| self.entrant(*player).is_active())) {
                [Some(host), Some(guest)] => pairings.tables.push([host, guest]),
                [one, other] => pairings.byes.extend(one.or(other)),
            }
        }
        pairings
    }

    fn bracket_order(&self) -> Vec<Number> {
        match self.rules.structure {
            Structure::Elimination => self.seeding(),
            _ => self.by_points().into_iter().map(|standing| standing.player).collect(),
        }
    }
}
