//! A tournament's results in words, and all in it that rests on the organiser's word.

use facedown_protocol::tournament::{
    Audit, Entrant, Finding, MatchEnding, Ruling, RulingKind, Score, Table, Tournament,
};

use crate::text::quoted;

const ROLES: [&str; 2] = ["the host", "the guest"];

/// The start of the key comes first, since anyone can take any name.
pub(super) fn tag(entrant: &Entrant) -> String {
    match entrant.entry.name.as_str() {
        "" => format!("{:.12}", entrant.entry.key),
        name => format!("{:.12} {}", entrant.entry.key, quoted(name)),
    }
}

fn scored(scores: [Score; 2]) -> String {
    match (scores.iter().position(|score| *score == Score::Win), scores) {
        (Some(seat), _) => format!("{} wins", ROLES[seat]),
        (_, [Score::Draw, Score::Draw]) => "a draw".into(),
        (_, [Score::Loss, Score::Loss]) => "both lose".into(),
        (_, [host, _]) => {
            format!("only {} scores the draw", ROLES[usize::from(host == Score::Loss)])
        }
    }
}

fn ruled(ruling: &Ruling) -> String {
    let kind = match ruling.kind {
        RulingKind::NoShow => "for a no-show",
        RulingKind::RoundDeadline => "at the round's deadline",
        RulingKind::Override => "by an override",
    };
    format!("{} {kind}: {}", scored(ruling.scores), quoted(&ruling.reason))
}

fn found(finding: &Finding) -> String {
    let mut text = scored(finding.scores());
    text += match finding.ending {
        _ if finding.scores() != finding.played => "",
        MatchEnding::Resignation => " by resignation",
        MatchEnding::Forfeit => " on time",
        MatchEnding::Played | MatchEnding::Offence => "",
    };
    for (seat, audit) in finding.audits.into_iter().enumerate() {
        let fault = match audit {
            Audit::Cheated => "cheated",
            Audit::OtherDeck => "played another deck than they entered",
            Audit::BannedCard => "played with a banned card",
            Audit::Missing if finding.turns_on_missing_audit(seat) => "gave no audit in time",
            Audit::Missing | Audit::Sound => continue,
        };
        text += &format!("; {} {fault}", ROLES[seat]);
    }
    text
}

/// How a table's result came about.
pub(super) fn how(table: &Table) -> Option<String> {
    table.rulings.last().map(ruled).or_else(|| table.finding.as_ref().map(found))
}

/// What no log proves about a table.
pub(super) fn at_table(table: &Table) -> Vec<String> {
    let unproven = table.finding.iter().filter_map(|finding| {
        let why = match finding.ending {
            _ if (0..2).any(|seat| finding.turns_on_missing_audit(seat)) => "the audit's deadline",
            MatchEnding::Forfeit => "the clock",
            _ if finding.rests_on_witness => "the ending, which a player did not sign",
            _ => return None,
        };
        Some(format!("{}, on the organiser's word for {why}", found(finding)))
    });
    let overridden = table.finding.iter().filter(|_| !table.rulings.is_empty());
    let overridden = overridden.map(|finding| format!("by its log, {}", found(finding)));
    unproven.chain(overridden).chain(table.rulings.iter().map(ruled)).collect()
}

pub(super) fn all(tournament: &Tournament) -> Vec<String> {
    let mut all = Vec::new();
    let is_check_in_over =
        !tournament.rounds().is_empty() || (tournament.has_closed() && tournament.has_ended());
    for entrant in tournament.entrants() {
        if let Some(departure) = &entrant.departure {
            let verb = if departure.was_asked_for { "dropped" } else { "was removed" };
            all.push(format!("{} {verb}: {}", tag(entrant), quoted(&departure.reason)));
        } else if entrant.nonce.is_none() && is_check_in_over {
            all.push(format!("{} did not check in", tag(entrant)));
        }
    }
    for (round, paired) in (1..).zip(tournament.rounds()) {
        for (number, table) in (1..).zip(&paired.tables) {
            all.extend(at_table(table).into_iter().map(|text| {
                let [host, guest] = table.players.map(|player| tag(tournament.entrant(player)));
                format!("round {round}, table {number}, {host} against {guest}: {text}")
            }));
        }
    }
    all.extend(tournament.stopped().map(|why| format!("play was stopped early: {}", quoted(why))));
    all
}
