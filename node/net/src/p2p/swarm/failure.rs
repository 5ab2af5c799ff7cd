//! Why a connection failed, in a player's words.

use std::{error::Error, fmt, io};

use libp2p::{
    core::transport::timeout::TransportTimeoutError,
    relay::outbound::hop::{ConnectError, ProtocolViolation, ReserveError},
    swarm::DialError,
};

use crate::p2p::machine;

type Layer = dyn Error + 'static;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    NoAnswer,
    NothingListens,
    NoRoute,
    UnknownName,
    Untrusted,
    CertificateDates,
    NotARelay,
    RelayFull,
    RelayRefuses,
    NotAtRelay,
    RelayCannotReach,
    PlaceExpired,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::NoAnswer => "no answer",
            Cause::NothingListens => "nothing listens there",
            Cause::NoRoute => "no route to it from here",
            Cause::UnknownName => "its name could not be looked up",
            Cause::Untrusted => "its certificate is not trusted",
            Cause::CertificateDates => {
                "its certificate is not valid at this date and time; check your clock"
            }
            Cause::NotARelay => "that node is not a relay",
            Cause::RelayFull => "the relay is full",
            Cause::RelayRefuses => "the relay refuses",
            Cause::NotAtRelay => "the other node is not at that relay",
            Cause::RelayCannotReach => "the relay could not reach the other node",
            Cause::PlaceExpired => "the place that it gave seems to have expired; check your clock",
        })
    }
}

impl Error for Cause {}

impl Cause {
    pub(crate) fn of_kind(kind: io::ErrorKind) -> Option<Cause> {
        use io::ErrorKind::*;
        match kind {
            TimedOut => Some(Cause::NoAnswer),
            ConnectionRefused => Some(Cause::NothingListens),
            HostUnreachable | NetworkUnreachable | NetworkDown | AddrNotAvailable => {
                Some(Cause::NoRoute)
            }
            _ => None,
        }
    }

    fn of(layer: &Layer) -> Option<Cause> {
        if let Some(error) = layer.downcast_ref::<io::Error>() {
            return Cause::of_kind(error.kind());
        }
        if let Some(TransportTimeoutError::<io::Error>::Timeout) = layer.downcast_ref() {
            return Some(Cause::NoAnswer);
        }
        if let Some(error) = layer.downcast_ref() {
            return match error {
                ConnectError::ResourceLimitExceeded => Some(Cause::RelayFull),
                ConnectError::ConnectionFailed => Some(Cause::RelayCannotReach),
                ConnectError::NoReservation => Some(Cause::NotAtRelay),
                ConnectError::PermissionDenied => Some(Cause::RelayRefuses),
                ConnectError::Unsupported => Some(Cause::NotARelay),
                ConnectError::Io(_) | ConnectError::Protocol(_) => None,
            };
        }
        if let Some(error) = layer.downcast_ref() {
            return match error {
                ReserveError::Refused => Some(Cause::RelayRefuses),
                ReserveError::ResourceLimitExceeded => Some(Cause::RelayFull),
                ReserveError::Unsupported => Some(Cause::NotARelay),
                ReserveError::Protocol(ProtocolViolation::InvalidReservationExpiration) => {
                    Some(Cause::PlaceExpired)
                }
                ReserveError::Io(_) | ReserveError::Protocol(_) => None,
            };
        }
        layer.downcast_ref().copied().or_else(|| machine::cause_of(layer))
    }
}

/// An error and all that it wraps. The `source` of an [`io::Error`] would skip a layer.
fn layers(error: &Layer) -> impl Iterator<Item = &Layer> {
    std::iter::successors(Some(error), |&layer| match layer.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &Layer),
        None => layer.source(),
    })
}

pub(crate) fn kinds(error: &Layer) -> impl Iterator<Item = io::ErrorKind> {
    layers(error).filter_map(|layer| layer.downcast_ref().map(io::Error::kind))
}

pub(crate) fn explain_dial(error: &DialError) -> String {
    match error {
        DialError::WrongPeerId { .. } | DialError::LocalPeerId { .. } => {
            "another node answers there".into()
        }
        DialError::NoAddresses => "this node has that address itself".into(),
        DialError::Transport(errors) if !errors.is_empty() => explain(&errors[0].1),
        other => explain(other),
    }
}

/// Never in the error's own words, which may be a peer's.
pub(crate) fn explain(error: &Layer) -> String {
    tracing::debug!(?error, "a connection failed");
    let cause = layers(error).find_map(Cause::of);
    cause.map_or_else(|| "the connection failed".into(), |cause| cause.to_string())
}

/// What the system said, for a failure in which no peer had a part.
pub(crate) fn root_of(error: &Layer) -> String {
    layers(error).last().unwrap_or(error).to_string()
}
