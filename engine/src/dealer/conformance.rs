//! The checks that run at every step. Both seats and a spectator follow the game, each told only
//! what the protocol would tell them.

use super::{Fault, Input, probes};
use crate::{
    Action, CardRef, Chance, Face, Game, Position, Prompt, PublicEncoder, Reason, Seat,
    SeededChance, Wait,
};

/// A game that takes more inputs than this has stalled.
const MAX_INPUTS: u32 = 1_000_000;
/// The host, the guest and a spectator. The seats' places are their indices.
const OBSERVERS: [Option<Seat>; 3] = [Some(Seat::Host), Some(Seat::Guest), None];
const SPECTATOR: usize = 2;
/// The verbs of the choices that pay for a card and put it to work.
const PLAYING: [&str; 4] = ["play", "flip", "spring", "activate"];

pub(super) struct Conformance<'a, G: Game> {
    cards: &'a G::Cards,
    observers: [Position<G>; 3],
    chance: SeededChance,
    probe_every: u32,
    inputs: u32,
    /// An action that was legal earlier, to try again where it is not.
    stale: G::Action,
    encodings: [PublicEncoder; 2],
    lists: [Vec<G::Action>; 2],
    happenings: Vec<G::Happening>,
    pub(super) played: Vec<Face>,
}

/// Fails with the message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}
pub(super) use require;

impl<'a, G: Game> Conformance<'a, G> {
    pub(super) fn new(cards: &'a G::Cards, all: &Position<G>, probe_every: u32, seed: u64) -> Self {
        Conformance {
            cards,
            observers: OBSERVERS.map(|seat| all.seen_by(seat)),
            chance: SeededChance::new(seed),
            probe_every,
            inputs: 0,
            stale: G::Action::PASS,
            encodings: Default::default(),
            lists: Default::default(),
            happenings: Vec::new(),
            played: Vec::new(),
        }
    }

    /// Gives the observers the input that `all`, which knows every face, has just taken.
    #[inline(never)]
    pub(super) fn follow(
        &mut self,
        input: &Input<G::Action>,
        all: &Position<G>,
    ) -> Result<(), Fault> {
        self.inputs += 1;
        self.check(input, all).map_err(|cause| {
            let (turn, number) = (all.game().turn(), self.inputs);
            Fault(format!("on turn {turn}, after input {number}, {input:?}: {cause}"))
        })
    }

    fn check(&mut self, input: &Input<G::Action>, all: &Position<G>) -> Result<(), String> {
        require!(self.inputs < MAX_INPUTS, "the game does not end");
        self.inform(input)?;
        all.game().check_invariants(self.cards)?;
        self.compare_public_states(all)?;
        match all.game().wait() {
            Wait::Open(_, slots) | Wait::Resleeve(_, slots) => {
                require!(!slots.is_empty(), "it waits for an empty set of sleeves");
            }
            Wait::Decision(prompt) => {
                self.check_lists(prompt, all)?;
                self.try_unlisted(prompt.seat)?;
                if self.chance.below(self.probe_every) == 0 {
                    self.probe(prompt.seat, all)?;
                }
            }
            Wait::Over(_) => probes::present(self.cards, all, &self.happenings)?,
            Wait::Coin => {}
        }
        Ok(())
    }

    fn inform(&mut self, input: &Input<G::Action>) -> Result<(), String> {
        if let Input::Decision(action) = *input {
            self.note_play(action);
            self.stale = action;
        }
        self.happenings.clear();
        for (who, position) in OBSERVERS.into_iter().zip(&mut self.observers) {
            let input = match position.game().wait() {
                Wait::Resleeve(owner, _) if who != Some(owner) => &Input::Resleeving(None),
                _ => input,
            };
            match who {
                Some(_) => input.give(self.cards, position, &mut ()),
                None => input.give(self.cards, position, &mut self.happenings),
            }
            .map_err(|breach| format!("observer {who:?} refuses it: {breach}"))?;
        }
        Ok(())
    }

    fn note_play(&mut self, action: G::Action) {
        if action != G::Action::PASS
            && let Wait::Decision(prompt) = self.observers[SPECTATOR].game().wait()
        {
            let own = &self.observers[prompt.seat.index()];
            let choice = own.game().describe(self.cards, own.known(), action);
            let subject = choice.subject.filter(|_| PLAYING.contains(&choice.verb));
            self.played.extend(subject.and_then(|subject| subject.face));
        }
    }

    fn compare_public_states(&mut self, all: &Position<G>) -> Result<(), String> {
        let [expected, found] = &mut self.encodings;
        expected.clear();
        all.game().encode_public(self.cards, expected);
        for (who, position) in OBSERVERS.into_iter().zip(&self.observers) {
            found.clear();
            position.game().encode_public(self.cards, found);
            require!(found.bytes() == expected.bytes(), "observer {who:?} has another state");
            require!(position.game().wait() == all.game().wait(), "observer {who:?} waits apart");
        }
        let (shown, seen) = (all.game().shown(), self.observers[SPECTATOR].known());
        if shown != seen {
            for owner in Seat::BOTH {
                for card in (0..=u8::MAX).map(|slot| CardRef { owner, slot }) {
                    let fits = shown.get(card).is_none_or(|face| seen.get(card) == Some(face));
                    require!(fits, "{} is shown, but a spectator cannot know it", card.key());
                }
            }
        }
        Ok(())
    }

    /// Leaves the deciding seat's list in `lists[0]`.
    fn check_lists(&mut self, prompt: Prompt, all: &Position<G>) -> Result<(), String> {
        let [own, other] = &mut self.lists;
        self.observers[prompt.seat.index()].legal(self.cards, own);
        require!(!own.is_empty(), "a dead end: nothing is legal at {prompt:?}");
        let declares = prompt.reason == Reason::Declaration;
        require!(!declares || own.len() == 1, "a declaration has the answers {own:?}");
        all.legal(self.cards, other);
        require!(own == other, "the opponent's faces change the list from {own:?} to {other:?}");
        self.observers[SPECTATOR].legal(self.cards, other);
        for (place, action) in own.iter().enumerate() {
            require!(other.contains(action), "{action:?} is legal but not publicly listed");
            require!(!own[..place].contains(action), "{action:?} is listed twice");
        }
        for &action in other.iter() {
            let decoded = G::Action::from_code(action.code());
            require!(decoded == Some(action), "the code of {action:?} reads as {decoded:?}");
        }
        Ok(())
    }

    /// Offers a near miss: a code one bit from a legal one, or else the last action again.
    fn try_unlisted(&mut self, seat: Seat) -> Result<(), String> {
        let own = &self.lists[0];
        let listed = own[self.chance.below(own.len() as u32) as usize];
        let code = listed.code() ^ (1 << self.chance.below(32));
        let near = G::Action::from_code(code);
        require!(near.is_none_or(|near| near.code() == code), "{near:?} has two codes");
        let action = near.unwrap_or(self.stale);
        if !own.contains(&action) {
            // Had the refusal changed anything, the next comparison of states would show it.
            let refused = self.observers[seat.index()].apply(self.cards, action, &mut ()).is_err();
            require!(refused, "{action:?} is accepted but not listed");
        }
        Ok(())
    }

    fn probe(&mut self, seat: Seat, all: &Position<G>) -> Result<(), String> {
        let (own, spectator) = (&self.observers[seat.index()], &self.observers[SPECTATOR]);
        probes::take_each(self.cards, own, &self.lists[0])?;
        probes::redeal(self.cards, all, own, seat, &mut self.chance)?;
        probes::present(self.cards, own, &self.happenings)?;
        probes::present(self.cards, spectator, &[])?;
        probes::cheat(self.cards, spectator, all.known(), &mut self.chance);
        Ok(())
    }
}
