//! Randomness as an input: the engine asks for numbers and never makes them.

/// A source of random words. The provided methods are part of the log format.
pub trait Chance {
    /// The next 32 uniform bits.
    fn next_u32(&mut self) -> u32;

    /// A uniform number in `0..bound`, by rejection. A bound of 0 counts as 1.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        let bound = bound.max(1);
        // 2^32 mod bound: the words under it would make small results likelier.
        let biased = bound.wrapping_neg() % bound;
        loop {
            let word = self.next_u32();
            if word >= biased {
                return word % bound;
            }
        }
    }

    /// Fisher-Yates, from the last item down.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// A fast, repeatable generator (SplitMix64) for simulations and bots. It keeps no secrets.
#[derive(Clone, Debug)]
pub struct SeededChance(u64);

impl SeededChance {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> SeededChance {
        SeededChance(seed)
    }

    /// The next 64 bits, for seeding another stream.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

impl Chance for SeededChance {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Words(std::vec::IntoIter<u32>);

    impl Chance for Words {
        fn next_u32(&mut self) -> u32 {
            self.0.next().unwrap()
        }
    }

    #[test]
    fn the_biased_words_are_skipped() {
        // 2^32 mod 12 is 4, so 0 to 3 are rejected.
        assert_eq!(Words(vec![0, 3, 4].into_iter()).below(12), 4);
        assert_eq!(Words(vec![u32::MAX].into_iter()).below(12), 3);
    }
}
