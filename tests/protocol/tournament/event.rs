//! An organiser and players who all do as a test says.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_engine::astra::Astra;
use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::{Deck, Game, Seat, decklist};
use facedown_protocol::tournament::{
    Departure, Entry, Finding, List, Number, Record, Rules, Ruling, RulingKind, Score, Structure,
    Tournament, append_log, judge,
};
use facedown_protocol::{Hash, Identity, Secrets, Session, Terms, Witness};

pub const HOST_WINS: [Score; 2] = [Score::Win, Score::Loss];
pub const GUEST_WINS: [Score; 2] = [Score::Loss, Score::Win];
pub const DRAW: [Score; 2] = [Score::Draw; 2];
pub const BOTH_LOSE: [Score; 2] = [Score::Loss; 2];

pub fn organiser() -> Identity {
    Identity::from_secret([200; 32])
}

pub fn identity(player: Number) -> Identity {
    Identity::from_secret([player as u8 + 1; 32])
}

pub fn starter(number: Number) -> Deck {
    let (name, _) = Astra::STARTER_DECKS[usize::from(number) % Astra::STARTER_DECKS.len()];
    decklist::starter::<Astra>(&Astra::released_sets()[0], name).unwrap()
}

pub fn list(player: Number) -> List {
    List::new(Hash::from_bytes([player as u8; 32]), &starter(player))
}

pub fn rules(structure: Structure) -> Rules {
    let mut terms = Terms::new::<Astra>(&Astra::released_sets()[0]);
    (terms.clock_seconds, terms.spectators) = (Some(300), true);
    Rules {
        organiser: organiser().key(),
        nonce: Hash::from_bytes([7; 32]),
        title: "League night".into(),
        date: 1_800_000_000,
        terms,
        banned: Vec::new(),
        structure,
        max_players: 64,
        has_closed_lists: false,
        show_up_seconds: 180,
        round_seconds: None,
    }
}

#[derive(Clone)]
pub struct Event {
    pub tournament: Tournament,
    /// Each table's logs, by round and table.
    pub logs: BTreeMap<(usize, usize), Vec<Vec<u8>>>,
}

impl Event {
    /// With everyone checked in.
    pub fn of(count: Number, rules: Rules) -> Event {
        let has_closed_lists = rules.has_closed_lists;
        let tournament = Tournament::found(&organiser(), rules).unwrap();
        let (id, mut event) = (tournament.id(), Event { tournament, logs: BTreeMap::new() });
        let nonce = |player: Number| Hash::from_bytes([player as u8 + 100; 32]);
        for player in 0..count {
            let name = format!("player {player}");
            event.sign(Record::Entry(Entry::sign(
                &identity(player),
                &id,
                &name,
                &list(player),
                &nonce(player),
            )));
        }
        event.sign(Record::Close);
        for player in 0..count {
            let list = (!has_closed_lists).then(|| list(player));
            event.sign(Record::CheckIn { player, nonce: nonce(player), list });
        }
        event
    }

    pub fn sign(&mut self, record: Record) {
        self.tournament.sign(&organiser(), record).unwrap();
    }

    pub fn pair(&mut self) {
        self.sign(Record::Round(self.tournament.next_pairings().unwrap()));
    }

    pub fn round(&self) -> usize {
        self.tournament.rounds().len() - 1
    }

    pub fn players_at(&self, table: usize) -> [Number; 2] {
        self.tournament.rounds()[self.round()].tables[table].players
    }

    /// Scores the newest round's tables in order, by the organiser's word.
    pub fn rule(&mut self, all: &[[Score; 2]]) {
        assert_eq!(all.len(), self.tournament.rounds()[self.round()].tables.len());
        for (table, &scores) in (0..).zip(all) {
            let ruling = Ruling { kind: RulingKind::Override, scores, reason: "a test".into() };
            self.sign(Record::Ruling { round: self.round() as u8, table, ruling });
        }
    }

    pub fn drop(&mut self, player: Number) {
        self.sign(Record::Drop {
            player,
            drop: Departure { was_asked_for: true, reason: "tired".into() },
        });
    }

    /// Plays a table's match with these decks. Without a seat that resigns, bots play it out.
    pub fn play(&self, table: usize, decks: [Deck; 2], resigner: Option<Seat>) -> Vec<Vec<u8>> {
        play(self.players_at(table), self.tournament.terms_at(self.round(), table), decks, resigner)
    }

    pub fn judge(&self, table: usize, logs: &[Vec<u8>]) -> Result<Finding, String> {
        let (files, lists) = (logs.iter().map(Vec::as_slice), self.players_at(table).map(list));
        judge::<Astra>(
            &self.tournament,
            (self.round(), table),
            &files.collect::<Vec<_>>(),
            lists.each_ref().map(Some),
        )
    }

    pub fn record(&mut self, table: usize, finding: Finding, logs: Vec<Vec<u8>>) {
        self.sign(Record::Result { table: table as u16, finding });
        self.logs.insert((self.round(), table), logs);
    }

    /// Pairs a round and plays it honestly.
    pub fn play_round(&mut self, resigner: Option<Seat>) {
        self.pair();
        for table in 0..self.tournament.rounds()[self.round()].tables.len() {
            let logs = self.play(table, self.players_at(table).map(starter), resigner);
            self.record(table, self.judge(table, &logs).unwrap(), logs);
        }
    }

    /// Ends it, and gives its one file.
    pub fn file(mut self) -> Vec<u8> {
        for player in 0..self.tournament.entrants().len() as Number {
            if self.tournament.entrant(player).list.is_none() {
                self.sign(Record::List { player, list: list(player) });
            }
        }
        self.sign(Record::End);
        let mut file = self.tournament.bytes().to_vec();
        self.logs.values().flatten().for_each(|log| append_log(&mut file, log));
        file
    }
}

/// A match that goes wholly through the organiser, and the logs that they would keep of it.
pub fn play(
    players: [Number; 2],
    terms: Terms,
    decks: [Deck; 2],
    resigner: Option<Seat>,
) -> Vec<Vec<u8>> {
    let ([host, guest], keys) = (players.map(identity), players.map(|it| identity(it).key()));
    let seed = |seat: u8| {
        let label = terms.options.label.as_ref().map_or(&[][..], |label| label.text.as_bytes());
        std::array::from_fn(|at| seat ^ label.iter().rev().nth(at).copied().unwrap_or(0))
    };
    let [ours, theirs] = [0, 1].map(|seat| Secrets::new(seed(seat as u8), decks[seat].clone()));
    let host = Session::<Astra>::host(host, "", terms, ours).unwrap();
    let (offer, trusted) = (host.log().offer().clone(), organiser().key());
    let guest = Session::join_trusting(guest, "", offer.clone(), theirs, &[trusted]).unwrap();
    let mut witness = Witness::<Astra>::open(organiser(), keys[0], offer).unwrap();
    let (mut sessions, mut bot) = ([host, guest], Bot::new(BotKind::Greedy, 1));
    sessions.iter_mut().for_each(Session::witness_link_up);
    for _ in 0..100_000 {
        if Seat::BOTH.into_iter().all(|seat| witness.has_audit(seat))
            && sessions.iter().all(Session::is_settled)
        {
            return witness.audited_logs();
        }
        for (session, key) in sessions.iter_mut().zip(keys) {
            if let Some(turn) = session.turn().cloned() {
                let action = bot.choose::<Astra>(session.cards(), &turn.position, &turn.legal);
                match resigner == Some(session.seat()) {
                    true => session.resign().unwrap(),
                    false => session.choose(turn.id, action.unwrap()).unwrap(),
                }
            }
            session.mark_stored();
            while let Some(message) = session.poll_witness_message() {
                witness.handle_message(Duration::ZERO, key, &message).unwrap();
            }
        }
        witness.mark_stored();
        while let Some((to, message)) = witness.poll_message() {
            sessions[usize::from(to == keys[1])].handle_witness_message(trusted, &message).unwrap();
        }
    }
    panic!("the match stalled");
}
