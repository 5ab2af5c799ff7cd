use crate::legions::Legions;
use crate::legions::cards::Cards;
use crate::legions::turn::Stage;
use crate::scenario::{Comparable, built_in_and, prove_random_positions};
use crate::{CardSet, Game};

impl Comparable for Legions {
    fn essence(&self) -> String {
        let mut game = self.clone();
        for side in &mut game.sides {
            side.deck.level();
            if self.turn > 0 {
                side.mulligans_left = 0;
            }
        }
        if self.first.is_some() {
            game.chooser = None;
        }
        // Every event that joins the chain starts the count again.
        if self.chain.is_empty() {
            game.passes = 0;
        }
        if self.stage != Stage::Blocked {
            game.battle.clashes.iter_mut().for_each(|clash| clash.dealt = [None; 2]);
        }
        format!("{game:?}")
    }
}

#[test]
fn random_positions_are_written_exactly() {
    let words = [
        "asked: declare",
        "asked: first-player",
        "asked: starting-base",
        "asked: mulligan",
        "chooser: toss",
        "mulligans-taken:",
        "bases-lost:",
        "public",
        "attacked",
        "moves 1",
        "stolen",
        "effect: boost",
        "effect: used",
        "effect: copy",
        "effect: attack",
        "effect: block",
        "dice:",
        "draws:",
        "resleeves:",
        "expect winner",
    ];
    prove_random_positions::<Legions>(&Legions::released_sets()[0], &words);
}

#[test]
fn random_positions_of_a_custom_set_are_written_exactly() {
    let source =
        built_in_and::<Legions>(include_str!("../../../scenarios/legions/rules/proving.ron"));
    // With no power the Phoenix dies and returns for thousands of steps, which only takes long.
    let source = source.replace("power: 0, will: 5", "power: 1, will: 5");
    prove_random_positions::<Legions>(&Cards::parse(&source).unwrap(), &[]);
}
