//! A line's entries, of which there may be several.

use super::entry::{Entry, MOST_COPIES, Miss, read_count, read_entry, split_count};
use super::markup;
use super::names::{Names, fold, words};
use crate::CardSet;
use crate::printable::quoted;

/// One of a line's entries, or why it cannot be read.
pub(super) type Piece = Result<Entry, Miss>;

/// The line as one entry or as several, of which some may be misspelt.
pub(super) fn read_entries<C: CardSet>(names: &Names<C>, line: &str) -> Result<Vec<Piece>, Miss> {
    if markup::is_partly_struck(line) {
        let line = quoted(line);
        return Err(Miss::Unclear(format!("part of {line} is struck out: delete that part")));
    }
    let (is_numbered, line) = markup::unnumbered(line);
    let miss = match read_entry(names, line) {
        Ok(Entry { face, count: None }) if is_numbered => {
            let name = names.cards.name(face);
            let advice = format!("Write it as in \"2 {name}\"");
            return Err(Miss::Unclear(format!(
                "is the number before \"{name}\" its count? {advice}"
            )));
        }
        Ok(entry) => return Ok(vec![Ok(entry)]),
        Err(miss) => miss,
    };
    let parts: Vec<&str> =
        line.split([',', ';', '|', '\t', '/']).filter(|part| !fold(part).is_empty()).collect();
    let ways = [delimited(names, &parts), run_together(names, line)];
    let misses = |pieces: &Vec<Piece>| pieces.iter().filter(|piece| piece.is_err()).count();
    ways.into_iter().filter(|pieces| is_list(names, pieces)).min_by_key(misses).ok_or(miss)
}

/// Whether the pieces are all meant as cards, and are not a sentence or one row's cells.
fn is_list<C: CardSet>(names: &Names<C>, pieces: &[Piece]) -> bool {
    let is_known = |piece: &Piece| match piece {
        Ok(_) => true,
        Err(Miss::Unknown { name, .. }) => names.resembled(name).is_some(),
        Err(Miss::Unclear(_)) => false,
    };
    let is_counted = |piece: &Piece| {
        matches!(piece, Err(Miss::Unknown { count: Some(1..=MOST_COPIES), name })
            if name.contains(char::is_alphabetic))
    };
    // Looking for a likeness is slow, so plain talk is ruled out first.
    pieces.len() > 1
        && (pieces.iter().any(Result::is_ok) || pieces.iter().all(is_counted))
        && pieces.iter().all(|piece| is_counted(piece) || is_known(piece))
        && pieces.iter().any(is_known)
}

fn delimited<C: CardSet>(names: &Names<C>, mut parts: &[&str]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let is_named = |text: &str| !names.longest_name(&words(text)).1.is_empty();
    let has_names = parts.iter().any(|part| is_named(part));
    while parts.len() > usize::from(pieces.is_empty()) {
        let is_after_count = !matches!(pieces.last(), Some(Ok(Entry { count: None, .. })));
        let read = |length: usize| {
            let run = parts.get(..length)?;
            let text = run.join(" ");
            let entry = read_entry(names, &text).ok()?;
            // Beside a name, an id is more likely that card's set and number than another card.
            let is_card = is_named(&text)
                || (!has_names && run.iter().any(|part| names.mentioned(part).is_some()))
                || (is_after_count
                    && entry.count.is_some()
                    && run.len() == 1
                    && text.split_whitespace().count() == 2);
            is_card.then_some((length, entry))
        };
        // The shortest run that has a count; a name may itself hold a comma.
        let counted = (1..=3).filter_map(read).find(|(_, entry)| entry.count.is_some());
        let (length, piece) = match counted.or_else(|| (1..=2).find_map(read)) {
            Some((length, entry)) => (length, Ok(entry)),
            None => {
                let goes_on = |part: &&&str| {
                    split_count(part).0.is_none() && read_count(part).is_none() && !is_named(part)
                };
                let length = 1 + parts[1..].iter().take(2).take_while(goes_on).count();
                let text = parts[..length].join(",");
                let refused = |_| Err(Miss::Unclear(String::new()));
                (length, read_entry(names, &text).and_then(refused))
            }
        };
        pieces.push(piece);
        parts = &parts[length..];
    }
    pieces
}

/// `3 Name 2 Name`, as a chat box that knows no line breaks leaves a list.
fn run_together<C: CardSet>(names: &Names<C>, line: &str) -> Vec<Piece> {
    let parts: Vec<&str> = line.split_whitespace().collect();
    if parts.first().is_none_or(|first| read_count(first).is_none()) {
        return Vec::new();
    }
    // `(or 2 Name)` and `(IMP) 2 [Ramp]` belong to the entry before them.
    if line.contains(['(', '[']) && !parts.iter().all(|part| is_balanced(part)) {
        return Vec::new();
    }
    let starts_entry = |before: &str, part: &str| {
        read_count(part).is_some() && !before.ends_with(')') && !part.starts_with(['(', '['])
    };
    let runs = parts.chunk_by(|before, next| !starts_entry(before, next));
    let read =
        |run: &[&str]| read_entry(names, &run.strip_suffix(&["and"]).unwrap_or(run).join(" "));
    let pieces: Vec<Piece> = runs.map(read).collect();
    let lacks_count = |piece: &Piece| piece.as_ref().is_ok_and(|entry| entry.count.is_none());
    // `2 Name - my 2 best` is a remark, unless each failure looks like a name.
    let is_remark = |piece: &Piece| matches!(piece, Err(Miss::Unknown { name, .. }) if names.resembled(name).is_none());
    if pieces.len() < 2 || pieces.iter().any(|piece| lacks_count(piece) || is_remark(piece)) {
        return Vec::new();
    }
    pieces
}

fn is_balanced(word: &str) -> bool {
    word.matches(['(', '[']).count() == word.matches([')', ']']).count()
}
