//! Someone who speaks to an organiser with no node of ours in between, and keeps all that they hear.

use std::time::Duration;

use facedown_core::link::hall::{Plea, Reply};
use facedown_core::link::{Command, Event, Link, NetOptions, Network, Route};
use facedown_net::p2p::Libp2p;
use facedown_tests::{PATIENCE, TCP};
use tokio::runtime::Runtime;

pub struct WireTap {
    link: Link,
    runtime: Runtime,
}

impl WireTap {
    pub fn open(secret: [u8; 32], invite: &str) -> WireTap {
        let (runtime, route) =
            (Runtime::new().unwrap(), Route::attend(&invite.parse().unwrap()).unwrap());
        let link = runtime.block_on(async {
            let options =
                NetOptions { listen: vec![TCP.parse().unwrap()], ..NetOptions::default() };
            let mut link = Libp2p::new(secret).open(route, &options, "").await.unwrap();
            let up =
                async { while !matches!(link.events.recv().await.unwrap(), Event::Up { .. }) {} };
            tokio::time::timeout(PATIENCE, up).await.unwrap();
            link
        });
        WireTap { link, runtime }
    }

    /// Every message that comes, until `count` have or the organiser has been silent for `quiet`.
    pub fn ask(&mut self, pleas: &[Plea], count: usize, quiet: Duration) -> Vec<Vec<u8>> {
        pleas
            .iter()
            .for_each(|plea| self.link.commands.send(Command::Send(plea.encode())).unwrap());
        self.runtime.block_on(async {
            let mut heard = Vec::new();
            while heard.len() < count
                && let Ok(Some(event)) = tokio::time::timeout(quiet, self.link.events.recv()).await
            {
                if let Event::Message(message) = event {
                    assert!(Reply::decode(&message).is_some());
                    heard.push(message);
                }
            }
            heard
        })
    }
}
