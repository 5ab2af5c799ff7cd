//! The messages that an outside bot is sent.

use facedown_tests::{Ended, Process, User, text};
use serde_json::Value;

use super::Observed;
use super::page::{Page, write_deck_with_sideboard};
use crate::release::release_file;

/// If new rules or decks lose a rare word from these games, play more of them.
const SEEDED_GAMES: u32 = 10;

pub fn tour(seen: &Observed) {
    for game in ["astra", "legions"] {
        seeded_games(seen, game);
    }
    sideboarding(seen);
}

fn start_with_bot(user: &User, line: &str) -> Process {
    std::fs::copy(release_file("transcribing_bot.py"), user.path("bot.py")).unwrap();
    Process::start(user.command(line).args(["--json", "--bot-cmd", "python3 bot.py"]))
}

/// Notes the messages that the user's bot was sent, and gives them.
fn transcript(seen: &Observed, user: &User, game: &str, ended: &Ended) -> Vec<Value> {
    assert_eq!(ended.code, Some(0), "the bot's answers were refused: {}", ended.stderr);
    let transcript = std::fs::read_to_string(user.path("transcript.jsonl")).unwrap();
    let note = |line| {
        let mut message: Value = serde_json::from_str(line).unwrap();
        let kind = text(&message["type"]);
        if let Some(view) = message.get_mut("view") {
            seen.take_view(game, view);
        }
        let of_game = if kind == "hello" { format!(" of {game}") } else { String::new() };
        seen.json(&format!("{kind} message{of_game}"), &message);
        message
    };
    transcript.lines().map(note).collect()
}

/// These games are the same on every run, so the words in them can be recorded too.
fn seeded_games(seen: &Observed, game: &str) {
    let (user, subject) = (User::new(), format!("a bot of {game}"));
    let line = format!("sim --game {game} --games {SEEDED_GAMES} --threads 1 --bot random");
    for message in transcript(seen, &user, game, &start_with_bot(&user, &line).finish()) {
        seen.word(&subject, &message, "type");
        if message["type"] == "hello" {
            seen.word(&subject, &message, "protocol");
        } else if let Some(actions) = message["actions"].as_array() {
            seen.word(&subject, &message, "reason");
            seen.word(&subject, &message["question"], "kind");
            actions.iter().for_each(|action| seen.word(&subject, action, "verb"));
        }
    }
}

fn sideboarding(seen: &Observed) {
    let user = User::new();
    write_deck_with_sideboard(&user);
    let mut hosting = start_with_bot(&user, "host --deck deck.txt --best-of 3");
    let invite = text(&hosting.next("invite")["invite"]);
    let opponent = Page::run_by(seen, User::new(), &format!("join {invite} --deck unity"));
    let seat = opponent.first_match();
    seat.until(|now| !now["prompt"].is_null());
    seat.command("concede");
    // The host lays out its deck first, so this comes after the bot has answered.
    seat.until(|now| !now["sideboarding"].is_null() && now["waiting"]["seat"] == 1);
    seat.command("resign");
    for message in transcript(seen, &user, "astra", &hosting.finish()) {
        if message["type"] == "sideboard" {
            seen.word("a bot in a best of three", &message, "type");
        }
    }
}
