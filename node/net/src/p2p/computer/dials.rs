//! A transport that listens as another does, and dials in its own way.

use std::{
    io,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard},
    task::{Context, Poll},
};

use futures::{FutureExt, future::BoxFuture};
use libp2p::{
    Multiaddr, Transport,
    core::transport::{Boxed, DialOpts, ListenerId, PortUse, TransportError, TransportEvent},
};

use crate::p2p::swarm::failure;

pub(super) type Attempt<O> = BoxFuture<'static, io::Result<O>>;
pub(super) type Started<O> = Result<Attempt<O>, TransportError<io::Error>>;

/// The transport underneath, which a dial in progress may use again.
pub(super) struct Inner<O>(Arc<Mutex<Boxed<O>>>);

impl<O> Clone for Inner<O> {
    fn clone(&self) -> Self {
        Inner(self.0.clone())
    }
}

impl<O> Inner<O> {
    fn lock(&self) -> MutexGuard<'_, Boxed<O>> {
        self.0.lock().expect("no holder panics")
    }

    pub(super) fn start(&self, address: Multiaddr, options: DialOpts) -> Started<O> {
        self.lock().dial(address, options)
    }

    pub(super) async fn dial(&self, address: Multiaddr, options: DialOpts) -> io::Result<O> {
        self.start(address, options).map_err(io::Error::other)?.await
    }
}

struct OwnDials<O> {
    inner: Inner<O>,
    dial: fn(&Inner<O>, Multiaddr, DialOpts) -> Started<O>,
}

pub(super) fn dialling_with<O: Send + 'static>(
    transport: Boxed<O>,
    dial: fn(&Inner<O>, Multiaddr, DialOpts) -> Started<O>,
) -> Boxed<O> {
    Transport::boxed(OwnDials { inner: Inner(Arc::new(Mutex::new(transport))), dial })
}

impl<O> Transport for OwnDials<O> {
    type Output = O;
    type Error = io::Error;
    type ListenerUpgrade = Attempt<O>;
    type Dial = Attempt<O>;

    fn listen_on(
        &mut self,
        id: ListenerId,
        at: Multiaddr,
    ) -> Result<(), TransportError<io::Error>> {
        self.inner.lock().listen_on(id, at)
    }

    fn remove_listener(&mut self, id: ListenerId) -> bool {
        self.inner.lock().remove_listener(id)
    }

    fn dial(&mut self, address: Multiaddr, options: DialOpts) -> Started<O> {
        (self.dial)(&self.inner, address, options)
    }

    fn poll(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<TransportEvent<Attempt<O>, io::Error>> {
        Pin::new(&mut *self.inner.lock()).poll(context)
    }
}

/// The listening port cannot reach an address twice, even just after the first connection closed.
/// libp2p then takes a new port, but only on the error that Linux gives.
pub(super) fn from_any_port<O: Send + 'static>(
    tcp: &Inner<O>,
    address: Multiaddr,
    options: DialOpts,
) -> Started<O> {
    let (first, tcp) = (tcp.start(address.clone(), options)?, tcp.clone());
    let is_taken = move |error: &io::Error| {
        options.port_use == PortUse::Reuse
            && failure::kinds(error).any(|kind| {
                matches!(kind, io::ErrorKind::AddrInUse | io::ErrorKind::AddrNotAvailable)
            })
    };
    let dialling = async move {
        match first.await {
            Err(error) if is_taken(&error) => {
                tcp.dial(address, DialOpts { port_use: PortUse::New, ..options }).await
            }
            outcome => outcome,
        }
    };
    Ok(dialling.boxed())
}

#[cfg(test)]
mod tests {
    use libp2p::{core::Endpoint, tcp};

    use super::*;

    #[tokio::test]
    async fn a_listening_port_that_is_in_use_gives_way_to_a_new_one() {
        let as_on_windows = dialling_with(
            Transport::boxed(tcp::tokio::Transport::default()),
            |tcp, address, options| match options.port_use {
                PortUse::Reuse => Ok(async { Err(io::ErrorKind::AddrInUse.into()) }.boxed()),
                PortUse::New => tcp.start(address, options),
            },
        );
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let target = listener.local_addr().unwrap();
        let address = format!("/ip4/127.0.0.1/tcp/{}", target.port()).parse().unwrap();
        let options = DialOpts { role: Endpoint::Dialer, port_use: PortUse::Reuse };
        let dialling = dialling_with(as_on_windows, from_any_port).dial(address, options).unwrap();
        assert_eq!(dialling.await.unwrap().0.peer_addr().unwrap(), target);
    }
}
