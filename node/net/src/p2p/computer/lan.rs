//! Finds the open tables on the local network.

use std::time::Duration;

use facedown_core::error::Result;
use facedown_core::link::address::MAX_ADDRESSES;
use facedown_core::link::{Invite, InviteKind, LanTable};
use futures::{StreamExt, future::select_ok, stream::FuturesUnordered};
use libp2p::{Multiaddr, PeerId};

use crate::p2p::swarm::{Dial, Hub, Needs, Running, transport};
use crate::system::random;
use crate::wire::{self, Hello, Reply};

/// The most nodes asked in one look.
const MAX_ASKED: usize = 64;

pub(crate) async fn lan_tables(wait: Duration) -> Result<Vec<LanTable>> {
    let lease =
        Running::start(random()).lease(random(), Needs { lan: true, ..Needs::default() }).await?;
    let hub = &lease.hub;
    let (mut asked, mut tables) = (Vec::new(), Vec::new());
    let mut answers = FuturesUnordered::new();
    let mut deadline = std::pin::pin!(tokio::time::sleep(wait));
    loop {
        let unasked = hub.until(|view| {
            view.neighbours.iter().map(|(peer, _)| *peer).find(|peer| !asked.contains(peer))
        });
        tokio::select! {
            peer = unasked, if asked.len() < MAX_ASKED => {
                asked.push(peer);
                answers.push(tables_of(hub, peer));
            }
            Some(listed) = answers.next() => tables.extend(listed.into_iter().flatten()),
            () = &mut deadline => break,
        }
    }
    drop(answers);
    lease.release().await;
    tables.sort_by_key(|table: &LanTable| (table.label.clone(), table.invite.table));
    Ok(tables)
}

/// Asks a node that mDNS has named for its tables. Other libp2p programs give no answer.
async fn tables_of(hub: &Hub, peer: PeerId) -> Option<Vec<LanTable>> {
    let heard = |hub: &Hub| -> Vec<Multiaddr> {
        let view = hub.view();
        view.neighbours
            .iter()
            .filter(|(owner, _)| *owner == peer)
            .map(|(_, address)| address.clone())
            .take(MAX_ADDRESSES)
            .collect()
    };
    let (key, addresses) =
        (transport::key_of(&peer)?, Some(heard(hub)).filter(|heard| !heard.is_empty())?);
    let (connection, _) = select_ok(
        addresses.iter().map(|address| Box::pin(hub.dial(peer, address.clone(), Dial::Player))),
    )
    .await
    .ok()?;
    let mut stream = hub.greet(connection, &Hello::List).await?;
    let Ok(Reply::Tables(tables)) = wire::read(&mut stream, wire::MAX_REPLY, Reply::decode).await
    else {
        return None;
    };
    let invite = |table| Invite {
        kind: InviteKind::Ask,
        key,
        table,
        secret: None,
        addresses: addresses.clone(),
    };
    Some(
        tables
            .into_iter()
            .map(|(table, label)| LanTable { label, invite: invite(table) })
            .collect(),
    )
}
