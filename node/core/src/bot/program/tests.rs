//! The protocol against a program that is only a list of lines.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use facedown_engine::astra::Astra;
use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::{CardRef, Face, Wait, decklist};
use serde_json::Value;

use super::*;
use crate::games::{GameId, newest_cards};
use crate::with_game;

const TIMEOUT: Duration = Duration::from_secs(60);

/// Each of its lines takes a second.
struct Scripted {
    to_write: VecDeque<Value>,
    heard: Arc<Mutex<Vec<Value>>>,
    age: Duration,
}

impl Pipe for Scripted {
    fn send(&mut self, line: Vec<u8>) -> Result<()> {
        self.heard.lock().unwrap().push(serde_json::from_slice(&line).unwrap());
        Ok(())
    }

    fn receive(&mut self, _: Duration) -> Result<Option<Vec<u8>>> {
        self.age += Duration::from_secs(1);
        Ok(self.to_write.pop_front().map(|line| line.to_string().into_bytes()))
    }

    fn age(&self) -> Duration {
        self.age
    }
}

fn scripted(lines: &[Value]) -> (Program, Arc<Mutex<Vec<Value>>>) {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let to_write = lines.iter().cloned().collect();
    let pipe = Scripted { to_write, heard: heard.clone(), age: Duration::ZERO };
    (Program::over(Box::new(pipe), "test", TIMEOUT), heard)
}

fn legal<G: Game>(position: &Position<G>) -> Vec<G::Action> {
    let mut legal = Vec::new();
    position.legal(&newest_cards::<G>(), &mut legal);
    legal
}

fn decide<G: Strategy>(position: &Position<G>, answer: Value) -> Result<Move<G::Action>> {
    let chosen = scripted(&[answer]).0.choose(&*newest_cards::<G>(), position, &legal(position));
    chosen.map(Option::unwrap)
}

/// The decision as it is sent, and then the reply to each request.
fn replies<G: Strategy>(position: &Position<G>, requests: &[Value]) -> Vec<Value> {
    let (mut program, heard) = scripted(&[requests, &[json!({"id": 1, "choice": 0})]].concat());
    program.choose(&*newest_cards::<G>(), position, &legal(position)).unwrap();
    heard.lock().unwrap().clone()
}

/// Every real choice of one game between `greedy` bots, with all faces known, and its winner.
fn game<G: Strategy>() -> (Vec<Position<G>>, Seat) {
    let (cards, mut chance) = (newest_cards::<G>(), SeededChance::new(4));
    let [a, b] = [0, 1].map(|it| decklist::starter::<G>(&cards, G::STARTER_DECKS[it].0).unwrap());
    let mut position = Position::<G>::deal(&cards, [&a, &b], &mut chance);
    let (mut bot, mut choices) = (Bot::new(BotKind::Greedy, 4), Vec::new());
    loop {
        if let Wait::Over(end) = position.run_to_decision(&cards, &mut chance, &mut ()).unwrap() {
            return (choices, end.winner().unwrap());
        }
        let legal = legal(&position);
        choices.extend((legal.len() > 1).then(|| position.clone()));
        let action = bot.choose(&*cards, &position, &legal).unwrap();
        position.apply_listed(&cards, action, &mut ());
    }
}

fn midgame() -> Position<Astra> {
    let mut choices = game::<Astra>().0.into_iter();
    choices.find(|it| it.game().turn() > 4 && legal(it).len() > 3).unwrap()
}

fn seat_of<G: Game>(position: &Position<G>) -> Seat {
    let Wait::Decision(prompt) = position.game().wait() else { panic!("nobody is asked") };
    prompt.seat
}

fn replies_ignore_hidden_cards<G: Strategy>() {
    let (size, mut chance) = (newest_cards::<G>().size(), SeededChance::new(0));
    let (choices, _) = game::<G>();
    assert!(choices.len() > 60);
    for truth in choices.iter().step_by(3) {
        let seat = seat_of(truth);
        let (own, mut changed) = (truth.seen_by(Some(seat)), truth.clone());
        for card in (0..=u8::MAX).map(|slot| CardRef { owner: seat.other(), slot }) {
            if let (None, Some(face)) = (own.known().get(card), truth.known().get(card)) {
                let shift = 1 + chance.below(u32::from(size) - 1) as u16;
                changed.learn(card, Face::new((face.index() + shift) % size));
            }
        }
        assert_ne!(changed.known(), truth.known());
        let legal = legal(truth);
        let code = legal[chance.below(legal.len() as u32) as usize].code();
        let requests = [
            json!({"ask": "next", "path": [code]}),
            json!({"ask": "playouts", "worlds": 2}),
            json!({"ask": "playouts", "paths": [[], [code], [code, 0]], "worlds": 1, "turns": 100}),
            json!({"ask": "compact", "happened": true}),
            json!({"ask": "next", "path": [code], "seed": 9}),
        ];
        let heard = replies(truth, &requests);
        assert!(heard.iter().map(|it| it["type"].as_str().unwrap()).eq([
            "decide",
            "next",
            "playouts",
            "playouts",
            "compact-decide",
            "compact-next"
        ]));
        assert!(heard == replies(&changed, &requests) && heard == replies(&own, &requests));
    }
}

#[test]
fn no_reply_depends_on_a_hidden_card() {
    for &game in GameId::ALL {
        with_game!(game, G => replies_ignore_hidden_cards::<G>());
    }
}

#[test]
fn a_path_goes_on_from_the_last_reply_to_the_end_of_a_guessed_game() {
    let choices = game::<Astra>().0;
    let (start, mut path) = (&choices[choices.len() - 4], Vec::new());
    let [asked, mut now] = replies(start, &[json!({"ask": "next"})]).try_into().unwrap();
    assert!(["view", "actions", "question"].iter().all(|field| now[field] == asked[field]));
    while now["over"] == false {
        path.push(now["actions"].as_array().unwrap().last().unwrap()["code"].clone());
        now = replies(start, &[json!({"ask": "next", "path": path})]).remove(1);
        assert!(now["type"] == "next" && now["seat"] == asked["seat"], "{now}");
    }
    assert!(now["actions"] == json!([]) && now["happened"][0]["text"].is_string());
    let has_won = now["winner"] == asked["seat"];
    assert!(now["value"].as_f64().unwrap() * if has_won { 1.0 } else { -1.0 } > 0.95);

    let too_long = [&path[..], &[json!(0)]].concat();
    let playouts = json!({"ask": "playouts", "paths": [path, too_long], "worlds": 1, "turns": 100});
    let heard = replies(start, &[playouts, json!({"ask": "next", "path": too_long})]);
    let (wins, losses) = (u8::from(has_won), u8::from(!has_won));
    assert_eq!(
        heard[1]["results"],
        json!([
            {"path": path, "playouts": 1, "value": now["value"], "wins": wins, "losses": losses},
            {"path": too_long, "playouts": 0, "value": null, "wins": 0, "losses": 0},
        ])
    );
    assert!(heard[2]["why"].as_str().unwrap().starts_with(&format!("action {} of", path.len())));
}

#[test]
fn playouts_near_the_end_foresee_the_winner() {
    let (choices, winner) = game::<Astra>();
    for seat in Seat::BOTH {
        let last = choices.iter().rfind(|it| seat_of(it) == seat).unwrap();
        let request = json!({"ask": "playouts", "paths": [[]], "worlds": 20});
        let value = replies(last, &[request])[1]["results"][0]["value"].as_f64().unwrap();
        assert!(if seat == winner { value > 0.5 } else { value < -0.5 }, "{seat:?}: {value}");
    }
}

#[test]
fn each_seed_draws_its_own_cards() {
    let mut choices = game::<Astra>().0.into_iter();
    let mulligan = facedown_engine::astra::Action::Mulligan;
    let position = choices.find(|it| legal(it).contains(&mulligan)).unwrap();
    let requests = [1, 2, 1].map(|seed| json!({"ask": "next", "path": [8], "seed": seed}));
    let heard = replies(&position, &requests);
    let hand = |at: usize| &heard[at]["view"]["players"][seat_of(&position).index()]["hand"];
    assert!(hand(1) != hand(2) && hand(1) == hand(3));
}

#[test]
fn a_compact_decision_says_what_the_full_one_does() {
    fn trim(value: &mut Value) {
        if let Value::Object(fields) = value {
            fields.retain(|_, it| ![json!(null), json!(false), json!([])].contains(it));
            fields.values_mut().for_each(trim);
        } else if let Value::Array(items) = value {
            items.iter_mut().for_each(trim);
        }
    }
    let requests = [json!({"ask": "compact"}), json!({"ask": "compact", "view": false})];
    let [mut full, compact, blind] = replies(&midgame(), &requests).try_into().unwrap();
    trim(&mut full);
    assert!(["id", "seed", "seat", "reason", "view"].iter().all(|it| full[it] == compact[it]));
    assert_eq!(compact["question"], full["question"]["kind"]);
    let shorten = |it: &Value| {
        json!({
            "code": it["code"], "verb": it["verb"], "number": it["number"],
            "subject": it["subject"]["key"], "face": it["subject"]["face"],
            "target": it["target"]["key"],
        })
    };
    let mut actions = full["actions"].as_array().unwrap().iter().map(shorten).collect();
    trim(&mut actions);
    assert!(compact["actions"] == actions && blind["actions"] == actions);
    assert!(blind.get("view").is_none());
}

#[test]
fn a_request_that_cannot_be_met_is_refused_with_its_cause() {
    let position = midgame();
    let code = legal(&position)[0].code();
    for (request, cause) in [
        (json!({"ask": "oracle"}), "expected one of `compact`, `next`, `playouts`"),
        (json!({"ask": "next", "paht": []}), "unknown field `paht`"),
        (json!({"ask": "compact", "veiw": false}), "unknown field `veiw`"),
        (json!({"ask": "next", "path": [-1]}), "`-1`"),
        (json!({"ask": "next", "path": [8]}), "starts with 8"),
        (json!({"ask": "next", "path": [code, 31]}), "no action has the code 31"),
        (json!({"ask": "next", "path": [code, 8]}), "action 1 of the path"),
        (json!({"ask": "next", "path": vec![code; 65]}), "may have 64 actions"),
        (json!({"ask": "playouts"}), "missing field `worlds`"),
        (json!({"ask": "playouts", "worlds": 0}), "from 1 to 20000, and is 0"),
        (json!({"ask": "playouts", "paths": [], "worlds": u32::MAX}), "and is 0"),
        (json!({"ask": "playouts", "paths": [[], []], "worlds": 10_001}), "and is 20002"),
        (json!({"ask": "playouts", "worlds": 1, "turns": 101}), "from 1 to 100"),
    ] {
        let reply = replies(&position, std::slice::from_ref(&request)).remove(1);
        assert!(reply["why"].as_str().is_some_and(|it| it.contains(cause)), "{request}: {reply}");
    }
}

#[test]
fn an_answer_is_a_place_or_a_code_or_a_concession() {
    let position = midgame();
    let (second, code) = (Move::Take(legal(&position)[1]), legal(&position)[1].code());
    for (answer, expected) in [
        (json!({"id": 1, "code": code}), second),
        (json!({"id": 1, "concede": true}), Move::Concede),
        // The first release ignored whatever stood beside a choice.
        (json!({"id": 1, "choice": 1, "code": "mine", "concede": true, "ask": "next"}), second),
    ] {
        assert_eq!(decide(&position, answer).unwrap(), expected);
    }
    for (answer, cause) in [
        (json!({"id": 1, "code": 8}), "the code 8, which none of the actions has"),
        (json!({"id": 1, "concede": false}), "neither conceded nor chose"),
        (json!({"id": 2, "concede": true}), "was due"),
    ] {
        let error = decide(&position, answer).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn requests_do_not_put_off_the_deadline() {
    let position = midgame();
    let (mut program, heard) = scripted(&vec![json!({"ask": "next"}); 100]);
    let failed = program.choose(&*newest_cards::<Astra>(), &position, &legal(&position));
    assert!(failed.unwrap_err().to_string().contains("within 60s; look ahead less"));
    assert_eq!(heard.lock().unwrap().len(), 1 + 60);
}

#[test]
fn between_games_a_program_can_ask_only_for_compact_messages() {
    let cards = newest_cards::<Astra>();
    let starter = decklist::starter::<Astra>(&cards, "blood-pact").unwrap();
    let spare = cards.faces().find(|face| cards.name(*face) == "Excavator").unwrap();
    let deck = Deck::new(starter.main().to_vec(), vec![spare]);
    let (mut program, heard) = scripted(&[
        json!({"ask": "compact"}),
        json!({"ask": "next"}),
        json!({"id": 1, "side": [spare]}),
        json!({"id": 2, "choice": 0}),
    ]);
    assert_eq!(program.sideboard::<Astra>(&cards, &deck).unwrap(), deck);
    let position = midgame();
    program.choose(&*cards, &position, &legal(&position)).unwrap();
    let kinds: Vec<_> = heard.lock().unwrap().iter().map(|it| it["type"].clone()).collect();
    assert_eq!(kinds, ["sideboard", "refused", "compact-decide"]);
}
