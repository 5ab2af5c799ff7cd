//! A share of a run, for one of several machines.

use std::str::FromStr;

/// `K/N`: games K, K + N, K + 2N and so on, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    first: u64,
    step: u64,
}

impl Shard {
    /// How many of a run's `games` fall to it.
    pub(super) fn share_of(self, games: u64) -> u64 {
        games.checked_sub(self.first).map_or(0, |later| later / self.step + 1)
    }

    /// The number in the whole run of this shard's game `index`.
    pub(super) fn game_number(self, index: u64) -> u64 {
        self.first + index * self.step
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        text.split_once('/')
            .and_then(|(first, step)| Some((first.parse().ok()?, step.parse().ok()?)))
            .filter(|(first, step)| (1..=*step).contains(first))
            .map(|(first, step)| Shard { first, step })
            .ok_or("a shard is K/N with K from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_of_a_run_hold_each_game_once() {
        for (games, shards) in [(10, 1), (10, 3), (2, 5)] {
            let mut numbers = Vec::new();
            for first in 1..=shards {
                let shard: Shard = format!("{first}/{shards}").parse().unwrap();
                numbers.extend((0..shard.share_of(games)).map(|index| shard.game_number(index)));
            }
            numbers.sort_unstable();
            assert_eq!(numbers, (1..=games).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_shard_outside_the_run_is_refused() {
        for text in ["0/4", "5/4", "1/0", "2", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
