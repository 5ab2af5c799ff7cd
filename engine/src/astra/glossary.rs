//! The keywords and terms that card text uses (800), in our own words.

pub(super) const GLOSSARY: &[(&str, &str)] = &[
    ("Blitz", "When played, this unit arrives ready, so it can attack at once."),
    ("Flanking", "Once a turn, this unit may attack straight from one combat zone into another."),
    ("Fortify", "When this unit defends, you may discard a card of its affinity to ready it."),
    (
        "Glory",
        "When this unit attacks and its combat damage destroys the defender, gain that many VP.",
    ),
    ("Impede", "When this unit defends, the attacker has that much less attack for the combat."),
    (
        "Provoke",
        "While this unit controls a zone, your opponent can attack only units with Provoke.",
    ),
    ("Swift", "You may play this unit as a counter."),
    (
        "Counter",
        "Usable in answer to an attack or to another counter. The last one played resolves first.",
    ),
    ("Renowned", "You cannot play this while you control a card of the same name."),
    (
        "Equipment",
        "Attaches to a unit in your staging area, adds its stats, and is destroyed when that unit leaves.",
    ),
    ("On Play", "Triggers when you play this card, but not when an effect only puts it into play."),
    ("On Enter", "Triggers whenever this arrives on the battlefield."),
    ("On Attack", "Triggers when this unit attacks a zone, even an empty one."),
    (
        "On Defend",
        "Triggers when the zone that this unit controls is attacked, before any counter.",
    ),
    ("On Death", "Triggers when this is destroyed or sacrificed."),
    ("On Ready", "Triggers when this goes from exhausted to ready."),
    (
        "On Retreat",
        "Triggers when this unit goes from a combat zone back to staging, even beaten back.",
    ),
    ("On Score", "Triggers after this unit has scored at the end of your turn, even for 0."),
    (
        "On Flip",
        "Triggers when this territory is turned face up, but not when it is played face up.",
    ),
    ("Exhaust", "An exhausted unit cannot attack or retreat, and deals no combat damage."),
    ("Sacrifice", "Destroy something that you control."),
    ("Banish", "Remove a card from play without its passing through the graveyard."),
    ("Mill", "Put cards from the top of a deck into its owner's graveyard."),
    (
        "Negate",
        "A negated counter does nothing, and its costs stay paid. A card goes to the graveyard.",
    ),
    (
        "Influence",
        "The VP that a unit scores at the end of your turn while it controls a combat zone.",
    ),
    (
        "Built-in cards",
        "Echoes of Astra is Parhelion Studio's game. The card facts are from the AstraBuilder \
         project (nunofvalente/AstraBuilder); the wording is facedown's own.",
    ),
];
