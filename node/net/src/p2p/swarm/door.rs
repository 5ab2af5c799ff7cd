//! Reads the hello on each incoming stream and passes it to its table.

use facedown_core::link::Refusal;
use facedown_core::link::seating::Purpose;
use futures::{AsyncReadExt, AsyncWriteExt};
use libp2p::Stream;

use super::{Hub, SwarmConnection};
use crate::link::{self, HANDSHAKE};
use crate::system::time::timeout;
use crate::wire::{self, Hello, Reply};

/// Someone who has named a table and awaits a reply.
pub(crate) struct IncomingHello {
    pub connection: link::PeerConnection,
    pub purpose: Purpose,
    pub stream: Stream,
}

pub(crate) async fn receive(hub: Hub, connection: SwarmConnection, mut stream: Stream) {
    let hello = timeout(HANDSHAKE, wire::read(&mut stream, wire::MAX_HELLO, Hello::decode)).await;
    let visitor = hub.view().for_link(&connection);
    let (Ok(Ok(hello)), Some(connection)) = (hello, visitor) else {
        return hub.close(connection.id);
    };
    let reply = match hello {
        Hello::OtherVersion => Reply::Refused(Refusal::HostIsOlder),
        Hello::List if connection.is_local => {
            Reply::Tables(hub.ask(|owner| owner.services.listed()).await.unwrap_or_default())
        }
        Hello::List => Reply::Tables(Vec::new()),
        Hello::Visit(table, purpose) => {
            match hub.ask(move |owner| owner.services.door_of(table)).await.flatten() {
                // If the table is too busy, the stream is dropped and its opener tries again.
                Some(door) => {
                    return drop(door.try_send(IncomingHello { connection, purpose, stream }));
                }
                None => Reply::NoTable,
            }
        }
    };
    turn_away(stream, reply).await;
}

/// Gives a last reply, and holds the stream until it has been read, for a limited time.
pub(crate) async fn turn_away(mut stream: Stream, reply: Reply) {
    let farewell = async {
        wire::write(&mut stream, &reply.encode()).await?;
        stream.close().await?;
        stream.read(&mut [0]).await
    };
    let _ = timeout(HANDSHAKE, farewell).await;
}
