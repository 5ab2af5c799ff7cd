//! Puts a match's updates into words, and draws the part of a snapshot that everyone shares.

use std::collections::VecDeque;

use facedown_engine::{CardSet, Game, Mention, Named, Narration, Outcome, Seat};
use facedown_protocol::{
    Applied, Closing, EventKind, Ground, Log, Match, NoteKind, Owed, TakeBack, Update,
};

use super::voice::{Voice, goes_without_saying};
use crate::games::GameId;
use crate::model::{Chat, Connection, Line, MatchTerms, News, Orders, Snapshot, Stage, Talk};
use crate::report::{names_in, wins_in};
use crate::text;

const KEPT_LINES: usize = 1000;
pub(crate) const KEPT_CHAT: usize = 200;

/// The commentary and chat of one match.
#[derive(Debug)]
pub(crate) struct Chronicle {
    terms: MatchTerms,
    you: Option<Seat>,
    lines: VecDeque<Line>,
    chat: VecDeque<Chat>,
    /// The newest event, and the game and turn that it left the match in.
    seq: u32,
    game: u8,
    turn: u16,
}

impl Chronicle {
    pub(crate) fn new(game: GameId, log: &Log, you: Option<Seat>) -> Chronicle {
        let terms = MatchTerms::new(game, log.terms());
        Chronicle {
            terms,
            you,
            lines: VecDeque::new(),
            chat: VecDeque::new(),
            seq: 0,
            game: 1,
            turn: 0,
        }
    }

    /// Who plays what, once both are seated.
    pub(crate) fn introduction(&self, log: &Log) -> Option<News> {
        Some(News::Match {
            id: log.match_id()?.to_string(),
            you: self.you,
            names: names_in(&log.players()),
            keys: log.players().iter().map(|player| player.key.to_string()).collect(),
            terms: self.terms.clone(),
        })
    }

    /// Keeps an update's lines, and gives it as news.
    pub(crate) fn record<G: Game>(
        &mut self,
        cards: &G::Cards,
        log: &Log,
        update: &Update<G>,
    ) -> Option<News> {
        let voice = Voice::new(log, self.you);
        match update {
            Update::Accepted => self.introduction(log),
            Update::Event(event) => Some(self.record_event(cards, &voice, event)),
            Update::Note(author, kind) => {
                let line = self.push(&voice, None, |players| {
                    remark("note", Some(*author), note_words(players[author.index()], *kind))
                });
                Some(News::Note { author: *author, kind: *kind, text: line.told.text })
            }
            Update::Chat(line) => Some(News::Chat(self.record_chat(self.you?.other(), line))),
            Update::Started => Some(self.record_testimony(&voice, "start", |_| {
                "the witness has started the clocks".into()
            })),
            Update::Closed(closing) => {
                Some(self.record_testimony(&voice, "closing", |all| closing_words(all, closing)))
            }
            Update::Vouched(seat) => Some(self.record_testimony(&voice, "voucher", |players| {
                format!("the witness vouches for the private audit by {}", players[seat.index()])
            })),
            _ => None,
        }
    }

    fn record_testimony(
        &mut self,
        voice: &Voice,
        kind: &'static str,
        words: impl Fn([Mention; 2]) -> String,
    ) -> News {
        let line = self.push(voice, None, |players| remark("witness", None, words(players)));
        News::Testimony { kind, text: line.told.text }
    }

    pub(super) fn chat(&self) -> impl DoubleEndedIterator<Item = &Chat> {
        self.chat.iter()
    }

    pub(super) fn record_chat(&mut self, seat: Seat, line: &str) -> Chat {
        let chat = Chat { seat, text: text::printable(line) };
        keep(&mut self.chat, KEPT_CHAT, chat.clone());
        chat
    }

    fn record_event<G: Game>(
        &mut self,
        cards: &G::Cards,
        voice: &Voice,
        event: &Applied<G>,
    ) -> News {
        if event.game != self.game {
            self.turn = 0;
        }
        (self.seq, self.game) = (event.seq, event.game);
        let mut happened = Vec::new();
        if let Some((verb, what)) = event_words(event.kind) {
            happened.push(self.push(voice, None, |players| {
                let text = format!("{} {what}", players[event.author.index()].does(verb));
                remark("match", Some(event.author), text)
            }));
        }
        if let Some(take_back) = &event.take_back {
            self.turn = event.turn;
            let line = self.push(voice, None, |all| take_back_words::<G>(cards, take_back, all));
            let undoes = Some(take_back.target);
            self.lines.back_mut().into_iter().for_each(|kept| kept.undoes = undoes);
            happened.push(Line { undoes, ..line });
        }
        for &happening in &event.happenings {
            let words = |players: [Mention; 2]| G::tell_of(cards, happening, players);
            let told = words(voice.for_anyone());
            // One event can end a turn and begin the next.
            if told.kind == "turn" {
                self.turn = (self.turn + 1).min(event.turn);
            }
            if !goes_without_saying(&told, self.lines.back().map(|line| &line.told)) {
                happened.push(self.push(voice, G::cause(cards, happening), words));
            }
        }
        if let Some(outcome) = event.ended.filter(|_| self.terms.best_of > 1) {
            happened.push(self.push(voice, None, |players| {
                let text = match outcome {
                    Outcome::Won(seat) => {
                        format!("game {} goes to {}", event.game, players[seat.index()])
                    }
                    Outcome::Drawn => format!("game {} is drawn", event.game),
                };
                remark("match", outcome.winner(), text)
            }));
        }
        self.turn = event.turn;
        let Applied { seq, author, kind, game, turn, .. } = *event;
        News::Event { seq, author, kind, game, turn, happened }
    }

    /// Keeps a line as the viewer reads it, and gives it as anyone would.
    fn push(
        &mut self,
        voice: &Voice,
        cause: Option<Named>,
        words: impl Fn([Mention; 2]) -> Narration,
    ) -> Line {
        let index = self.lines.back().map_or(0, |line| line.index + 1);
        let (seq, game, turn) = (self.seq, self.game, self.turn);
        let line = |told| Line { index, seq, game, turn, told, cause: cause.clone(), undoes: None };
        keep(&mut self.lines, KEPT_LINES, line(voice.address(&words)));
        line(words(voice.for_anyone()))
    }

    /// The match as someone with nothing to decide has it.
    pub(super) fn snapshot<G: Game>(
        &self,
        log: &Log,
        state: Option<&Match<G>>,
        outcome: Option<Outcome>,
        settled: bool,
    ) -> Snapshot {
        let games = state.map_or(&[][..], Match::games);
        let stage = match state.map(Match::owes) {
            None => Stage::Inviting,
            _ if settled => Stage::Over,
            _ if outcome.is_some() => Stage::Auditing,
            Some(Some((_, Owed::Layout))) if !games.is_empty() => Stage::Sideboarding,
            _ => Stage::Playing,
        };
        let view = |state: &Match<G>| {
            let position = state.position()?.seen_by(self.you);
            serde_json::to_value(position.view(state.cards())).ok()
        };
        let players = log.players();
        Snapshot {
            id: log.match_id().map(|id| id.to_string()),
            name: None,
            game: self.terms.game,
            you: self.you,
            names: names_in(&players),
            named: Voice::new(log, self.you).named,
            keys: [0, 1].map(|seat| players.get(seat).map(|player| player.key.to_string())),
            terms: self.terms.clone(),
            stage,
            connection: Connection::default(),
            game_number: self.game,
            wins: wins_in(games),
            turn: self.turn,
            events: log.events(),
            view: state.and_then(view),
            prompt: None,
            coaching: None,
            gives_hints: false,
            waiting: None,
            history: self.lines.iter().cloned().collect(),
            draft: Vec::new(),
            chat: self.chat.iter().cloned().collect(),
            orders: Orders::default(),
            draw_offer: state.and_then(Match::draw_offer),
            queued: None,
            sideboarding: None,
            verdict: None,
            error: None,
            winner: outcome.and_then(Outcome::winner),
            talk: Talk::default(),
            banks: None,
            witness: None,
            take_backs: None,
        }
    }
}

fn keep<T>(newest: &mut VecDeque<T>, limit: usize, item: T) {
    if newest.len() == limit {
        newest.pop_front();
    }
    newest.push_back(item);
}

fn remark(kind: &'static str, seat: Option<Seat>, text: String) -> Narration {
    Narration { kind, text, seat, subject: None, target: None, amount: None }
}

/// The verb, and what follows it.
fn event_words(kind: EventKind) -> Option<(&'static str, &'static str)> {
    match kind {
        EventKind::Concede => Some(("concede", "the game")),
        EventKind::OfferDraw => Some(("offer", "a draw")),
        EventKind::AcceptDraw => Some(("accept", "the draw")),
        _ => None,
    }
}

pub(crate) fn take_back_words<G: Game>(
    cards: &G::Cards,
    take_back: &TakeBack,
    players: [Mention; 2],
) -> Narration {
    let who = players[take_back.by.index()];
    let mut text = format!("{} back {} play", who.does("take"), who.their());
    let known: Vec<_> = take_back.known.iter().map(|(_, face)| cards.name(*face)).collect();
    if !known.is_empty() {
        text += &format!("; both players have seen {}", known.join(", "));
    }
    remark("take-back", Some(take_back.by), text)
}

fn closing_words(players: [Mention; 2], closing: &Closing) -> String {
    let loser = closing.outcome.winner().map(|winner| players[winner.other().index()]);
    match (closing.ground, loser) {
        (Ground::Forfeit, Some(late)) => {
            format!("the witness closes the match: {late} ran out of time")
        }
        (Ground::Offence, Some(cheat)) => {
            format!("the witness closes the match: {cheat} signed something that cannot stand")
        }
        _ => "the witness signs the result".into(),
    }
}

fn note_words(who: Mention, kind: NoteKind) -> String {
    match kind {
        NoteKind::Resignation => format!("{} the match", who.does("resign")),
        NoteKind::TimeoutClaim => format!("{} a timeout", who.does("claim")),
        NoteKind::Audit => format!("{} {} deck for the audit", who.does("open"), who.their()),
        NoteKind::Result => format!("{} the result", who.does("sign")),
        NoteKind::Dismissal => format!("{} up on the witness", who.does("give")),
        _ => format!("{} a note", who.does("sign")),
    }
}
