//! Pasted invites, and any body under a true checksum, so that changes reach the addresses.

#![no_main]

use facedown::net::Invite;
use sha2::{Digest, Sha256};

fn with_checksum(body: &[u8]) -> String {
    let mut bytes = [&[1], &(body.len() as u16).to_be_bytes()[..], body].concat();
    let hash = Sha256::new().chain_update("facedown invite").chain_update(&bytes).finalize();
    bytes.extend(&hash[..4]);
    format!("facedown1{}", data_encoding::BASE32_NOPAD.encode(&bytes))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in [String::from_utf8_lossy(bytes).into_owned(), with_checksum(bytes)] {
        if let Ok(invite) = text.parse::<Invite>() {
            assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
});
