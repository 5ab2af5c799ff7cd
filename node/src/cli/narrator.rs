//! A match's news as commentary or JSON.

use std::io::IsTerminal;

use facedown_core::link::Invite;
use facedown_core::link::site::{qr_code, web_invite};
use facedown_core::model::{Knock, LinkState, News};
use facedown_core::text::printable;
use qrcode::render::unicode::Dense1x2;
use serde_json::json;

use super::{Output, Tone};

/// Whom a command's invites are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inviting {
    /// A new table.
    Guest,
    /// A tournament.
    Entrants,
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
    /// The site at which invites open as links.
    pub(super) site: Option<&'a str>,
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
            site: None,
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
                return self.print_links(news, invite, watch_invite.as_deref());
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
            News::Note { text, .. } | News::Testimony { text, .. } => {
                out.text(format_args!("Note: {}", printable(text)))
            }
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

    /// A link is given only if a browser could follow it.
    fn print_links(&self, news: &News, invite: &str, watch_invite: Option<&str>) {
        let suits_browsers = invite.parse().is_ok_and(|invite: Invite| invite.suits_browsers());
        let site = self.site.filter(|_| suits_browsers);
        let [link, watch_link] =
            [Some(invite), watch_invite].map(|invite| Some(web_invite(site?, invite?)));
        let mut line = json!(news);
        (line["link"], line["watch_link"]) = (json!(link), json!(watch_link));
        self.out.json(&line);
        if let Some((site, link)) = site.zip(link) {
            self.out
                .text(format_args!("Or send this link, which needs only a browser:\n\n{link}\n"));
            if let Some(code) = qr_code(site, invite).filter(|_| std::io::stdout().is_terminal()) {
                // Terminals are mostly dark, so the light squares are the ones that are drawn.
                let mut drawing = code.render();
                self.out
                    .text(drawing.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
            }
        } else if self.site.is_some() {
            self.out.warn(
                "there is no link, since no browser could reach this node: add --relay with a \
                 relay that listens on …/tls/ws, or --internet",
            );
        }
        if let Some(link) = watch_link {
            self.out.text(format_args!("Spectators can open this one:\n\n{link}\n"));
        }
    }

    fn print_invite(&self, invite: &str, watch_invite: Option<&str>) {
        let purpose = match self.inviting {
            Inviting::Silently | Inviting::Nobody => return,
            Inviting::Entrants => {
                "Post this invite for the players, for `facedown tournament join`:"
            }
            _ if self.names[0].is_empty() => {
                "Send this invite to your opponent, for `facedown join`:"
            }
            _ => "If your opponent cannot find you, send this for `facedown resume --invite`:",
        };
        self.out.text(format_args!("{purpose}\n\n{invite}\n"));
        if let Some(invite) = watch_invite {
            let command =
                if self.inviting == Inviting::Entrants { "tournament watch" } else { "watch" };
            self.out.text(format_args!(
                "Spectators give this one to `facedown {command}`:\n\n{invite}\n"
            ));
        }
    }
}
