//! A seat at a tournament's table. Its only link is to the organiser, who is its witness.

use facedown_engine::{Deck, Seat};
use facedown_protocol::{Log, LogError, Offer, Secrets, Session, Terms};
use tokio::sync::oneshot;

use super::node::Signed;
use super::{Controller, MatchHandle, Node};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::home::{About, Ending};
use crate::link::witness::Docket;
use crate::link::{Link, LinkEnd};
use crate::with_game;

/// A player's place in one round.
pub(crate) struct Place {
    /// The match's name in the home.
    pub(crate) name: String,
    pub(crate) seat: Seat,
    pub(crate) terms: Terms,
}

/// A running match of a tournament.
pub(crate) struct Paired {
    pub(crate) handle: MatchHandle,
    pub(crate) docket: Docket,
    /// The far end of its link to the witness.
    pub(crate) witness: LinkEnd,
    /// Told once the player's own log shows the ending.
    pub(crate) ending: oneshot::Receiver<()>,
}

impl Node {
    /// Whether this place's match has begun in this home.
    pub(crate) fn has_sat_at(&self, place: &Place) -> Result<bool> {
        let files = self.home().match_files(&place.name);
        if files.updated().is_none() {
            return Ok(false);
        }
        match Log::read(&files.log()?) {
            Err(LogError::Empty) => Ok(false),
            Ok(log) if *log.terms() == place.terms => Ok(log.players().len() > place.seat.index()),
            Ok(_) => {
                Err(Error::new("it is of another match")).cannot("go on from", &files.log_path())
            }
            Err(error) => Err(error).cannot("go on from", &files.log_path()),
        }
    }

    /// Whether the witness has said that it holds all of this place's finished match.
    pub(crate) fn has_delivered(&self, place: &Place) -> bool {
        let about = self.home().match_files(&place.name).about().ok().flatten();
        about.is_some_and(|about| about.ending == Some(Ending::Delivered))
    }

    /// Goes on with the place's match, or begins it. A guest needs `offer` for that.
    pub(crate) async fn sit_at(
        &self,
        place: &Place,
        (name, deck): (&str, Deck),
        offer: Option<Offer>,
        player: Controller,
    ) -> Result<Paired> {
        let (files, terms) = (self.home().match_files(&place.name), place.terms.clone());
        with_game!(terms.game.parse::<GameId>()?, G => {
            let mut seat = if self.has_sat_at(place)? {
                self.reopen::<G>(files, player).await?
            } else {
                let (identity, witness) = (self.identity.clone(), terms.options.witness);
                let secrets = Secrets::new(self.platform.random()?, deck);
                let session = match offer {
                    None => Session::<G>::host(identity, name, terms, secrets.clone()),
                    Some(offer) => {
                        Session::join_trusting(identity, name, offer, secrets.clone(), witness.as_slice())
                    }
                };
                let session = Box::new(session.map_err(Error::new)?);
                let about = About { hosting: place.seat == Seat::Host, ..About::default() };
                files.clear()?;
                self.begin(Signed { session, secrets, warnings: Vec::new() }, files, about, player)?
            };
            let docket = Docket::of(seat.driver.session().log().offer());
            let ((link, witness), (tell, ending)) = (Link::pair(), oneshot::channel());
            (seat.witness_link, seat.on_ending) = (Some(link), Some(tell));
            Ok(Paired { handle: self.run(seat, self.link_to_nobody(), None), docket, witness, ending })
        })
    }

    /// It stays down until it is closed.
    fn link_to_nobody(&self) -> Link {
        let (link, mut end) = Link::pair();
        self.platform.spawn(Box::pin(async move {
            while end.commands.recv().await.is_some() {}
            drop(end);
        }));
        link
    }
}
