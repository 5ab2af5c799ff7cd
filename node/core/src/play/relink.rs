//! Finds a resumed match's way back to its opponent, from the log alone if need be.

use facedown_engine::Seat;
use facedown_engine::bot::Strategy;
use facedown_protocol::Log;

use super::Node;
use super::node::table_label;
use super::seat::TakenSeat;
use crate::error::{Error, Result};
use crate::home::{About, CUT_SHORT, Ending, IN_TOURNAMENT};
use crate::link::witness::relays_in;
use crate::link::{Hex, Invite, InviteKind, Link, NetOptions, Role, Route};

impl Node {
    /// `fresh` must be known to lead back to this match, or to be able to.
    pub(super) async fn relink<G: Strategy>(
        &self,
        seat: &mut TakenSeat<G>,
        is_named: bool,
        fresh: Option<&Invite>,
        net: &NetOptions,
    ) -> Result<Link> {
        let session = seat.driver.session();
        let (log, you, is_settled) = (session.log(), session.seat(), session.is_decided());
        let is_lost = !seat.files.remembered().fits(log, you);
        let mut about = seat.files.remembered().clone();
        if is_lost {
            (about.hosting, about.practice) = (you == Seat::Host, seat.files.practice(log));
            about.ending = is_settled.then_some(Ending::Unconfirmed);
            about.route =
                about.practice.is_none().then(|| self.route_anew(log, you)).transpose()?;
            about.is_table_unsure = about.route.is_some();
        }
        if about.ending.is_some() && !is_settled {
            let name = seat.files.name();
            return Err(Error::new(format!("{name} cannot be resumed: {CUT_SHORT}")));
        }
        // Naming a match whose end the opponent never confirmed offers them the last notes again.
        let is_asked_for = is_named || fresh.is_some();
        let is_done =
            about.ending.is_some_and(|ending| ending == Ending::Delivered || !is_asked_for);
        if log.terms().options.pairing.is_some() && !is_done {
            let name = seat.files.name();
            return Err(Error::new(format!("{name} cannot be resumed: {IN_TOURNAMENT}")));
        }
        if let Some(invite) = fresh {
            follow(&mut about, invite, log);
        }
        let label = match you {
            Seat::Host => table_label::<G>(log),
            Seat::Guest => self.name()?,
        };
        let witness = log.terms().options.witness.filter(|_| !is_done);
        if let Some(key) = witness {
            let known = about.route.iter().flat_map(|route| &route.peer_addresses);
            let hints = [about.witness, relays_in(known.map(|address| &address.0))].concat();
            about.witness = self.find_witness(key, net, &hints)?;
            if let Some(route) = about.route.as_mut().filter(|route| route.role == Role::Host) {
                route.take_options(&NetOptions {
                    relay: about.witness.clone(),
                    ..Default::default()
                });
            }
            seat.witness_link = self.link_witness(log.offer(), &about.witness).await?;
        }
        if is_lost && !is_done && about.route.is_some() {
            let warning = lost_route_warning(seat, fresh.is_some());
            seat.warnings.push_back(warning);
        }
        if is_lost || about.is_table_unsure || witness.is_some() {
            seat.remember(|stored| *stored = about.clone());
        }
        match (about.practice, about.route) {
            (Some(practice), _) if !is_done => self.resume_practice(seat, &practice).await,
            (_, Some(route)) if !is_done => self.link(route, net, &label).await,
            _ => Ok(Link::pair().0),
        }
    }

    /// A route with all that the log shows: the opponent's key, and the table of its offer.
    fn route_anew(&self, log: &Log, you: Seat) -> Result<Route> {
        if you == Seat::Guest {
            return Ok(Route::back_to(log.offer().host().key, Route::table_of(log.offer())));
        }
        let mut route = Route::host(log.terms().spectators, self.platform.random()?);
        route.table = Route::table_of(log.offer());
        route.peer = log.players().get(Seat::Guest.index()).map(|guest| guest.key);
        route.seated = route.peer.is_some();
        Ok(route)
    }
}

/// Goes to the table and addresses that the opponent's invite gives.
fn follow(about: &mut About, invite: &Invite, log: &Log) {
    let Some(route) = &mut about.route else { return };
    about.is_table_unsure |= route.table != invite.table;
    (route.table, route.peer) = (invite.table, Some(invite.key));
    // A host that never got the acceptance may have had to make a new secret.
    if invite.kind == InviteKind::Seat && !about.hosting && log.events() == 0 {
        route.secret = invite.secret.map(Hex);
    }
    route.learn(&invite.addresses);
}

fn lost_route_warning<G: Strategy>(seat: &TakenSeat<G>, has_invite: bool) -> String {
    let log = seat.driver.session().log();
    let advice = match (log.match_id(), has_invite) {
        (None, _) => "The earlier invite is void, and the new one admits whoever has it.",
        (_, true) => "The log and the invite are enough to go on.",
        (_, false) => {
            "The match is whole, but neither node can find the other unaided: one of you resumes \
             with the other's new invite."
        }
    };
    format!(
        "{} is missing or broken, so the match's addresses and network options are forgotten. \
         {advice}",
        seat.files.about_path().display()
    )
}
