//! Merges what the logs of one sysplex say.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sysplex_model::events::EventKind;

use super::observations::{Observed, Seen};
use crate::sources::events::{Counts, Log, Occurrences};

/// By structure and by what happened. Each system may have a log of its own, so their counts add up.
pub(crate) fn history<'a>(logs: &[&'a Log]) -> BTreeMap<(&'a str, EventKind), Occurrences> {
    let mut merged: BTreeMap<_, Occurrences> = BTreeMap::new();
    for log in logs {
        for (structure, kinds) in log.history.iter() {
            for (kind, seen) in kinds {
                let total = merged.entry((structure.as_str(), *kind)).or_default();
                total.count += seen.count;
                total.last = total.last.max(seen.last);
            }
        }
    }
    merged
}

/// The counts of the warnings that still stand, by structure. Each list has the oldest first.
pub(super) fn counts<'a>(logs: &[Observed<'a, Log>]) -> BTreeMap<&'a str, Vec<(&'a Counts, Seen)>> {
    let mut merged: BTreeMap<&str, Vec<(&Counts, Seen)>> = BTreeMap::new();
    for log in logs {
        for (structure, warned) in log.data.usage.iter() {
            let list = merged.entry(structure).or_default();
            list.extend(warned.counts.iter().map(|counts| (counts, log.origin.seen_at(counts.time))));
            list.sort_by_key(|(counts, _)| counts.time);
        }
    }
    merged
}

/// When z/OS last logged that each structure had a pool with nothing left.
pub(super) fn ran_out<'a>(logs: &[&'a Log]) -> BTreeMap<&'a str, Timestamp> {
    let mut merged: BTreeMap<&str, Timestamp> = BTreeMap::new();
    for log in logs {
        for (structure, warned) in log.usage.iter() {
            if let Some(time) = warned.ran_out {
                let latest = merged.entry(structure).or_insert(time);
                *latest = time.max(*latest);
            }
        }
    }
    merged
}
