//! Keeps other people's text from acting on a terminal.

/// Whether the character could command a terminal or reorder a line: a control code, a line or
/// paragraph separator, or a mark that embeds, overrides or isolates a direction of text.
pub fn is_unsafe_character(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The character, or a space for an unsafe one.
pub(crate) fn printable(character: char) -> char {
    if is_unsafe_character(character) { ' ' } else { character }
}

/// A user's words in quotes, short and harmless enough to print in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let text = text.trim();
    let shown: String = text.chars().take(LONGEST).map(printable).collect();
    let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{more}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unsafe_characters_become_spaces_and_letters_stay() {
        assert_eq!(quoted("Zoë\x1b\u{9b}\u{2028}\u{202e}\u{2066}\u{2069}名"), "\"Zoë      名\"");
    }
}
