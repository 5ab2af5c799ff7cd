//! Eight players, five of whom misbehave, and an organiser who is killed twice.
//!
//! By seeding: A, D and F are honest. B quits, C plays another deck than they entered, E offers
//! other terms, G has a banned card, and H never shows up.

use facedown_core::link::hall::{Plea, Reply, Topic};
use facedown_core::link::witness::{Denial, Docket, Notice, Request};
use facedown_engine::astra::Astra;
use facedown_engine::{CardSet, Deck, Game, decklist};
use facedown_protocol::{Hash, Identity, Log, Secrets, Session, Terms};
use facedown_tests::PageServer;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::wire_tap::WireTap;
use super::*;

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
const E: usize = 4;
const F: usize = 5;
const G: usize = 6;
const H: usize = 7;

fn starter(name: &str) -> Deck {
    decklist::starter::<Astra>(Astra::released_sets().last().unwrap(), name).unwrap()
}

fn secret_of(user: &User) -> [u8; 32] {
    let file = std::fs::read_to_string(user.path("identity.key")).unwrap();
    hex::FromHex::from_hex(file.trim().rsplit(':').next().unwrap()).unwrap()
}

fn entry_of(user: &User) -> Value {
    serde_json::from_slice(&std::fs::read(stored(user, "json").unwrap()).unwrap()).unwrap()
}

fn bytes_in(about: &Value, field: &str) -> [u8; 32] {
    hex::FromHex::from_hex(text(&about["entry"][field])).unwrap()
}

/// The last nonce, chosen so that the seeding is the order of entry. It follows the specification.
fn nonce_that_keeps_order(id: Hash, earlier: &[[u8; 32]], keys: &[[u8; 32]]) -> [u8; 32] {
    let hash = |tag: &str, parts: &[&[u8]]| {
        Sha256::digest(
            [format!("facedown/1/tournament-{tag}\0").as_bytes(), &parts.concat()].concat(),
        )
    };
    let keeps_order = |nonce: &[u8; 32]| {
        let all = hash("nonces", &[id.as_bytes(), earlier.as_flattened(), nonce]);
        keys.iter().map(|key| hash("seed", &[&all, key]).to_vec()).is_sorted()
    };
    (0_u64..).map(|count| Sha256::digest(count.to_le_bytes()).into()).find(keeps_order).unwrap()
}

/// Gives a home an entry that its own node would not have made.
fn forge_entry(user: &User, model: &User, deck: &Deck, nonce: [u8; 32]) {
    let mut about = entry_of(model);
    about["entry"] = json!({
        "name": "", "main": deck.main(), "side": deck.side(),
        "salt": hex::encode(Sha256::digest(nonce)), "nonce": hex::encode(nonce),
    });
    about["route"]["listen"] = json!([]);
    std::fs::create_dir_all(user.path("tournaments")).unwrap();
    let beside = |path: PathBuf| user.path("tournaments").join(path.file_name().unwrap());
    std::fs::write(beside(stored(model, "json").unwrap()), about.to_string()).unwrap();
    std::fs::copy(stored(model, "records").unwrap(), beside(stored(model, "records").unwrap()))
        .unwrap();
}

fn offer_by(user: &User, terms: Terms, deck: Deck) -> (Session<Astra>, Secrets) {
    let secrets = Secrets::new(Sha256::digest(secret_of(user)).into(), deck);
    (
        Session::host(Identity::from_secret(secret_of(user)), "", terms, secrets.clone()).unwrap(),
        secrets,
    )
}

/// A person at their page.
struct Person(PageServer);

impl Person {
    fn resume(user: User) -> Person {
        Person(PageServer::run_by(user, "tournament resume"))
    }

    /// Waits for their match of this round to be as wanted, and sends it a command.
    fn at_table(&self, round: usize, wanted: impl Fn(&Value) -> bool, command: &str) {
        until(|| {
            let sitting = self.0.get("tournaments/1")["sitting"].as_u64()?;
            let snapshot = self.0.get(&format!("sittings/{sitting}"))["snapshot"].take();
            let is_it =
                snapshot["terms"]["label"].as_str()?.starts_with(&format!("round {round},"));
            let command = json!({"type": command, "text": ""});
            let send =
                || self.0.post(&format!("sittings/{sitting}/commands"), &command).status == 200;
            (is_it && wanted(&snapshot) && send()).then_some(())
        });
    }

    fn await_deal(&self, round: usize) {
        self.at_table(round, |now| now["events"].as_u64() >= Some(3), "typing");
    }

    fn resign(&self, round: usize) {
        self.await_deal(round);
        self.at_table(round, |_| true, "resign");
    }

    /// Answers whatever is asked, until the node has taken the win on time.
    fn outwait(&self) {
        until(|| {
            let shown = self.0.get("tournaments/1");
            let sitting = format!("sittings/{}", shown["sitting"].as_u64()?);
            if let Some(prompt) = self.0.get(&sitting)["snapshot"]["prompt"]["id"].as_u64() {
                let answer = json!({"type": "answer", "prompt": prompt, "choice": 0});
                self.0.post(&format!("{sitting}/commands"), &answer);
            }
            shown["view"]["rounds"][0]["tables"][0]["points"].is_array().then_some(())
        });
    }
}

fn files_of(user: &User) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = walkdir::WalkDir::new(user.path("")).into_iter().flatten().map(|it| it.into_path());
    paths.filter_map(|path| Some((path.clone(), std::fs::read(path).ok()?))).collect()
}

/// All that would give a player's unplayed cards away: their list, its salt and each match's seed.
fn secrets_of(user: &User) -> Vec<Vec<u8>> {
    let files = files_of(user)
        .into_iter()
        .filter(|(path, _)| path.extension().is_some_and(|it| it == "secrets"));
    let seeds = files.map(|(_, file)| file["facedown secrets".len() + 2..][..32].to_vec());
    let about = entry_of(user);
    let main: Vec<u8> = serde_json::from_value(about["entry"]["main"].clone()).unwrap();
    seeds.chain([bytes_in(&about, "salt").to_vec(), main]).collect()
}

fn holds(bytes: &[u8], secret: &[u8]) -> bool {
    bytes.windows(secret.len()).any(|window| window == secret)
}

#[test]
fn a_swiss_with_a_top_four_outlasts_five_rogues_and_two_crashes() {
    let (organiser, users) = (User::new(), [(); 8].map(|()| User::new()));
    let keys = users.each_ref().map(key_of);
    let (cards, usual, other) =
        (Astra::released_sets().last().unwrap(), starter("unity"), starter("blood-pact"));
    let banned =
        other.main().iter().find(|face| ![usual.main(), usual.side()].concat().contains(face));
    let flags = format!(
        "--players 8 --rounds 3 --top 4 --closed-lists --clock 20 --show-up 20 --ban {} --out night.fdtour",
        cards.id(*banned.unwrap())
    );
    let (mut hosting, invites) = organise(&organiser, &flags);
    let invite = text(&invites["invite"]);
    let refused = users[G].run(&format!("tournament join {invite} --deck blood-pact --bot greedy"));
    assert!(refused.stderr.contains("this tournament bans"), "{}", refused.stderr);

    for (place, user) in users.iter().enumerate() {
        let line = match place {
            G => {
                forge_entry(user, &users[A], &other, [9; 32]);
                "tournament resume --bot greedy".into()
            }
            H => {
                let id = await_records(&organiser, |_| true).id();
                let nonces: Vec<_> =
                    users[..H].iter().map(|it| bytes_in(&entry_of(it), "nonce")).collect();
                let keys = keys.each_ref().map(|key| hex::FromHex::from_hex(key).unwrap());
                forge_entry(user, &users[A], &usual, nonce_that_keeps_order(id, &nonces, &keys));
                "tournament resume --bot greedy".into()
            }
            _ => format!("tournament join {invite} --deck unity --bot greedy"),
        };
        let _entering = user.start(&line);
        await_records(&organiser, |it| {
            it.entrants().get(place).is_some_and(|it| place < H || it.is_active())
        });
    }
    let checking_in = [C, E].map(|rogue| users[rogue].start("tournament resume --bot greedy"));
    await_records(&organiser, |it| [C, E].iter().all(|rogue| it.entrants()[*rogue].is_active()));
    drop(checking_in);
    let [a, b, c, d, e, f, g, _h] = users;
    let [a, b, d, f, g] = [a, b, d, f, g].map(Person::resume);

    // Round 1: A-B, C-D, E-F, G-H.
    let records = await_records(&organiser, |it| it.rounds().len() == 1);
    let (session, secrets) = offer_by(&c, records.terms_at(0, 1), other.clone());
    let name = stored(&c, "json").unwrap().file_stem().unwrap().to_string_lossy().into_owned();
    std::fs::create_dir_all(c.path("matches")).unwrap();
    std::fs::write(c.path(&format!("matches/{name}-round-1.secrets")), secrets.to_bytes()).unwrap();
    std::fs::write(c.path(&format!("matches/{name}-round-1.fdlog")), session.log_bytes()).unwrap();
    let c = Person::resume(c);

    let mut terms = records.terms_at(0, 2);
    terms.best_of = 3;
    let (mut session, _) = offer_by(&e, terms, usual.clone());
    session.mark_stored();
    session.witness_link_up();
    let (docket, offer) =
        (Docket::of(session.log().offer()), session.poll_witness_message().unwrap());
    let heard =
        WireTap::open(secret_of(&e), &invite).ask(&[Plea::Match(docket, &offer)], 1, PATIENCE);
    assert_eq!(heard, [Reply::Match(docket, &Notice::Denied(Denial::Terms).encode()).encode()]);

    b.await_deal(1);
    drop(b);
    d.resign(1);
    a.outwait();

    // Round 2: A-D, F-G, B-C.
    d.await_deal(2);
    hosting.kill();
    hosting = organiser.start("tournament resume");
    d.resign(2);
    f.resign(2);

    // Round 3: A-C and F-D, since G is out.
    c.resign(3);
    f.resign(3);

    // The top four: A-C and D-F, and then A-F.
    c.resign(4);
    await_records(&organiser, |it| {
        it.rounds().get(3).is_some_and(|it| it.tables[0].scores().is_some())
    });
    hosting.kill();
    hosting = organiser.start("tournament resume");
    d.resign(4);
    a.await_deal(5);
    assert_lists_are_secret(&organiser, &invites, [&a, &c, &d, &f, &g].map(|it| &it.0.user), &e);
    a.resign(5);

    let hosted = hosting.finish();
    let standings = hosted.last()["players"].take();
    let rows = standings.as_array().unwrap().iter().map(|row| {
        let place = keys.iter().position(|key| row["key"] == **key).unwrap();
        (place, row["points"].as_u64().unwrap(), text(&row["tie_breaks"][0]))
    });
    let expected = [
        (F, 6, "1/2"),
        (A, 9, "4/9"),
        (D, 6, "2/3"),
        (C, 3, "2/3"),
        (G, 3, "1/2"),
        (B, 0, "2/3"),
        (E, 0, "2/3"),
        (H, 0, "1/2"),
    ];
    assert_eq!(
        rows.collect::<Vec<_>>(),
        expected.map(|(place, points, rate)| (place, points, rate.into()))
    );

    let third = User::new();
    std::fs::copy(organiser.path("night.fdtour"), third.path("night.fdtour")).unwrap();
    let checked = third.run("verify night.fdtour");
    let report = checked.last();
    assert_eq!(
        (checked.code, &report["matches"], &report["players"]),
        (Some(0), &json!(9), &standings),
        "{report}"
    );
    let said = [
        "absent from round 2",
        "absent from round 1",
        "a banned card",
        "absent from round 1",
        "on time",
        "other terms",
        "the guest did not sit down",
        "the host did not sit down",
    ];
    let on_word = report["on_word"].as_array().unwrap();
    assert_eq!(on_word.len(), said.len(), "{report}");
    on_word
        .iter()
        .zip(said)
        .for_each(|(line, words)| assert!(text(line).contains(words), "{line}"));
    let file = std::fs::read(third.path("night.fdtour")).unwrap();
    assert!(
        secrets_of(&a.0.user).iter().all(|secret| holds(&file, secret)),
        "the search would find nothing"
    );
    assert_eq!(until(|| std::fs::read(stored(&f.0.user, "fdtour")?).ok()), file);
}

/// Neither any player's files, nor all that a player or a follower can get sent, hold another's cards.
fn assert_lists_are_secret(organiser: &User, invites: &Value, players: [&User; 5], prying: &User) {
    let records = await_records(organiser, |it| it.rounds().len() == 5);
    let tables =
        [(3, 0), (3, 1), (4, 0)].map(|(round, table)| Plea::Read(Topic::Table { round, table }, 0));
    let logs = files_of(players[0]).into_iter().filter_map(|(_, file)| Log::read(&file).ok());
    let (dockets, fetch): (Vec<_>, _) = (
        logs.map(|log| Docket::of(log.offer())).collect(),
        Request::Fetch { id: String::new(), offset: 0 }.encode(),
    );
    let mut pleas =
        [&tables[..], &[Plea::Read(Topic::Records, 0), Plea::Read(Topic::Logs, 0), Plea::Offer]]
            .concat();
    pleas.extend(dockets.iter().map(|docket| Plea::Match(*docket, &fetch)));
    let mut traffic = Vec::new();
    for invite in ["invite", "watch_invite"] {
        let mut tap = WireTap::open(secret_of(prying), &text(&invites[invite]));
        let mut heard = tap.ask(&pleas, 4, PATIENCE);
        heard.extend(tap.ask(&[], usize::MAX, Duration::from_secs(1)));
        assert!(heard.iter().any(|message| holds(message, records.bytes())));
        traffic.extend(heard);
    }
    for (place, player) in players.iter().enumerate() {
        let others = players.iter().enumerate().filter(|(other, _)| *other != place);
        let files: Vec<_> = others.flat_map(|(_, other)| files_of(other)).collect();
        let own_list = secrets_of(player).pop();
        for secret in secrets_of(player) {
            assert!(!traffic.iter().any(|message| holds(message, &secret)));
            for (path, file) in &files {
                // Several have entered the same list, and each keeps their own.
                let is_own = Some(&secret) == own_list.as_ref()
                    && path.extension().is_some_and(|it| it == "secrets");
                assert!(is_own || !holds(file, &secret), "{}", path.display());
            }
        }
    }
}
