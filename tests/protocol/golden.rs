//! Stored logs that every later version must read the same. Never regenerate one: if this fails,
//! the change needs a new rules version or card set (see `docs/architecture.md`).

use std::fs;
use std::path::PathBuf;

use facedown_engine::astra::Astra;
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Deck, Game, Seat};
use facedown_protocol::{
    Ending, Log, Secrets, Session, Signatures, Terms, VerdictKind, Witness, verify,
};

use crate::duel::Duel;
use crate::pair::{Pair, cards, face, identity, replacing, seed_for, starter, terms};
use crate::spec::{self, Body, Record};
use crate::{options, take_backs, witness};

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("golden").join(name)
}

fn summary(folder: &str, name: &str) -> String {
    let log = Log::read(&fs::read(path(folder).join(name)).unwrap()).unwrap();
    let check = if log.terms().game == Legions::ID { verify::<Legions> } else { verify::<Astra> };
    let verdict = check(&[&log], Signatures::Every).remove(0);
    let seats = |seats: Vec<Seat>| {
        seats.iter().map(|seat| seat.index().to_string()).collect::<Vec<_>>().join(",")
    };
    let (winner, culprits) =
        (seats(verdict.winner.into_iter().collect()), seats(verdict.culprits()));
    let decks = verdict.decks.map(Option::unwrap_or_default).join(",");
    let (kind, replayed, head) = (verdict.kind, verdict.checked.events, verdict.head.unwrap());
    format!("{name}\t{kind}\t{winner}\t{culprits}\t{replayed}\t{head}\t{decks}")
}

fn check_verdicts(folder: &str) {
    let expected = fs::read_to_string(path(folder).join("verdicts.tsv")).unwrap();
    let names = fs::read_dir(path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut found: Vec<String> =
        names.filter(|name| name.ends_with(".fdlog")).map(|name| summary(folder, &name)).collect();
    let mut expected: Vec<&str> = expected.lines().skip(1).collect();
    found.sort();
    expected.sort_unstable();
    assert_eq!(found.join("\n"), expected.join("\n"), "found:\n{}", found.join("\n"));
}

#[test]
fn every_golden_log_gets_the_verdict_that_it_always_has() {
    check_verdicts("");
}

#[test]
fn every_golden_log_in_format_two_gets_the_verdict_that_it_always_has() {
    check_verdicts("format-2");
}

#[test]
fn an_unfinished_match_resumes_from_its_stored_secrets_and_verifies() {
    let [host, guest] = [(Seat::Host, "host"), (Seat::Guest, "guest")].map(|(seat, name)| {
        let secrets =
            Secrets::from_bytes(&fs::read(path(&format!("unfinished-{name}.secrets"))).unwrap());
        Session::<Astra>::resume(
            identity(seat),
            secrets.unwrap(),
            &fs::read(path("unfinished.fdlog")).unwrap(),
        )
        .unwrap()
    });
    assert_eq!(Pair::of(host, guest, 0).finished().host.verdict().kind, VerdictKind::Verified);
}

#[test]
fn a_witness_reopens_its_stored_journal() {
    let journal = fs::read(path("format-2/forfeit.journal")).unwrap();
    let reopened = Witness::<Astra>::resume(witness::witness_identity(), &journal).unwrap();
    assert_eq!((reopened.stored_len(), reopened.unstored()), (journal.len(), &[][..]));
    assert_eq!(reopened.verdict().ending, Some(Ending::Forfeit));
}

#[test]
fn released_card_sets_are_all_still_there_unchanged() {
    fn hashes<G: Game>() -> impl Iterator<Item = String> {
        let hash = |set: &G::Cards| hex::encode(spec::hash("cards", &[set.source().as_bytes()]));
        G::released_sets().iter().map(move |set| format!("{}\t{}\n", G::ID, hash(set)))
    }
    let found: String = hashes::<Astra>().chain(hashes::<Legions>()).collect();
    assert_eq!(found, fs::read_to_string(path("card-sets.tsv")).unwrap());
}

fn played_by_greedy<G: Strategy>(mut pair: Pair<G>) -> Vec<u8> {
    pair.bot = Bot::new(BotKind::Greedy, 0);
    pair.finished().host.log_bytes().to_vec()
}

/// A long match between random decks, which between them reach more of the set than starters do.
fn with_random_decks<G: Strategy>(seed: u64) -> Vec<u8> {
    let mut chance = facedown_engine::SeededChance::new(seed);
    let decks = [(); 2].map(|()| G::random_deck(cards::<G>(), &mut chance).unwrap());
    Pair::<G>::with(terms::<G>(1), [seed; 2], decks).finished().host.log_bytes().to_vec()
}

fn without_notes(file: &[u8], drop: impl Fn(u8) -> bool) -> Vec<u8> {
    let mut records = spec::read_log(file);
    records.retain(|record| !matches!(record, Record::Note(note) if drop(note.body[0])));
    spec::write_log(&records)
}

fn forged(deck: Deck, body: impl Fn(&mut Duel<Astra>) -> Option<Body>) -> Vec<u8> {
    let mut duel = Duel::<Astra>::with(Seat::Guest, 20, deck, 1);
    duel.on_own_move(|rogue| {
        rogue.legal("end-turn").first().filter(|_| rogue.game().turn() > 5).copied()
    });
    match body(&mut duel) {
        Some(body) => drop(duel.send_forged(body.encode())),
        None => [duel.rogue.note(vec![spec::RESIGNATION]), duel.rogue.audit()]
            .into_iter()
            .for_each(|note| duel.send_note(note)),
    }
    duel.honest.log_bytes().to_vec()
}

/// Writes the golden files that do not exist yet, and never touches one that does.
#[test]
#[ignore = "adds files to the repository"]
fn add_missing_golden_files() {
    let sided = Deck::new(
        starter::<Astra>(0).main().to_vec(),
        ["Brand", "Brand", "Ransack"].map(face::<Astra>).into(),
    );
    let custom =
        <Astra as Game>::Cards::parse(&cards::<Astra>().source().replace("Ragetusk", "Calmtusk"))
            .unwrap();
    let unfinished = Pair::<Astra>::new(14, 1).after_events(90);
    let secrets = |session: &Session<Astra>| {
        Secrets::new(seed_for(session.seat(), 14), session.deck().clone()).to_bytes()
    };
    let short = |seed| {
        let mut pair = Pair::<Astra>::new(seed, 1).after_events(30);
        pair.host.concede().unwrap();
        pair.finished().host.log_bytes().to_vec()
    };
    let mut damaged = short(17);
    damaged[5000] ^= 1;
    let fourth_copy = replacing(
        &starter::<Astra>(0),
        face::<Astra>("Ragetusk"),
        face::<Astra>("Noxhaven Enforcer"),
    );
    let mut files = vec![
        ("astra.fdlog".to_owned(), played_by_greedy(Pair::<Astra>::new(10, 1))),
        ("legions.fdlog".into(), played_by_greedy(Pair::<Legions>::new(11, 1))),
        (
            "best-of-three.fdlog".into(),
            Pair::<Astra>::with(terms::<Astra>(3), [12; 2], [sided.clone(), sided])
                .finished()
                .host
                .log_bytes()
                .to_vec(),
        ),
        (
            "custom-set.fdlog".into(),
            played_by_greedy(Pair::<Astra>::with(
                Terms::new::<Astra>(&custom),
                [13; 2],
                [0, 1].map(starter::<Astra>),
            )),
        ),
        ("unfinished.fdlog".into(), unfinished.host.log_bytes().to_vec()),
        ("unfinished-host.secrets".into(), secrets(&unfinished.host)),
        ("unfinished-guest.secrets".into(), secrets(&unfinished.guest)),
        ("unaudited.fdlog".into(), without_notes(&short(15), |kind| kind == spec::AUDIT)),
        ("unsigned.fdlog".into(), without_notes(&short(16), |kind| kind == spec::RESULT)),
        ("damaged.fdlog".into(), damaged),
        ("cheated.fdlog".into(), forged(starter::<Astra>(0), |_| Some(Body::AcceptDraw))),
        ("cheated-in-audit.fdlog".into(), forged(fourth_copy, |_| None)),
        ("incompatible.fdlog".into(), forged(starter::<Astra>(1), |_| Some(Body::Concede))),
    ];
    for seed in 1..=4 {
        files.push((
            format!("astra-random-decks-{seed}.fdlog"),
            with_random_decks::<Astra>(100 + seed),
        ));
    }
    files.push(("legions-random-decks.fdlog".into(), with_random_decks::<Legions>(200)));
    files.push(("format-2/take-backs.fdlog".into(), take_backs::golden_log()));
    files.push(("format-2/unknown-option.fdlog".into(), options::with_unknown_option()));
    files.extend(witness::golden_files().map(|(name, bytes)| (format!("format-2/{name}"), bytes)));
    fs::create_dir_all(path("format-2")).unwrap();
    for (name, bytes) in files.iter().filter(|(name, _)| !path(name).exists()) {
        fs::write(path(name), bytes).unwrap();
    }
}
