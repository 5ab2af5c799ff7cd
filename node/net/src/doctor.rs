//! Finds out what this machine can reach and be reached by. It contacts only what its flags allow.

use std::time::Duration;

use facedown_core::error::Result;
use facedown_core::link::address::{self, Scope, Socket, Transport};
use facedown_core::link::{Address, NetOptions, Route};
use futures::future::join_all;
use libp2p::Multiaddr;
use serde::Serialize;
use tokio::time::timeout;

use crate::contact::Contact;
use crate::p2p::machine::lan_tables;
use crate::p2p::presence;
use crate::p2p::swarm::listen::wishes;
use crate::p2p::swarm::{Hub, Lease, Needs, Running, View, relays};
use crate::system::random;

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    /// Worth knowing, but no fault.
    Note,
    /// Something that a flag asked for does not work.
    Failed,
}

/// The outcome of one check.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub status: Status,
    pub text: String,
}

fn finding(check: &'static str, status: Status, text: impl Into<String>) -> Finding {
    Finding { check, status, text: text.into() }
}

/// Sets up as a host would, under a throw-away key, and reports what came of it.
pub async fn examine(options: &NetOptions) -> Result<Vec<Finding>> {
    let mut route = Route::host(false, random());
    route.take_options(options);
    let lease = Running::start(random())
        .lease(route.table, presence::needs(&route, &options.listen)?)
        .await?;
    let Lease { hub, sockets, troubles, .. } = &lease;
    let settled = async {
        presence::settle(hub.clone(), sockets.clone(), route.clone()).await;
        if options.internet && !hub.view().is_confined() {
            let router_answered = hub.until(|view| {
                (view.router_trouble.is_some() || !view.mapped.is_empty()).then_some(())
            });
            let _ = timeout(Duration::from_secs(10), router_answered).await;
        }
    };
    let ((), probes) = tokio::join!(
        settled,
        join_all(route.relays.iter().map(|relay| probe(relay, &options.listen)))
    );

    let mut findings = listening(&hub.view(), sockets);
    findings.extend(troubles.iter().map(|trouble| finding("listen", Status::Note, trouble)));
    findings.extend(probes);
    findings.extend(entry_points(&hub.view()));
    findings.extend(reservations(&hub.view(), &route));
    findings.extend(nat(&hub.view()));
    if options.lan && !hub.view().is_confined() {
        let tables = lan_tables(Duration::from_secs(2)).await?;
        findings.push(finding(
            "lan",
            Status::Ok,
            format!("Open tables on the local network: {}", tables.len()),
        ));
    }
    findings.push(conclusion(hub, sockets, &route));
    lease.release().await;
    Ok(findings)
}

fn listening(view: &View, sockets: &[Socket]) -> Vec<Finding> {
    let describe = |address: &Multiaddr| {
        let reach = match Scope::of(address) {
            Scope::Machine => "this machine only",
            Scope::Local => "the local network",
            Scope::Public => "a public address, unless a firewall blocks it",
        };
        finding("listen", Status::Ok, format!("Listening on {address}: {reach}"))
    };
    presence::addresses(view, sockets, &Route::host(false, random())).iter().map(describe).collect()
}

/// Dials one address of a relay from a node of its own, so that each transport is tested alone.
async fn probe(relay: &Address, listen: &[Address]) -> Finding {
    let contact = Contact::among(std::slice::from_ref(relay)).remove(0);
    let reached = async {
        let any_port = listen.iter().filter_map(|address| {
            Some(Address(Socket { port: 0, ..Socket::of(&address.0)? }.address()))
        });
        let listen =
            wishes(&any_port.collect::<Vec<_>>(), &[], 0).map_err(|error| error.to_string())?;
        let lease = Running::start(random())
            .lease(random(), Needs { listen, ..Needs::default() })
            .await
            .map_err(|error| error.to_string())?;
        let outcome = relays::reach(&lease.hub, &contact).await;
        lease.release().await;
        outcome
    };
    // A `/dnsaddr` name leaves the transport to its records.
    let over = Transport::of(&relay.0).map(|it| format!(" over {it}")).unwrap_or_default();
    match reached.await {
        Ok(_) => finding("relay", Status::Ok, format!("Reached {contact}{over}")),
        Err(cause) => {
            finding("relay", Status::Failed, format!("Could not reach {contact}{over}: {cause}"))
        }
    }
}

/// One that fails is no fault, since any other will do.
fn entry_points(view: &View) -> Vec<Finding> {
    let describe = |(entry, outcome): &(Contact, Result<(), String>)| match outcome {
        Ok(()) => {
            finding("entry-point", Status::Ok, format!("Reached the public network at {entry}"))
        }
        Err(cause) => finding(
            "entry-point",
            Status::Note,
            format!("Could not reach the public network at {entry}: {cause}"),
        ),
    };
    let mut findings: Vec<_> = view.entry_points.values().map(describe).collect();
    // Several entry points may go by one name.
    let mut said = std::collections::BTreeSet::new();
    findings.retain(|finding| said.insert(finding.text.clone()));
    findings
}

fn reservations(view: &View, route: &Route) -> Vec<Finding> {
    let named =
        Contact::among(&route.relays).into_iter().map(|relay| match view.relays.get(&relay.peer) {
            Some(Ok(_)) => finding(
                "reservation",
                Status::Ok,
                format!("Opponents can reach you through {relay}"),
            ),
            Some(Err(cause)) => {
                finding("reservation", Status::Failed, format!("No place on {relay}: {cause}"))
            }
            None => {
                finding("reservation", Status::Failed, format!("No place on {relay}: no answer"))
            }
        });
    let mut findings: Vec<_> = named.collect();
    if route.internet {
        findings.extend(
            view.mapped.iter().map(|mapped| {
                finding("router", Status::Ok, format!("The router forwards {mapped}"))
            }),
        );
        if view.mapped.is_empty() {
            let cause = view.router_trouble.unwrap_or("the router gave none");
            findings.push(finding("router", Status::Note, format!("No forwarded port: {cause}")));
        }
        let found = view.found_relays.len();
        let status = if found > 0 { Status::Ok } else { Status::Note };
        let why = presence::search_trouble(view).filter(|_| found == 0);
        let why = why.map(|why| format!(" ({why})")).unwrap_or_default();
        findings.push(finding(
            "public-relays",
            status,
            format!("Public relays that hold a place for you: {found}{why}"),
        ));
    }
    findings
}

/// Compares where relays see this node with where it listens, and with each other.
fn nat(view: &View) -> Option<Finding> {
    let seen: Vec<Socket> = view.seen_by_relays().collect();
    let first = *seen.iter().min_by_key(|seen| seen.ip.is_ipv6())?;
    let alike: Vec<_> = seen.iter().filter(|other| other.is_like(first)).collect();
    let (status, kind) = if view
        .listening
        .iter()
        .any(|(_, own)| address::ip_of(own) == Some(first.ip))
    {
        (Status::Ok, "no NAT is in the way")
    } else if view.bound.iter().any(|own| own.port == first.port) {
        (Status::Ok, "your NAT keeps ports, so holes can be punched")
    } else if alike.iter().any(|other| other.port != first.port) {
        (Status::Note, "your NAT picks a new port for each peer, so most matches will stay relayed")
    } else if alike.len() > 1 {
        (Status::Ok, "your NAT changes ports consistently, so holes can be punched")
    } else {
        (
            Status::Note,
            "your NAT changes ports; it takes a second relay to tell whether holes can be punched",
        )
    };
    Some(finding("nat", status, format!("You are seen at {}: {kind}", first.address())))
}

fn conclusion(hub: &Hub, sockets: &[Socket], route: &Route) -> Finding {
    let view = hub.view();
    match presence::warning(&view, &presence::addresses(&view, sockets, route), route) {
        None => finding(
            "invite",
            Status::Ok,
            "Your invites carry an address that can be dialled from the internet",
        ),
        Some(warning) => finding(
            "invite",
            if route.internet { Status::Failed } else { Status::Note },
            warning.replace("This invite", "Your invite"),
        ),
    }
}
