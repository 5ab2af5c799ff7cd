//! Pasted invites.

#![no_main]

use facedown::net::Invite;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(invite) = text.parse::<Invite>() {
        let written = invite.to_string();
        assert_eq!(written.parse::<Invite>().unwrap().to_string(), written);
    }
});
