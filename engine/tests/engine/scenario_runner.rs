//! The runner itself: above all, that a wrong scenario fails, at the right line.

use facedown_engine::scenario::{Failure, ScenarioFile};

const POSITION: &str = "game: astra
scenario: test
host hand: Rocket Barrage; Killing Blow; Farsight Operative
host supply: 3 cards
host deck: Brand; Enrage; 2 cards
host staging: Kobold Runt as first; Kobold Runt + Caltrops
guest left: Aegis Defender (damage 1)
guest right: Sentinel Trooper
guest hand: 1 card
guest supply: 2 cards
";

fn failure_in(text: &str) -> Option<Failure> {
    ScenarioFile::read(text).unwrap().run(None).unwrap().remove(0).failure
}

/// The script's last line must fail, for a cause that holds `words`.
#[track_caller]
fn assert_fails(script: &str, words: &str) {
    let text = format!("{POSITION}{script}");
    let failure = failure_in(&text).unwrap_or_else(|| panic!("{script:?} passed"));
    assert!(failure.cause.contains(words) && failure.line == text.lines().count(), "{failure}");
}

#[track_caller]
fn assert_passes(text: &str) {
    if let Some(failure) = failure_in(text) {
        panic!("{failure}");
    }
}

#[test]
fn a_false_expectation_fails() {
    assert_fails("expect host vp: 1", "it is 0");
    assert_fails("expect winner: host", "it is none");
    assert_fails("expect host hand: Rocket Barrage; Killing Blow", "it holds");
    assert_fails("expect host hand: 2 Rocket Barrage; ...", "it holds");
    assert_fails("expect host deck: Enrage; Brand; ...", "it holds Brand; Enrage; 2 ");
    assert_fails("expect host deck: ...; Brand", "it holds");
    assert_fails("expect host staging: 2 Kobold Runt + nothing", "it holds");
    assert_fails("expect guest left: nothing", "Aegis Defender");
    assert_fails("expect Aegis Defender (damage 2)", "damage 1");
    assert_fails("expect Aegis Defender in right", "no such card");
    assert_fails("expect Kobold Runt (ready)", "several cards");
    assert_fails("expect Rocket Barrage (public)", "not public");
    assert_fails("expect guest asked", "host is asked");
    assert_fails("host: attack first -> centre\nexpect guest not asked", "guest is asked");
    assert_fails("host: attack first -> centre\nexpect told: attacks; attacks", "commentary");
    assert_fails("host: attack first -> centre\nexpect not told: attacks", "commentary");
    assert_fails("host can: play Killing Blow", "supply");
}

#[test]
fn a_refusal_must_be_of_something_that_the_question_could_take() {
    let aiming = "host: play Rocket Barrage\n";
    assert_fails("host cannot: pick Aegis Defender", "\"main\", which takes play, ");
    assert_fails("host cannot: pass", "proves nothing");
    assert_fails(&format!("{aiming}host cannot: attack Aegis Defender"), "never attack");
    assert_fails("host cannot: play Rocket Barrage -> Aegis Defender", "takes no \"->\"");
    assert_fails("host cannot: play Rocket Barrage 2", "takes no number");
    assert_passes(&format!("{POSITION}host cannot: retreat first"));
    let legions = "game: legions\nhost bases: Cinder Keep + Slag Brute\nguest bases: Glacier Hold";
    let early = failure_in(&format!("{legions}\nhost cannot: attack Slag Brute")).unwrap();
    assert!(early.cause.ends_with("never attack"), "{early}");
}

#[test]
fn scenarios_share_an_opening_and_nothing_else() {
    let text = "game: astra
        host vp: 1
        host hand: nothing
        host hand: Brand as shared
        host hand: nothing
        host vp: 2
        scenario: gives a label
        host staging: Ragetusk as own
        expect shared in hand
        expect host vp: 2
        scenario: replaces the hand
        host hand: Enrage
        expect host hand: Enrage
        scenario: lacks that label
        expect own in staging";
    let reports = ScenarioFile::read(text).unwrap().run(None).unwrap();
    let lines: Vec<_> = reports.iter().map(|it| it.failure.as_ref().map(|it| it.line)).collect();
    assert_eq!(lines, [None, None, Some(15)]);
}

#[test]
fn a_refusal_must_be_real() {
    assert_fails("host cannot: play Rocket Barrage", "host can do this");
    assert_fails("host cannot: play Ragetusk", "no such card");
    assert_fails("guest cannot: retreat Aegis Defender", "not asked at all");
    assert_fails("host cannot: play Killing Blow because renowned", "the reason given is");
    assert_fails("host cannot: plya Killing Blow", "\"plya\" is no action");
}

#[test]
fn an_unscripted_choice_or_an_unused_answer_fails() {
    assert_fails("host: play Rocket Barrage\nexpect host vp: 0", "unanswered");
    assert_fails("expect host vp: 0\nhost: play Rocket Barrage\nhost: end-turn", "not among");
    assert_fails("expect host vp: 0\nhost: yes", "not among");
    assert_fails("expect host vp: 0\nguest: pass", "guest is not being asked");
    assert_fails("expect host vp: 0\nhost: attack Kobold Runt -> left", "several different");
    assert_fails("dice: 4\nexpect host vp: 0", "never rolled");
    assert_fails("expect host vp: 0\npass until turn: guest", "nobody can pass");
    assert!(
        failure_in(&format!("{POSITION}host: end-turn")).unwrap().cause.contains("checks nothing")
    );
}

#[test]
fn a_mistake_in_the_text_names_its_line_and_the_fix() {
    assert_fails("host hand: Enrgae", "did you mean \"Enrage\"?");
    assert_fails("host hand: Enrage, Brand", "put ; between cards");
    assert_fails("host hnad: Enrage", "hand, deck");
    assert_fails("hand: Enrage", "say whose");
    assert_fails("host left: Drone (tapped)", "exhausted");
    assert_fails("host left: Drone (damage)", "needs a number");
    assert_fails("host: end-turn\nhost vp: 1", "is \"expect\" missing?");
    assert_fails("shows: Renata", "which ability");
    assert_fails("host deck: 251 cards", "at most 250");
    let unused = failure_in(&format!("{POSITION}shows: Ragetusk\nexpect host vp: 0"));
    assert!(unused.unwrap().cause.contains("never uses it"));
    let cause = |text| ScenarioFile::read(text).unwrap_err().to_string();
    assert!(cause("scenario: a").contains("game: astra"));
    assert!(cause("game: astra\nformat: 2").starts_with("line 2: format \"2\" needs a newer"));
}

#[test]
fn an_impossible_position_is_refused() {
    let lines = [
        "host hand: Enrage (damage 1)",
        "host staging: Enrage",
        "host hand: Drone",
        "host staging: Drone (attack 5)",
        "host left: Drone",
        "host centre: 2 Drone",
        "host hand: Brand + Caltrops",
        "host staging: Drone + Enrage",
        "host vp: many",
        "turn: nobody",
        "stack: Enrage",
        "host graveyard: 250 cards",
    ];
    for line in lines {
        let failure = failure_in(&format!("{POSITION}{line}\nexpect turn: host"));
        assert!(failure.is_some(), "{line}");
    }
}

#[test]
fn a_failure_shows_the_board_and_legal_actions_that_a_script_can_use() {
    let failure = failure_in(&format!("{POSITION}expect host vp: 1")).unwrap();
    let shown = failure.to_string();
    for words in
        ["line 11: expect host vp: 1", "guest left: Aegis Defender (", "play Rocket Barrage"]
    {
        assert!(shown.contains(words), "{words} is not in {shown}");
    }
    for action in &failure.legal {
        assert_passes(&format!("{POSITION}host can: {action}"));
    }
}

#[test]
fn a_scenario_may_be_typed_loosely() {
    assert_passes(
        "Game Echoes of Astra\r\n\tHost’s hand:\u{a0}2x BRAND   # two\r\nhost supply : 1\r\nguest staging: imp103\r\n\
         Host: Play brand → \r\nHOST: end turn\r\nExpect: host VP: 1\r\nexpect host hand: …\r\n",
    );
}

#[test]
fn every_die_is_scripted() {
    let attack = |dice: &str| {
        let position = "host bases: Cinder Keep + Slag Brute\nguest bases: Glacier Hold";
        let script = "host: battle; attack Slag Brute -> Glacier Hold";
        failure_in(&format!(
            "game: legions\n{position}\n{script}\n{dice}\npass\nexpect Slag Brute (rested)"
        ))
        .map(|failure| failure.cause)
    };
    assert_eq!(attack("dice: 12"), None);
    assert!(attack("dice: 1").unwrap().contains("not rested"));
    assert!(attack("").unwrap().contains("a die with 12 sides is rolled"));
    assert!(attack("dice: 13").unwrap().contains("cannot show 13"));
    assert!(attack("dice: 12 7").unwrap().contains("7 was never rolled"));
}

#[test]
fn a_wrong_detail_or_effect_is_refused_at_its_line() {
    let refusals = [
        ("host hand: Enrage @4; Brand @4", "@4 holds another card"),
        ("host hand: Enrage @256", "no sleeve's number"),
        ("host staging: Drone @3", "a token takes no"),
        ("host staging: Drone (spot 3); Drone (spot 3)", "each spot"),
        ("host staging: Drone (spot 97)", "each spot"),
        ("host hand: Enrage (held)", "cannot have the mark held"),
        ("phase: main\nhost hand: Enrage (shuffled)", "cannot have the mark shuffled"),
        ("host graveyard: Enrage (not public)", "cannot have the mark public"),
        ("host deck: 1 card (shuffled); Brand; 1 card (shuffled)", "go together"),
        ("host deck (shufled): Brand", "is no mark"),
        ("host extended: maybe", "yes or no"),
        ("host held: 1", "only exhausted"),
        ("host affinities: fire", "Lux, Nox"),
        ("host vp: 40000", "0 to 32767"),
        ("plays: 65535", "0 to 1000"),
        ("guest asked: mulligan", "host is asked main"),
        ("effect: haste; on first", "is no effect"),
        ("effect: give Haste; on first", "is no trait"),
        ("effect: give Stats(1); on first", "numbers that Stats takes"),
        ("effect: give Blitz", "needs \"on\" and a unit"),
        ("effect: give Blitz; on Caltrops", "needs \"on\" and a unit"),
        ("effect: give Blitz; on Kobold Runt", "several cards"),
        ("effect: give Blitz; on first; on first", "only one"),
        ("effect: give Blitz; on first; until end of turn 2", "has passed"),
        ("effect: give Blitz; on first; until end of turn 60000", "beyond the last"),
        ("effect: give Blitz; on first; until tomorrow", "until end of turn"),
        ("effect: advance; on first", "takes no \"on\""),
        ("effect: advance until end of turn", "too many words"),
        ("effect: watch; on first; from Enrage", "no such delayed trigger"),
        ("effect: counters; on first", "number is missing"),
        ("effect: counters 2 gold; on first", "no counter is called"),
        ("effect: allow; on Killing Blow", "a public card"),
        ("effect: return; on first", "a banished card"),
    ];
    for (lines, words) in refusals {
        let text = format!("{POSITION}{lines}");
        let failure = failure_in(&format!("{text}\nexpect turn: host")).expect(lines);
        assert!(failure.cause.contains(words) && failure.line == text.lines().count(), "{failure}");
    }
}

#[test]
fn a_wrong_legions_effect_is_refused() {
    let refusals = [
        ("effect: boost power; on Slag Brute", "number is missing"),
        ("effect: boost power 200; on Slag Brute", "no number that fits"),
        ("effect: boost Flying; on Slag Brute", "is no keyword"),
        ("effect: used 9; on Slag Brute", "1 to 8"),
        ("effect: copy; on Slag Brute; of Cinder Keep", "a unit's name"),
        ("effect: attack; on Slag Brute; at Glacier Hold", "main-2"),
        ("host bases: Sunken Grove @5", "takes no @"),
        ("host hand: Scorch @1", "holds another card"),
        ("host bases: Sunken Grove + Sapper (arrival 1)", "same arrival"),
        ("host mulligans-taken: 3", "0 to 2"),
        ("host plays: 255", "0 to 200"),
    ];
    let position = "host bases: Cinder Keep + Slag Brute (arrival 1)\nguest bases: Glacier Hold";
    for (line, words) in refusals {
        let failure = failure_in(&format!("game: legions\n{position}\n{line}\nexpect turn: host"));
        assert!(failure.as_ref().is_some_and(|it| it.cause.contains(words)), "{line}: {failure:?}");
    }
}

#[test]
fn scripted_luck_and_a_count_of_actions_must_be_right() {
    assert_fails("expect host actions: 1", "there are ");
    assert_fails("expect guest actions: 1", "host is asked");
    assert_fails("host draws: Brand\nexpect host vp: 0", "never came");
    assert_fails("host resleeves: 1 0\nexpect host vp: 0", "never re-sleeved");
    let missing =
        "guest deck (shuffled): Enrage\nguest draws: Brand\nhost: end-turn\nexpect turn: guest";
    assert_fails(missing, "not among the shuffled");
}

#[test]
fn a_file_may_hold_its_own_card_set() {
    let card = r#"Card(id: "X1", name: "Lone Pawn", affinity: Neutral, rarity: Common, cost: 1, kind: Unit(7, 1, 1))"#;
    let scenario =
        "game: astra\nhost staging: Lone Pawn\nexpect Lone Pawn in staging (attack 7)\ncard-set:\n";
    assert_passes(&format!("{scenario}CardSet(format: 1, cards: [\n{card},\n])\n"));
    let broken = ScenarioFile::read(&format!("{scenario}CardSet(format: 1, cards: [\n???\n])"));
    assert_eq!(broken.unwrap().run(None).unwrap_err().line, 6);
    assert!(ScenarioFile::read(&format!("cards: other.ron\n{scenario}")).is_err());
}
