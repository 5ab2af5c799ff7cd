//! Reads RON, and puts what `ron` refuses in a card designer's words, with the likely fix.

use ron::error::{Error, Position, SpannedError};
use serde::de::DeserializeOwned;

use super::tokens::{Kind, Token, first_value, span, starts_card, tokens};
use crate::decklist::names::{fold, is_slip};
use crate::english::listed;
use crate::printable::printable;

/// How deep `ron` may call itself. A card at the games' own limits stays well within it.
const MAX_RECURSION: usize = 64;
/// How far past a mistake its words may look, in bytes.
const LOOK_AHEAD: usize = 400;
/// The most characters of the author's text that a message repeats.
const LONGEST_QUOTE: usize = 40;
/// How many words are tried around a bare number, as in `N(2)`. Each costs another reading.
const WRAPPERS_TRIED: usize = 4;

/// Why a text cannot be read, and where.
#[derive(Clone, Debug)]
pub struct Misreading {
    /// An offset in the text.
    pub(crate) at: usize,
    pub(crate) cause: String,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_RECURSION)
        .from_str(text)
}

/// Reads a whole text, with optional fields written bare.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Misreading> {
    parse(text).map_err(|error| explain(text, &error, |text| parse::<T>(text).err()))
}

/// What is wrong with the `T` that the text starts with, whatever follows it.
pub(crate) fn misread_start<T: DeserializeOwned>(text: &str) -> Option<Misreading> {
    let error = parse::<T>(text).err().filter(|error| error.code != Error::TrailingCharacters)?;
    Some(explain(text, &error, |text| parse::<T>(text).err()))
}

/// Reads another text as the same type, to learn what would do in place of a mistake.
type Retry = fn(&str) -> Option<SpannedError>;

fn explain(text: &str, error: &SpannedError, retry: Retry) -> Misreading {
    let cursor = offset(text, error.span.end);
    let near: Vec<Token> = tokens(text).take_while(|it| it.at < cursor + LOOK_AHEAD).collect();
    let (before, after) = near.split_at(near.partition_point(|token| token.end() <= cursor));
    let scene = Scene { text, near: &near, before, after, retry };
    let (at, cause) = scene.broken_punctuation(&error.code).unwrap_or_else(|| scene.word(error));
    Misreading { at, cause }
}

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    start + text[start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
}

/// The author's text, short and harmless, in backticks.
fn code(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).map(printable).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" })
}

/// The one of `words` that `typed` is probably meant as, or else all of them.
fn advice(typed: &str, words: &[&str]) -> String {
    let typed: String = fold(typed).chars().take(LONGEST_QUOTE).collect();
    let close = words.iter().filter(|word| is_slip(&typed, &fold(word)));
    match close.min_by_key(|word| strsim::osa_distance(&typed, &fold(word))) {
        Some(word) => format!("did you mean `{word}`?"),
        None => {
            format!("write {}", listed(&words.iter().map(|it| code(it)).collect::<Vec<_>>(), "or"))
        }
    }
}

/// A text at the place where `ron` gave up.
struct Scene<'a> {
    text: &'a str,
    /// `before`, then `after`.
    near: &'a [Token<'a>],
    before: &'a [Token<'a>],
    after: &'a [Token<'a>],
    retry: Retry,
}

impl Scene<'_> {
    /// Where the next token is, or the end of the last one.
    fn next_at(&self) -> usize {
        self.after.first().map_or(span(self.before).end, |token| token.at)
    }

    fn next(&self) -> &str {
        self.after.first().map_or("", |token| token.text)
    }

    /// The next value as it is written.
    fn value(&self) -> &str {
        first_value(self.after).map_or(self.next(), |value| &self.text[span(value)])
    }

    fn previous(&self) -> (usize, &str) {
        self.before.last().map_or((0, ""), |token| (token.at, token.text))
    }

    /// The innermost bracket that is still open, with any word before it: its place, its text and
    /// what closes it.
    fn open(&self) -> Option<(usize, &str, &'static str)> {
        let mut depth = 0;
        let index = self.before.iter().rposition(|token| {
            depth += i32::from(token.kind == Kind::Close) - i32::from(token.kind == Kind::Open);
            depth < 0
        })?;
        let bracket = self.before[index];
        let word = self.before[..index].last().filter(|token| token.kind == Kind::Word);
        let at = word.map_or(bracket.at, |word| word.at);
        Some((at, &self.text[at..bracket.end()], bracket.closer()))
    }

    /// A quote or a bracket that was left open, which `ron` notices only later and as something else.
    fn broken_punctuation(&self, error: &Error) -> Option<(usize, String)> {
        let mut read = self.before.iter().chain(self.after.first());
        if let Some(unclosed) = read.find(|token| token.kind == Kind::UnclosedText) {
            // Quotes pair up wrongly from the one that is missing, so any of the line's may be it.
            return Some((unclosed.at, "a `\"` is missing on this line".into()));
        }
        let (at, open, closer) = self.open()?;
        let unclosed = || format!("{} is never closed: a `{closer}` is missing", code(open));
        let from_previous = &self.near[self.before.len().saturating_sub(1)..];
        match (error, self.after.first()) {
            (Error::Message(_) | Error::UnclosedBlockComment, _) => None,
            (Error::NoSuchStructField { .. } | Error::NoSuchEnumVariant { .. }, _) => {
                starts_card(from_previous).then(|| (at, unclosed()))
            }
            (_, None) => Some((at, unclosed())),
            (_, Some(next)) if next.kind == Kind::Close && next.text != closer => {
                let cause =
                    format!("{} needs its `{closer}` before this `{}`", code(open), next.text);
                Some((next.at, cause))
            }
            (Error::ExpectedIdentifier, _) if starts_card(self.after) => Some((at, unclosed())),
            _ => None,
        }
    }

    fn word(&self, error: &SpannedError) -> (usize, String) {
        let (next_at, (previous_at, previous)) = (self.next_at(), self.previous());
        let (open_at, open, _) = self.open().unwrap_or_default();
        let named = code(&format!("{open}…)"));
        let at_word = |word: &str| {
            let token = self.before.iter().rfind(|token| token.text == word);
            token.map_or(previous_at, |token| token.at)
        };
        match &error.code {
            Error::Message(cause) => (previous_at, cause.clone()),
            Error::NoSuchEnumVariant { found, .. } if self.next() == ":" => {
                let cause =
                    format!("{} cannot stand within {}", code(&format!("{found}:")), code(open));
                (at_word(found), format!("{cause}; close that first, or leave the name out"))
            }
            Error::NoSuchEnumVariant { expected, found, .. } => {
                let cause =
                    format!("{} cannot stand here; {}", code(found), advice(found, expected));
                (at_word(found), cause)
            }
            Error::NoSuchStructField { expected, found, .. } => {
                let cause =
                    format!("{named} has no field {}; {}", code(found), advice(found, expected));
                (at_word(found), cause)
            }
            Error::MissingStructField { field, .. } => {
                (open_at, format!("{named} lacks the field `{field}`"))
            }
            Error::DuplicateStructField { field, .. } => {
                (at_word(field), format!("the field `{field}` is given twice"))
            }
            Error::ExpectedDifferentStructName { expected, found } => {
                (at_word(found), format!("write `{expected}` in place of {}", code(found)))
            }
            Error::ExpectedDifferentLength { expected, found } => {
                let wanted = expected.split(' ').find(|word| word.parse::<u8>().is_ok());
                (open_at, format!("{named} takes {} values, not {found}", wanted.unwrap_or("more")))
            }
            Error::ExpectedIdentifier
            | Error::SuggestRawIdentifier(_)
            | Error::InvalidIdentifier(_) => (next_at, self.not_a_word()),
            Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::ExpectedArrayEnd => {
                self.not_an_end(&error.code, &named)
            }
            Error::ExpectedMapColon => (next_at, format!("write `:` after {}", code(previous))),
            Error::ExpectedNamedStructLike(name) if name.contains("Card") || *name == "Overlay" => {
                (next_at, format!("`{name}(…)` belongs here"))
            }
            Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
                match self.before.last().map(|token| token.kind) {
                    Some(Kind::Word) => {
                        (previous_at, format!("{} takes values, in round brackets", code(previous)))
                    }
                    _ => (next_at, self.belongs("something in round brackets", None)),
                }
            }
            Error::ExpectedArray => {
                (next_at, self.belongs("a list", Some(format!("[{}]", self.value()))))
            }
            Error::ExpectedString => {
                let bare = self.after.first().filter(|token| token.kind != Kind::Sign);
                let fix = bare.map(|_| format!("\"{}\"", self.bare_words()));
                (next_at, self.belongs("text in straight double quotes", fix))
            }
            Error::ExpectedBoolean => (next_at, self.belongs("`true` or `false`", None)),
            Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
                let digits = self.value().trim_matches(|letter: char| !letter.is_ascii_digit());
                let fix = digits.parse::<u8>().ok().map(|number| number.to_string());
                (next_at, self.belongs("a whole number", fix))
            }
            Error::IntegerOutOfBounds | Error::InvalidValueForType { .. } => self.out_of_range(),
            Error::InvalidEscape(_) => (next_at, "in text, write a backslash as `\\\\`".into()),
            Error::UnclosedBlockComment => {
                (span(self.before).end, "a `/*` comment after this is never closed".into())
            }
            Error::TrailingCharacters => {
                (next_at, "this comes after the file's last bracket; is one too many?".into())
            }
            Error::ExceededRecursionLimit => (open_at, "brackets are nested too deep here".into()),
            _ if self.after.is_empty() => (next_at, "the file ends too soon".into()),
            _ => (next_at, format!("{} cannot stand here", code(self.next()))),
        }
    }

    /// Says what belongs where the next value is.
    fn belongs(&self, what: &str, fix: Option<String>) -> String {
        match (self.next(), fix) {
            ("," | ")" | "]" | "", _) => format!("{what} is missing here"),
            (_, Some(fix)) => format!("{what} belongs here; write {}", code(&fix)),
            (_, None) => format!("{what} belongs here, not {}", code(self.value())),
        }
    }

    /// A name without its quotes, which may be several words.
    fn bare_words(&self) -> &str {
        let is_bare = |token: &&Token| matches!(token.kind, Kind::Word | Kind::Number);
        match self.after.iter().take_while(is_bare).count() {
            0 => "…",
            count => &self.text[span(&self.after[..count])],
        }
    }

    /// What `ron` says of the text with `word` in place of the next value, and how far it gets.
    fn retry_with(&self, word: &str) -> Option<(Error, usize)> {
        let (at, is_sign) = (self.next_at(), [",", ")", "]"].contains(&self.next()));
        let rest = &self.text[at + if is_sign { 0 } else { self.value().len() }..];
        let text = format!("{}{word}{rest}", &self.text[..at]);
        (self.retry)(&text).map(|error| (error.code, offset(&text, error.span.end)))
    }

    fn not_a_word(&self) -> String {
        let value = self.value();
        let words = match self.retry_with("Unknown") {
            _ if self.next() == "," && self.previous().1 == "," => {
                return "this comma is one too many".into();
            }
            Some((Error::NoSuchEnumVariant { expected, .. }, _)) => expected,
            Some((Error::NoSuchStructField { expected, .. }, _)) => {
                return format!(
                    "{}; {}",
                    self.belongs("a field's name", None),
                    advice(value, expected)
                );
            }
            _ => return self.belongs("a word", None),
        };
        let reads = |fix: &String| {
            self.retry_with(fix).is_none_or(|(_, stop)| stop >= self.next_at() + fix.len())
        };
        let fix = match self.after.first().map(|token| token.kind) {
            Some(Kind::Number) => {
                words.iter().take(WRAPPERS_TRIED).map(|word| format!("{word}({value})")).find(reads)
            }
            Some(Kind::Text | Kind::Open) => {
                Some(value.trim_matches(['"', '[', ']']).to_owned()).filter(reads)
            }
            _ => None,
        };
        match fix {
            Some(fix) => format!("write {} in place of {}", code(&fix), code(value)),
            None => format!("{}; {}", self.belongs("a word", None), advice(value, words)),
        }
    }

    /// Something follows a value where a comma or a closing bracket should.
    fn not_an_end(&self, error: &Error, named: &str) -> (usize, String) {
        let (previous_at, previous) = self.previous();
        match (self.before.last().map(|token| token.kind), self.after.first()) {
            (_, Some(next @ Token { kind: Kind::Number, .. })) if next.text.contains('.') => {
                (next.at, format!("a whole number belongs here, not {}", code(next.text)))
            }
            (Some(Kind::Word), Some(Token { text: "(", .. })) => {
                (previous_at, format!("{} takes no values: leave out its brackets", code(previous)))
            }
            _ if previous == "," || self.next() == "," && *error != Error::ExpectedComma => {
                (self.next_at(), format!("{named} takes no more values; is a `)` missing?"))
            }
            (_, Some(Token { kind: Kind::Sign, at, text })) => {
                (*at, format!("a comma belongs here, not {}", code(text)))
            }
            _ => {
                (span(self.before).end, format!("a comma is missing before {}", code(self.next())))
            }
        }
    }

    fn out_of_range(&self) -> (usize, String) {
        let mut near = self.before.last().into_iter().chain(self.after.first());
        match near.find(|token| token.kind == Kind::Number) {
            Some(Token { at, text, .. }) if text.starts_with('-') => {
                (*at, format!("{} is too low here", code(text)))
            }
            Some(Token { at, text, .. }) => (*at, format!("{} is too high here", code(text))),
            None => (self.next_at(), format!("{} cannot stand here", code(self.value()))),
        }
    }
}
