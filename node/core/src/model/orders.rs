//! Standing orders: passing for a person by a prompt's public reason, so that speed tells nothing.

use facedown_engine::Reason;
use serde::{Deserialize, Serialize};

/// When the node passes without asking. It never passes a turn, a choice, or an attack that the
/// player could answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Orders {
    /// Which chances to respond to pass, until these orders are changed.
    pub pass: Pass,
    /// Pass as [`Pass::UntilAttacked`] for the rest of this turn. It clears itself.
    pub this_turn: bool,
    /// Also pass when the hand has no answer. The opponent can tell that from the speed.
    pub without_answer: bool,
}

/// How much to let go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pass {
    /// Nothing: ask every time.
    #[default]
    Never,
    /// Routine, such as phase changes. Ask when the opponent plays a card or attacks.
    UntilTheyPlay,
    /// Everything but an attack.
    UntilAttacked,
}

impl Orders {
    /// What a person starts with, so that a quiet opposing turn needs no clicks.
    pub(crate) const USUAL: Orders =
        Orders { pass: Pass::UntilTheyPlay, this_turn: false, without_answer: false };

    /// Whether to pass a prompt that allows passing. `has_answer` counts only if opted into.
    pub(crate) fn passes(self, reason: Reason, has_answer: bool) -> bool {
        let pass = if self.this_turn { Pass::UntilAttacked } else { self.pass };
        let by_hand = self.without_answer && !has_answer;
        match reason {
            Reason::Quiet => by_hand || pass != Pass::Never,
            Reason::Response => by_hand || pass == Pass::UntilAttacked,
            Reason::Attack => by_hand,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed(orders: Orders, has_answer: bool) -> Vec<Reason> {
        use Reason::*;
        let reasons = [Declaration, Setup, Turn, Attack, Response, Quiet, Choice];
        reasons.into_iter().filter(|reason| orders.passes(*reason, has_answer)).collect()
    }

    #[test]
    fn orders_ignore_the_hand_and_never_pass_an_attack() {
        let both = [Reason::Response, Reason::Quiet];
        for has_answer in [false, true] {
            let with = |pass, this_turn| {
                passed(Orders { pass, this_turn, without_answer: false }, has_answer)
            };
            assert_eq!(with(Pass::Never, false), []);
            assert_eq!(with(Pass::UntilTheyPlay, false), [Reason::Quiet]);
            assert_eq!(with(Pass::UntilAttacked, false), both);
            assert_eq!(with(Pass::Never, true), both);
        }
    }

    #[test]
    fn the_hand_counts_once_opted_into() {
        let orders = Orders { without_answer: true, ..Orders::default() };
        assert_eq!(passed(orders, true), []);
        assert_eq!(passed(orders, false), [Reason::Attack, Reason::Response, Reason::Quiet]);
    }
}
