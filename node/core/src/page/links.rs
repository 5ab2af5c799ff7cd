//! Invites as web addresses: making one, and following one.

use std::sync::Arc;

use qrcode::Color;
use serde::Serialize;

use super::Page;
use super::open_match::OpenMatch;
use crate::error::Result;
use crate::link::site::{qr_code, web_invite};
use crate::link::{Invite, InviteKind};

/// An invite as the host passes it on.
#[derive(Default, Serialize)]
pub(super) struct Shared {
    /// There is none without a site, or if no browser could follow it.
    link: Option<String>,
    /// Rows of `#` and space.
    qr: Vec<String>,
    /// Whether it is only for want of a way in that there is no link.
    lacks_relay: bool,
}

impl Page {
    pub(super) fn share(&self, invite: &Invite) -> Shared {
        let Some(site) = self.node.home().site(self.net.site.as_deref()) else {
            return Shared::default();
        };
        if !invite.suits_browsers() {
            return Shared { lacks_relay: true, ..Shared::default() };
        }
        let invite = invite.to_string();
        let row = |row: &[Color]| row.iter().map(|square| square.select('#', ' ')).collect();
        let qr = qr_code(&site, &invite)
            .map(|code| code.to_colors().chunks(code.width()).map(row).collect());
        Shared {
            link: Some(web_invite(&site, &invite)),
            qr: qr.unwrap_or_default(),
            lacks_relay: false,
        }
    }

    /// A link is opened again and again, so it leads to its match if that is open.
    pub(super) fn follow_link(self: &Arc<Self>, invite: Invite) -> Result<u32> {
        let joined = match invite.kind() {
            InviteKind::Seat => self.node.home().joined_with(&invite)?,
            _ => None,
        };
        let is_its_match = |open: &OpenMatch| {
            let name = open.snapshot().and_then(|snapshot| snapshot.name.clone());
            !open.has_ended()
                && (open.invite() == Some(&invite) || (name.is_some() && name == joined))
        };
        match self.open_matches.all().into_iter().find(|(_, open)| is_its_match(open)) {
            Some((id, _)) => Ok(id),
            None => self.approach(invite, self.network()),
        }
    }
}
