//! Keeps other people's text from acting on a terminal.

mod cell;

pub use cell::cell;

use facedown_engine::is_unsafe_character;

/// `text` with anything that could move the cursor, recolour or reorder a line made visible.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe_character(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// As [`printable`], but line breaks stay.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Someone else's words inside a sentence of ours: in quotes that they cannot close, and not too long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 400;
    let shown: String = text.chars().take(LONGEST).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// Such as "1 match" or "2 matches".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_become_visible_and_letters_stay() {
        assert_eq!(printable("Zoë\x1b[2J\n\u{202e}名"), "Zoë\\u{1b}[2J\\n\\u{202e}名");
        assert_eq!(printable_lines("a\r\nb"), "a\\r\nb");
    }
}
