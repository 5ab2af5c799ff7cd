//! Follows what the network says about itself, for players and spectators alike.

use super::{Connection, Knock, LinkState, News};
use crate::link::{Event, Path};

/// The newest requests for the seat that are shown.
const MAX_KNOCKS: usize = 16;

impl Connection {
    /// Takes in an event, and gives whatever in it is news.
    pub(crate) fn follow(&mut self, event: &Event) -> Vec<News> {
        match event {
            Event::Invites(invites) => {
                let invite = invites.player.to_string();
                self.watch_invite = invites.watch.as_ref().map(ToString::to_string);
                self.invite = Some(invite.clone());
                let mut news =
                    vec![News::Invite { invite, watch_invite: self.watch_invite.clone() }];
                if self.link == LinkState::Down {
                    news.extend(self.warn(invites.warning.clone()));
                }
                news
            }
            Event::Progress(text) if self.link == LinkState::Down => {
                self.progress = Some(text.clone());
                vec![News::Progress { text: text.clone() }]
            }
            Event::Unreachable(text) => self.warn(Some(text.clone())).into_iter().collect(),
            Event::Refused(_) => {
                let text = "your opponent's node refuses the link; this one keeps trying";
                self.warn(Some(text.into())).into_iter().collect()
            }
            Event::Knock { peer, name } => {
                let knock = Knock { key: peer.to_string(), name: name.clone() };
                self.knocks.retain(|earlier| earlier.key != knock.key);
                self.knocks.truncate(MAX_KNOCKS - 1);
                self.knocks.insert(0, knock.clone());
                vec![News::Knock(knock)]
            }
            Event::KnockLapsed(peer) => {
                self.knocks.retain(|knock| knock.key != peer.to_string());
                Vec::new()
            }
            Event::Up { path, .. } => {
                (self.progress, self.warning) = (None, None);
                self.change_link(match path {
                    Path::Direct => LinkState::Direct,
                    Path::Relayed => LinkState::Relayed,
                })
            }
            Event::Down => self.change_link(LinkState::Down),
            _ => Vec::new(),
        }
    }

    fn warn(&mut self, warning: Option<String>) -> Option<News> {
        let changed = std::mem::replace(&mut self.warning, warning.clone()) != warning;
        warning.filter(|_| changed).map(|text| News::Warning { text })
    }

    fn change_link(&mut self, path: LinkState) -> Vec<News> {
        let changed = std::mem::replace(&mut self.link, path) != path;
        changed.then_some(News::Link { path }).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_for_the_seat_that_has_lapsed_is_no_longer_shown() {
        let key = |byte| facedown_protocol::PlayerKey::from_bytes([byte; 32]);
        let mut connection = Connection::default();
        for (peer, name) in [(key(1), "early"), (key(2), "late")] {
            connection.follow(&Event::Knock { peer, name: name.into() });
        }
        connection.follow(&Event::KnockLapsed(key(1)));
        assert_eq!(connection.knocks.iter().map(|it| &it.name).collect::<Vec<_>>(), ["late"]);
    }
}
