//! Prints a running match as commentary or JSON, beside the table if a person has the seat.

use std::str::FromStr;

use facedown_protocol::{KeyError, PlayerKey, VerdictKind};

use super::terminal::{INTERRUPTED_EXIT, Interrupt, confirm};
use super::{ERROR_EXIT, Output, Tone, verdict};
use crate::net::NetArgs;
use crate::play::{Command, Knock, LinkState, MatchHandle, News, Node, Snapshot};
use crate::table::{self, Opening, TableArgs};
use crate::text::printable;
use crate::{Error, Result};

/// Whom a host seats without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Admit {
    Anyone,
    Key(PlayerKey),
}

impl FromStr for Admit {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Admit, KeyError> {
        if text == "anyone" { Ok(Admit::Anyone) } else { text.parse().map(Admit::Key) }
    }
}

/// What an invite is for, which decides how it is introduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inviting {
    /// A new table.
    Guest,
    /// A resumed match.
    Back,
    /// The demo, whose guest is already on its way.
    Silently,
    /// A guest or spectator has no use for one.
    Nobody,
}

/// How a command shows its matches.
pub(super) struct Follow<'a> {
    pub(super) out: &'a Output,
    pub(super) interrupt: Interrupt,
    pub(super) inviting: Inviting,
    pub(super) admit: &'a [Admit],
    /// Set unless the command is headless.
    pub(super) table: Option<(&'a Node, &'a NetArgs, &'a TableArgs)>,
}

impl<'a> Follow<'a> {
    /// A headless one.
    pub(super) fn new(out: &'a Output, inviting: Inviting) -> Follow<'a> {
        Follow { out, interrupt: Interrupt::listen(), inviting, admit: &[], table: None }
    }

    /// Follows a match to its verdict, and gives the exit code. A table stays open until Ctrl-C.
    pub(super) async fn run(&self, handle: MatchHandle) -> Result<u8> {
        let Some((node, net, args)) = self.table else {
            self.narrate(&handle).await;
            return self.conclude(&*handle.finished().await);
        };
        let narration = async {
            self.narrate(&handle).await;
            let code = self.conclude(&*handle.finished().await).unwrap_or_else(|error| {
                self.out.error(&error);
                ERROR_EXIT
            });
            self.interrupt.wait().await;
            code
        };
        let serving = async {
            // Scripts rely on a host's first line being its invite.
            if self.inviting == Inviting::Guest && self.out.is_json() {
                let _ = handle.snapshots().wait_for(|now| now.connection.invite.is_some()).await;
            }
            table::open(self.out, node.clone(), net, args, Opening::Match(handle.clone())).await
        };
        tokio::select! {
            biased;
            code = narration => Ok(code),
            Err(error) = serving => {
                handle.leave().await;
                Err(error)
            }
        }
    }

    /// Prints the news until the match stops, which Ctrl-C makes it do.
    pub(super) async fn narrate(&self, handle: &MatchHandle) {
        let Some(mut news) = handle.take_news() else { return };
        let printing = async {
            let mut narrator = Narrator::new(self.out, self.inviting);
            while let Some(news) = news.recv().await {
                narrator.print(&news);
                if let News::Knock(knock) = news {
                    tokio::select! {
                        () = self.answer(handle, knock) => {}
                        _ = handle.finished() => {}
                    }
                }
            }
        };
        let leaving = async {
            self.interrupt.wait().await;
            handle.leave().await;
            std::future::pending().await
        };
        tokio::select! {
            () = printing => {}
            () = leaving => {}
        }
    }

    async fn answer(&self, handle: &MatchHandle, knock: Knock) {
        let listed = |admit: &Admit| *admit == Admit::Anyone || knock.key.parse() == Ok(*admit);
        let admit = match (self.admit.iter().any(listed), self.table) {
            (true, _) => true,
            (false, Some(_)) => return,
            (false, None) if !self.admit.is_empty() => false,
            (false, None) => confirm(self.out, "Let them sit down?").await.unwrap_or_else(|| {
                self.out.warn("turned them away; to seat someone unasked, host with --admit KEY");
                false
            }),
        };
        // They may have gone, or been answered at the table.
        let _ = handle.send(Command::Approve { key: knock.key, admit }).await;
    }

    /// Prints how a match that has stopped stands, and gives the exit code.
    pub(super) fn conclude(&self, last: &Snapshot) -> Result<u8> {
        let way_back = last.name.as_ref().map(|name| format!("`facedown resume {name}`"));
        if let Some(error) = &last.error {
            let advice =
                way_back.map(|command| format!("\nThe match is saved: {command} goes on with it."));
            return Err(Error::new(format!("{error}{}", advice.unwrap_or_default())));
        }
        let Some(report) = &last.verdict else {
            self.out.note("Nobody had sat down, so the invite is withdrawn.");
            return Ok(INTERRUPTED_EXIT);
        };
        self.out.text("");
        verdict::print(self.out, report);
        let open = [VerdictKind::Unfinished, VerdictKind::Unaudited, VerdictKind::Unsigned];
        if let Some(command) = way_back.filter(|_| open.contains(&report.verdict)) {
            self.out.note(format_args!("The match is saved: {command} goes on with it."));
        }
        Ok(report.verdict.exit_code())
    }
}

/// Words the news of one match.
struct Narrator<'a> {
    out: &'a Output,
    inviting: Inviting,
    invited: bool,
    link: LinkState,
    names: [String; 2],
    several_games: bool,
}

impl<'a> Narrator<'a> {
    fn new(out: &'a Output, inviting: Inviting) -> Narrator<'a> {
        let (link, names) = Default::default();
        Narrator { out, inviting, invited: false, link, names, several_games: false }
    }

    fn print(&mut self, news: &News) {
        let out = self.out;
        match news {
            News::Progress { text } => return out.note(printable(text)),
            News::Warning { .. } if self.inviting == Inviting::Silently => return,
            News::Warning { text } => return out.warn(text),
            News::Invite { invite, watch_invite } => {
                let again = std::mem::replace(&mut self.invited, true);
                if self.inviting == Inviting::Nobody || (again && self.link != LinkState::Down) {
                    return;
                }
                self.print_invite(invite, watch_invite.as_deref());
            }
            News::Knock(Knock { key, name }) => {
                out.text(format_args!("{name:?} asks for the seat, with the key {key}"));
            }
            News::Link { path } => {
                self.link = *path;
                out.text(match path {
                    LinkState::Direct => "Connected directly.",
                    LinkState::Relayed => "Connected through a relay.",
                    LinkState::Down => "The link is down; trying to reconnect.",
                });
            }
            News::Match { names, terms, .. } => {
                (self.names, self.several_games) = (names.clone(), terms.best_of > 1);
                let terms = verdict::terms_in_words(terms);
                out.styled(
                    Tone::Strong,
                    format_args!("{} against {}: {terms}", names[0], names[1]),
                );
            }
            News::Event { happened, .. } => {
                for line in happened {
                    let moment = match (self.several_games, line.turn) {
                        (false, 0) => "Set-up".into(),
                        (false, turn) => format!("Turn {turn}"),
                        (true, 0) => format!("Game {}, set-up", line.game),
                        (true, turn) => format!("Game {}, turn {turn}", line.game),
                    };
                    out.text(format_args!("{moment}: {}", printable(&line.told.text)));
                }
            }
            News::Note { text, .. } => out.text(printable(text)),
            News::Chat(chat) => {
                out.text(format_args!(
                    "<{}> {}",
                    printable(&self.names[chat.seat.index()]),
                    chat.text
                ));
            }
        }
        out.json(news);
    }

    fn print_invite(&self, invite: &str, watch_invite: Option<&str>) {
        let purpose = match self.inviting {
            Inviting::Silently | Inviting::Nobody => return,
            _ if self.names[0].is_empty() => {
                "Send this invite to your opponent, for `facedown join`:"
            }
            _ => "If your opponent cannot find you, send this for `facedown resume --invite`:",
        };
        self.out.text(format_args!("{purpose}\n\n{invite}\n"));
        if let Some(invite) = watch_invite {
            self.out
                .text(format_args!("Spectators give this one to `facedown watch`:\n\n{invite}\n"));
        }
    }
}
