//! What `relay` and `witness` share: their sockets, their site and their metrics.

use std::fmt::Display;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Result};
use facedown_core::link::Address;
use facedown_core::link::address::{is_websocket, suits};
use facedown_core::platform::Platform;
use facedown_net::relay::{Relay, RelayNews, RelayOptions};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::Output;
use super::signals::Interrupt;
use crate::platform::Native;
use crate::server::{MetricsServer, SiteServer, read_certificate};

#[derive(clap::Args)]
pub(super) struct ServingArgs {
    /// Listen only here (repeatable) [default: QUIC and TCP on port 4001 of every interface]
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_listen)]
    listen: Vec<Address>,
    /// Also tell players this address: a forwarded port, or a DNS name (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_announce)]
    announce: Vec<Address>,
    /// The most connections from one IP address
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    max_per_address: u16,
    /// Print a line for each connection, place and circuit, with the peer's key and IP address
    #[arg(long)]
    log_connections: bool,
    /// Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9464
    #[arg(long, value_name = "IP:PORT", value_parser = parse_socket)]
    metrics: Option<SocketAddr>,
    /// Also serve the built site in this folder, set up to use this relay
    #[arg(long, value_name = "FOLDER")]
    serve: Option<PathBuf>,
    /// Where to serve it; with --cert, over TLS
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8080", requires = "serve")]
    #[arg(value_parser = parse_socket)]
    serve_at: SocketAddr,
    /// The chain of certificates, in PEM, for the site and for sockets that end in /tls/ws
    #[arg(long, value_name = "FILE", requires = "cert_key")]
    cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE", requires = "cert")]
    cert_key: Option<PathBuf>,
}

impl ServingArgs {
    /// Runs the relay that `start` makes until Ctrl-C. `role` names its lines and the players' flag.
    pub(super) async fn run(
        self,
        out: &Output,
        (role, heading): (&str, &str),
        max_matches: u16,
        start: impl FnOnce(&RelayOptions) -> Result<Relay>,
    ) -> Result<ExitCode> {
        self.check_site()?;
        let files = self.cert.as_deref().zip(self.cert_key.as_deref());
        let (certificate, tls) =
            files.map(|(chain, key)| read_certificate(chain, key)).transpose()?.unzip();
        if certificate.is_some() && self.announce.is_empty() {
            out.warn(format_args!(
                "browsers will dial this {role} by IP address, which few certificates cover: \
                 --announce /dns/NAME/tcp/PORT/tls/ws gives them its name",
            ));
        }
        let ServingArgs { listen, announce, max_per_address, log_connections, metrics, .. } = self;
        let interrupt = Interrupt::listen()?;
        let mut relay =
            start(&RelayOptions { listen, announce, max_matches, max_per_address, certificate })?;
        if let Some(address) = metrics {
            let server = MetricsServer::bind(address).await?;
            out.json(&json!({"type": "metrics", "url": server.url}));
            out.text(format_args!("Metrics are at {}", server.url));
            tokio::spawn(server.serve(relay.metrics()));
        }
        let for_browsers = watch::Sender::<Vec<Address>>::default();
        if let Some(folder) = &self.serve {
            let server = SiteServer::bind(folder, self.serve_at, tls).await?;
            out.json(&json!({"type": "site", "url": server.url}));
            out.text(format_args!("The site is at {}", server.url));
            tokio::spawn(server.serve(for_browsers.subscribe()));
        }
        out.text(heading);
        loop {
            tokio::select! {
                news = relay.next_news() => match news {
                    RelayNews::Address(address) => {
                        out.json(&json!({"type": role, "address": address}));
                        out.text(format!("  --{role} {address}"));
                        if suits(&address.0, true) {
                            for_browsers.send_modify(|known| known.push(address));
                        }
                    }
                    RelayNews::Activity(activity) if log_connections => {
                        log(out, "connection", json!(activity), &activity);
                    }
                    RelayNews::Activity(_) => {}
                },
                () = interrupt.wait() => return Ok(ExitCode::SUCCESS),
            }
        }
    }

    /// A site whose page could not dial its own relay would only keep players waiting.
    fn check_site(&self) -> Result<()> {
        let is_in_reach = self.listen.iter().any(|each| is_websocket(&each.0))
            && self.listen.iter().chain(&self.announce).any(|each| suits(&each.0, true));
        if self.serve.is_some() && !is_in_reach {
            return Err(Error::new(
                "no browser could reach this relay: --listen on …/tls/ws with --cert, or on …/ws \
                 behind a proxy and --announce /dns/NAME/tcp/443/tls/ws",
            ));
        }
        Ok(())
    }
}

fn parse_socket(text: &str) -> Result<SocketAddr, &'static str> {
    text.parse().or(Err("give an IP address and a port, such as 127.0.0.1:9464 or [::1]:9464"))
}

/// Prints a line of this kind with the time.
pub(super) fn log(out: &Output, kind: &str, mut line: Value, text: impl Display) {
    let now = Native.unix_time();
    (line["type"], line["time_ms"]) = (json!(kind), json!(now.as_millis() as u64));
    out.json(&line);
    let now = time::OffsetDateTime::UNIX_EPOCH + now;
    let (hour, minute, second) = now.to_hms();
    out.text(format_args!("{}T{hour:02}:{minute:02}:{second:02}Z {text}", now.date()));
}
