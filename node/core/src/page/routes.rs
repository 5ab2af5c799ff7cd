//! Which request does what. In a route, an open match is called a sitting.

use std::sync::Arc;

use facedown_engine::MAX_CARD_SET_BYTES;
use facedown_engine::decklist::MAX_LIST_BYTES;
use facedown_protocol::MAX_LOG_BYTES;
use facedown_protocol::tournament::MAX_FILE_BYTES;
use serde::Deserialize;

use super::exchange::{Answer, number, segments, variant};
use super::pictures::MAX_ZIP_BYTES;
use super::starting::Invited;
use super::{Page, Request, Response};
use crate::games::GameId;
use crate::home::MAX_EXPORT_BYTES;

/// The longest body, unless its route takes a file.
const MAX_BODY_BYTES: usize = 64 << 10;

/// The most bytes that a request for `target` may carry. Whoever reads one stops there.
pub fn body_limit(target: &str) -> usize {
    match segments(target).iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        ["sets"] | ["sets", _, "warnings"] => MAX_CARD_SET_BYTES,
        ["sets", _, "read"] => MAX_LIST_BYTES,
        // A list grows when it is written as a JSON string.
        ["sets", _, "save"] | ["sets", _, "drafts", _] => 2 * MAX_LIST_BYTES,
        ["sets", _, "pictures"] => MAX_ZIP_BYTES,
        ["replays"] => MAX_LOG_BYTES,
        ["tournaments", "files"] => MAX_FILE_BYTES,
        ["import"] | ["import", "preview"] => MAX_EXPORT_BYTES,
        _ => MAX_BODY_BYTES,
    }
}

#[derive(Deserialize)]
struct NewSet {
    game: GameId,
    name: Option<String>,
}

/// A deck's name goes in the query, since a browser would resolve a path segment such as `..`.
#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Renaming {
    from: String,
    to: String,
}

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    after: u64,
}

#[derive(Deserialize)]
struct Importing {
    #[serde(default)]
    switch_key: bool,
}

impl Page {
    /// Answers one request. A request to follow a match waits for news.
    pub async fn answer(self: &Arc<Self>, request: Request) -> Response {
        self.route(request).await.unwrap_or_else(|refusal| refusal)
    }

    /// The routes that wait for the network or for a match.
    async fn route(self: &Arc<Self>, request: Request) -> Answer {
        let path = segments(&request.target);
        let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
        let platform = &*self.node.platform;
        Ok(match (request.method.as_str(), &path[..]) {
            (_, ["tournaments", rest @ ..]) => self.route_tournaments(&request, rest).await?,
            ("POST", ["nearby"]) => Response::json(self.nearby().await?),
            ("POST", ["practise"]) => Response::json(self.practise(request.json()?).await?),
            ("POST", ["lessons"]) => Response::json(self.start_lesson(request.json()?).await?),
            ("GET", ["lessons"]) => Response::json(self.open_lessons()),
            ("POST", ["sittings", id, "hint"]) => {
                Response::json(self.open_match(number(id)?)?.handle()?.hint().await?)
            }
            ("POST", ["host"]) => Response::json(self.host(request.json()?).await?),
            ("POST", ["join"]) => Response::json(self.join(request.json()?)?),
            ("POST", ["follow"]) => {
                Response::json(self.follow_link(request.json::<Invited>()?.read()?)?)
            }
            ("POST", ["resume"]) => Response::json(self.resume(request.json()?).await?),
            ("POST", ["rematch"]) => Response::json(self.rematch(request.json()?).await?),
            ("GET", ["sittings"]) => Response::json(self.list_open_matches()),
            ("GET", ["sittings", id]) => {
                let (id, Seen { after }) = (number(id)?, request.query()?);
                Response::json(self.follow_match(id, after).await?)
            }
            ("DELETE", ["sittings", id]) => {
                self.close_match(number(id)?).await;
                Response::Done
            }
            ("POST", ["sittings", id, "accept"]) => {
                self.accept(number(id)?, request.json()?).await?;
                Response::Done
            }
            ("POST", ["sittings", id, "rematch"]) => {
                Response::json(self.agreed_rematch(number(id)?).await?)
            }
            ("POST", ["sittings", id, "commands"]) => {
                let command = request.json()?;
                Response::json(self.open_match(number(id)?)?.send(command).await?)
            }
            _ => {
                let page = self.clone();
                platform.unblock(async move { Ok(page.route_blocking(&request)) }).await??
            }
        })
    }

    /// The routes that wait only for storage or for their own work.
    fn route_blocking(&self, request: &Request) -> Answer {
        let path = segments(&request.target);
        let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
        let (home, body, done) = (self.node.home(), &request.body, |()| Response::Done);
        Ok(match (request.method.as_str(), &path[..]) {
            ("POST", ["share"]) => Response::json(self.share(&request.json::<Invited>()?.read()?)),
            ("POST", ["invites"]) => {
                let kind = request.json::<Invited>()?.read()?.kind();
                Response::json(serde_json::json!({"is_for_tournament": kind.is_for_tournament()}))
            }
            ("GET", ["about"]) => Response::json(self.about()?),
            ("PUT", ["settings"]) => done(self.save_settings(request.json()?)?),
            ("PUT", ["preferences"]) => done(home.save_preferences(request.json()?)?),
            ("POST", ["preferences"]) => done(self.change_preferences(request.json()?)?),
            ("GET", ["matches"]) => Response::json(home.matches()?),
            ("GET", ["listing"]) => {
                Response::json(self.listing(&request.query()?, request.query()?)?)
            }
            ("GET", ["totals"]) => Response::json(home.list(&request.query()?)?.totals()),
            ("DELETE", ["dead-offers"]) => Response::json(home.remove_dead_offers()?),
            ("DELETE", ["matches", name]) => done(home.remove_dead_invite(name).map(drop)?),
            ("GET", ["matches", name, "log"]) => Response::log(Some(name), home.match_log(name)?),
            ("GET", ["sittings", id, "log"]) => {
                let open = self.open_match(number(id)?)?;
                let name = open.snapshot().and_then(|snapshot| snapshot.name.clone());
                Response::log(name.as_deref(), open.handle()?.log())
            }

            ("POST", ["export", "preview"]) => Response::json(home.export()?),
            ("POST", ["export"]) => {
                let export = home.export()?;
                Response::File { name: export.file_name(), bytes: export.bytes }
            }
            ("POST", ["import", "preview"]) => Response::json(home.preview_import(body)?),
            ("POST", ["import"]) => {
                Response::json(home.import(body, request.query::<Importing>()?.switch_key)?)
            }

            ("POST", ["sets"]) => {
                let NewSet { game, name } = request.query()?;
                Response::json(self.load_set(game, name, body)?)
            }
            ("PUT", ["sets", set]) => done(self.sets.rename(set, &request.json::<Named>()?.name)?),
            ("DELETE", ["sets", set]) => done(self.sets.remove(set)?),
            ("POST", ["sets", set, "warnings"]) => Response::json(self.set_warnings(set, body)?),
            ("GET", ["sets", set, "cards"]) => Response::json(self.catalog(set)?),
            ("GET", ["sets", set, "source"]) => {
                let set = self.sets.get(set)?;
                let name = format!("{}-cards.ron", set.game);
                Response::File { name, bytes: set.cards.source().into() }
            }
            ("GET", ["sets", set, "decks"]) => Response::json(self.decks(set)?),
            ("PUT", ["sets", set, "decks"]) => {
                done(self.save_deck(set, &request.query::<Named>()?.name, &request.json()?)?)
            }
            ("DELETE", ["sets", set, "decks"]) => {
                done(self.delete_deck(set, &request.query::<Named>()?.name)?)
            }
            ("POST", ["sets", set, "save"]) => {
                Response::json(self.save_over(set, request.json()?)?)
            }
            ("POST", ["sets", set, "rename-deck"]) => {
                let Renaming { from, to } = request.json()?;
                done(self.rename_deck(set, &from, &to)?)
            }
            ("GET", ["sets", set, "drafts"]) => Response::json(self.drafts(set)?),
            ("PUT", ["sets", set, "drafts", id]) => {
                done(self.keep_draft(set, id, request.json()?)?)
            }
            ("DELETE", ["drafts", id]) => done(home.discard_draft(id)?),
            ("POST", ["sets", set, "read"]) => Response::json(self.sets.get(set)?.cards.read(body)),
            ("POST", ["sets", set, "check"]) => {
                Response::json(self.sets.get(set)?.cards.check(&request.json()?)?)
            }

            ("GET", ["sets", set, "pictures"]) => Response::json(self.pictures_for(set)?),
            ("POST", ["sets", set, "pictures"]) => {
                Response::json(self.add_pictures(set, &request.query::<Named>()?.name, body)?)
            }
            ("GET", ["pictures"]) => Response::json(home.pictures()?),
            ("GET", ["pictures", key]) => {
                Response::File { name: "picture".into(), bytes: home.picture(key)? }
            }
            ("DELETE", ["pictures"]) => done(self.remove_all_pictures()?),
            ("DELETE", ["pictures", key]) => done(home.remove_picture(key)?),

            ("POST", ["matches", name, "publish"]) => {
                Response::json(self.node.publish_audit(name)?)
            }
            ("POST", ["replays"]) => Response::json(self.record(body)?),
            ("POST", ["matches", name, "replay"]) => {
                Response::json(self.record(&home.match_log(name)?)?)
            }
            ("POST", ["sittings", id, "replay"]) => {
                Response::json(self.record(&self.open_match(number(id)?)?.handle()?.log())?)
            }
            ("GET", ["replays", id]) => Response::json(&*self.replay(number(id)?)?),
            ("GET", ["replays", id, event, eyes]) => {
                Response::json(self.replay(number(id)?)?.view(number(event)?, variant(eyes)?))
            }

            ("GET", _) => Response::refusal(404, "the table has no such page"),
            _ => Response::refusal(405, "the table takes no such request"),
        })
    }
}
