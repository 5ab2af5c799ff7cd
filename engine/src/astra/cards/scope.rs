//! What a word may refer to where it stands, for the check of a set.

use super::language::{Event, Kind};
use super::steps::{Party, Var};
use crate::vetting::{Checked, require};

/// What the words of an effect can refer to at one point in it.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub kind: Kind,
    pub event: Option<Event>,
    pub bound: [bool; 2],
    pub has_card: bool,
    pub has_looked: bool,
    pub may_target: bool,
}

impl Scope {
    pub fn on(kind: Kind, event: Option<Event>) -> Scope {
        let bound = [false; 2];
        Scope { kind, event, bound, has_card: false, has_looked: false, may_target: true }
    }

    pub fn needs_this(&self) -> Checked {
        require(self.kind != Kind::Tactic, "a tactic has no `This`, `Other` or `Here`")
    }

    pub fn needs_host(&self) -> Checked {
        require(self.kind.is_item(), "only an item has a `Host`")
    }

    pub fn needs_it(&self) -> Checked {
        let has_it = self.event.is_some_and(Event::has_subject);
        require(has_it, "`It`, `Its` and `ItsController` need an event that happens to something")
    }

    pub fn needs_party(&self, party: Party) -> Checked {
        if party == Party::ItsController { self.needs_it() } else { Ok(()) }
    }

    pub fn needs_card(&self) -> Checked {
        require(self.has_card, "no card has been chosen, looked at or revealed yet")
    }

    pub fn needs_var(&self, var: Var) -> Checked {
        require(self.bound[var as usize], &format!("`{var:?}` is used before it is bound"))
    }

    pub fn bind(&mut self, var: Var) -> Checked {
        let was_bound = std::mem::replace(&mut self.bound[var as usize], true);
        require(!was_bound, &format!("`{var:?}` is bound twice"))
    }
}
