//! Asks the system's name servers for TXT records, which its resolver does not give.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use facedown_core::link::address::distinct;
use futures::{StreamExt, stream::FuturesUnordered};
use hickory_proto::op::{Edns, Message, MessageType, OpCode, Query};
use hickory_proto::rr::{Name, RData, RecordType};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, UdpSocket};
use tokio::time::timeout;

use crate::system::random;

const MAX_SERVERS: usize = 6;
/// How long each try may take. Together they leave some of a dial's time for connecting.
const TRIES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(4)];
/// The largest answer that crosses any network in one piece. A longer one comes over TCP.
const MAX_DATAGRAM: u16 = 1232;

/// The text of a name's records. There are none if no server answers.
pub(super) async fn look_up(name: &str) -> Vec<String> {
    let servers = name_servers().into_iter().map(|ip| SocketAddr::new(ip, 53));
    ask_all(&distinct(servers, MAX_SERVERS), name).await.unwrap_or_default()
}

#[cfg(unix)]
fn name_servers() -> Vec<IpAddr> {
    let text = std::fs::read("/etc/resolv.conf").unwrap_or_default();
    let (settings, _) = resolv_conf::Config::parse_with_errors(&text);
    settings.get_nameservers_or_local().into_iter().map(IpAddr::from).collect()
}

#[cfg(windows)]
fn name_servers() -> Vec<IpAddr> {
    let adapters = ipconfig::get_adapters().unwrap_or_default();
    let up = adapters.iter().filter(|it| it.oper_status() == ipconfig::OperStatus::IfOperStatusUp);
    let mut servers: Vec<IpAddr> = up.flat_map(|adapter| adapter.dns_servers()).copied().collect();
    // An adapter with no server lists three IPv6 addresses at which nobody answers.
    servers.sort_by_key(IpAddr::is_ipv6);
    servers
}

/// A VPN's server may know a name that the others deny, so the first to have records is believed.
async fn ask_all(servers: &[SocketAddr], name: &str) -> Option<Vec<String>> {
    let mut name = Name::from_ascii(name).ok()?;
    name.set_fqdn(true);
    let mut query = Message::new(u16::from_le_bytes(random()), MessageType::Query, OpCode::Query);
    query.metadata.recursion_desired = true;
    query.add_query(Query::query(name, RecordType::TXT));
    query.edns.insert(Edns::new()).set_max_payload(MAX_DATAGRAM);
    for limit in TRIES {
        let mut answers: FuturesUnordered<_> =
            servers.iter().map(|server| timeout(limit, ask(*server, &query))).collect();
        while let Some(answer) = answers.next().await {
            if let Some(texts) = answer.ok().flatten().filter(|texts| !texts.is_empty()) {
                return Some(texts);
            }
        }
    }
    None
}

async fn ask(server: SocketAddr, query: &Message) -> Option<Vec<String>> {
    let question = query.to_vec().ok()?;
    let read = |bytes: &[u8]| {
        let answer = Message::from_vec(bytes).ok()?;
        (answer.metadata.id == query.metadata.id && answer.queries == query.queries)
            .then_some(answer)
    };
    let mut answer = read(&over_udp(server, &question).await.ok()?);
    // An answer that was cut short may not even parse.
    if answer.as_ref().is_none_or(|answer| answer.metadata.truncation) {
        answer = read(&over_tcp(server, &question).await.ok()?);
    }
    let texts = answer?.answers.into_iter().filter_map(|record| match record.data {
        RData::TXT(text) => String::from_utf8(text.txt_data.concat()).ok(),
        _ => None,
    });
    Some(texts.collect())
}

async fn over_udp(server: SocketAddr, question: &[u8]) -> std::io::Result<Vec<u8>> {
    let own: IpAddr = match server.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((own, 0)).await?;
    socket.connect(server).await?;
    socket.send(question).await?;
    let mut answer = vec![0; MAX_DATAGRAM.into()];
    let length = socket.recv(&mut answer).await?;
    answer.truncate(length);
    Ok(answer)
}

async fn over_tcp(server: SocketAddr, question: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut stream = TcpStream::connect(server).await?;
    stream.write_all(&[&(question.len() as u16).to_be_bytes(), question].concat()).await?;
    let mut answer = vec![0; stream.read_u16().await?.into()];
    stream.read_exact(&mut answer).await?;
    Ok(answer)
}

#[cfg(test)]
mod tests {
    use hickory_proto::rr::{Record, rdata::TXT};
    use tokio::net::TcpListener;

    use super::*;
    use crate::system::spawn;

    fn answer_to(question: &[u8], texts: &[String]) -> Message {
        let mut answer = Message::from_vec(question).unwrap().into_response();
        let name = answer.queries[0].name.clone();
        assert_eq!(name.to_ascii(), "_dnsaddr.a.example.");
        answer.add_answers(texts.iter().map(|text| {
            Record::from_rdata(
                name.clone(),
                60,
                RData::TXT(TXT::try_new([text.as_bytes()].into_iter()).unwrap()),
            )
        }));
        answer
    }

    /// A server that answers once, and what keeps it running.
    async fn server(texts: Vec<String>) -> (SocketAddr, impl Sized) {
        let (tcp, udp) = loop {
            let tcp = TcpListener::bind("127.0.0.1:0").await.unwrap();
            if let Ok(udp) = UdpSocket::bind(tcp.local_addr().unwrap()).await {
                break (tcp, udp);
            }
        };
        let address = udp.local_addr().unwrap();
        let serving = spawn(async move {
            let mut question = [0; 512];
            let (length, client) = udp.recv_from(&mut question).await.unwrap();
            let answer = answer_to(&question[..length], &texts);
            let whole = answer.to_vec().unwrap();
            let fits = whole.len() <= MAX_DATAGRAM.into();
            let datagram = if fits { answer } else { answer.truncate() };
            udp.send_to(&datagram.to_vec().unwrap(), client).await.unwrap();
            let (mut stream, _) = tcp.accept().await.unwrap();
            stream.read_exact(&mut question[..length + 2]).await.unwrap();
            stream.write_u16(whole.len() as u16).await.unwrap();
            stream.write_all(&whole).await.unwrap();
        });
        (address, serving)
    }

    #[tokio::test]
    async fn short_and_long_answers_come_past_servers_that_are_silent_or_know_nothing() {
        for records in [2, 40] {
            let texts: Vec<_> = (0..records).map(|number| format!("{number:100}")).collect();
            let silent = UdpSocket::bind("127.0.0.1:0").await.unwrap();
            let (ignorant, knowing) = (server(Vec::new()).await, server(texts.clone()).await);
            let servers = [silent.local_addr().unwrap(), ignorant.0, knowing.0];
            assert_eq!(ask_all(&servers, "_dnsaddr.a.example").await, Some(texts));
        }
    }
}
