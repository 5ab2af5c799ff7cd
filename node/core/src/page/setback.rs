//! Why an invite leads to no table, in the page's terms, and what the player can do next.

use serde::Serialize;

use super::Page;
use crate::error::{Error, Result};
use crate::home::StoredMatch;
use crate::link::{Event, Invite, InviteKind, Miss, Refusal};
use crate::model::{LinkState, Snapshot};
use crate::remedy::for_the_page;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Setback {
    title: &'static str,
    error: String,
    /// What was tried, for whoever wants to know.
    details: Option<String>,
    next: Option<NextStep>,
}

/// What the page offers a button for, besides the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "lowercase")]
enum NextStep {
    Return {
        id: u32,
    },
    /// If the match is open but cannot find its opponent, it has to be closed first.
    Resume {
        name: String,
        invite: String,
        open: Option<u32>,
    },
    Replay {
        name: String,
    },
    Retry {
        invite: String,
    },
}

impl Setback {
    fn new(title: &'static str, error: impl Into<String>, next: Option<NextStep>) -> Setback {
        Setback { title, error: error.into(), details: None, next }
    }

    pub(super) fn cancelled() -> Setback {
        Setback::new("Not connected", "it was cancelled", None)
    }

    /// How it stands after `event`, on the way to the host of `invite`. `earlier` is how it stood.
    pub(super) fn after(
        event: &Event,
        invite: &Invite,
        earlier: Option<Setback>,
    ) -> Option<Setback> {
        let retry = Some(NextStep::Retry { invite: invite.to_string() });
        Some(match event {
            Event::Missed(Miss::NoTable) => Setback::new(
                "This table is closed",
                "The host's facedown answers, but they have withdrawn this invite, or its match \
                 is over or put aside. Ask them for a new invite.",
                retry,
            ),
            Event::Missed(Miss::NoAnswer) => Setback::new(
                "Nobody answers at this table",
                "Either the host has closed it, or its match is over, or they cannot be reached \
                 from here. If they host in a browser, ask them to go back to that tab. Otherwise \
                 ask for a new invite; if you are not on their network, they need to tick “Over \
                 the internet”.",
                retry,
            ),
            Event::Unreachable(report) => {
                Setback { details: Some(for_the_page(report)), ..earlier? }
            }
            Event::Refused(refusal) => Setback::refused(*refusal, invite),
            Event::Progress(_) | Event::Up { .. } => return None,
            _ => return earlier,
        })
    }

    pub(super) fn refused(refusal: Refusal, invite: &Invite) -> Setback {
        let (title, next) = match refusal {
            Refusal::SeatTaken => ("This invite has been used", None),
            Refusal::WrongSecret => ("This invite works no more", None),
            Refusal::Full => {
                ("The table is full", Some(NextStep::Retry { invite: invite.to_string() }))
            }
            _ => ("The host said no", None),
        };
        Setback::new(title, refusal.to_string(), next)
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Setback {
        Setback::new("Could not connect", for_the_page(&error.to_string()), None)
    }
}

impl Page {
    /// What this home alone knows against following `invite`.
    pub(super) fn setback_at_home(&self, invite: &Invite) -> Result<Option<Setback>> {
        let home = self.node.home();
        if invite.key == self.signer()?.key() {
            return Ok(Some(self.own_invite(invite)));
        }
        let name = match invite.kind {
            InviteKind::Watch | InviteKind::Enter | InviteKind::Follow => None,
            InviteKind::Seat | InviteKind::Ask => home.joined_with(invite)?,
            InviteKind::Resume => match home.match_invited_to(invite, None) {
                Ok(files) => Some(files.name().to_owned()),
                Err(_) => {
                    let text = "It leads back to a match that has begun, and no match in your \
                                list is known to be that one. If it is yours, press “New invite…” \
                                beside it. To play or watch, ask for another invite.";
                    return Ok(Some(Setback::new("This invite is for resuming", text, None)));
                }
            },
        };
        let Some(name) = name else { return Ok(None) };
        let stored = home.matches()?.into_iter().find(|stored| stored.name == name);
        Ok(stored.map(|stored| self.invite_back_to(stored, invite)))
    }

    fn own_invite(&self, invite: &Invite) -> Setback {
        let is_its_table = |snapshot: &Snapshot| {
            let own = snapshot.connection.invite.as_ref().and_then(|text| text.parse().ok());
            own.is_some_and(|own: Invite| own.table == invite.table)
        };
        let open = self.running_match(is_its_table).map(|(id, _)| NextStep::Return { id });
        let text = match open {
            Some(_) => "Send it to the other person, who pastes it into their own lobby.",
            None => "Its table is not open here. Host a match to get a new one.",
        };
        Setback::new("This invite is your own", text, open)
    }

    fn invite_back_to(&self, stored: StoredMatch, invite: &Invite) -> Setback {
        let StoredMatch { name, opponent, resumable, obstacle, .. } = stored;
        let who = opponent.map(|opponent| opponent.name).filter(|name| !name.trim().is_empty());
        let yours =
            who.map_or("a match of yours".into(), |who| format!("your match against {who}"));
        let open = self.running_match(|snapshot| snapshot.name.as_ref() == Some(&name));
        let (title, rest, next) = match (open, obstacle) {
            (Some((id, snapshot)), _) if snapshot.connection.link != LinkState::Down => {
                ("You are in this match", "is open now".into(), NextStep::Return { id })
            }
            (open, _) if resumable => {
                let (invite, open) = (invite.to_string(), open.map(|(id, _)| id));
                let next = NextStep::Resume { name, invite, open };
                ("This match has begun", "can go on".into(), next)
            }
            (_, Some(why)) => {
                let rest = format!("cannot be resumed: {why}");
                ("This match cannot go on", rest, NextStep::Replay { name })
            }
            (_, None) => {
                let rest = "is over. To play again, ask for a new invite".into();
                ("This match is over", rest, NextStep::Replay { name })
            }
        };
        Setback::new(title, format!("It leads to {yours}, which {rest}."), Some(next))
    }
}
