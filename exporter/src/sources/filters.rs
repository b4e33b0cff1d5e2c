//! The config keys that choose which structures and queues a source exports.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use sysplex_model::text::matches_generic;

use crate::config::{Format, SourceEntry};

pub(super) const STRUCTURE_PATTERN: Format = Format {
    pattern: r"^([A-Z][A-Z0-9$@#_]{0,15}\*?|\*)$",
    description: "a structure name, or the start of one and *",
};
const QUEUE_PATTERN: Format =
    Format { pattern: r"^([A-Za-z0-9._/%]{1,48}\*?|\*)$", description: "a queue name, or the start of one and *" };
const DEFAULT_MAX_QUEUES: usize = 500;

/// The key `structures`.
#[derive(Clone, PartialEq)]
pub(crate) struct StructureFilter {
    /// Empty for all structures.
    pub(super) patterns: Vec<String>,
}

impl StructureFilter {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        STRUCTURE_PATTERN.check("structures", &entry.structures)?;
        Ok(Self { patterns: entry.structures.clone() })
    }

    pub(crate) fn allows(&self, structure: &str) -> bool {
        self.patterns.is_empty() || matches_any(&self.patterns, structure)
    }
}

/// The keys `queues`, `exclude_queues` and `max_queues`.
#[derive(Clone, PartialEq)]
pub(crate) struct QueueFilter {
    pub(super) included: Vec<String>,
    excluded: Vec<String>,
    max_queues: usize,
}

/// The queues that a filter allows, by name.
pub(crate) struct ChosenQueues<'a, T> {
    pub(crate) kept: Vec<(&'a str, &'a T)>,
    /// Those beyond `max_queues`.
    pub(crate) omitted: Vec<(&'a str, &'a T)>,
}

impl QueueFilter {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        QUEUE_PATTERN.check("queues", entry.queues.iter().flatten().chain(&entry.exclude_queues))?;
        Ok(Self {
            included: entry.queues.clone().unwrap_or_else(|| vec!["*".to_owned()]),
            excluded: entry.exclude_queues.clone(),
            max_queues: entry.max_queues.unwrap_or(DEFAULT_MAX_QUEUES),
        })
    }

    /// Where there are more than `max_queues`, it keeps those of the highest importance.
    pub(crate) fn choose<'a, T>(
        &self,
        queues: &'a BTreeMap<String, T>,
        importance: fn(&T) -> u64,
    ) -> ChosenQueues<'a, T> {
        let mut kept = Vec::new();
        for (name, queue) in queues {
            if matches_any(&self.included, name) && !matches_any(&self.excluded, name) {
                kept.push((name.as_str(), queue));
            }
        }
        kept.sort_by_key(|(_, queue)| Reverse(importance(queue)));
        let omitted = kept.split_off(self.max_queues.min(kept.len()));
        ChosenQueues { kept, omitted }
    }
}

fn matches_any(patterns: &[String], name: &str) -> bool {
    patterns.iter().any(|pattern| matches_generic(pattern, name))
}
