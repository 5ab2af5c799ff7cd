//! Whole matches between two processes.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Deck, Game, decklist};
use facedown_protocol::{Log, Replay};

use super::*;

fn every_pair_of_starter_decks<G: Game>() {
    let decks = G::STARTER_DECKS;
    for first in 0..decks.len() {
        let listen = [TCP, QUIC][first % 2];
        let (host, guest) = (User::on(listen), User::on(listen));
        let (hosting, invite) = host.host(&format!("--game {} --deck {}", G::ID, decks[first].0));
        let joined = guest.join(&invite, &format!("--deck {}", decks[(first + 1) % decks.len()].0));
        let (hosted, joined) = (hosting.finish(), joined.finish());
        let verdict = assert_verified(&hosted, &joined);
        assert_eq!(hosted.json()[0]["type"], "invite");
        assert_eq!(verdict["keys"][0], host.run("id").last()["key"]);
        for lines in [hosted.json(), joined.json()] {
            let events = lines.iter().filter(|line| line["type"] == "event");
            assert!(
                events
                    .map(|event| event["seq"].as_u64().unwrap())
                    .eq(0..verdict["events"].as_u64().unwrap())
            );
            assert!(lines.iter().any(|line| line["type"] == "link" && line["path"] == "direct"));
        }
    }
}

#[test]
fn every_pair_of_astra_decks_finishes() {
    every_pair_of_starter_decks::<Astra>();
}

#[test]
fn every_pair_of_legions_decks_finishes() {
    every_pair_of_starter_decks::<Legions>();
}

/// The best cards that the deck may add, which `greedy` will want to bring in.
fn unity_with_a_strong_sideboard() -> Deck {
    let cards = Astra::released_sets().last().unwrap();
    let mut deck = decklist::starter::<Astra>(cards, "unity").unwrap();
    let mut faces: Vec<_> = cards.faces().collect();
    faces.sort_by_key(|face| -Astra::merit(cards, *face));
    for face in faces {
        let wider = Deck::new(deck.main().to_vec(), [deck.side(), &[face]].concat());
        if Astra::deck_problems(cards, &wider).is_empty() {
            deck = wider;
        }
    }
    assert_eq!(deck.side().len(), Astra::SIDEBOARD);
    deck
}

#[test]
fn a_best_of_three_is_sideboarded_and_audited_only_at_its_end() {
    let (host, guest) = (User::new(), User::new());
    let cards = Astra::released_sets().last().unwrap();
    let deck = unity_with_a_strong_sideboard();
    let list = decklist::export::<Astra>(cards, &deck, decklist::Format::Text);
    std::fs::write(host.path("deck.txt"), list).unwrap();
    let (hosting, invite) = host.host("--deck deck.txt --best-of 3");
    let joined = guest.join(&invite, "--deck unity").finish();
    let verdict = assert_verified(&hosting.finish(), &joined);
    assert_eq!(verdict["decks"][0], facedown_protocol::fingerprint::<Astra>(cards, &deck));

    let lines = joined.json();
    let first_note = lines.iter().position(|line| line["type"] == "note");
    assert!(first_note > lines.iter().rposition(|line| line["type"] == "event"));
    let log = Log::read(&std::fs::read(host.match_file("fdlog")).unwrap()).unwrap();
    let mut replay = Replay::<Astra>::new(&log).unwrap();
    assert!(replay.by_ref().last().unwrap().game >= 2);
    assert_ne!(replay.state().deck(facedown_engine::Seat::Host).unwrap().main(), deck.main());
}

#[test]
fn a_custom_set_is_shown_first_and_travels_in_the_log() {
    let (host, guest) = (User::new(), User::new());
    let source = Astra::released_sets().last().unwrap().source();
    std::fs::write(host.path("set.ron"), format!("// Our own.\n{source}")).unwrap();
    let (hosting, invite) = host.host("--deck unity --cards set.ron");
    assert_error(&guest.join(&invite, "--deck unity --no-custom-cards").finish(), "custom");
    let joined = guest.join(&invite, "--deck unity").finish();
    assert_eq!(joined.json()[0]["terms"]["custom_cards"], true);
    assert_verified(&hosting.finish(), &joined);
}

#[test]
fn a_refused_deck_leaves_the_seat_free_and_a_taken_seat_stays_taken() {
    let (host, guest, stranger) = (User::new(), User::new(), User::new());
    let (mut hosting, invite) = host.host("--deck unity");
    std::fs::write(stranger.path("short.txt"), "3 Ragetusk").unwrap();
    assert_error(&stranger.join(&invite, "--deck short.txt").finish(), "not a legal deck");
    assert_error(&host.join(&invite, "--deck unity").finish(), "your own");

    let slow = guest.join(&invite, "--deck unity --pace 60000");
    await_event(&mut hosting, 1);
    assert_error(&stranger.join(&invite, "--deck unity").finish(), "taken the seat");
    assert!(stranger.run("matches").lines.is_empty());
    slow.kill();
    // Joining again is resuming: a seed never serves a second acceptance.
    let joined = guest.join(&invite, "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
}

#[test]
fn a_strangers_junk_does_not_disturb_a_match() {
    use std::io::Write;
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity --pace 2");
    let joining = guest.join(&invite, "--deck blood-pact");
    let about = std::fs::read_to_string(host.match_file("json")).unwrap();
    let about: Value = serde_json::from_str(&about).unwrap();
    let listen = text(&about["route"]["listen"][0]);
    let port: u16 = listen.strip_prefix("/ip4/127.0.0.1/tcp/").unwrap().parse().unwrap();
    let sockets = (0..40).map_while(|_| std::net::TcpStream::connect(("127.0.0.1", port)).ok());
    let mut sockets: Vec<_> = sockets.collect();
    assert!(!sockets.is_empty());
    for (filler, socket) in (0..).zip(&mut sockets) {
        // The host may hang up first.
        let _ = socket.write_all(&[filler; 4096]);
    }
    assert_verified(&hosting.finish(), &joining.finish());
}

#[test]
fn a_late_spectator_sees_every_event_and_cannot_sit_down() {
    let (host, guest, spectator) = (User::new(), User::new(), User::new());
    let mut hosting = host.start("host --bot greedy --deck unity --spectators");
    let invites = hosting.next("invite");
    let (invite, watch) = (text(&invites["invite"]), text(&invites["watch_invite"]));
    assert_error(&spectator.join(&watch, "--deck unity").finish(), "watching only");
    assert_error(&spectator.run(&format!("watch {invite}")), "watch-only");

    let slow = guest.join(&invite, "--deck blood-pact --pace 60000");
    await_event(&mut hosting, 3);
    let mut watching = spectator.start(&format!("watch {watch} --save seen.fdlog"));
    await_event(&mut watching, 3);
    slow.kill();
    let joined = guest.run("resume --bot greedy");
    let (hosted, watched) = (hosting.finish(), watching.finish());
    let verdict = assert_verified(&hosted, &joined);
    assert_eq!((watched.code, &watched.last()["head"]), (Some(0), &verdict["head"]));
    let events = |ended: &Ended| {
        ended.json().into_iter().filter(|line| line["type"] == "event").collect::<Vec<_>>()
    };
    assert!(events(&watched) == events(&hosted));
    assert_eq!(watched.last()["log"], "seen.fdlog");
    assert_eq!(spectator.run("verify seen.fdlog").code, Some(0));
}

#[test]
fn a_silent_opponent_costs_a_timeout_and_the_host_serves_the_next_match() {
    let (host, silent, guest) = (User::new(), User::new(), User::new());
    let (mut hosting, invite) = host.host("--deck unity --clock 3 --matches 2");
    let sleeper = silent.join(&invite, "--deck unity --pace 60000");
    let verdict = hosting.next("verdict");
    assert_eq!(verdict["verdict"], "unfinished");
    assert!(text(&verdict["reason"]).contains("the host claims a timeout"), "{verdict}");
    sleeper.kill();

    let next = text(&hosting.next("invite")["invite"]);
    assert_ne!(next, invite);
    assert_eq!(guest.join(&next, "--deck unity").finish().code, Some(0));
    assert_eq!(hosting.finish().code, Some(3));

    let resumed = host.start("resume --bot greedy --keep-waiting");
    let woken = silent.run("resume --bot greedy --keep-waiting");
    assert_eq!(assert_verified(&resumed.finish(), &woken)["match"], verdict["match"]);
}

#[test]
fn a_program_that_fails_leaves_the_match_resumable() {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity");
    let failed = guest.run(&format!("join {invite} --deck unity --bot-cmd false"));
    assert_error(&failed, "facedown resume");
    let resumed = guest.run("resume --bot greedy");
    assert_verified(&hosting.finish(), &resumed);
}
