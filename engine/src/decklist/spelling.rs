//! How far a typed name is from each of thousands, quickly enough to ask of every line.

/// Typed text is compared up to this many letters, each of which takes a bit of a `u128`.
const MAX_LETTERS: usize = 80;

/// Folded text, with what it takes to rule most comparisons out.
pub(super) struct Spelling {
    text: String,
    pub(super) length: usize,
    /// A bit for each letter that it has, and another for each that it has twice.
    letters: u64,
}

impl Spelling {
    pub(super) fn new(text: String) -> Spelling {
        let letters = text.chars().fold(0, |letters: u64, letter| {
            let first = 1 << (u32::from(letter) % 32);
            letters | first | ((letters & first) << 32)
        });
        Spelling { length: text.chars().count(), letters, text }
    }
}

/// Folded text that is to be compared with many names.
pub(super) struct Typed {
    pub(super) spelling: Spelling,
    /// For each letter, a bit for each place where it stands.
    ascii_places: [u128; 128],
    other_places: Vec<(char, u128)>,
}

impl Typed {
    pub(super) fn new(folded: &str) -> Typed {
        let spelling = Spelling::new(folded.chars().take(MAX_LETTERS).collect());
        let (mut ascii_places, mut other_places) = ([0; 128], Vec::new());
        for (place, letter) in spelling.text.chars().enumerate() {
            match ascii_places.get_mut(letter as usize) {
                Some(places) => *places |= 1 << place,
                None => other_places.push((letter, 1 << place)),
            }
        }
        Typed { spelling, ascii_places, other_places }
    }

    /// Whether it is enough of `name` to be meant for it.
    #[inline]
    pub(super) fn is_part_of(&self, name: &Spelling) -> bool {
        let typed = &self.spelling;
        typed.letters & !name.letters == 0 && typed.length >= 4 && name.text.contains(&typed.text)
    }

    /// How many letters must be added, dropped, changed or swapped to make `name`, if at most `most`.
    #[inline]
    pub(super) fn distance_within(&self, name: &Spelling, most: usize) -> Option<usize> {
        let typed = &self.spelling;
        let lacks_too_many = |one: u64, other: u64| (one & !other).count_ones() as usize > most;
        if typed.length.abs_diff(name.length) > most
            || lacks_too_many(typed.letters, name.letters)
            || lacks_too_many(name.letters, typed.letters)
        {
            return None;
        }
        Some(self.distance(name)).filter(|distance| *distance <= most)
    }

    /// The optimal string alignment distance by Hyyrö's method, which holds a whole column of the
    /// usual table as the bits of its rises and falls.
    fn distance(&self, name: &Spelling) -> usize {
        let Some(last) = self.spelling.length.checked_sub(1) else { return name.length };
        let (mut rises, mut falls, mut same, mut matched_before) = (u128::MAX, 0, 0_u128, 0);
        let mut distance = self.spelling.length;
        for letter in name.text.chars() {
            let matched = self.places(letter);
            let swapped = ((!same & matched) << 1) & matched_before;
            same = ((matched & rises).wrapping_add(rises) ^ rises) | matched | falls | swapped;
            let (grown, shrunk) = (falls | !(same | rises), same & rises);
            distance = distance + ((grown >> last) & 1) as usize - ((shrunk >> last) & 1) as usize;
            let grown = (grown << 1) | 1;
            (rises, falls) = ((shrunk << 1) | !(same | grown), grown & same);
            matched_before = matched;
        }
        distance
    }

    #[inline]
    fn places(&self, letter: char) -> u128 {
        match self.ascii_places.get(letter as usize) {
            Some(places) => *places,
            None => self.other_places.iter().filter(|it| it.0 == letter).map(|it| it.1).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::with_cases(1000)
        })]

        #[test]
        fn distances_are_those_of_the_plain_method(
            typed in "[abq1жя]{0,7}|[abж]{60,80}",
            name in "[abq1жя]{0,7}|[abж]{60,90}",
            most in prop_oneof![0usize..6, Just(99)],
        ) {
            let plain = Some(strsim::osa_distance(&typed, &name)).filter(|found| *found <= most);
            prop_assert_eq!(Typed::new(&typed).distance_within(&Spelling::new(name), most), plain);
        }
    }
}
