//! Ways to put matches in a home, and to look at them.

use std::path::PathBuf;

use super::*;

/// Plays a match out, with these flags for the host. Gives the verdict.
pub(super) fn finished(host: &User, guest: &User, flags: &str) -> Value {
    let (hosting, invite) = host.host(flags);
    let deck = if flags.contains("legions") { "mire-court" } else { "blood-pact" };
    let joined = guest.join(&invite, &format!("--deck {deck}")).finish();
    assert_verified(&hosting.finish(), &joined)
}

/// Begins a match and kills both nodes. Gives its id.
pub(super) fn half_played(host: &User, guest: &User) -> String {
    let (hosting, invite) = host.host("--deck unity");
    let mut joining = guest.join(&invite, "--deck blood-pact --pace 60000");
    let id = text(&joining.next("match")["match"]);
    await_event(&mut joining, 3);
    joining.kill();
    hosting.kill();
    id
}

pub(super) fn abandoned_offer(host: &User) {
    host.host("--deck unity").0.kill();
}

/// What `matches` prints with these flags.
pub(super) fn listed(user: &User, flags: &str) -> Vec<Value> {
    let ended = user.run(&format!("matches {flags}"));
    assert_eq!(ended.code, Some(0), "{ended:?}");
    ended.json()
}

/// One of a listed match's files.
pub(super) fn file_of(user: &User, stored: &Value, extension: &str) -> PathBuf {
    user.path(&format!("matches/{}.{extension}", text(&stored["name"])))
}
