//! An invite as a web address, `SITE#INVITE`. A browser sends no fragment to the site's server.

use qrcode::{EcLevel, QrCode};

use super::{Invite, address};
use crate::error::{Error, Result};

const MAX_SITE_BYTES: usize = 200;

/// Reads a site's address as a player types or pastes it.
pub fn parse_site(typed: &str) -> Result<String> {
    let bare = typed.trim().split('#').next().unwrap_or_default();
    let (scheme, rest) = bare.split_once("://").unwrap_or(("https", bare));
    let authority = rest.split(['/', '?']).next().unwrap_or_default();
    let host = authority.rsplit_once(':').filter(|_| !authority.ends_with(']'));
    let (host, port) = host.unwrap_or((authority, "443"));
    let is_own = ["localhost", "127.0.0.1", "[::1]"].contains(&host);
    let scheme = scheme.to_ascii_lowercase();
    let problem = if host.is_empty() || host.contains('@') || port.parse::<u16>().is_err() {
        "is not a web address, such as https://cards.example.org/"
    } else if !rest.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"<>\\".contains(&byte)) {
        "must be plain ASCII with no spaces, as a browser's address bar copies it"
    } else if rest.len() > MAX_SITE_BYTES {
        &format!("is over the limit of {MAX_SITE_BYTES} characters")
    } else if scheme != "https" && !(scheme == "http" && is_own) {
        "must start with https://, or no browser would run it"
    } else {
        let slash = if rest == authority { "/" } else { "" };
        return Ok(format!("{scheme}://{rest}{slash}"));
    };
    Err(Error::new(format!("the site {problem}")))
}

impl Invite {
    /// Whether it has an address that a browser can dial.
    #[doc(hidden)]
    pub fn suits_browsers(&self) -> bool {
        self.addresses.iter().any(|each| address::suits(each, true))
    }
}

/// The address at which `site` opens `invite`.
pub fn web_invite(site: &str, invite: &str) -> String {
    format!("{site}#{invite}")
}

/// The same as a QR code, unless it is too long for one. Capitals make a smaller code.
pub fn qr_code(site: &str, invite: &str) -> Option<QrCode> {
    let text = web_invite(site, &invite.to_ascii_uppercase());
    QrCode::with_error_correction_level(text, EcLevel::L).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_read_as_people_paste_it() {
        for (typed, site) in [
            (" cards.example.org\n", "https://cards.example.org/"),
            ("HTTPS://me.github.io/facedown/#/decks", "https://me.github.io/facedown/"),
            ("http://127.0.0.1:8080", "http://127.0.0.1:8080/"),
            ("http://[::1]/", "http://[::1]/"),
        ] {
            assert_eq!(parse_site(typed).unwrap(), site);
        }
        for (typed, cause) in [
            ("", "not a web address"),
            ("javascript:alert(1)", "not a web address"),
            ("http://localhost@example.org/", "not a web address"),
            ("http://example.org/", "https://"),
            ("file://host/site", "https://"),
            ("example.org/a b", "no spaces"),
            ("example.org/\u{1b}[2J", "plain ASCII"),
            (&"a".repeat(201), "limit of 200"),
        ] {
            assert!(parse_site(typed).unwrap_err().to_string().contains(cause), "{typed}");
        }
    }
}
