//! What the lobby shows and saves: the player, their settings and the tables nearby.

use std::sync::PoisonError;
use std::time::Duration;

use facedown_engine::MAX_CARD_SET_BYTES;
use facedown_engine::bot::BotKind;
use facedown_engine::decklist::MAX_LIST_BYTES;
use facedown_protocol::MAX_LOG_BYTES;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Page;
use super::pictures::{MAX_FILES, MAX_ZIP_BYTES};
use crate::driver::DEFAULT_CLOCK_SECONDS;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::home::{MAX_EXPORT_BYTES, MAX_PICTURE_BYTES};
use crate::link::address::{distinct, suits};
use crate::link::site::parse_site;
use crate::link::{Address, LanTable};
use crate::with_game;

const NEARBY_WAIT: Duration = Duration::from_secs(2);

/// The settings as the player typed them.
#[derive(Deserialize)]
pub(super) struct TypedSettings {
    name: Option<String>,
    relays: Vec<String>,
    /// Empty for none. Without it, the saved one stays.
    site: Option<String>,
    /// Without it, the saved answer stays.
    internet: Option<bool>,
    /// Without it, the saved ones stay.
    witnesses: Option<Vec<String>>,
}

impl Page {
    pub(super) fn about(&self) -> Result<Value> {
        let (home, (mut sets, broken_sets)) = (self.node.home(), self.sets.playable());
        let mut warnings = [home.warnings(), broken_sets].concat();
        // The lobby opens at the chosen set, which a newer version may have kept.
        let preferences = home.preferences();
        let chosen = preferences.get("set").and_then(Value::as_str);
        if let Some(place) = sets.iter().position(|set| Some(&*set.id) == chosen)
            && let Err(error) = self.sets.get(&sets[place].id)
        {
            let id = sets.remove(place).id;
            warnings.push(format!("The card set {id} is not used: {error}."));
        }
        for &game in GameId::ALL {
            warnings.extend(with_game!(game, G => home.decks::<G>().warnings));
        }
        let settings = home.settings();
        let has_choice =
            self.browser.is_none() && !self.net.internet && !self.net.stays_on_this_machine();
        let internet = self.net.internet || (has_choice && settings.internet == Some(true));
        Ok(json!({
            "key": self.signer()?.key(),
            "preferences": preferences,
            "settings": settings,
            "witnesses": self.witnesses(),
            "warnings": warnings,
            "sets": sets,
            "bots": BotKind::LEVELS.iter().map(BotKind::to_string).collect::<Vec<_>>(),
            "clock_seconds": DEFAULT_CLOCK_SECONDS,
            "reach": {"internet": internet, "lan": self.net.lan},
            "asks_about_internet": has_choice && settings.internet.is_none(),
            "in_browser": self.browser.is_some(),
            "limits": {
                "log": MAX_LOG_BYTES,
                "list": MAX_LIST_BYTES,
                "set": MAX_CARD_SET_BYTES,
                "export": MAX_EXPORT_BYTES,
                "picture": MAX_PICTURE_BYTES,
                "zip": MAX_ZIP_BYTES,
                "files": MAX_FILES,
            },
        }))
    }

    /// Each witness that a host can choose.
    fn witnesses(&self) -> Vec<Value> {
        let all = self.node.trusted_witnesses(&self.net);
        let described = |key| {
            let addresses: Vec<_> = all.iter().filter(|it| it.witness() == Some(key)).collect();
            let is_in_reach = addresses.iter().any(|it| suits(&it.0, self.browser.is_some()));
            json!({"key": key, "addresses": addresses, "is_in_reach": is_in_reach})
        };
        distinct(all.iter().filter_map(Address::witness), usize::MAX)
            .into_iter()
            .map(described)
            .collect()
    }

    pub(super) fn save_settings(&self, typed: TypedSettings) -> Result<()> {
        let mut settings = self.node.home().settings();
        let read = |relay: &String| Address::parse_relay(relay).explain(format!("{relay:?}"));
        settings.relays = typed.relays.iter().map(read).collect::<Result<_>>()?;
        settings.name = typed.name;
        settings.internet = typed.internet.or(settings.internet);
        if let Some(witnesses) = typed.witnesses {
            let read = |at: &String| Address::parse_witness(at).explain(format!("{at:?}"));
            settings.witnesses = witnesses.iter().map(read).collect::<Result<_>>()?;
        }
        if let Some(site) = typed.site {
            settings.site = (!site.trim().is_empty()).then(|| parse_site(&site)).transpose()?;
        }
        self.node.home().save_settings(&settings)
    }

    /// Leaves the others as they are.
    pub(super) fn change_preferences(&self, changes: Map<String, Value>) -> Result<()> {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let mut preferences = self.node.home().preferences();
        preferences.extend(changes);
        self.node.home().save_preferences(preferences)
    }

    pub(super) async fn nearby(&self) -> Result<Vec<Value>> {
        if self.net.stays_on_this_machine() {
            return Err(Error::new(
                "this facedown was started for this machine alone, so it keeps off the local network",
            ));
        }
        let tables =
            self.node.nearby(NEARBY_WAIT).await.explain("cannot search the local network")?;
        let shown =
            |table: &LanTable| json!({"label": table.label, "invite": table.invite.to_string()});
        Ok(tables.iter().map(shown).collect())
    }
}
