//! Merges what MQ's queue managers report. What every member of a group reports alike is taken once, from the newest.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use sysplex_model::Size;
use sysplex_model::mq::{Backup, LogStatus, QueueStatus, StructureStatus, cfrm_name, recoverable_bytes};

use super::observations::{Observed, Origin, Seen};
use crate::sources::mq::{ActiveLogs, Status};

/// A structure's, queue's or queue manager's name within its queue sharing group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameInGroup<'a> {
    /// Empty where the group's name is not known.
    pub(crate) group: &'a str,
    pub(crate) name: &'a str,
}

#[derive(Default)]
pub(crate) struct MqView<'a> {
    pub(crate) structures: BTreeMap<NameInGroup<'a>, MqStructure<'a>>,
    pub(crate) queues: BTreeMap<NameInGroup<'a>, SharedQueue<'a>>,
    /// By group: how many queues `max_queues` left out.
    pub(crate) omitted_queues: BTreeMap<&'a str, usize>,
    /// By queue manager.
    pub(crate) logs: BTreeMap<NameInGroup<'a>, Log<'a>>,
    /// By queue manager: how many adapter tasks are started.
    pub(crate) adapters: BTreeMap<NameInGroup<'a>, u64>,
}

impl<'a> MqView<'a> {
    /// `newest_first` has one entry for each source.
    pub(super) fn of(newest_first: &[Observed<'a, Status>]) -> Self {
        let mut view = Self::default();
        let mut fully_listed_groups = BTreeSet::new();
        let mut reported_queues = BTreeSet::new();
        for &Observed { data, origin } in newest_first {
            let replies = &data.replies;
            let group = data.keys.group.as_deref().or(replies.group.as_deref()).unwrap_or_default();
            for (name, status) in &replies.structures {
                let key = NameInGroup { group, name };
                // A live poll asks for every structure of its group, so one that only an older source has is gone.
                if view.structures.contains_key(&key) || !fully_listed_groups.contains(group) {
                    view.structures
                        .entry(key)
                        .or_insert_with(|| MqStructure::new(key, origin.seen()))
                        .add(status, origin);
                }
            }
            if origin.source.is_live() && origin.observation.complete {
                fully_listed_groups.insert(group);
            }

            view.add_queues(group, data, origin.seen(), &mut reported_queues);
            for (name, status) in &replies.logs {
                let log = Log { status, active_logs: data.active_logs, seen: origin.seen() };
                view.logs.entry(NameInGroup { group, name }).or_insert(log);
            }
            for (name, started) in &replies.adapters {
                view.adapters.entry(NameInGroup { group, name }).or_insert(*started);
            }
        }
        view
    }

    /// `reported` has the queues of newer sources. An older source does not supply one that `max_queues` left out there.
    fn add_queues(&mut self, group: &'a str, status: &'a Status, seen: Seen, reported: &mut BTreeSet<NameInGroup<'a>>) {
        if status.replies.queues.is_empty() {
            return;
        }
        let chosen = status.keys.queues.choose(&status.replies.queues, |queue| queue.depth.unwrap_or(0));
        self.omitted_queues.entry(group).or_insert(chosen.omitted.len());
        for (name, queue) in chosen.kept {
            let key = NameInGroup { group, name };
            let is_first_report = reported.insert(key);
            if is_first_report {
                self.queues.insert(key, SharedQueue { status: queue, seen });
            }
        }
        for (name, _) in chosen.omitted {
            reported.insert(NameInGroup { group, name });
        }
    }
}

/// The name by which z/OS knows an MQ structure. Empty where the group's name is not known.
pub(crate) fn structure_label(group: &str, structure: &str) -> String {
    if group.is_empty() { String::new() } else { cfrm_name(group, structure) }
}

/// The same, but without its group's name MQ's own name for it has to do.
pub(super) fn structure_name(group: &str, structure: &str) -> String {
    if group.is_empty() { structure.to_owned() } else { cfrm_name(group, structure) }
}

pub(crate) struct MqStructure<'a> {
    /// See [`structure_name`].
    pub(crate) name: String,
    /// See [`structure_label`].
    pub(crate) cfrm_name: String,
    /// When the newest of its reports was seen.
    pub(crate) seen: Seen,
    /// The newest report that has `TYPE(SUMMARY)`.
    pub(crate) summary: Option<&'a StructureStatus>,
    /// When the reply that gave `summary` was written.
    pub(crate) summary_seen: Option<Seen>,
    pub(crate) backup: Option<Backup>,
    /// When `backup` was taken, by the time zone of the source that reported it. `None` if that is in the future.
    pub(crate) backup_time: Option<Timestamp>,
    pub(crate) recoverable: Option<bool>,
    /// The newest first.
    reports: Vec<(&'a StructureStatus, Seen)>,
}

impl<'a> MqStructure<'a> {
    fn new(key: NameInGroup<'_>, seen: Seen) -> Self {
        Self {
            name: structure_name(key.group, key.name),
            cfrm_name: structure_label(key.group, key.name),
            seen,
            summary: None,
            summary_seen: None,
            backup: None,
            backup_time: None,
            recoverable: None,
            reports: Vec::new(),
        }
    }

    /// Adds a report from a source that is no newer than those before it.
    fn add(&mut self, status: &'a StructureStatus, origin: Origin<'_>) {
        self.reports.push((status, origin.seen()));
        let time = origin.reply_time(status.summary_logged);
        if status.has_summary && self.summary_seen.is_none_or(|seen| time > seen.time) {
            self.summary = Some(status);
            self.summary_seen = Some(origin.seen_at(time));
        }
        if self.backup.is_none() {
            self.backup = status.backup;
            if let Some(Backup::Taken(local, _)) = status.backup
                && !origin.is_in_future(local)
            {
                self.backup_time = origin.timestamp_of(local);
            }
        }
        self.recoverable = self.recoverable.or(status.recoverable);
    }

    pub(crate) fn backup_size(&self) -> Option<Size> {
        let Backup::Taken(_, size) = self.backup? else { return None };
        size
    }

    /// What one `part` of the reports says of each queue manager, each from the newest report that has it.
    pub(crate) fn by_member<T>(
        &self,
        part: fn(&StructureStatus) -> &BTreeMap<String, T>,
    ) -> BTreeMap<&'a str, (&'a T, Seen)> {
        let mut members = BTreeMap::new();
        for &(status, seen) in &self.reports {
            for (member, value) in part(status) {
                members.entry(member.as_str()).or_insert((value, seen));
            }
        }
        members
    }
}

pub(crate) struct SharedQueue<'a> {
    pub(crate) status: &'a QueueStatus,
    pub(crate) seen: Seen,
}

/// A queue manager's log.
pub(crate) struct Log<'a> {
    pub(crate) status: &'a LogStatus,
    pub(crate) active_logs: Option<ActiveLogs>,
    pub(crate) seen: Seen,
}

impl Log<'_> {
    /// How much log data a recovery can go back through.
    pub(crate) fn recoverable_size(&self) -> Option<Size> {
        let active = self.active_logs?;
        Some(recoverable_bytes(active.size, active.count, self.status.archives()?))
    }
}
