//! The lobby's list of stored matches, one page at a time.

use serde::{Deserialize, Serialize};

use super::Page;
use crate::error::Result;
use crate::home::{Filter, StoredMatch, Tally};

const MAX_PAGE_LENGTH: usize = 200;

#[derive(Deserialize)]
pub(super) struct Paging {
    #[serde(default)]
    offset: usize,
    limit: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Listed {
    matches: Vec<StoredMatch>,
    /// How many pass the filter, on all pages.
    count: usize,
    tally: Tally,
    dead_offers: usize,
}

impl Page {
    pub(super) fn listing(
        &self,
        filter: &Filter,
        Paging { offset, limit }: Paging,
    ) -> Result<Listed> {
        let listing = self.node.home().list(filter)?;
        let limit = limit.map_or(MAX_PAGE_LENGTH, |limit| limit.min(MAX_PAGE_LENGTH));
        Ok(Listed {
            matches: listing.matches(offset, limit),
            count: listing.count(),
            tally: listing.totals().all,
            dead_offers: listing.dead_offers(),
        })
    }
}
