//! The keywords and terms that card text uses.

/// The keywords in the order of [`super::cards::Keyword`], then the rulebook's own terms.
pub(super) const GLOSSARY: &[(&str, &str)] = &[
    ("Bulwark", "This unit may block two attackers."),
    ("Duelist", "At most one unit may block this unit."),
    ("Elusive", "This unit cannot be blocked."),
    ("Fearless", "This unit attacks without rolling against its will."),
    ("Garrison", "This unit cannot attack."),
    ("Nimble", "This unit may move on the turn that it enters, and may attack after moving."),
    (
        "Overrun",
        "When this unit is blocked, damage beyond what destroys its blockers hits the base.",
    ),
    ("Reckless", "This unit cannot block."),
    ("Roaming", "This unit may move twice each turn."),
    ("Sentry", "This unit may block at any of your bases."),
    ("Tireless", "Attacking does not rest this unit."),
    ("Venomous", "A unit that this unit damages in battle gets a poison counter."),
    ("Warded", "Your opponent cannot target this unit."),
    ("Power", "The damage that a unit deals, and the damage in one turn that destroys it."),
    (
        "Will",
        "A unit attacks only if a d12 rolls at least its will. Each will counter lowers it by 1.",
    ),
    (
        "Defense",
        "The damage in one turn that destroys a base. Lose every face-up base and you lose.",
    ),
    ("Capacity", "How many units, upgrades and traps a base can hold."),
    ("Production", "The resource that a base adds to your reserve each turn, up to 20 in all."),
    (
        "Redeem",
        "Instead of playing this action, you may pay its cost to discard it; your hand then refills.",
    ),
    (
        "Trap",
        "Set it face down for 2. Pay its own cost to activate it when its base is in the danger that it names.",
    ),
    ("Fatigue", "A fatigued trap cannot be activated until its controller's next reset step."),
    ("Rest", "A rested unit cannot attack, block or move until its controller's next reset step."),
    (
        "Poison",
        "A poisoned unit gets one more counter on each of its controller's turns, and is destroyed when they reach its power.",
    ),
    (
        "Ice",
        "An iced unit cannot attack, block or move, and an iced upgrade adds nothing to its base. One counter melts on each of its controller's turns.",
    ),
    ("Negate", "A negated card leaves the chain for the graveyard without its effect."),
    ("Legendary", "A deck holds one copy, and one legendary base, which cannot start face up."),
    (
        "Built-in cards",
        "The built-in set, First Muster, is facedown's own and model-authored. It is not the publisher's.",
    ),
];
