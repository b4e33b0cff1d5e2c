//! Merges the use, the status and the definition of each IMS queue structure.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sysplex_model::Statement;
use sysplex_model::ims::{QueueStatus, QueueUsage, keys};

use super::observations::Observations;

#[derive(Default)]
pub(crate) struct Queue<'a> {
    pub(crate) usage: Usage,
    /// When the reply that gave `usage` was written.
    pub(crate) usage_time: Option<Timestamp>,
    pub(crate) status: Option<&'a QueueStatus>,
    /// Its `STRUCTURE` statement in a CQSSG member.
    pub(crate) definition: Option<&'a Statement>,
}

/// What `/CQQUERY` says of a structure.
#[derive(Clone, Copy, Default)]
pub(crate) enum Usage {
    #[default]
    NotReported,
    /// A row of N/A.
    NotAllocated,
    Allocated(QueueUsage),
}

impl<'a> Queue<'a> {
    pub(crate) fn counts(&self) -> Option<QueueUsage> {
        match self.usage {
            Usage::Allocated(counts) => Some(counts),
            Usage::NotReported | Usage::NotAllocated => None,
        }
    }

    /// OVFLWMAX, from 0 to 1.
    pub(crate) fn overflow_threshold(&self) -> Option<f64> {
        let percent = self.definition?.get(keys::OVFLWMAX).value()?;
        Some(percent as f64 / 100.0)
    }

    pub(crate) fn overflow_structure(&self) -> Option<&'a str> {
        self.definition?.get(keys::OVFLWSTR).value()
    }

    pub(crate) fn average_object_bytes(&self) -> Option<u64> {
        self.definition?.get(keys::OBJAVGSZ).value()
    }
}

/// Each part comes from the newest source that has it.
pub(super) fn queues<'a>(observations: &Observations<'a>) -> BTreeMap<&'a str, Queue<'a>> {
    let mut queues: BTreeMap<&str, Queue<'a>> = BTreeMap::new();
    for observed in &observations.cqs {
        let replies = &observed.data.replies;
        for (name, usage) in &replies.usage {
            let queue = queues.entry(name).or_default();
            let time = Some(observed.origin.reply_time(replies.usage_logged.get(name).copied()));
            if time > queue.usage_time {
                queue.usage_time = time;
                queue.usage = usage.map_or(Usage::NotAllocated, Usage::Allocated);
            }
        }
        for (name, status) in &replies.status {
            queues.entry(name).or_default().status.get_or_insert(status);
        }
    }
    for observed in &observations.definitions {
        for (name, definition) in &observed.data.queues {
            queues.entry(name).or_default().definition.get_or_insert(definition);
        }
    }
    queues
}
