//! Live matches that the command line starts: the lines of players and spectators, and exit codes.

use data_encoding::BASE32_NOPAD;
use facedown_tests::{Ended, User, await_event, text};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Observed;
use super::page::{OpenMatch, Page, mover_and_other, wait_for, write_deck_with_sideboard};

pub fn tour(seen: &Observed) {
    two_people_and_a_spectator(seen);
    a_timeout_and_a_resumption(seen);
    a_request_for_the_seat(seen);
    let demo = User::new().run("demo --game legions");
    note_match(seen, "demo", &demo);
}

fn note_match(seen: &Observed, title: &str, ended: &Ended) {
    seen.run(title, ended);
    seen.fact(title, format_args!("ends with {}", text(&ended.last()["type"])));
    for line in ended.json().iter().filter(|line| line.get("kind").is_some()) {
        seen.word(&format!("{} line", text(&line["type"])), line, "kind");
    }
}

fn answer_until(seat: &OpenMatch, stage: &str) {
    wait_for(|| {
        let now = seat.snapshot();
        seat.answer(&now, 0);
        (now["stage"] == stage).then_some(())
    });
}

/// One concedes the first game, and they agree a draw in the second.
fn two_people_and_a_spectator(seen: &Observed) {
    let (host, spectator) = (User::new(), User::new());
    write_deck_with_sideboard(&host);
    let host =
        Page::run_by(seen, host, "host --deck deck.txt --best-of 3 --clock off --spectators");
    let invites = host.first_match().until(|now| now["stage"] == "inviting");
    let guest =
        Page::run_by(seen, User::new(), &format!("join {} --deck unity", text(&invites["invite"])));
    let seats = [host.first_match(), guest.first_match()];
    let [mover, other] = mover_and_other(&seats);
    let watch = format!("watch {}", text(&invites["watch_invite"]));
    let mut watching = spectator.start(&watch);
    await_event(&mut watching, 1);
    let spectators_page = Page::run_by(seen, User::new(), &format!("{watch} --save seen.fdlog"));
    let watched = spectators_page.first_match();

    for seat in &seats {
        seat.send(&json!({"type": "chat", "text": "Good luck."}));
    }
    for seat in &seats {
        seat.until(|now| now["chat"][1]["text"] == "Good luck.");
    }
    other.command("concede");
    seen.word("a snapshot", &other.snapshot(), "queued");
    answer_until(mover, "sideboarding");
    for seat in &seats {
        let now = seat.until(|now| !now["sideboarding"].is_null());
        seat.send(&json!({"type": "sideboard", "side": now["sideboarding"]["side"]}));
    }
    let [mover, other] = mover_and_other(&seats);
    mover.command("offer-draw");
    other.until(|now| !now["draw_offer"].is_null());
    other.command("accept-draw");
    answer_until(mover, "over");
    for open in [other, &watched] {
        open.until(|now| now["stage"] == "over");
    }

    note_match(seen, "watch", &watching.finish());
    for (title, mut page) in [
        ("host, at a table", host),
        ("join, at a table", guest),
        ("watch, at a table", spectators_page),
    ] {
        page.server.process.next("verdict");
        note_match(seen, title, &page.quit());
    }
}

fn a_timeout_and_a_resumption(seen: &Observed) {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity --clock 1");
    let mut sleeper = guest.join(&invite, "--deck blood-pact --pace 60000 --keep-waiting");
    note_match(seen, "host, whose opponent is silent", &hosting.finish());
    while sleeper.next("link")["path"] != "down" {}
    sleeper.signal("INT");
    seen.exit("join, until Ctrl-C", &sleeper.finish());

    let mut hosting = host.start("resume --bot greedy --keep-waiting");
    let invite = text(&hosting.next("invite")["invite"]);
    let joined = guest.run(&format!("resume --bot greedy --keep-waiting --invite {invite}"));
    note_match(seen, "resume, as the host", &hosting.finish());
    seen.exit("resume, as the guest", &joined);

    let (unanswered, _) = host.host("--deck unity");
    unanswered.signal("INT");
    seen.run("host, until Ctrl-C with the seat free", &unanswered.finish());
}

/// On loopback `--lan` announces nothing, so the guest is handed what a search would have found.
fn a_request_for_the_seat(seen: &Observed) {
    let mut host = Page::run_by(seen, User::new(), "host --deck unity --lan");
    let seat = host.first_match();
    let invite = without_its_secret(&text(&seat.snapshot()["invite"]));
    let guest = User::new();
    let joining = guest.join(&invite, "--deck unity");
    let knock: Value = seat.until(|now| !now["knocks"][0].is_null())["knocks"][0].take();
    seat.send(&json!({"type": "approve", "key": knock["key"], "admit": true}));
    seat.until(|now| !now["prompt"].is_null());
    seat.command("resign");
    note_match(seen, "join, with a bot", &joining.finish());
    host.server.process.next("verdict");
    note_match(seen, "host --lan", &host.quit());
}

/// Turns an invite to the seat into one to ask for it, by the layout in `docs/wire.md`.
fn without_its_secret(invite: &str) -> String {
    const ASK: u8 = 2;
    let digits = invite.strip_prefix("facedown1").unwrap().to_uppercase();
    let bytes = BASE32_NOPAD.decode(digits.as_bytes()).unwrap();
    let (key_and_table, addresses) = (&bytes[4..44], &bytes[60..bytes.len() - 4]);
    let body = [&[ASK], key_and_table, addresses].concat();
    let mut bytes = [&bytes[..1], &(body.len() as u16).to_be_bytes(), &body].concat();
    bytes.extend(&Sha256::digest([b"facedown invite", &bytes[..]].concat())[..4]);
    format!("facedown1{}", BASE32_NOPAD.encode(&bytes))
}
