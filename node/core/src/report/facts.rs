//! A verdict in words. The command and the page both show these, so neither says less.

use facedown_engine::Seat;
use facedown_protocol::{Ending, Player, Verdict, VerdictKind};
use serde::{Deserialize, Serialize};

use super::Report;
use crate::text::quoted;

/// How many of a custom set's differences the verdict's own sentence names.
const NAMED_DIFFERENCES: usize = 3;
pub(super) const ROLES: [&str; 2] = ["host", "guest"];

/// One row of a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fact {
    /// What it is about, in one word. Rows in a run may share one.
    pub label: String,
    /// The fact.
    pub text: String,
}

/// The start of the key comes first, since anyone can take any name.
pub(super) fn tag(player: &Player) -> String {
    match player.name.as_str() {
        "" => format!("{:.12}", player.key),
        name => format!("{:.12} {}", player.key, quoted(name)),
    }
}

/// Adds a custom set to the verdict's reason. `None` is for a set that cannot be compared.
pub(super) fn with_custom_cards(reason: &str, differences: Option<&[String]>) -> String {
    let how = match differences {
        None => return format!("{reason}; the cards were custom"),
        Some([]) => "no card differs, but the file is not the released one".into(),
        Some(all) if all.len() <= NAMED_DIFFERENCES => all.join(", "),
        Some(all) => {
            format!(
                "{}, and {} more differ",
                all[..NAMED_DIFFERENCES].join(", "),
                all.len() - NAMED_DIFFERENCES
            )
        }
    };
    format!("{reason}; the cards were custom: {how}")
}

impl Report {
    /// Such as `the guest (3fa9c1d27b04 "Night Owl")`.
    pub(super) fn who(&self, seat: Seat) -> String {
        let tag = self.players.get(seat.index()).map_or("nobody", String::as_str);
        format!("the {} ({tag})", ROLES[seat.index()])
    }

    /// The reason, with the player whom it begins with named in full.
    pub(super) fn named_reason(&self) -> String {
        let named = |seat: Seat| {
            let rest = self.reason.strip_prefix(&format!("the {} ", ROLES[seat.index()]))?;
            Some(format!("{} {rest}", self.who(seat)))
        };
        Seat::BOTH.into_iter().find_map(named).unwrap_or_else(|| self.reason.clone())
    }

    pub(super) fn list_facts(&self, verdict: &Verdict) -> Vec<Fact> {
        let mut facts = Vec::new();
        let mut add = |label: &str, text: String| facts.push(Fact { label: label.into(), text });
        for ((role, player), deck) in ROLES.into_iter().zip(&verdict.players).zip(&self.decks) {
            let mut parts = vec![format!("key {}", player.key)];
            parts.extend(
                (!player.name.is_empty()).then(|| format!("called {}", quoted(&player.name))),
            );
            parts.extend(deck.as_ref().map(|deck| format!("deck {deck}")));
            add(role, parts.join(", "));
        }
        self.winner.into_iter().for_each(|winner| add("winner", self.who(winner)));
        self.culprits.iter().for_each(|culprit| add("cheated", self.who(*culprit)));
        self.wrong_digest
            .into_iter()
            .for_each(|seat| add("digest", format!("{} signed a wrong one", self.who(seat))));
        if self.id.is_some() {
            add("games", format!("host {}, guest {}", self.wins[0], self.wins[1]));
        }
        self.ending.into_iter().for_each(|ending| add("ending", ending_in_words(ending).into()));
        self.terms.iter().for_each(|terms| add("terms", terms.to_string()));
        self.label_fact().into_iter().for_each(|text| add("label", text));
        self.witness_fact().into_iter().for_each(|text| add("witness", text));
        self.card_differences.iter().for_each(|difference| add("cards", difference.clone()));
        self.id.iter().for_each(|id| add("match", id.clone()));
        self.head.iter().for_each(|head| add("head", head.clone()));
        facts
    }

    fn label_fact(&self) -> Option<String> {
        let terms = self.terms.as_ref()?;
        let seconds = terms.label_date.and_then(|seconds| i64::try_from(seconds).ok());
        let date = seconds.and_then(|at| time::OffsetDateTime::from_unix_timestamp(at).ok());
        let dated = date.map(|at| format!(", dated {}", at.date())).unwrap_or_default();
        Some(format!("{}{dated}, by the players' own claim", quoted(terms.label.as_ref()?)))
    }

    fn witness_fact(&self) -> Option<String> {
        let weight = match (self.is_witness_false, self.rests_on_witness) {
            (true, _) => "it signed two closings, so its word counts for nothing",
            (_, true) => "the verdict rests on its word",
            _ if self.verdict == VerdictKind::Unaudited && self.vouched.contains(&true) => {
                "only its word says that an audit is sound"
            }
            _ => "the verdict does not need its word",
        };
        Some(format!("key {}; {weight}", self.witness?))
    }
}

fn ending_in_words(ending: Ending) -> &'static str {
    match ending {
        Ending::Resignation => "by resignation",
        Ending::Forfeit => "by forfeit",
        Ending::Offence => "stopped by an offence",
        _ => "played to the end",
    }
}
