//! Card sets as their authors write them.

mod mistakes;
mod overlays;

use facedown_engine::Game;
use facedown_engine::set_file::{self, Mistake};

fn mistakes_in<G: Game>(text: &str) -> Vec<Mistake> {
    set_file::load::<G>(text).map(drop).expect_err(text).all().to_vec()
}

/// The text has a `§` before each of its mistakes, whose causes hold these words.
#[track_caller]
fn assert_mistakes<G: Game>(marked: &str, causes: &[&str]) {
    let mut places = Vec::new();
    for (line, text) in (1..).zip(marked.lines()) {
        let columns = text.chars().enumerate().filter(|(_, letter)| *letter == '§');
        places.extend(columns.enumerate().map(|(marks, (at, _))| (line, at + 1 - marks)));
    }
    let found = mistakes_in::<G>(&marked.replace('§', ""));
    let is_right = found.iter().map(|it| (it.line, it.column)).eq(places)
        && found.iter().zip(causes).all(|(found, words)| found.cause.contains(words));
    assert!(is_right && found.len() == causes.len(), "{marked}\n{found:#?}");
}
