//! Merges the use, the status and the definition of each IMS queue structure.

use std::collections::BTreeMap;

use sysplex_model::Statement;
use sysplex_model::ims::{QueueStatus, QueueUsage, keys};

use super::observations::{Observations, Seen};

#[derive(Default)]
pub(crate) struct Queue<'a> {
    pub(crate) usage: Usage,
    /// When the reply that gave `usage` was written.
    pub(crate) usage_seen: Option<Seen>,
    pub(crate) status: Option<&'a QueueStatus>,
    pub(crate) status_seen: Option<Seen>,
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

    /// Whether IMS shows it as both CONNECTED and AVAILABLE.
    pub(crate) fn is_available(&self) -> Option<bool> {
        self.status.map(|status| status.connected() && status.available())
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
            let time = observed.origin.reply_time(replies.usage_logged.get(name).copied());
            if queue.usage_seen.is_none_or(|seen| time > seen.time) {
                queue.usage_seen = Some(observed.origin.seen_at(time));
                queue.usage = usage.map_or(Usage::NotAllocated, Usage::Allocated);
            }
        }
        for (name, status) in &replies.status {
            let queue = queues.entry(name).or_default();
            queue.status.get_or_insert(status);
            queue.status_seen.get_or_insert(observed.origin.seen());
        }
    }
    for observed in &observations.definitions {
        for (name, definition) in &observed.data.queues {
            queues.entry(name).or_default().definition.get_or_insert(definition);
        }
    }
    queues
}
