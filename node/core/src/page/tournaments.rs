//! The tournaments that the page has open, and the files of those that it has checked.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use facedown_protocol::tournament::Structure;
use serde::Deserialize;
use serde_json::{Value, json};

use super::exchange::{Answer, number};
use super::numbered::Numbered;
use super::starting::{Invited, MatchChoices, Start};
use super::{Page, Request, Response};
use crate::error::{Error, Result};
use crate::home::{Procedure, TOURNAMENT_EXTENSION};
use crate::link::{Invite, Route};
use crate::play::{Controller, DeckChoice};
use crate::remedy::for_the_page;
use crate::tournament::{Checked, DEFAULT_SHOW_UP_SECONDS, Plan, TournamentHandle};

const MAX_OPEN_TOURNAMENTS: usize = 4;
const MAX_CHECKED_FILES: usize = 2;
/// How long a request for news waits for some.
const POLL: Duration = Duration::from_secs(25);
/// A tournament with no record for this long is not resumed unasked.
const RECENT: Duration = Duration::from_secs(12 * 60 * 60);

pub(super) struct Tournaments {
    open: Numbered<OpenTournament>,
    checked: Numbered<Checked>,
}

struct OpenTournament {
    handle: TournamentHandle,
    invite: Option<Invite>,
    /// How many matches the node had opened when the newest was shown, and that one's number.
    sitting: Mutex<Option<(u32, u32)>>,
}

#[derive(Deserialize)]
struct NewTournament {
    #[serde(flatten)]
    terms: MatchChoices,
    title: String,
    structure: StructureName,
    rounds: Option<u8>,
    top: Option<u16>,
    max_players: u16,
    #[serde(default)]
    banned: Vec<String>,
    #[serde(default)]
    has_closed_lists: bool,
    show_up_seconds: Option<u32>,
    round_seconds: Option<u32>,
    #[serde(default)]
    procedure: Procedure,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StructureName {
    Swiss,
    Elimination,
    RoundRobin,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Entering {
    deck: String,
}

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    after: u64,
}

impl Tournaments {
    /// Its numbers follow `last`.
    pub(super) fn after(last: u32) -> Tournaments {
        Tournaments {
            open: Numbered::after(last, MAX_OPEN_TOURNAMENTS),
            checked: Numbered::after(last, MAX_CHECKED_FILES),
        }
    }

    pub(super) async fn close(&self) {
        let all = self.open.all();
        futures::future::join_all(all.iter().map(|(_, open)| open.handle.leave())).await;
    }
}

impl Page {
    /// Every route under `tournaments/`.
    pub(super) async fn route_tournaments(
        self: &Arc<Self>,
        request: &Request,
        path: &[&str],
    ) -> Answer {
        let person = (Controller::Person, true);
        Ok(match (request.method.as_str(), path) {
            ("GET", []) => Response::json(self.list_tournaments()?),
            ("POST", []) => {
                let (new, net) = self.split(request.json::<Start<NewTournament>>()?);
                let handle = self.signer()?.organise(&self.plan(new)?, &net).await?;
                Response::json(self.show_tournament(handle, None)?)
            }
            ("POST", ["attend"]) => {
                let (invited, net) = self.split(request.json::<Start<Invited>>()?);
                let invite = invited.read()?;
                let stored = Route::attend(&invite).ok().filter(|route| !route.is_anonymous);
                let stored = stored
                    .map(|route| self.node.home().tournament_at(&route))
                    .transpose()?
                    .flatten();
                if let Some(id) = self.running_tournament(|open| {
                    stored.is_some() && open.handle.status().name == stored
                }) {
                    return Ok(Response::json(id));
                }
                let is_same = |seen: &Invite| {
                    (seen.key, seen.table, seen.kind) == (invite.key, invite.table, invite.kind)
                };
                if let Some(id) =
                    self.running_tournament(|open| open.invite.as_ref().is_some_and(is_same))
                {
                    return Ok(Response::json(id));
                }
                let handle = self.signer()?.attend(&invite, person, &net).await?;
                Response::json(self.show_tournament(handle, Some(invite))?)
            }
            ("POST", ["resume"]) => {
                let (Named { name }, net) = self.split(request.json()?);
                let name = self.node.home().find_tournament(Some(&name))?;
                if let Some(id) = self
                    .running_tournament(|open| open.handle.status().name.as_ref() == Some(&name))
                {
                    return Ok(Response::json(id));
                }
                let handle = self.signer()?.resume_tournament(Some(&name), person, &net).await?;
                Response::json(self.show_tournament(handle, None)?)
            }
            ("POST", ["files"]) => Response::json(self.check_file(request.body.clone()).await?),
            ("POST", ["stored", name, "check"]) => {
                let home = self.node.home();
                let file = home.tournament_file(&home.find_tournament(Some(name))?)?;
                Response::json(self.check_file(file).await?)
            }
            (method, ["files", id, rest @ ..]) => self.route_file(method, number(id)?, rest)?,
            (_, [id, rest @ ..]) => self.route_open(request, number(id)?, rest).await?,
            _ => Response::refusal(405, "the table takes no such request"),
        })
    }

    async fn route_open(self: &Arc<Self>, request: &Request, id: u32, path: &[&str]) -> Answer {
        let closed = || Error::new("this tournament is no longer open here; the lobby lists it");
        let open = self.tournaments.open.get(id).ok_or_else(closed)?;
        let (handle, done) = (&open.handle, |()| Response::Done);
        Ok(match (request.method.as_str(), path) {
            ("GET", []) => {
                let seen = request.query::<Seen>()?.after;
                let change = async {
                    // One that has stopped has no more news, and must not be asked in a tight loop.
                    if handle.changed_from(seen).await.is_none() {
                        std::future::pending::<()>().await;
                    }
                };
                self.node.platform.within(POLL, change).await;
                Response::json(self.describe_tournament(&open)?)
            }
            ("DELETE", []) => {
                self.tournaments.open.remove(id);
                handle.leave().await;
                Response::Done
            }
            ("POST", ["orders"]) => done(handle.send(request.json()?).await?),
            ("POST", ["enter"]) => {
                done(handle.enter(DeckChoice::Named(request.json::<Entering>()?.deck)).await?)
            }
            ("POST", ["watch", round, table]) => {
                Response::json(self.show(handle.watch(number(round)?, number(table)?).await?)?)
            }
            ("POST", ["check"]) => Response::json(self.check_file(handle.file()?).await?),
            _ => Response::refusal(405, "the table takes no such request"),
        })
    }

    fn route_file(&self, method: &str, id: u32, path: &[&str]) -> Answer {
        let closed = || Error::new("this file is no longer open; open it again");
        let checked = self.tournaments.checked.get(id).ok_or_else(closed)?;
        let stem = format!("tournament-{:.12}", checked.report.id.as_deref().unwrap_or("file"));
        let file = |name: String, bytes: Vec<u8>| Response::File { name, bytes };
        Ok(match (method, path) {
            ("GET", []) => Response::json(json!({"report": checked.report, "view": checked.view})),
            ("GET", ["file"]) => {
                file(format!("{stem}.{TOURNAMENT_EXTENSION}"), checked.file().into())
            }
            ("GET", ["results"]) => Response::json(checked.results()?),
            ("GET", ["export", "json"]) => {
                let text = serde_json::to_vec_pretty(&checked.results()?).map_err(Error::new)?;
                file(format!("{stem}.json"), text)
            }
            ("GET", ["export", sheet]) => {
                let text = checked
                    .results()?
                    .csv(sheet)
                    .ok_or_else(|| Error::new("there is no such sheet"))?;
                // Without the mark, Excel reads names in another encoding.
                file(format!("{stem}-{sheet}.csv"), format!("\u{feff}{text}").into())
            }
            ("POST", ["replay", round, table]) => {
                Response::json(self.record(checked.log(number(round)?, number(table)?)?)?)
            }
            _ => Response::refusal(405, "the table takes no such request"),
        })
    }

    fn plan(&self, new: NewTournament) -> Result<Plan> {
        Ok(Plan {
            title: new.title,
            hosting: self.hosting(new.terms)?,
            banned: new.banned,
            structure: match new.structure {
                StructureName::Swiss => Structure::Swiss { rounds: new.rounds, top: new.top },
                StructureName::Elimination => Structure::Elimination,
                StructureName::RoundRobin => Structure::RoundRobin,
            },
            max_players: new.max_players,
            has_closed_lists: new.has_closed_lists,
            show_up_seconds: new.show_up_seconds.unwrap_or(DEFAULT_SHOW_UP_SECONDS),
            round_seconds: new.round_seconds,
            procedure: new.procedure,
            out: None,
        })
    }

    /// Opens a running tournament, and gives its number. Its matches are opened as they begin.
    pub(super) fn show_tournament(
        self: &Arc<Self>,
        handle: TournamentHandle,
        invite: Option<Invite>,
    ) -> Result<u32> {
        drop(handle.take_news());
        let open =
            Arc::new(OpenTournament { handle: handle.clone(), invite, sitting: Mutex::default() });
        let id = self.tournaments.open.add(open, |open| open.handle.status().has_stopped);
        let id = id.ok_or_else(|| {
            Error::new(format!(
                "at most {MAX_OPEN_TOURNAMENTS} tournaments can be open; close one first"
            ))
        })?;
        let page = Arc::downgrade(self);
        self.node.platform.spawn(Box::pin(async move {
            let mut seen = 0;
            while let Some(revision) = handle.changed_from(seen).await
                && let Some(page) = page.upgrade()
                && let Some(open) = page.tournaments.open.get(id)
            {
                page.sitting_of(&open);
                seen = revision;
            }
        }));
        Ok(id)
    }

    /// A reload has stopped the node, and a tournament does not wait for its player to notice.
    pub(super) async fn resume_tournaments(self: &Arc<Self>) {
        let since = self.node.platform.unix_time().saturating_sub(RECENT).as_millis() as u64;
        let mut stored = self.node.home().tournaments().unwrap_or_default();
        stored.retain(|each| !each.has_ended && each.updated_ms >= since);
        for each in stored.iter().take(MAX_OPEN_TOURNAMENTS / 2) {
            let (role, net) = ((Controller::Person, true), self.network());
            // The lobby still lists it, and says why when it is resumed from there.
            if let Ok(handle) = self.node.resume_tournament(Some(&each.name), role, &net).await {
                let _ = self.show_tournament(handle, None);
            }
        }
    }

    /// The number of the node's newest match in a tournament.
    fn sitting_of(&self, open: &OpenTournament) -> Option<u32> {
        let mut shown = open.sitting.lock().unwrap_or_else(PoisonError::into_inner);
        let (count, handle) = open.handle.seat()?;
        if shown.is_none_or(|(shown, _)| shown != count) {
            *shown = Some((count, self.show(handle).ok()?));
        }
        shown.map(|(_, id)| id)
    }

    fn running_tournament(&self, wanted: impl Fn(&OpenTournament) -> bool) -> Option<u32> {
        let mut all = self.tournaments.open.all().into_iter();
        all.find(|(_, open)| !open.handle.status().has_stopped && wanted(open)).map(|(id, _)| id)
    }

    fn describe_tournament(&self, open: &OpenTournament) -> Result<Value> {
        // The revision is read first, so that nothing newer is passed over.
        let (revision, mut status, view) =
            (open.handle.revision(), open.handle.status(), open.handle.view());
        for message in [&mut status.connection.warning, &mut status.error].into_iter().flatten() {
            *message = for_the_page(message);
        }
        let cards = view.as_ref().map(|view| view.terms.game).zip(open.handle.card_source());
        let set = cards.map(|(game, source)| self.sets.load(game, &source)).transpose()?;
        Ok(json!({
            "revision": revision,
            "status": status,
            "view": view,
            "set": set.map(|set| set.id.clone()),
            "sitting": self.sitting_of(open),
        }))
    }

    /// The stored ones, each with its number if it is running here.
    fn list_tournaments(&self) -> Result<Vec<Value>> {
        let row = |stored: crate::home::StoredTournament| {
            let open = self
                .running_tournament(|it| it.handle.status().name.as_ref() == Some(&stored.name));
            let mut row = json!(stored);
            row["open"] = json!(open);
            row
        };
        Ok(self.node.home().tournaments()?.into_iter().map(row).collect())
    }

    async fn check_file(&self, file: Vec<u8>) -> Result<u32> {
        let checked = self.node.platform.unblock(async move { Ok(Checked::of(file)) }).await?;
        let id = self.tournaments.checked.add(Arc::new(checked), |_| true);
        id.ok_or_else(|| Error::new("too many files are open"))
    }
}
