//! Starting the program as a double click does, starting it again, and quitting from the page.

use facedown_tests::{PageServer, User};
use serde_json::json;

#[test]
fn the_page_quits_as_ctrl_c_does() {
    for (line, code) in [("", 0), ("host --deck unity", 130)] {
        let table = PageServer::run_by(User::new(), line);
        let reach = json!({"internet": false, "lan": false});
        table
            .post("host", &json!({"set": "astra", "deck": "unity", "best_of": 1, "reach": reach}))
            .json();
        assert_eq!(table.post("quit", &json!({})).status, 200);
        assert_eq!(table.process.finish().code, Some(code), "{line}");
        assert_eq!(table.user.path("matches").read_dir().unwrap().count(), 0, "{line}");
        assert!(!table.user.path("table.url").exists(), "{line}");
    }
}

#[test]
fn only_the_page_can_quit_or_get_a_ticket() {
    let table = PageServer::start();
    let own = format!("http://{}", table.host);
    for route in ["quit", "ticket"] {
        let status = |method, token: &str, origin: &str| {
            let headers = [("Host", &*table.host), ("Origin", origin)];
            table.raw(method, &format!("/{token}/api/{route}"), &headers, "").status
        };
        assert_eq!(status("POST", "0", &own), 403, "{route}");
        assert_eq!(status("POST", &table.token, "http://other.example"), 403, "{route}");
        assert_eq!(status("GET", &table.token, &own), 405, "{route}");
    }
}

/// Only here is the browser a program on the path, which a test can replace.
#[cfg(target_os = "linux")]
mod with_a_browser {
    use std::os::unix::fs::PermissionsExt;
    use std::time::{Duration, Instant};

    use facedown_tests::{PATIENCE, Process};

    use super::*;

    /// Makes a browser that only notes the address.
    fn install_browser(user: &User) {
        std::fs::write(user.path("opened"), "").unwrap();
        // Written by another process, since a file that any child of ours holds cannot be run.
        let script = r#"printf '#!/bin/sh\necho "$1" >> opened\n' > xdg-open; chmod +x xdg-open"#;
        let mut shell = std::process::Command::new("sh");
        assert!(shell.args(["-c", script]).current_dir(user.path("")).status().unwrap().success());
    }

    fn double_click(user: &User) -> Process {
        Process::start(user.command("").env("PATH", user.path("")))
    }

    /// The addresses that the browser was given, once there are so many.
    fn await_opened(user: &User, count: usize) -> Vec<String> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let opened = std::fs::read_to_string(user.path("opened")).unwrap();
            if opened.lines().count() == count {
                return opened.lines().map(Into::into).collect();
            }
            assert!(Instant::now() < deadline, "{opened}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn each_further_start_opens_the_running_table_with_a_ticket_of_its_own() {
        let table = PageServer::start();
        install_browser(&table.user);
        let mode = table.user.path("table.url").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
        for again in [double_click(&table.user), double_click(&table.user)] {
            let ended = again.finish();
            assert_eq!((ended.code, &*ended.stderr), (Some(0), ""));
            assert!(ended.lines[0].contains(&table.token), "{ended:?}");
        }
        for url in await_opened(&table.user, 2) {
            assert!(!url.contains(&table.token));
            let ticket = url.strip_prefix(&format!("http://{}", table.host)).unwrap();
            let visit = || table.raw("GET", ticket, &[("Host", &table.host)], "");
            assert_eq!(visit().header("location"), Some(&*format!("/{}/", table.token)));
            assert_eq!(visit().status, 403);
        }
    }

    #[test]
    fn after_a_crash_two_starts_at_once_share_one_new_table() {
        let PageServer { process, user, token, .. } = PageServer::start();
        process.kill();
        install_browser(&user);
        let _starts = [double_click(&user), double_click(&user)];
        let opened = await_opened(&user, 2);
        let url = std::fs::read_to_string(user.path("table.url")).unwrap();
        assert!(!url.contains(&token));
        for ticket in opened {
            assert_eq!(ticket.split('/').nth(2), url.split('/').nth(2));
        }
    }

    #[test]
    fn a_start_with_options_or_beside_a_hung_table_serves_its_own() {
        let PageServer { process: first, user, host, .. } = PageServer::start();
        let second = PageServer::run_by(user, "");
        assert_ne!(second.host, host);
        first.signal("STOP");
        install_browser(&second.user);
        let third = double_click(&second.user);
        assert!(!await_opened(&second.user, 1)[0].contains(&format!("{host}/")));
        assert!(third.kill().stderr.contains("does not answer"));
    }
}
