//! Where each word and bracket of a RON text is. `ron` alone says what a text means; this is for
//! pointing into one that it refuses, and for cutting cards out of one that it takes.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Text,
    /// Text whose line ends before its closing quote.
    UnclosedText,
    Open,
    Close,
    /// Any other character.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// Its offset in the source.
    pub(super) at: usize,
    pub(super) text: &'a str,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    /// The bracket that closes this one.
    pub(super) fn closer(&self) -> &'static str {
        match self.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        }
    }
}

/// The tokens, without space and comments.
pub(super) fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = after_space(rest);
        let (kind, length) = first_token(rest)?;
        let token = Token { kind, at: source.len() - rest.len(), text: &rest[..length] };
        rest = &rest[length..];
        Some(token)
    })
}

fn after_space(mut text: &str) -> &str {
    let is_space =
        |letter| " \t\n\r\x0b\x0c\u{85}\u{200e}\u{200f}\u{2028}\u{2029}".contains(letter);
    loop {
        text = text.trim_start_matches(is_space);
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(length) = block_comment(text) {
            text = &text[length..];
        } else {
            return text;
        }
    }
}

/// The length of the comment that the text starts with. Such comments nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        (at, depth) = match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            _ if depth == 0 => return (at > 0).then_some(at),
            [b'*', b'/', ..] if depth == 1 => return Some(at + 2),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [] => return Some(at),
            _ => (at + 1, depth),
        };
    }
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let run = |more: &str| {
        let is_part = |letter: char| letter.is_alphanumeric() || more.contains(letter);
        text.len() - text[first.len_utf8()..].trim_start_matches(is_part).len()
    };
    Some(match first {
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        '"' => quoted_text(text),
        '0'..='9' | '+' | '-' => (Kind::Number, run("_.")),
        _ if first.is_alphabetic() || first == '_' => {
            raw_text(text).unwrap_or_else(|| (Kind::Word, run("_#")))
        }
        _ => (Kind::Sign, first.len_utf8()),
    })
}

fn quoted_text(text: &str) -> (Kind, usize) {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' => return (Kind::Text, at + 1),
            '\n' => return (Kind::UnclosedText, at),
            '\\' => drop(letters.next()),
            _ => {}
        }
    }
    (Kind::UnclosedText, text.len())
}

/// Such as `r#"a "word""#`.
fn raw_text(text: &str) -> Option<(Kind, usize)> {
    let fenced = text.strip_prefix('r')?;
    let (fence, body) = fenced.split_at(fenced.len() - fenced.trim_start_matches('#').len());
    Some(match body.strip_prefix('"')?.split_once(&format!("\"{fence}")) {
        Some((_, rest)) => (Kind::Text, text.len() - rest.len()),
        None => (Kind::UnclosedText, text.len()),
    })
}

/// The stretch of the source that some tokens cover.
pub(super) fn span(value: &[Token]) -> Range<usize> {
    value.first().zip(value.last()).map_or(0..0, |(first, last)| first.at..last.end())
}

/// The value that the tokens start with: one token, or `Word(…)`, `(…)` or `[…]`. `None` if its
/// brackets do not match.
pub(super) fn first_value<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Word if tokens.get(index + 1).is_some_and(|next| next.text == "(") => continue,
            Kind::Open => open.push(token.closer()),
            Kind::Close if open.pop() != Some(token.text) => return None,
            Kind::UnclosedText => return None,
            _ => {}
        }
        if open.is_empty() {
            return Some(&tokens[..=index]);
        }
    }
    None
}

/// What commas separate within a value's brackets.
pub(super) fn parts<'t, 'a>(value: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let open = value.iter().position(|token| token.kind == Kind::Open);
    let inside = open.and_then(|open| value.get(open + 1..value.len() - 1)).unwrap_or_default();
    let mut depth = 0;
    let ends_part = |token: &Token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0 && token.text == ","
    };
    inside.split(ends_part).filter(|part| !part.is_empty()).collect()
}

/// The value after `name:` within a value's brackets; no tokens if it has no such field.
pub(super) fn field<'t, 'a>(value: &'t [Token<'a>], name: &str) -> &'t [Token<'a>] {
    let after_name = |part: &'t [Token<'a>]| match part {
        [word, colon, rest @ ..] if word.text == name && colon.text == ":" => Some(rest),
        _ => None,
    };
    parts(value).into_iter().find_map(after_name).unwrap_or_default()
}

/// The value in a whole file, after any `#![…]` lines.
pub(super) fn top<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    while let [Token { text: "#", .. }, Token { text: "!", .. }, rest @ ..] = tokens {
        tokens = &rest[first_value(rest)?.len()..];
    }
    first_value(tokens)
}

/// Whether the tokens start as a card does. This needs no bracket before them to be right.
pub(super) fn starts_card(tokens: &[Token]) -> bool {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    match (text(0), text(1), text(2)) {
        // `Card([…])` is a target in Legions.
        ("Card", "(", next) => next != "[",
        start => matches!(start, ("(", "id" | "name", ":")),
    }
}

/// The offset of each card in these lists of a file, as well as its mistakes allow.
pub(super) fn card_starts(tokens: &[Token], lists: &[&str]) -> Vec<usize> {
    let follows_word = |index: usize| index > 0 && tokens[index - 1].kind == Kind::Word;
    let by_look = (0..tokens.len()).filter(|at| starts_card(&tokens[*at..]) && !follows_word(*at));
    let mut starts: Vec<usize> = by_look.map(|index| tokens[index].at).collect();
    // A stray bracket can end the file's value early, and then its parts are no guide.
    let is_whole = |value: &&[Token]| span(value).end == span(tokens).end;
    let file = top(tokens).filter(is_whole).unwrap_or_default();
    let listed = lists.iter().map(|list| field(file, list));
    let listed = listed.filter(|list| list.first().is_some_and(|first| first.text == "["));
    starts.extend(listed.flat_map(parts).map(|card| card[0].at));
    starts.sort_unstable();
    starts.dedup();
    starts
}
