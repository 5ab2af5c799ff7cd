//! The short form of a decision: no words, and no field that is `null`, `false` or `[]`.

use std::cell::RefCell;
use std::io::{self, Write};

use facedown_engine::{Choice, Face, Named, Narration, Reason, Seat};
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use super::messages::Prospect;

/// Enough for most lines, so that few have to grow.
const USUAL_BYTES: usize = 4096;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Contents {
    /// Whether to send the table.
    pub(super) view: bool,
    /// Whether to send what has happened.
    pub(super) happened: bool,
}

impl Default for Contents {
    fn default() -> Contents {
        Contents { view: true, happened: false }
    }
}

/// What takes the place of `decide` and `next` once a program has asked for `compact`. A field that
/// would be `null`, `false` or `[]` is left out, at any depth.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type")]
pub(super) enum CompactMessage<'a, View> {
    /// You must choose among two or more actions.
    #[serde(rename = "compact-decide")]
    Decide {
        /// Your answer repeats it.
        id: u64,
        /// For your randomness.
        seed: u32,
        #[serde(flatten)]
        scene: CompactScene<'a, View>,
    },
    /// The reply to `next`: your next choice in one guessed world, or the end of the game there.
    #[serde(rename = "compact-next")]
    Next {
        #[serde(flatten)]
        prospect: Prospect,
        #[serde(flatten)]
        scene: CompactScene<'a, View>,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct CompactScene<'a, View> {
    /// Yours.
    pub(super) seat: Seat,
    /// Why you are asked.
    pub(super) reason: Option<Reason>,
    /// The question's kind.
    pub(super) question: Option<&'static str>,
    /// The card that asks it.
    pub(super) source: Option<Named>,
    /// The table as your seat sees it.
    pub(super) view: Option<View>,
    /// What has happened since your last decision.
    pub(super) happened: Vec<Happening<'a>>,
    /// What you may do.
    pub(super) actions: Vec<CompactChoice>,
}

/// A legal action.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Action"))]
pub(super) struct CompactChoice {
    /// Its number in a log, which is fixed for a version of the rules.
    code: u32,
    /// What kind of action it is.
    verb: &'static str,
    /// The key of what acts or is picked.
    subject: Option<String>,
    /// The subject's face.
    face: Option<Face>,
    /// The key of what it acts on.
    target: Option<String>,
    /// An amount, or which of a card's abilities or modes, from 1.
    number: Option<u16>,
}

/// Something that happened in public.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Happening<'a> {
    /// What kind of thing happened.
    kind: &'static str,
    /// Who did it or had it done to them.
    seat: Option<Seat>,
    /// The key of what acted or was acted on.
    subject: Option<&'a str>,
    /// The subject's face.
    face: Option<Face>,
    /// The key of what it acted on or where it went.
    target: Option<&'a str>,
    /// Damage, points, cards, or a die's result.
    amount: Option<i32>,
}

impl CompactChoice {
    pub(super) fn new(code: u32, choice: Choice) -> CompactChoice {
        let Choice { verb, subject, target, number, .. } = choice;
        let face = subject.as_ref().and_then(|it| it.face);
        let [subject, target] = [subject, target].map(|named| Some(named?.key));
        CompactChoice { code, verb, subject, face, target, number }
    }
}

impl<'a> From<&'a Narration> for Happening<'a> {
    fn from(told: &'a Narration) -> Self {
        let face = told.subject.as_ref().and_then(|it| it.face);
        let [subject, target] = [&told.subject, &told.target].map(|it| Some(&*it.as_ref()?.key));
        Happening { kind: told.kind, seat: told.seat, subject, face, target, amount: told.amount }
    }
}

/// `message` as JSON without its empty fields.
pub(super) fn line(message: &impl Serialize) -> Vec<u8> {
    let line = RefCell::new(Vec::with_capacity(USUAL_BYTES));
    let eraser = Eraser { line: &line, field_starts: Vec::new() };
    let mut serializer = Serializer::with_formatter(Appender(&line), eraser);
    message.serialize(&mut serializer).expect("a message is plain data");
    line.take()
}

struct Appender<'a>(&'a RefCell<Vec<u8>>);

impl Write for Appender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Takes a field back out of the line once its value has turned out to be empty. The views' own
/// types cannot skip such fields, because the page and other programs are promised all of them.
struct Eraser<'a> {
    line: &'a RefCell<Vec<u8>>,
    field_starts: Vec<usize>,
}

impl Formatter for Eraser<'_> {
    #[inline]
    fn begin_object_key<W: ?Sized + Write>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        let mut line = self.line.borrow_mut();
        self.field_starts.push(line.len());
        if line.last() != Some(&b'{') {
            line.push(b',');
        }
        Ok(())
    }

    #[inline]
    fn end_object_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        let mut line = self.line.borrow_mut();
        // Only `null` ends in an l, and only `false` in "se".
        let is_empty = matches!(line[..], [.., b'l'] | [.., b's', b'e'] | [.., b'[', b']']);
        if let Some(start) = self.field_starts.pop().filter(|_| is_empty) {
            line.truncate(start);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn empty_fields_go_and_all_else_stays() {
        let message = json!({
            "a": null,
            "b": [null, false, [], {"c": false, "d": []}],
            "e": {"f": 0, "g": null, "h": true, "i": [[]]},
            "j": ["null", "false", "[]", "{", ""],
            "k": "null",
            "l": false,
        });
        assert_eq!(
            String::from_utf8(super::line(&message)).unwrap(),
            r#"{"b":[null,false,[],{}],"e":{"f":0,"h":true,"i":[[]]},"j":["null","false","[]","{",""],"k":"null"}"#
        );
    }
}
