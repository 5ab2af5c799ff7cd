//! Prints a running match as commentary or JSON, beside the table if a person has the seat.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::model::{Command, Duty, Knock, News, Snapshot};
use facedown_core::page::{FirstScreen, Page};
use facedown_core::play::{MatchHandle, Node};
use facedown_protocol::{KeyError, PlayerKey, VerdictKind};

pub(super) use super::narrator::Inviting;
use super::narrator::Narrator;
use super::signals::{INTERRUPTED_EXIT, Interrupt};
use super::table::{self, TableArgs};
use super::terminal::confirm;
use super::{ERROR_EXIT, Output, verdict};
use crate::files;
use crate::net::NetArgs;

/// For an offer that nobody accepted in time. `timeout` has the same code.
pub(super) const NO_GUEST_EXIT: u8 = 124;

/// Whom a host seats without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Admit {
    Anyone,
    Key(PlayerKey),
}

impl Admit {
    /// The keys that these leave the seat to; none if it is open to all.
    pub(super) fn only_keys(admitted: &[Admit]) -> Vec<PlayerKey> {
        let key = |admit: &Admit| match admit {
            Admit::Anyone => None,
            Admit::Key(key) => Some(*key),
        };
        admitted.iter().map(key).collect::<Option<_>>().unwrap_or_default()
    }
}

impl FromStr for Admit {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Admit, KeyError> {
        if text == "anyone" { Ok(Admit::Anyone) } else { text.parse().map(Admit::Key) }
    }
}

/// How a command shows its matches.
pub(super) struct Follow<'a> {
    pub(super) out: &'a Output,
    pub(super) interrupt: Interrupt,
    pub(super) inviting: Inviting,
    pub(super) admit: &'a [Admit],
    /// Set unless the command is headless.
    pub(super) table: Option<(&'a Node, &'a NetArgs, &'a TableArgs)>,
    /// Where a spectator keeps the log.
    pub(super) save: Option<&'a Path>,
    /// How long an offer stands.
    pub(super) guest_timeout: Option<Duration>,
    /// The site at which invites open as links.
    pub(super) site: Option<String>,
}

impl<'a> Follow<'a> {
    /// A headless one.
    pub(super) fn new(out: &'a Output, inviting: Inviting) -> Result<Follow<'a>> {
        Ok(Follow {
            out,
            interrupt: Interrupt::listen()?,
            inviting,
            admit: &[],
            table: None,
            save: None,
            guest_timeout: None,
            site: None,
        })
    }

    /// Follows a match to its verdict, and gives the exit code. A table stays open until Ctrl-C,
    /// unless no guest came.
    pub(super) async fn run(&self, handle: MatchHandle) -> Result<u8> {
        let Some((node, net, args)) = self.table else { return self.see_through(&handle).await };
        let page = Arc::new(Page::new(node.clone(), net.options()));
        let narration = async {
            let code = self.see_through(&handle).await.unwrap_or_else(|error| {
                self.out.error(&error);
                ERROR_EXIT
            });
            if code != NO_GUEST_EXIT {
                self.interrupt.wait().await;
            }
            code
        };
        let serving = async {
            // Scripts rely on a host's first line being its invite.
            if self.inviting == Inviting::Guest && self.out.is_json() {
                let _ = handle.snapshots().wait_for(|now| now.connection.invite.is_some()).await;
            }
            let screen = FirstScreen::Match(handle.clone());
            table::open(self.out, &self.interrupt, &page, args, screen, None).await
        };
        let result = tokio::select! {
            biased;
            code = narration => Ok(code),
            Err(error) = serving => {
                handle.leave().await;
                Err(error)
            }
        };
        page.close().await;
        result
    }

    async fn see_through(&self, handle: &MatchHandle) -> Result<u8> {
        if let ((), Some(waited)) =
            tokio::join!(self.narrate(handle), self.withdraw_in_time(handle))
        {
            self.out.error(&Error::new(format!(
                "nobody sat down within {} s, so the invite is withdrawn",
                waited.as_secs()
            )));
            return Ok(NO_GUEST_EXIT);
        }
        let mut last = Snapshot::clone(&*handle.finished().await);
        let Some(path) = self.save else { return self.conclude(&last) };
        let saved = files::create(path, &handle.log()).cannot("save the log as", path);
        if let Some(report) = last.verdict.as_mut().filter(|_| saved.is_ok()) {
            report.log = Some(path.into());
        }
        let code = self.conclude(&last);
        saved.and(code)
    }

    /// Gives the time that it waited, if it withdrew the offer.
    async fn withdraw_in_time(&self, handle: &MatchHandle) -> Option<Duration> {
        let limit = self.guest_timeout?;
        tokio::time::timeout(limit, handle.finished()).await.err()?;
        handle.withdraw().await.then_some(limit)
    }

    /// Prints the news until the match stops, which Ctrl-C makes it do.
    pub(super) async fn narrate(&self, handle: &MatchHandle) {
        let Some(mut news) = handle.take_news() else { return };
        let printing = async {
            let mut narrator = Narrator::new(self.out, self.inviting);
            narrator.site = self.site.as_deref();
            while let Some(news) = news.recv().await {
                narrator.print(&news);
                if let News::Knock(knock) = news {
                    tokio::select! {
                        () = self.answer(handle, knock) => {}
                        _ = handle.finished() => {}
                    }
                }
            }
        };
        let leaving = async {
            self.interrupt.wait().await;
            handle.leave().await;
            std::future::pending().await
        };
        tokio::select! {
            () = printing => {}
            () = leaving => {}
        }
    }

    async fn answer(&self, handle: &MatchHandle, knock: Knock) {
        let listed = |admit: &Admit| *admit == Admit::Anyone || knock.key.parse() == Ok(*admit);
        let admit = match (self.admit.iter().any(listed), self.table) {
            (true, _) => true,
            (false, Some(_)) => return,
            (false, None) if !self.admit.is_empty() => false,
            (false, None) => confirm(self.out, "Let them sit down?").await.unwrap_or_else(|| {
                self.out.warn("turned them away; to seat someone unasked, host with --admit KEY");
                false
            }),
        };
        // They may have gone, or been answered at the table.
        let _ = handle.send(Command::Approve { key: knock.key, admit }).await;
    }

    /// Prints how a match that has stopped stands, and gives the exit code.
    pub(super) fn conclude(&self, last: &Snapshot) -> Result<u8> {
        let way_back = last.name.as_ref().map(|name| format!("`facedown resume {name}`"));
        if let Some(error) = &last.error {
            let advice =
                way_back.map(|command| format!("\nThe match is saved: {command} goes on with it."));
            return Err(Error::new(format!("{error}{}", advice.unwrap_or_default())));
        }
        let Some(report) = &last.verdict else {
            self.out.note("Nobody had sat down, so the invite is withdrawn.");
            return Ok(INTERRUPTED_EXIT);
        };
        self.out.text("");
        verdict::print(self.out, report);
        if let Some(command) = way_back.filter(|_| report.awaits_more()) {
            self.out.note(format_args!("The match is saved: {command} goes on with it."));
        }
        if let Some(advice) = witness_advice(last) {
            self.out.note(advice);
        }
        Ok(report.verdict.exit_code())
    }
}

/// What a player who stops here has to know under a witness.
fn witness_advice(last: &Snapshot) -> Option<String> {
    let (name, report, you) = (last.name.as_ref()?, last.verdict.as_ref()?, last.you?);
    if last.winner.is_none() && report.verdict == VerdictKind::Unfinished {
        let is_timed = last.witness.as_ref()?.duty == Duty::Timing;
        return is_timed.then(|| "Your clock runs on at the witness: you can lose on time.".into());
    }
    let is_private = last.terms.private_audit && last.terms.tournament.is_none();
    let is_wanted = report.verdict == VerdictKind::Unaudited && last.winner != Some(you.other());
    (is_private && is_wanted && report.decks[you.index()].is_none()).then(|| {
        format!(
            "To prove the result to anyone, `facedown publish {name}` puts your deck in the log."
        )
    })
}
