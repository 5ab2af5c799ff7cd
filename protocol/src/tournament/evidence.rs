//! The match logs behind a tournament's results: what they show, and where a file keeps them.

use facedown_engine::{Game, Outcome, Seat};

use super::records::hasher;
use super::{Audit, Finding, Flaw, List, MatchEnding, Score, Tournament};
use crate::{Ending, Ground, Hash, Log, Replay, Signatures, Verdict, VerdictKind, verify};

pub fn log_hash(log: &[u8]) -> Hash {
    hasher("log").bytes(log).finish()
}

/// Adds a log to a tournament's file. They follow its records, by round and then by table.
pub fn append_log(file: &mut Vec<u8>, log: &[u8]) {
    file.extend((log.len() as u32).to_le_bytes());
    file.extend(log);
}

/// A round's index, a table's, and that table's logs.
type TableLogs<'a> = (usize, usize, Vec<&'a [u8]>);

/// The logs in `bytes`, which follow a tournament's records, if they are exactly those that it names.
pub fn split_logs<'a>(
    tournament: &Tournament,
    mut bytes: &'a [u8],
) -> Result<Vec<TableLogs<'a>>, Flaw> {
    let mut all = Vec::new();
    for (round, paired) in tournament.rounds().iter().enumerate() {
        for (table, seated) in paired.tables.iter().enumerate() {
            let Some(finding) = &seated.finding else { continue };
            let damaged = |why| {
                Flaw::Damaged(format!("the log of round {}, table {} {why}", round + 1, table + 1))
            };
            let take = |hash: &Hash| {
                let log = bytes
                    .split_off(..4)
                    .and_then(<[u8]>::first_chunk)
                    .and_then(|length| bytes.split_off(..u32::from_le_bytes(*length) as usize));
                let log = log.ok_or_else(|| damaged("is missing or cut short"))?;
                (log_hash(log) == *hash)
                    .then_some(log)
                    .ok_or_else(|| damaged("is not the one that was signed for"))
            };
            all.push((
                round,
                table,
                finding.log_hashes.iter().map(take).collect::<Result<_, _>>()?,
            ));
        }
    }
    let extra = || Flaw::Damaged("something follows the last match's log".into());
    bytes.is_empty().then_some(all).ok_or_else(extra)
}

/// What a table's logs show, or why they are not that table's finished match. `lists` are those
/// that its players entered, as far as they are known.
pub fn judge<G: Game>(
    tournament: &Tournament,
    (round, table): (usize, usize),
    files: &[&[u8]],
    lists: [Option<&List>; 2],
) -> Result<Finding, String> {
    let logs: Result<Vec<_>, _> = files.iter().map(|file| Log::read(file)).collect();
    let logs = logs.map_err(|error| format!("its log cannot be read: {error}"))?;
    let players = tournament.rounds()[round].tables[table].players;
    let keys = players.map(|player| tournament.entrant(player).entry.key);
    let terms = tournament.terms_at(round, table);
    for log in &logs {
        if !log.players().iter().map(|player| player.key).eq(keys) {
            return Err("its log is of a match between other players".into());
        }
        if *log.terms() != terms || log.match_id() != logs[0].match_id() {
            return Err("its log is of another match than the one that was paired".into());
        }
    }
    let verdicts = verify::<G>(&logs.iter().collect::<Vec<_>>(), Signatures::Newest);
    let strongest = Verdict::strongest(&verdicts).ok_or("it has no log")?;
    let verdict = &verdicts[strongest];
    if verdict.kind == VerdictKind::Damaged {
        return Err(format!("its log is damaged: {}", verdict.reason));
    }
    let culprits = verdict.culprits();
    let closing = logs.iter().flat_map(|log| &log.testimony).find_map(|it| it.body.closing());
    let is_proven = verdict.kind == VerdictKind::Verified;
    let outcome = match culprits[..] {
        [culprit] => Some(Outcome::Won(culprit.other())),
        [_, _] => None,
        _ if is_proven => Some(verdict.winner.map_or(Outcome::Drawn, Outcome::Won)),
        _ => Some(closing.ok_or("its match has not ended")?.outcome),
    };
    let audit = |seat: Seat| {
        let mut sound =
            logs.iter().zip(&verdicts).filter(|(_, it)| it.checked.audits[seat.index()]);
        let deck =
            sound.find_map(|(log, _)| Replay::<G>::new(log).ok()?.audited_deck(seat).cloned());
        match deck.zip(lists[seat.index()]) {
            _ if culprits.contains(&seat) => Audit::Cheated,
            None => Audit::Missing,
            Some((deck, list)) if deck != list.deck() => Audit::OtherDeck,
            Some((_, list)) if list.faces().any(|face| tournament.rules().is_banned(face)) => {
                Audit::BannedCard
            }
            Some(_) => Audit::Sound,
        }
    };
    let count = |game: Outcome| verdict.games.iter().filter(|each| **each == game).count() as u8;
    Ok(Finding {
        match_id: verdict.match_id.ok_or("its match never began")?,
        head: verdict.head.ok_or("its match never began")?,
        played: Seat::BOTH.map(|seat| match outcome {
            Some(Outcome::Drawn) => Score::Draw,
            Some(Outcome::Won(winner)) if winner == seat => Score::Win,
            _ => Score::Loss,
        }),
        ending: match (verdict.ending, closing.map(|closing| closing.ground)) {
            _ if !culprits.is_empty() => MatchEnding::Offence,
            (_, Some(Ground::Forfeit)) if !is_proven => MatchEnding::Forfeit,
            (Some(Ending::Resignation), _) => MatchEnding::Resignation,
            (Some(Ending::Forfeit), _) if is_proven => MatchEnding::Forfeit,
            _ => MatchEnding::Played,
        },
        rests_on_witness: verdict.rests_on_witness || (!is_proven && culprits.is_empty()),
        wins: Seat::BOTH.map(|seat| count(Outcome::Won(seat))),
        drawn_games: count(Outcome::Drawn),
        audits: Seat::BOTH.map(audit),
        log_hashes: files.iter().map(|file| log_hash(file)).collect(),
    })
}
