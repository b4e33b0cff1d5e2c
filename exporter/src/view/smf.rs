//! Merges MQ's SMF data. A queue manager's files may be spread over several sources.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sysplex_model::mq::{GetActivity, ManagerActivity};

use super::mq::{NameInGroup, structure_name};
use super::observations::{Observed, Seen};
use crate::sources::QueueFilter;
use crate::sources::smf::Activity;

#[derive(Default)]
pub(crate) struct SmfView<'a> {
    pub(crate) managers: BTreeMap<NameInGroup<'a>, SmfManager<'a>>,
    pub(crate) buffer_waits: Vec<BufferWaits<'a>>,
}

/// Requests had to wait for a buffer of a queue manager's shared message data set.
pub(crate) struct BufferWaits<'a> {
    /// See [`structure_name`].
    pub(crate) structure: String,
    pub(crate) member: &'a str,
    pub(crate) most_at_once: u64,
    pub(crate) seen: Seen,
}

#[derive(Default)]
pub(crate) struct SmfManager<'a> {
    /// The newest first.
    pub(crate) reports: Vec<SmfReport<'a>>,
    /// By queue, from the newest report that has any. The queue `*` is all beyond `max_queues`.
    pub(crate) gets: BTreeMap<&'a str, GetActivity>,
}

pub(crate) struct SmfReport<'a> {
    pub(crate) activity: &'a ManagerActivity,
    /// When its latest record was written.
    pub(crate) time: Option<Timestamp>,
    pub(crate) seen: Seen,
}

impl<'a> SmfView<'a> {
    pub(super) fn of(newest_first: &[Observed<'a, Activity>]) -> Self {
        let mut view = Self::default();
        for &Observed { data, origin } in newest_first {
            for (name, activity) in &data.managers {
                let group = activity.group.as_deref().or(data.keys.group.as_deref()).unwrap_or_default();
                let manager = view.managers.entry(NameInGroup { group, name }).or_default();
                if manager.reports.iter().all(|newer| newer.activity.queues.is_empty()) {
                    manager.gets = busiest_queues(activity, &data.keys.queues);
                }
                let time = origin.timestamp_of(activity.time);
                let seen = time.map_or(origin.seen(), |time| origin.seen_at(time));
                manager.reports.push(SmfReport { activity, time, seen });
            }
        }
        for (key, manager) in &view.managers {
            let Some((rows, seen)) = manager.newest_rows(|activity| &activity.buffers) else { continue };
            for (name, buffers) in rows {
                if let Some(lowest_free @ ..0) = buffers.lowest_free {
                    let structure = structure_name(key.group, name);
                    let most_at_once = lowest_free.unsigned_abs().into();
                    view.buffer_waits.push(BufferWaits { structure, member: key.name, most_at_once, seen });
                }
            }
        }
        view
    }
}

impl<'a> SmfManager<'a> {
    /// One `part` of the newest report that has any of it.
    pub(crate) fn newest_rows<T>(
        &self,
        part: fn(&ManagerActivity) -> &BTreeMap<String, T>,
    ) -> Option<(&'a BTreeMap<String, T>, Seen)> {
        let report = self.reports.iter().find(|report| !part(report.activity).is_empty())?;
        Some((part(report.activity), report.seen))
    }
}

fn busiest_queues<'a>(activity: &'a ManagerActivity, filter: &QueueFilter) -> BTreeMap<&'a str, GetActivity> {
    let chosen = filter.choose(&activity.queues, total_work);
    let mut queues: BTreeMap<&str, GetActivity> = BTreeMap::new();
    for (queue, gets) in chosen.kept {
        queues.entry(queue).or_default().add(gets);
    }
    for (_, gets) in chosen.omitted {
        queues.entry("*").or_default().add(gets);
    }
    queues
}

fn total_work(gets: &GetActivity) -> u64 {
    gets.specific.saturating_add(gets.next).saturating_add(gets.skipped).saturating_add(gets.list_reads)
}
