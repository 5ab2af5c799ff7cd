//! How `search` judges the table at the start of a turn, where its playouts stop.

use super::standing::Standing;
use crate::legions::cards::Type;
use crate::legions::state::MAX_RESERVE;
use crate::legions::turn::Stage;

/// How many of the weights' units make a point.
const POINT: i32 = 16;

impl Standing<'_> {
    pub(super) fn outlook(self) -> i32 {
        (self.assets() - self.opponent().assets()) / POINT
    }

    fn assets(self) -> i32 {
        let (game, is_active) = (self.game, self.game.active == self.seat);
        let is_paid =
            is_active && !matches!(game.stage, Stage::Begin | Stage::Effect | Stage::Resource);
        let (production, bases) = (self.production(), self.bases());
        let funds = (self.reserve() + if is_paid { 0 } else { production }).min(MAX_RESERVE.into());
        let up = || game.face_up_bases(self.seat);
        let held = |kind| game.controlled(self.seat).filter(move |it| it.kind == kind);
        let danger = up().map(|base| self.danger(base)).max().unwrap_or(0);
        let at_stake =
            |base| (self.danger(base) + 3).clamp(0, 6) * game.attached(base).count() as i32;
        let playable = self.hand().filter(|card| card.kind() == Type::Unit);
        let playable = playable.filter(|card| i32::from(card.cost()) <= funds);
        // Each with its weight for the player who waits, and for the one whose turn it is.
        let terms = [
            ([-354, 354], 1),
            ([-432, -721], i32::from(bases > 1)),
            ([-681, -1084], i32::from(bases > 2)),
            ([806, 974], production.min(7)),
            ([332, 471], (production - 7).max(0)),
            ([499, 564], funds.min(10)),
            ([146, 4], (funds - 10).max(0)),
            ([-369, -419], self.next_base().is_some_and(|price| price <= funds).into()),
            ([149, 194], up().map(|base| i32::from(game.base(base).defense())).sum()),
            ([53, 21], up().map(|base| i32::from(game.room(base))).sum::<i32>().min(3)),
            ([31, 34], self.units().map(|unit| game.worth(self.cards, unit)).sum()),
            ([-407, -392], self.units().count() as i32),
            ([129, 22], self.offence()),
            ([382, 404], held(Type::Upgrade).count() as i32),
            ([364, 149], held(Type::Trap).count() as i32),
            ([-307, -152], danger),
            ([-100, 18], i32::from(bases == 1) * (danger + 4).max(0)),
            ([-64, 49], up().map(at_stake).max().unwrap_or(0)),
            ([16, -6], self.actions_held()),
            ([249, 332], game.hand_cards(self.seat).count() as i32),
            ([107, 122], playable.map(|card| i32::from(card.numbers().power)).sum()),
        ];
        terms.iter().map(|(weights, amount)| weights[usize::from(is_active)] * amount).sum()
    }
}
