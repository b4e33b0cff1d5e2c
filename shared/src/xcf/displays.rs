//! Everything that a reply or a log says about structures and coupling facilities.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::{ActivePolicy, BadReport, LiveFacility, LiveStructure, Reader, rmf};
use crate::text::console::{Recency, for_each_message};
use crate::text::{Clock, Unread, matches_generic};

/// The structures, coupling facilities and active policy that console displays or RMF reports show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Displays {
    /// The structures, sorted by name. Of several displays of one structure, the newest counts.
    pub structures: Vec<LiveStructure>,
    /// Whether the last structure display has its end mark. `None` if there is no structure display.
    pub complete: Option<bool>,
    /// The names and `PREFIX*` patterns that were displayed in full, each with the time at which that was logged.
    ///
    /// A structure that matches one of them and is not in [`structures`](Self::structures) does not exist.
    pub coverage: BTreeMap<String, Option<DateTime>>,
    /// Whether the coverage is `*` only because the text holds one display, without the command that asked for it.
    pub coverage_is_assumed: bool,
    /// The coupling facilities, sorted by name.
    pub facilities: Vec<LiveFacility>,
    /// The active CFRM policy, if a display or report names it.
    pub policy: Option<ActivePolicy>,
    /// When the last structure display was logged, or else the last display of CFs, in the system's local time.
    pub logged: Option<DateTime>,
    /// When the first display that was read was logged.
    pub first_logged: Option<DateTime>,
    /// The lines and rows that were skipped.
    pub unread: Unread,
}

impl Displays {
    /// Reads the messages IXC360I, IXC361I, IXC362I, IXC364I, IXL150I, IXC585E and IXC586I, and ignores all others.
    pub fn read(text: &str) -> Self {
        Self::read_since(text, None)
    }

    /// Like [`read`](Self::read), but ignores what was logged before `since`, a local time.
    pub fn read_since(text: &str, since: Option<DateTime>) -> Self {
        let mut reader = Reader::new(Recency::new(since, Clock::default()));
        for_each_message(text, &mut |message| reader.add(message, &mut |_, _| {}));
        reader.finish()
    }

    /// Adds a CFACT or CFOVER report, and returns the end of its interval. CFACT lists only allocated structures.
    pub fn add_rmf_report(&mut self, text: &str) -> Result<Option<Timestamp>, BadReport> {
        rmf::add_report(self, text)
    }

    /// Whether a reply that is still arriving has reached the end of its structure display.
    ///
    /// It reads only from the last structure on, so it is cheap to call after each piece.
    pub fn has_ended(reply: &str) -> bool {
        let last_name = reply.rfind("STRNAME: ").unwrap_or(0);
        let start_of_line = reply[..last_name].rfind(['\r', '\n']).unwrap_or(0);
        Self::read(&reply[start_of_line..]).complete == Some(true)
    }

    /// Whether the text held no display that we read.
    pub fn is_empty(&self) -> bool {
        self.complete.is_none() && self.structures.is_empty() && self.facilities.is_empty() && self.policy.is_none()
    }

    /// The structure of this name, if it was displayed.
    pub fn structure(&self, name: &str) -> Option<&LiveStructure> {
        let index = self.structures.binary_search_by(|structure| structure.name.as_str().cmp(name)).ok()?;
        self.structures.get(index)
    }

    /// Whether a structure of this name would have been displayed.
    pub fn covers(&self, name: &str) -> bool {
        self.covering(name).next().is_some()
    }

    /// When each display that would have shown a structure of this name was logged.
    pub fn covering(&self, name: &str) -> impl Iterator<Item = Option<DateTime>> {
        self.coverage.iter().filter(move |(pattern, _)| matches_generic(pattern, name)).map(|(_, logged)| *logged)
    }
}
