//! What an attendee reads from the organiser: the records, a table's log, and the one file.

use facedown_protocol::tournament::{Flaw, MAX_FILE_BYTES, Tournament, split_logs};

use super::Attendee;
use crate::error::{Error, Explain, Result};
use crate::link::hall::{Plea, Topic};
use crate::tournament::handle::Board;
use crate::tournament::view::card_source;

impl Attendee {
    /// The next piece of each topic that is wanted.
    pub(super) fn reading(&self) -> Vec<Plea<'static>> {
        let own = match (self.with(Tournament::has_ended), &self.logs) {
            (Some(true), Some(logs)) => Plea::Read(Topic::Logs, logs.len() as u32),
            _ => Plea::Read(Topic::Records, self.records_read()),
        };
        let viewed = self.viewers.iter().map(|viewer| Plea::Read(viewer.topic, viewer.offset));
        [own].into_iter().chain(viewed).collect()
    }

    fn records_read(&self) -> u32 {
        (self.with(|it| it.bytes().len()).unwrap_or(0) + self.partial.len()) as u32
    }

    pub(super) fn take_piece(&mut self, topic: Topic, offset: u32, piece: &[u8]) -> Result<()> {
        let (has_ended, read) =
            (self.with(Tournament::has_ended) == Some(true), self.records_read());
        match (topic, &mut self.logs) {
            (Topic::Logs, Some(logs)) if has_ended && logs.len() == offset as usize => {
                logs.extend(piece);
                if piece.is_empty() || logs.len() > MAX_FILE_BYTES {
                    self.keep_file()?;
                }
            }
            (Topic::Records, _) if !has_ended && read == offset => {
                self.partial.extend(piece);
                self.take_records()?;
            }
            _ => {
                let waiting =
                    self.viewers.iter_mut().filter(|it| (it.topic, it.offset) == (topic, offset));
                waiting.for_each(|viewer| viewer.show(piece));
                return Ok(());
            }
        }
        self.last_piece_at = self.node.platform.now();
        Ok(())
    }

    /// Folds and stores what is whole. A false record is stored too, as the proof.
    fn take_records(&mut self) -> Result<()> {
        let (partial, files, organiser) = (&mut self.partial, &mut self.files, self.route.peer);
        let take = |board: &mut Board| {
            if board.tournament.is_none() {
                let Some(begun) = Tournament::begin(partial).map_err(Error::new)? else {
                    return Ok(());
                };
                if Some(begun.rules().organiser) != organiser {
                    return Err(Error::new(
                        "the tournament is not signed by the key in the invite",
                    ));
                }
                card_source(&begun)?;
                partial.drain(..begun.bytes().len());
                board.tournament = Some(begun);
            }
            let Some(tournament) = &mut board.tournament else { return Ok(()) };
            let before = tournament.bytes().len();
            let folded = tournament.extend(partial);
            partial.drain(..tournament.bytes().len() - before);
            files.as_mut().map(|files| files.store(tournament)).transpose()?;
            match (folded, files) {
                (Err(flaw @ Flaw::False(_)), Some(files)) => Err(Error::new(format!(
                    "{flaw}. This node plays no further, and {} is the proof",
                    files.records_path().display()
                ))),
                (folded, _) => folded.explain("the organiser sent records that cannot be followed"),
            }
        };
        self.screen.change(take)
    }

    fn keep_file(&mut self) -> Result<()> {
        let logs = self.logs.take().unwrap_or_default();
        let whole = self.with(|it| split_logs(it, &logs).map(|_| [it.bytes(), &logs].concat()));
        let file =
            whole.transpose().explain("the organiser sent a file that is not the tournament's")?;
        let file = file.unwrap_or_default();
        match &self.files {
            Some(files) => {
                files.keep_whole_file(&file)?;
                self.status.file = files.whole_file();
            }
            None => self.screen.hold_file(file),
        }
        self.status.has_file = true;
        Ok(())
    }
}
