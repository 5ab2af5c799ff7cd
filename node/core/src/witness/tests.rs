use std::path::Path;

use facedown_engine::legions::Legions;
use facedown_engine::{Game, decklist};
use facedown_protocol::{Log, Secrets, Session, Terms};

use super::*;
use crate::memory::Memory;

const KEEP: Duration = Duration::from_secs(1000);

fn identity(number: u8) -> Identity {
    Identity::from_secret([number; 32])
}

fn limits(max_matches: usize) -> Limits {
    Limits { max_matches, keep: KEEP, admitted: Vec::new() }
}

struct Player {
    key: PlayerKey,
    session: Session<Legions>,
    call: Call,
}

/// A host with the key of this number, and a guest with the next.
fn table(number: u8) -> [Player; 2] {
    let (cards, witness) = (&Legions::released_sets()[0], identity(0).key());
    let deck = decklist::starter::<Legions>(cards, Legions::STARTER_DECKS[0].0).unwrap();
    let secrets = |number| Secrets::new([number; 32], deck.clone());
    let mut terms = Terms::new::<Legions>(cards);
    (terms.clock_seconds, terms.options.witness) = (Some(60), Some(witness));
    let host = Session::host(identity(number), "", terms, secrets(number)).unwrap();
    let (offer, next) = (host.log().offer().clone(), number + 1);
    let guest = Session::join_trusting(identity(next), "", offer, secrets(next), &[witness]);
    [(number, host), (next, guest.unwrap())].map(|(number, session)| Player {
        key: identity(number).key(),
        session,
        call: Call(0),
    })
}

fn docket(player: &Player) -> Docket {
    Docket::of(player.session.log().offer())
}

fn journal_path(player: &Player) -> PathBuf {
    Path::new("matches").join(format!("{}.journal", hex::encode(docket(player).0)))
}

struct Bench {
    office: Office,
    files: Memory,
    now: Duration,
    calls: u64,
    troubles: Vec<String>,
}

impl Bench {
    fn new(files: Memory, limits: Limits) -> Bench {
        let office = Office::open(identity(0), (Arc::new(files.clone()), "".into()), limits);
        Bench { office: office.unwrap(), files, now: Duration::ZERO, calls: 0, troubles: vec![] }
    }

    fn restart(&mut self) {
        *self = Bench::new(self.files.clone(), self.office.limits.clone());
    }

    fn call(&mut self, key: PlayerKey, docket: Docket) -> Call {
        self.calls += 1;
        self.office.handle_call(Call(self.calls), key, docket);
        Call(self.calls)
    }

    /// What is sent back on the same stream.
    fn ask(&mut self, call: Call, request: &[u8]) -> Vec<Vec<u8>> {
        self.office.handle_message(self.now, call, request);
        self.office.flush();
        let mut answers = Vec::new();
        while let Some(output) = self.office.poll_output() {
            match output {
                Output::Send(to, bytes) if to == call => answers.push(bytes),
                Output::Report(Activity::Trouble(error)) => self.troubles.push(error.to_string()),
                _ => {}
            }
        }
        answers
    }

    /// Links a player, and lets them talk until they are in step or turned away.
    fn visit(&mut self, player: &mut Player) -> Result<(), Denial> {
        player.call = self.call(player.key, docket(player));
        player.session.witness_link_up();
        loop {
            player.session.mark_stored();
            let Some(request) = player.session.poll_witness_message() else { return Ok(()) };
            for answer in self.ask(player.call, &request) {
                if let Some(Notice::Denied(denial)) = Notice::decode(&answer) {
                    return Err(denial);
                }
                player.session.handle_witness_message(identity(0).key(), &answer).unwrap();
            }
        }
    }

    fn begin(&mut self, [host, guest]: &mut [Player; 2]) -> Result<(), Denial> {
        self.visit(host)?;
        self.ask(host.call, &Request::Admit(guest.key).encode());
        self.visit(guest)?;
        self.visit(host)?;
        self.visit(guest)?;
        assert!(guest.session.log().events() >= 2);
        Ok(())
    }

    /// Both hang up, and enough time passes for their match to leave memory.
    fn leave(&mut self, players: &[Player; 2], unix_time: Duration) {
        players.iter().for_each(|player| self.office.handle_hang_up(self.now, player.call));
        self.now += LINGER;
        self.office.tidy(self.now, unix_time);
    }

    fn fetch(&mut self, key: PlayerKey, id: &str) -> Result<Log, Denial> {
        let call = self.call(key, Docket::default());
        let answers = self.ask(call, &Request::Fetch { id: id.into(), offset: 0 }.encode());
        match Notice::decode(&answers[0]).unwrap() {
            Notice::Log { length, bytes } => {
                assert_eq!(length as usize, bytes.len());
                Ok(Log::read(bytes).unwrap())
            }
            Notice::Denied(denial) => Err(denial),
            Notice::Match(_) => panic!("a fetch was answered with a match's message"),
        }
    }
}

#[test]
fn only_listed_keys_may_host_or_join() {
    let admitted = [1, 2, 3].map(|number| identity(number).key()).into();
    let mut bench = Bench::new(Memory::default(), Limits { admitted, ..limits(9) });
    let outcomes = [1, 3, 5].map(|number| bench.begin(&mut table(number)));
    assert_eq!(outcomes, [Ok(()), Err(Denial::Unlisted), Err(Denial::Unlisted)]);
    assert_eq!(bench.files.modified(&journal_path(&table(5)[0])), None);
}

#[test]
fn only_the_host_lets_a_guest_in() {
    let (mut bench, [mut host, mut guest]) = (Bench::new(Memory::default(), limits(9)), table(1));
    bench.visit(&mut host).unwrap();
    assert_eq!(bench.visit(&mut guest), Err(Denial::HostAway));
    let admission = Request::Admit(guest.key).encode();
    bench.ask(guest.call, &admission);
    assert_eq!(bench.visit(&mut guest), Err(Denial::HostAway));
    bench.ask(host.call, &admission);
    assert_eq!(bench.visit(&mut guest), Ok(()));
    assert!(!guest.session.awaits_start());
}

#[test]
fn a_full_witness_takes_no_new_match_but_lets_its_players_return() {
    let mut bench = Bench::new(Memory::default(), limits(1));
    let (mut first, mut second) = (table(1), table(3));
    bench.begin(&mut first).unwrap();
    assert_eq!(bench.begin(&mut second), Err(Denial::Full));
    bench.leave(&first, Duration::ZERO);
    assert_eq!(bench.begin(&mut second), Ok(()));
    assert_eq!(bench.visit(&mut first[0]), Ok(()));
}

#[test]
fn a_match_is_pruned_once_it_is_old_and_idle_and_is_never_opened_again() {
    let (mut bench, mut players) = (Bench::new(Memory::default(), limits(9)), table(1));
    let path = journal_path(&players[0]);
    bench.begin(&mut players).unwrap();
    bench.office.tidy(2 * LINGER, 2 * KEEP);
    bench.leave(&players, KEEP);
    assert!(bench.files.modified(&path).is_some());
    bench.leave(&players, 2 * KEEP);
    assert_eq!(bench.files.modified(&path), None);
    for _ in 0..2 {
        assert_eq!(bench.visit(&mut players[0]), Err(Denial::Unknown));
        assert_eq!(bench.begin(&mut table(1)), Err(Denial::Unknown), "the same offer, anew");
        bench.restart();
    }
}

#[test]
fn an_offer_that_nobody_accepted_is_dropped_and_may_come_again() {
    let (mut bench, mut players) = (Bench::new(Memory::default(), limits(9)), table(1));
    bench.visit(&mut players[0]).unwrap();
    bench.leave(&players, Duration::ZERO);
    assert_eq!(bench.files.modified(&journal_path(&players[0])), None);
    assert_eq!(bench.begin(&mut players), Ok(()));
}

#[test]
fn an_acceptance_that_outlasts_its_failed_write_is_not_pruned_as_an_offer() {
    let [mut begun, mut bench] = [0, 1].map(|_| Bench::new(Memory::default(), limits(9)));
    let (mut players, path) = (table(1), journal_path(&table(1)[0]));
    begun.begin(&mut table(1)).unwrap();
    bench.visit(&mut players[0]).unwrap();
    bench.restart();
    bench.files.replace(&path, &begun.files.read(&path, usize::MAX).unwrap()).unwrap();
    bench.visit(&mut players[0]).unwrap();
    assert!(!players[0].session.awaits_start());
    bench.leave(&players, Duration::ZERO);
    assert!(bench.files.modified(&path).is_some());
}

#[test]
fn a_log_is_given_to_its_players_and_to_nobody_else() {
    let (mut bench, mut players) = (Bench::new(Memory::default(), limits(9)), table(1));
    bench.begin(&mut players).unwrap();
    bench.begin(&mut table(3)).unwrap();
    bench.restart();
    let played = players[1].session.log();
    let id = played.match_id().unwrap().to_string();
    for (player, id) in players.iter().zip([&id[..], ""]) {
        assert_eq!(bench.fetch(player.key, id).unwrap().head(), played.head());
    }
    for stranger in [3, 9] {
        assert_eq!(bench.fetch(identity(stranger).key(), &id).err(), Some(Denial::Unknown));
    }
    let refused = (0..=FETCH_RATE.burst).find_map(|_| bench.fetch(players[0].key, &id).err());
    assert_eq!(refused, Some(Denial::Full));
}

#[test]
fn a_damaged_journal_is_left_alone_and_holds_up_only_its_own_match() {
    // The first is in the offer, which is read at the start, and the second in an event.
    for percent in [2, 50] {
        let mut bench = Bench::new(Memory::default(), limits(9));
        let (mut spoilt, mut sound) = (table(1), table(3));
        bench.begin(&mut spoilt).unwrap();
        bench.begin(&mut sound).unwrap();
        let path = journal_path(&spoilt[0]);
        let mut journal = bench.files.read(&path, usize::MAX).unwrap();
        let place = journal.len() * percent / 100;
        journal[place] ^= 1;
        bench.files.replace(&path, &journal).unwrap();
        bench.restart();
        assert!(bench.visit(&mut spoilt[0]).is_err());
        assert!(bench.begin(&mut table(1)).is_err(), "the same offer, anew");
        assert!(bench.troubles[0].contains(".journal"), "{:?}", bench.troubles);
        assert_eq!(bench.visit(&mut sound[0]), Ok(()));
        assert_eq!(bench.files.read(&path, usize::MAX).unwrap(), journal);
    }
}
