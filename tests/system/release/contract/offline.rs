//! The commands that play no match: their JSON lines and exit codes.

use facedown_tests::{TCP, User, golden, text};

use super::Observed;

const SCENARIOS: &str = "game: astra

scenario: It passes
host hand: Ragetusk
expect host hand: 1 card

scenario: It fails
host hand: Ragetusk
expect host hand: 2 cards
";

pub fn tour(seen: &Observed) {
    verdicts(seen);
    seen.run("matches", &User::with_copy_of(&golden("0.1.0/home")).run("matches"));
    tools(seen);
    cards(seen);
    relay_and_doctor(seen);
}

fn verdicts(seen: &Observed) {
    let user = User::with_copy_of(&golden(""));
    std::fs::write(user.path("junk.fdlog"), "This is no log.").unwrap();
    for logs in [
        "astra.fdlog --every-signature",
        "legions.fdlog",
        "cheated.fdlog",
        "damaged.fdlog",
        "incompatible.fdlog",
        "junk.fdlog",
        "missing.fdlog",
        "unaudited.fdlog",
        "unfinished.fdlog",
        "unsigned.fdlog",
        "astra.fdlog damaged.fdlog unsigned.fdlog",
    ] {
        let line = format!("verify {logs}");
        let ended = user.run(&line);
        seen.run(&line, &ended);
        let verdicts = ended.json().into_iter().filter(|it| it["type"] == "verdict");
        verdicts.for_each(|verdict| seen.word(&line, &verdict, "verdict"));
    }
}

fn tools(seen: &Observed) {
    let user = User::new();
    let passing = SCENARIOS.split("scenario: It fails").next().unwrap();
    let titled = "Deck: Short\n3 Ragetusk\nSideboard\n1 Enrage\nThanks for reading, and good luck!";
    for (name, content) in
        [("passing.scenario", passing), ("failing.scenario", SCENARIOS), ("short.txt", titled)]
    {
        std::fs::write(user.path(name), content).unwrap();
    }
    for line in [
        "id",
        "settings",
        "id --name Owl",
        "settings --no-relay",
        "completions bash",
        "cards --source",
        "deck export unity --format json --no-sideboard",
        "deck check missing.txt",
        "scenario passing.scenario",
        "scenario -q failing.scenario",
        "scenario missing.scenario",
        "sim --games 4 --threads 1",
        "sim --games 1 --bot random --check --probe-every 1000",
        "sim --games 1 --game legions --bot random --save logs",
        "resume",
        "id --no-such-flag",
    ] {
        seen.run(line, &user.run(line));
    }
    // Their lines share a type, but not all of their fields.
    for line in [
        "deck check unity",
        "deck check short.txt",
        "deck check ember-host --game legions",
        "deck list",
        "deck list --game legions",
    ] {
        let ended = user.run(line);
        ended.json().iter().for_each(|deck| seen.word(line, deck, "type"));
        ended.json().iter().for_each(|deck| seen.json(line, deck));
        seen.exit(line, &ended);
    }
    let line = "sim --games 2 --csv";
    let rows = user.run_as_text(line).lines;
    seen.fact(line, format_args!("begins with {}", rows[0]));
    for (measure, _) in rows[1..].iter().filter_map(|row| row.split_once(',')) {
        seen.fact(line, format_args!("measures {measure}"));
    }
}

fn cards(seen: &Observed) {
    for line in ["cards --game astra", "cards --game legions"] {
        let ended = User::new().run(line);
        for card in ended.json() {
            seen.word(line, &card, "type");
            seen.json(line, &card);
        }
        seen.exit(line, &ended);
    }
}

fn relay_and_doctor(seen: &Observed) {
    let (operator, user) = (User::new(), User::new());
    let mut relay = operator.start(&format!("relay --listen {TCP}"));
    let address = text(&relay.next("relay")["address"]);
    let other_key =
        text(&User::new().start(&format!("relay --listen {TCP}")).next("relay")["address"]);
    let impostor = [address.rsplit_once('/').unwrap().0, other_key.rsplit_once('/').unwrap().1];
    for (title, relay) in [
        ("doctor, with a relay", address.clone()),
        ("doctor, with a relay whose key is wrong", impostor.join("/")),
    ] {
        let ended = user.run(&format!("doctor --listen {TCP} --relay {relay}"));
        seen.run(title, &ended);
        // Whether the relay has said in time where it sees us decides if there is a `nat` check.
        for finding in ended.json().iter().filter(|finding| finding["check"] != "nat") {
            seen.fact(title, format_args!("finds {} {}", finding["check"], finding["status"]));
        }
    }
    seen.run("settings --relay", &user.run(&format!("settings --relay {address}")));
    relay.signal("INT");
    seen.run("relay, until Ctrl-C", &relay.finish());
}
