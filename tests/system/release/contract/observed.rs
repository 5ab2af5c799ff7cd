//! What a tour saw, and how that is written down and compared with a release's recording.
//!
//! A recording has three kinds of line, with tabs between the columns:
//!
//! | line | a later build |
//! |---|---|
//! | `fact SUBJECT TEXT` | must show it again |
//! | `requires COMMAND ARGUMENT` | may require no other argument for that command |
//! | `field SUBJECT PATH TYPE` | must give that field, and with none but its recorded types |

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use facedown_tests::{Ended, text};
use serde_json::{Value, json};

/// What lies at or below these depends on the cards dealt or on timing. Such a field may be null or
/// go unseen in any tour, but wherever its object is seen it must be there, and of its type.
const LEFT_TO_CHANCE: [&str; 10] = [
    " view",
    ".actions[].",
    ".draft[]",
    ".happened[].",
    ".history[].",
    ".progress",
    ".prompt.",
    ".question.",
    ".told[].",
    ".warning",
];
/// Where the keys of an object are data, such as the names of cards.
const MAPS: [&str; 4] = [".why_not", "$.main", "$.side", "$.bases"];

const NULL: &str = "null";
/// The type of a field that its object lacks.
const ABSENT: &str = "absent";

/// A subject, and a path such as `$.terms.game` or `$.names[]` in its JSON.
type Place = (String, String);

#[derive(Default)]
pub struct Observed {
    facts: RefCell<BTreeSet<(String, String)>>,
    required: RefCell<BTreeSet<(String, String)>>,
    types: RefCell<BTreeMap<Place, BTreeSet<&'static str>>>,
    /// For each place of an object, the keys that it had every time.
    constant_keys: RefCell<BTreeMap<Place, BTreeSet<String>>>,
}

impl Observed {
    /// Something that every tour shows, whatever the cards and the timing.
    pub fn fact(&self, subject: &str, fact: impl Display) {
        self.facts.borrow_mut().insert((subject.into(), fact.to_string()));
    }

    pub fn requires(&self, command: &str, argument: &str) {
        self.required.borrow_mut().insert((command.into(), argument.into()));
    }

    /// The fields of `value`, at every depth.
    pub fn json(&self, subject: &str, value: &Value) {
        self.walk(subject, "$".into(), value);
    }

    /// The value of a field that holds one of a few words, which programs compare.
    pub fn word(&self, subject: &str, object: &Value, field: &str) {
        self.fact(subject, format_args!("{field} can be {}", object[field]));
    }

    /// Takes a game's view out of the message that holds it, so that each view is described once.
    pub fn take_view(&self, game: &str, view: &mut Value) {
        if view.is_object() {
            self.json(&format!("{game} view"), &std::mem::replace(view, json!({})));
        }
    }

    /// The JSON lines and the exit code of the run that `title` describes.
    pub fn run(&self, title: &str, ended: &Ended) {
        for line in ended.json() {
            let kind = text(&line["type"]);
            self.fact(title, format_args!("prints {kind}"));
            self.json(&format!("{kind} line"), &line);
        }
        self.exit(title, ended);
    }

    pub fn exit(&self, title: &str, ended: &Ended) {
        self.fact(title, format_args!("exits with {}", ended.code.expect("no signal ended it")));
    }

    fn walk(&self, subject: &str, path: String, value: &Value) {
        let place = (subject.to_owned(), path.clone());
        let kind = match value {
            Value::Null => NULL,
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.walk(subject, format!("{path}[]"), item));
                "array"
            }
            Value::Object(entries) if MAPS.iter().any(|map| path.ends_with(map)) => {
                entries.values().for_each(|item| self.walk(subject, format!("{path}[]"), item));
                "object"
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(key, it)| self.walk(subject, format!("{path}.{key}"), it));
                let mut constant_keys = self.constant_keys.borrow_mut();
                let keys = constant_keys.entry(place.clone());
                keys.or_insert_with(|| fields.keys().cloned().collect())
                    .retain(|key| fields.contains_key(key));
                "object"
            }
        };
        self.types.borrow_mut().entry(place).or_default().insert(kind);
    }

    fn types_at(&self, subject: &str, path: &str) -> BTreeSet<&'static str> {
        let place = |path: &str| (subject.to_owned(), path.to_owned());
        let mut types = self.types.borrow().get(&place(path)).cloned().unwrap_or_default();
        if let Some((parent, key)) = path.rsplit_once('.').filter(|_| !path.ends_with("[]"))
            && self.constant_keys.borrow().get(&place(parent)).is_some_and(|it| !it.contains(key))
        {
            types.insert(ABSENT);
        }
        types
    }

    /// All that was seen, as the lines of a recording.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (kind, pairs) in [("fact", &self.facts), ("requires", &self.required)] {
            lines.extend(pairs.borrow().iter().map(|(of, what)| format!("{kind}\t{of}\t{what}")));
        }
        for (subject, path) in self.types.borrow().keys() {
            let types = self.types_at(subject, path).into_iter();
            lines.extend(types.map(|kind| format!("field\t{subject}\t{path}\t{kind}")));
        }
        lines
    }

    /// Each way in which this falls short of a recording, in words.
    pub fn breaches(&self, recording: &str) -> Vec<String> {
        let mut breaches = Vec::new();
        let (mut subjects, mut required) = (BTreeSet::new(), BTreeSet::new());
        let mut fields: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for line in recording.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["fact", subject, fact] => {
                    subjects.insert(subject);
                    if !self.facts.borrow().contains(&(subject.into(), fact.into())) {
                        breaches.push(format!("{subject}: no longer true: {fact}"));
                    }
                }
                ["requires", command, argument] => _ = required.insert((command, argument)),
                ["field", of, path, kind] => _ = fields.entry((of, path)).or_default().insert(kind),
                _ => panic!("not a line of a recording: {line}"),
            }
        }
        for (command, argument) in self.required.borrow().iter() {
            if subjects.contains(&**command) && !required.contains(&(command, argument)) {
                breaches.push(format!("{command}: newly requires {argument}"));
            }
        }
        for ((subject, path), recorded) in fields {
            let now = self.types_at(subject, path);
            if !field_is_kept(&format!("{subject}{path}"), &recorded, &now) {
                breaches.push(format!("{subject}: {path} was {recorded:?}, and is {now:?}"));
            }
        }
        breaches
    }
}

fn field_is_kept(place: &str, recorded: &BTreeSet<&str>, now: &BTreeSet<&str>) -> bool {
    let by_chance = LEFT_TO_CHANCE.iter().any(|part| place.contains(part));
    let mut with_values = recorded.iter().filter(|kind| ![NULL, ABSENT].contains(kind));
    // A field that the release was only seen to leave empty has no known type.
    let has_known_type = with_values.clone().next().is_some();
    let is_allowed = |kind: &&str| match *kind {
        _ if recorded.contains(kind) => true,
        ABSENT => false,
        NULL => by_chance,
        _ => !has_known_type,
    };
    now.iter().all(is_allowed) && (by_chance || with_values.all(|kind| now.contains(kind)))
}

#[test]
fn json_may_gain_fields_but_not_lose_or_change_any() {
    let seen = |values: Value| {
        let seen = Observed::default();
        values.as_array().unwrap().iter().for_each(|value| seen.json("it", value));
        seen
    };
    let recording = seen(json!([{"seq": 1, "happened": [{"seat": 0}]}])).lines().join("\n");
    for (later, is_kept) in [
        (json!([{"seq": 2, "new": 1, "happened": [{"seat": 1, "new": 1}]}]), true),
        (json!([{"seq": 2, "happened": [{"seat": null}]}]), true),
        (json!([{"seq": 2, "happened": [{"who": 1}]}]), false),
        (json!([{"seq": 2, "happened": [{"seat": "host"}]}]), false),
        (json!([{"seq": 2.5, "happened": [{"seat": 1}]}]), false),
        (json!([{"seq": 2, "happened": [{"seat": 1}]}, {"seq": null, "happened": []}]), false),
        (json!([{"seq": 2, "happened": [{"seat": 1}]}, {"happened": []}]), false),
        (json!([]), false),
    ] {
        assert_eq!(seen(later.clone()).breaches(&recording).is_empty(), is_kept, "{later}");
    }
}

#[test]
fn only_a_new_command_may_require_something_new() {
    let seen = Observed::default();
    seen.fact("host", "is a command");
    seen.requires("host", "--deck");
    let recording = seen.lines().join("\n");
    seen.requires("witness", "--key");
    seen.requires("host", "--key");
    assert_eq!(seen.breaches(&recording), ["host: newly requires --key"]);
}
