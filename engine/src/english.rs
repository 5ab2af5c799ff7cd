//! The scraps of grammar that rules text and commentary share.

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a unit", "an enemy unit".
pub(crate) fn with_article(phrase: &str) -> String {
    let lower = phrase.to_lowercase();
    let opens_on_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {phrase}", if opens_on_vowel { "an" } else { "a" })
}

/// "a card", "2 cards".
pub(crate) fn counted(count: impl Into<usize>, noun: &str) -> String {
    match count.into() {
        1 => with_article(noun),
        count => format!("{count} {noun}s"),
    }
}

/// "a", "a and b", "a, b and c", with `joint` for "and".
pub(crate) fn listed(items: &[impl AsRef<str>], joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
