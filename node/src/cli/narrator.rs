//! A match's news as commentary or JSON.

use facedown_core::model::{Knock, LinkState, News};
use facedown_core::text::printable;

use super::{Output, Tone};

/// Whom a command's invites are for.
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

/// Words the news of one match.
pub(super) struct Narrator<'a> {
    out: &'a Output,
    inviting: Inviting,
    invited: bool,
    link: LinkState,
    names: [String; 2],
    several_games: bool,
    /// Whether each line of commentary starts with its event's `seq`.
    pub(super) shows_seq: bool,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(out: &'a Output, inviting: Inviting) -> Narrator<'a> {
        let (link, names) = Default::default();
        Narrator {
            out,
            inviting,
            invited: false,
            link,
            names,
            several_games: false,
            shows_seq: false,
        }
    }

    pub(super) fn print(&mut self, news: &News) {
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
            News::Knock(Knock { key, name, .. }) => {
                out.text(format_args!("{name:?} asks for the seat, with the key {key}"));
            }
            News::Link { path } => {
                self.link = *path;
                out.text(match path {
                    LinkState::Direct => "Connected directly.",
                    LinkState::Relayed => "Connected through a relay.",
                    _ => "The link is down; trying to reconnect.",
                });
            }
            News::Match { names, terms, .. } => {
                (self.names, self.several_games) = (names.clone(), terms.best_of > 1);
                out.styled(
                    Tone::Strong,
                    format_args!("Match: {} against {}; {terms}", names[0], names[1]),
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
                    let seq =
                        if self.shows_seq { format!("{:>5}  ", line.seq) } else { String::new() };
                    out.text(format_args!("{seq}{moment}: {}", printable(&line.told.text)));
                }
            }
            // No line begins with a name, which could then pose as a verdict.
            News::Note { text, .. } => out.text(format_args!("Note: {}", printable(text))),
            News::Chat(chat) => {
                out.text(format_args!(
                    "<{}> {}",
                    printable(&self.names[chat.seat.index()]),
                    chat.text
                ));
            }
            _ => {}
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
