//! The bots' names.

use std::fmt;
use std::str::FromStr;

/// The most iterations that a name may ask for.
const MAX_ITERATIONS: u32 = 1_000_000;

/// A way of playing. It parses from, and displays as, its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotKind {
    /// `random`: any legal action, each as likely as the next.
    Random,
    /// `greedy`: the play that leaves the best table straight away.
    Greedy,
    /// `search`: information-set Monte Carlo tree search.
    Search(Budget),
}

/// How long `search` thinks. It counts iterations, not time, so that games repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// `search-easy`: a sixteenth of normal.
    Easy,
    /// `search`: about 25 ms a decision.
    Normal,
    /// `search-hard`: sixteen times normal.
    Hard,
    /// `search:N`: that many iterations.
    Iterations(u32),
}

impl Budget {
    pub(super) fn iterations(self, normal: u32) -> u32 {
        match self {
            Budget::Easy => normal / 16,
            Budget::Normal => normal,
            Budget::Hard => normal * 16,
            Budget::Iterations(count) => count,
        }
    }
}

impl BotKind {
    /// The named levels, weakest first.
    pub const LEVELS: &'static [BotKind] = &[
        BotKind::Random,
        BotKind::Greedy,
        BotKind::Search(Budget::Easy),
        BotKind::Search(Budget::Normal),
        BotKind::Search(Budget::Hard),
    ];
}

impl fmt::Display for BotKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BotKind::Random => out.pad("random"),
            BotKind::Greedy => out.pad("greedy"),
            BotKind::Search(Budget::Easy) => out.pad("search-easy"),
            BotKind::Search(Budget::Normal) => out.pad("search"),
            BotKind::Search(Budget::Hard) => out.pad("search-hard"),
            BotKind::Search(Budget::Iterations(count)) => out.pad(&format!("search:{count}")),
        }
    }
}

impl FromStr for BotKind {
    type Err = UnknownBot;

    fn from_str(name: &str) -> Result<BotKind, UnknownBot> {
        let named = BotKind::LEVELS.iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name));
        let counted = || {
            let count = name.strip_prefix("search:")?.parse().ok()?;
            (1..=MAX_ITERATIONS).contains(&count).then_some(Budget::Iterations(count))
        };
        named.copied().or(counted().map(BotKind::Search)).ok_or_else(|| UnknownBot(name.into()))
    }
}

/// A name that no bot has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no bot {0:?}; choose random, greedy, search-easy, search, search-hard, \
     or search:N for 1 to {MAX_ITERATIONS} iterations"
)]
pub struct UnknownBot(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip() {
        for kind in [BotKind::LEVELS, &[BotKind::Search(Budget::Iterations(70))]].concat() {
            assert_eq!(kind.to_string().parse(), Ok(kind));
        }
    }

    #[test]
    fn other_names_are_refused_with_the_choices() {
        for name in ["", "clever", "search:", "search:0", "search:-1", "search:1000001"] {
            let error = name.parse::<BotKind>().unwrap_err().to_string();
            assert!(error.contains("choose random, greedy"), "{error}");
        }
    }
}
