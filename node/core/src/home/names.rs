//! The names that a player chooses: their own, a deck's and a card set's.

use facedown_engine::is_unsafe_character;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::text::counted;

/// How many different things of one name can be told apart by a number.
pub(super) const MAX_NAMESAKES: usize = 99;

/// Fails unless `name` fits, and shows as something and as nothing but text. `whose` is such as
/// "a deck's name".
pub(super) fn check_name(whose: &str, name: &str, max_bytes: usize) -> Result<()> {
    let excess = name[name.floor_char_boundary(max_bytes)..].chars().count();
    let fault = if name.trim().is_empty() {
        "cannot be blank".into()
    } else if name.contains(is_unsafe_character) {
        "cannot hold control characters, such as a tab or a line break".into()
    } else if excess > 0 {
        let (excess, room) =
            (counted(excess, "character", "characters"), name.chars().count() - excess);
        format!("is too long by {excess}: only the first {room} of this one fit")
    } else {
        return Ok(());
    };
    Err(Error::new(format!("{whose} {fault}")))
}

/// Whether two names differ only in case, in outer spaces or in how an accent was typed.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.trim().to_uppercase().nfc().collect::<String>();
    plain(one) == plain(other)
}

/// `name`, then `name (2)` and so on, each cut to fit.
pub(super) fn numbered_names(name: &str, max_bytes: usize) -> impl Iterator<Item = String> {
    (1..=MAX_NAMESAKES).map(move |number| {
        let ending = if number == 1 { String::new() } else { format!(" ({number})") };
        format!("{}{ending}", &name[..name.floor_char_boundary(max_bytes - ending.len())])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_told_how_many_characters_must_go() {
        let fault = |name: &str| check_name("a name", name, 64).map_err(|why| why.to_string());
        assert_eq!(fault(&"я".repeat(32)), Ok(()));
        assert!(fault(&"я".repeat(40)).unwrap_err().contains("by 8 characters: only the first 32"));
        assert!(fault(&format!("{}🂡", "x".repeat(61))).unwrap_err().contains("by 1 character:"));
    }

    #[test]
    fn case_and_composition_make_no_new_name_but_punctuation_does() {
        assert!(is_same_name("ZOË ", "zoe\u{308}") && is_same_name("Огонь", "огонь"));
        assert!(!is_same_name("Burn", "Burn!") && !is_same_name("🔥", "❄"));
    }
}
