//! Prints a running tournament and this node's matches, beside the table if anyone needs that.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::page::{FirstScreen, Page};
use facedown_core::play::Node;
use facedown_core::report::Report;
use facedown_core::tournament::{TournamentHandle, TournamentNews, TournamentStage};
use facedown_protocol::VerdictKind;
use tokio::sync::mpsc::UnboundedReceiver;

use super::printing::{Printed, print_standings};
use crate::cli::narrator::{Inviting, Narrator};
use crate::cli::signals::Interrupt;
use crate::cli::table::{self, TableArgs};
use crate::cli::{ERROR_EXIT, Output, verdict};
use crate::files;
use crate::net::NetArgs;

#[derive(clap::Args)]
pub(super) struct ShowArgs {
    /// Save the finished tournament, with every match's log, as this new file
    #[arg(long, value_name = "FILE", help_heading = None::<&str>)]
    pub(super) out: Option<PathBuf>,
    /// Show it at the table too, which stays open until Ctrl-C
    #[arg(long = "table", help_heading = "Table")]
    has_table: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    pub(super) net: NetArgs,
}

impl ShowArgs {
    fn asks_for_table(&self) -> bool {
        self.has_table || self.table != TableArgs::default()
    }

    /// A headless bot has no use for every match's log.
    pub(super) fn wants_file(&self, is_person: bool) -> bool {
        is_person || self.out.is_some() || self.asks_for_table()
    }
}

/// Fails now if the file could not be saved there at the end.
pub(super) fn check_out(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let problem = match folder {
        _ if path.exists() => "it exists already",
        Some(folder) if !folder.is_dir() => "there is no such folder",
        _ => return Ok(()),
    };
    Err(problem).cannot("save the tournament as", path)
}

pub(super) struct Following<'a> {
    pub(super) out: &'a Output,
    pub(super) node: Node,
    pub(super) interrupt: Interrupt,
    pub(super) args: &'a ShowArgs,
}

impl Following<'_> {
    /// Follows it to its standings. A table stays open until Ctrl-C.
    pub(super) async fn run(self, handle: TournamentHandle, is_person: bool) -> Result<ExitCode> {
        let (news, status) = (handle.take_news(), handle.status());
        let is_by_hand = status.procedure.is_some_and(|it| it.approves || it.is_manual);
        if !(is_person || is_by_hand || self.args.asks_for_table()) {
            return self.see_through(&handle, news).await.map(ExitCode::from);
        }
        let page = Arc::new(Page::new(self.node.clone(), self.args.net.options()));
        let narration = async {
            let code = self.see_through(&handle, news).await.unwrap_or_else(|error| {
                self.out.error(&error);
                ERROR_EXIT
            });
            self.interrupt.wait().await;
            code
        };
        let serving = async {
            until_invited(&handle).await;
            let screen = FirstScreen::Tournament(handle.clone().into());
            table::open(self.out, &self.interrupt, &page, &self.args.table, screen, None).await
        };
        let result = tokio::select! {
            biased;
            code = narration => Ok(code.into()),
            Err(error) = serving => Err(error),
        };
        handle.leave().await;
        page.close().await;
        result
    }

    async fn see_through(
        &self,
        handle: &TournamentHandle,
        news: Option<UnboundedReceiver<TournamentNews>>,
    ) -> Result<u8> {
        let rounds = async {
            until_invited(handle).await;
            let (mut printed, mut seen, mut saved) = (Printed::default(), 0, None);
            while let Some(revision) = handle.changed_from(seen).await {
                seen = revision;
                handle.view().inspect(|view| printed.catch_up(self.out, view));
                if saved.is_none() && handle.status().has_file {
                    saved = Some(self.save(handle));
                }
            }
            saved.transpose()
        };
        let leaving = async {
            self.interrupt.wait().await;
            handle.leave().await;
            std::future::pending().await
        };
        let saved = tokio::select! {
            ((), saved) = async { tokio::join!(biased; self.narrate(handle, news), rounds) } => saved,
            never = leaving => never,
        };
        let (status, view) = (handle.status(), handle.view());
        if let Some(error) = status.error {
            return Err(Error::new(error));
        }
        let Some(view) = view.filter(|view| view.stage == TournamentStage::Ended) else {
            if let Some(name) = status.name {
                self.out.note(format_args!("`facedown tournament resume {name}` goes on with it."));
            }
            return Ok(VerdictKind::Unfinished.exit_code());
        };
        print_standings(self.out, &view);
        if let Some(path) = saved?.flatten().or(status.file) {
            self.out.note(format_args!(
                "Anyone can check it with `facedown verify {}`.",
                path.display()
            ));
        }
        Ok(0)
    }

    /// With closed lists a match's own log cannot be verified yet, although its result scores.
    fn print_verdict(&self, report: &Report) {
        if report.verdict != VerdictKind::Unaudited || !report.vouched.contains(&true) {
            return verdict::print(self.out, report);
        }
        self.out.json(report);
        self.out.text("The match is over. Its audits stay with the organiser until the end.");
    }

    /// Copies the one file to where it is wanted, if anywhere.
    fn save(&self, handle: &TournamentHandle) -> Result<Option<PathBuf>> {
        let Some(path) = self.args.out.clone().or(handle.status().out) else { return Ok(None) };
        let file = handle.file()?;
        // An earlier run may have got this far.
        if files::read_at_most(&path, file.len()).ok().as_ref() != Some(&file) {
            files::create(&path, &file).cannot("save the tournament as", &path)?;
        }
        Ok(Some(path))
    }

    async fn narrate(
        &self,
        handle: &TournamentHandle,
        news: Option<UnboundedReceiver<TournamentNews>>,
    ) {
        let (Some(mut news), site) = (news, self.node.home().site(self.args.net.site.as_deref()))
        else {
            return;
        };
        let inviting =
            if handle.status().is_organiser { Inviting::Entrants } else { Inviting::Nobody };
        let mut narrator = Narrator::new(self.out, inviting);
        narrator.site = site.as_deref();
        while let Some(news) = news.recv().await {
            match news {
                TournamentNews::Link(news) => narrator.print(&news),
                TournamentNews::Seated(seat) => {
                    let mut lines = seat.take_news();
                    while let Some(lines) = &mut lines
                        && let Some(line) = lines.recv().await
                    {
                        narrator.print(&line);
                    }
                    seat.finished().await.verdict.iter().for_each(|it| self.print_verdict(it));
                }
            }
        }
    }
}

/// Scripts rely on an organiser's first line being the invite.
async fn until_invited(handle: &TournamentHandle) {
    let mut seen = 0;
    while let Some(revision) = handle.changed_from(seen).await {
        let status = handle.status();
        if !status.is_organiser || status.connection.invite.is_some() {
            break;
        }
        seen = revision;
    }
}
