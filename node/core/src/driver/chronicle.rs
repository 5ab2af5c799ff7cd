//! Puts a match's updates into words, and draws the part of a snapshot that everyone shares.

use std::collections::VecDeque;

use facedown_engine::{Game, Narration, Outcome, Seat};
use facedown_protocol::{Applied, EventKind, Log, Match, NoteKind, Owed, Update};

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
        let names = names_in(&log.players());
        match update {
            Update::Accepted => self.introduction(log),
            Update::Event(event) => Some(self.record_event(cards, &names, event)),
            Update::Note(author, kind) => {
                let text = format!("{} {}", names[author.index()], note_words(*kind));
                self.push(remark("note", Some(*author), text.clone()));
                Some(News::Note { author: *author, kind: *kind, text })
            }
            Update::Chat(line) => Some(News::Chat(self.record_chat(self.you?.other(), line))),
            _ => None,
        }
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
        names: &[String; 2],
        event: &Applied<G>,
    ) -> News {
        if event.game != self.game {
            self.turn = 0;
        }
        (self.seq, self.game) = (event.seq, event.game);
        let deed = event_words(event.kind).map(|words| {
            remark("match", Some(event.author), format!("{} {words}", names[event.author.index()]))
        });
        let ending = event.ended.filter(|_| self.terms.best_of > 1).map(|outcome| {
            let text = match outcome {
                Outcome::Won(seat) => {
                    format!("game {} goes to {}", event.game, names[seat.index()])
                }
                Outcome::Drawn => format!("game {} is drawn", event.game),
            };
            remark("match", outcome.winner(), text)
        });
        let told = deed.into_iter().chain(tell::<G>(cards, &event.happenings, names)).chain(ending);
        let happened = told
            .map(|told| {
                // One event can end a turn and begin the next.
                if told.kind == "turn" {
                    self.turn = (self.turn + 1).min(event.turn);
                }
                self.push(told)
            })
            .collect();
        self.turn = event.turn;
        let Applied { seq, author, kind, game, turn, .. } = *event;
        News::Event { seq, author, kind, game, turn, happened }
    }

    fn push(&mut self, told: Narration) -> Line {
        let index = self.lines.back().map_or(0, |line| line.index + 1);
        let line = Line { index, seq: self.seq, game: self.game, turn: self.turn, told };
        keep(&mut self.lines, KEPT_LINES, line.clone());
        line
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
        }
    }
}

/// Happenings in words.
pub(super) fn tell<G: Game>(
    cards: &G::Cards,
    happenings: &[G::Happening],
    names: &[String; 2],
) -> Vec<Narration> {
    happenings.iter().map(|each| G::tell(cards, *each, [&names[0], &names[1]])).collect()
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

fn event_words(kind: EventKind) -> Option<&'static str> {
    match kind {
        EventKind::Concede => Some("concedes the game"),
        EventKind::OfferDraw => Some("offers a draw"),
        EventKind::AcceptDraw => Some("accepts the draw"),
        _ => None,
    }
}

fn note_words(kind: NoteKind) -> &'static str {
    match kind {
        NoteKind::Resignation => "resigns the match",
        NoteKind::TimeoutClaim => "claims a timeout",
        NoteKind::Audit => "opens their deck for the audit",
        NoteKind::Result => "signs the result",
        _ => "signs a note",
    }
}
