//! The host's side: who is let in, to play or to watch.

use std::time::Duration;

use subtle::ConstantTimeEq;
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until, timeout},
};

use super::{Duty, Table, dialer::Aim, spectators::Spectators};
use crate::net::{
    Event, Key, Refusal,
    invite::Secret,
    pace::{Allowance, Rate, when},
    route::Hex,
    swarm::{Pass, Standing, Visitor, turn_away},
    wire::{self, Purpose, Reply},
};

/// How long a request for the seat waits for the host's answer.
pub(crate) const KNOCK_WAIT: Duration = Duration::from_secs(120);
const MAX_KNOCKS: usize = 8;
/// How often the host can be asked.
const KNOCK_RATE: Rate = Rate { burst: 8, interval: Duration::from_secs(5) };

struct Knock {
    visitor: Visitor,
    expires: Instant,
    pass: Pass,
}

struct Host<'a> {
    table: &'a mut Table,
    spectators: Spectators,
    /// Oldest first.
    knocks: Vec<Knock>,
    knock_allowance: Allowance,
    farewells: JoinSet<()>,
}

pub(crate) async fn run(table: &mut Table, label: String) {
    let mut host = Host {
        table,
        spectators: Spectators::default(),
        knocks: Vec::new(),
        knock_allowance: Allowance::full(),
        farewells: JoinSet::new(),
    };
    let mut is_listed = false;
    loop {
        let route = &host.table.route;
        if is_listed != (route.lan && !route.seated) {
            is_listed = !is_listed;
            host.table.lease.list_as(is_listed.then(|| label.clone()));
        }
        let is_missing_guest = route.seated && host.table.line.is_none();
        host.table.pursue(if is_missing_guest { Aim::Guest(route.table) } else { Aim::Nothing });
        while host.table.route.seated && !host.knocks.is_empty() {
            host.dismiss(0, Refusal::SeatTaken);
        }
        tokio::select! {
            wake = host.table.wait() => match host.table.handle(wake).await {
                Some(Duty::Visitor(visitor)) => host.receive(*visitor).await,
                Some(Duty::Answer(key, admit)) => host.answer(key, admit).await,
                Some(Duty::Publish(bytes)) if host.table.route.watch_secret.is_some() => host.spectators.publish(&bytes),
                Some(Duty::Close) => return host.table.hang_up(host.spectators.finish()).await,
                Some(Duty::Publish(_)) | None => {}
            },
            () = when(host.knocks.first().map(|knock| sleep_until(knock.expires))) => host.lapse_oldest_knock().await,
            Some(_) = host.farewells.join_next() => {}
        }
    }
}

fn opens(shown: &Secret, secret: Option<Hex<Secret>>) -> bool {
    secret.is_some_and(|secret| shown.ct_eq(&secret.0).into())
}

impl Host<'_> {
    async fn receive(&mut self, visitor: Visitor) {
        let route = &self.table.route;
        let was_let_in = self.table.peer() == Some(visitor.connection.peer);
        let refusal = match &visitor.purpose {
            Purpose::Recall => return,
            Purpose::Watch { .. } if route.watch_secret.is_none() => Refusal::NoSpectators,
            Purpose::Watch { secret, .. } if !opens(secret, route.watch_secret) => {
                Refusal::WrongSecret
            }
            Purpose::Watch { .. } if !self.spectators.has_room() => Refusal::Full,
            &Purpose::Watch { offset, .. } => {
                return self.spectators.admit(self.table.lease.hub.clone(), visitor, offset);
            }
            _ if was_let_in => return self.admit(visitor).await,
            Purpose::Play(secret) if !opens(secret, route.secret) => Refusal::WrongSecret,
            Purpose::Ask { .. }
                if !route.lan || !self.table.view.borrow().is_local(&visitor.connection) =>
            {
                Refusal::WrongSecret
            }
            _ if self.is_seat_taken() => Refusal::SeatTaken,
            Purpose::Play(_) => return self.admit(visitor).await,
            Purpose::Ask { name } => return self.knock(name.clone(), visitor).await,
        };
        self.refuse(visitor, refusal);
    }

    /// Until the seat is given for good, whoever is connected holds it.
    fn is_seat_taken(&self) -> bool {
        self.table.route.seated || self.table.line.is_some()
    }

    async fn admit(&mut self, Visitor { key, connection, stream, .. }: Visitor) {
        self.table.take_line(key, connection, stream, Some(Reply::Welcome.encode())).await;
    }

    fn refuse(&mut self, visitor: Visitor, refusal: Refusal) {
        self.farewells.spawn(turn_away(visitor.stream, Reply::Refused(refusal)));
    }

    async fn knock(&mut self, name: String, mut visitor: Visitor) {
        let earlier = self.knocks.iter().position(|knock| knock.visitor.key == visitor.key);
        if earlier.is_none()
            && (self.knocks.len() >= MAX_KNOCKS || !self.knock_allowance.take(KNOCK_RATE))
        {
            return self.refuse(visitor, Refusal::Full);
        }
        // Six bytes fit any stream's window, unless the peer is up to something.
        let told = timeout(
            Duration::from_millis(100),
            wire::write(&mut visitor.stream, &Reply::Wait.encode()),
        )
        .await;
        match (told, earlier) {
            (Ok(Ok(())), Some(earlier)) => self.knocks[earlier].visitor = visitor,
            (Ok(Ok(())), None) => {
                let peer = visitor.key;
                let pass =
                    self.table.lease.hub.passes.issue(visitor.connection.peer, Standing::Visitor);
                self.knocks.push(Knock { visitor, expires: Instant::now() + KNOCK_WAIT, pass });
                self.table.emit(Event::Knock { peer, name }).await;
            }
            _ => self.table.lease.hub.close(visitor.connection.id),
        }
    }

    async fn answer(&mut self, key: Key, admit: bool) {
        let asked = self.knocks.iter().position(|knock| knock.visitor.key == key);
        match asked {
            None => {}
            Some(index) if !admit => self.dismiss(index, Refusal::Declined),
            Some(index) if self.is_seat_taken() => self.dismiss(index, Refusal::SeatTaken),
            Some(index) => {
                let knock = self.knocks.remove(index);
                self.admit(knock.visitor).await;
            }
        }
    }

    async fn lapse_oldest_knock(&mut self) {
        let key = self.knocks[0].visitor.key;
        self.dismiss(0, Refusal::Declined);
        self.table.emit(Event::KnockLapsed(key)).await;
    }

    fn dismiss(&mut self, index: usize, refusal: Refusal) {
        let Knock { visitor, pass, .. } = self.knocks.remove(index);
        // The pass keeps the connection open until the answer has been read.
        self.farewells.spawn(async move {
            turn_away(visitor.stream, Reply::Refused(refusal)).await;
            drop(pass);
        });
    }
}
