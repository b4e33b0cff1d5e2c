//! The MQ part of a sysplex's view. What every member of a group reports alike is taken once, from the newest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use sysplex_model::mq::{Backup, GetActivity, LogStatus, ManagerActivity, QueueStatus, StructureStatus, cfrm_name};
use sysplex_model::text::matches_generic;

use super::{Seen, reply_time};
use crate::config::Source;
use crate::observation::Data;

/// The queues that one source exports unless `max_queues` says otherwise.
const MOST_QUEUES: usize = 500;

/// Every key starts with the queue sharing group.
#[derive(Default)]
pub(crate) struct MqView<'a> {
    pub(crate) structures: BTreeMap<(&'a str, &'a str), MqStructure<'a>>,
    pub(crate) queues: BTreeMap<(&'a str, &'a str), &'a QueueStatus>,
    pub(crate) omitted_queues: BTreeMap<&'a str, usize>,
    pub(crate) logs: BTreeMap<(&'a str, &'a str), (&'a Source, &'a LogStatus)>,
    pub(crate) adapters: BTreeMap<(&'a str, &'a str), u64>,
    /// From SMF, the newest first. Its files may be spread over sources.
    pub(crate) activity: BTreeMap<(&'a str, &'a str), Vec<(&'a Source, &'a ManagerActivity)>>,
    /// By group, queue manager and queue.
    pub(crate) gets: BTreeMap<(&'a str, &'a str, &'a str), GetActivity>,
}

pub(crate) struct MqStructure<'a> {
    /// Empty where the group's name is not known.
    pub(crate) cfrm_name: String,
    pub(crate) now: Timestamp,
    summary: Option<(Timestamp, &'a StructureStatus)>,
    /// The newest first.
    pub(crate) reports: Vec<(&'a Source, &'a StructureStatus)>,
}

impl<'a> MqStructure<'a> {
    pub(crate) fn summary(&self) -> Option<&'a StructureStatus> {
        self.summary.map(|(_, status)| status)
    }

    /// With the source, whose time zone the time is in.
    pub(crate) fn backup(&self) -> Option<(&'a Source, Backup)> {
        self.reports.iter().find_map(|(source, status)| Some((*source, status.backup?)))
    }

    /// What the reports say of each member, each from the newest that does.
    pub(crate) fn by_member<T>(&self, part: fn(&StructureStatus) -> &BTreeMap<String, T>) -> BTreeMap<&'a str, &'a T> {
        self.reports
            .iter()
            .rev()
            .flat_map(|(_, status)| part(status))
            .map(|(member, value)| (member.as_str(), value))
            .collect()
    }
}

pub(crate) fn structure_label(group: &str, structure: &str) -> String {
    if group.is_empty() { String::new() } else { cfrm_name(group, structure) }
}

impl<'a> MqView<'a> {
    pub(crate) fn of(seen: &Seen<'a>, now: Timestamp) -> Self {
        let mut view = Self::default();
        // A live poll asks for every structure of its group, so an older one can add no other.
        let mut listed_groups = Vec::new();
        // A queue that the newest report has is that report's, even if the cap leaves it out.
        let mut reported_queues = BTreeSet::new();
        for &(source, observation) in seen {
            let configured = source.settings.qsg.as_deref();
            match &observation.data {
                Data::Mq(replies) => {
                    let group = configured.or(replies.group.as_deref()).unwrap_or_default();
                    for (name, status) in &replies.structures {
                        if listed_groups.contains(&group) && !view.structures.contains_key(&(group, name.as_str())) {
                            continue;
                        }
                        let new = || MqStructure {
                            cfrm_name: structure_label(group, name),
                            now,
                            summary: None,
                            reports: Vec::new(),
                        };
                        let structure = view.structures.entry((group, name)).or_insert_with(new);
                        structure.reports.push((source, status));
                        let time = reply_time(source, observation.time, status.summary_logged, now);
                        if status.has_summary && structure.summary.is_none_or(|(other, _)| other < time) {
                            structure.summary = Some((time, status));
                        }
                    }
                    listed_groups.extend((source.is_live() && observation.complete).then_some(group));
                    let (kept, omitted) = capped(source, &replies.queues, |queue| queue.depth.unwrap_or(0));
                    if !replies.queues.is_empty() {
                        view.omitted_queues.entry(group).or_insert(omitted.len());
                    }
                    let kept = kept.into_iter().map(|(name, queue)| ((group, name), queue));
                    view.queues.extend(kept.filter(|(key, _)| reported_queues.insert(*key)));
                    reported_queues.extend(omitted.into_iter().map(|(name, _)| (group, name)));
                    replies
                        .logs
                        .iter()
                        .for_each(|(manager, log)| _ = view.logs.entry((group, manager)).or_insert((source, log)));
                    replies
                        .adapters
                        .iter()
                        .for_each(|(manager, count)| _ = view.adapters.entry((group, manager)).or_insert(*count));
                }
                Data::Smf(managers) => managers.iter().for_each(|(name, manager)| {
                    view.add_activity(
                        (manager.group.as_deref().or(configured).unwrap_or_default(), name),
                        source,
                        manager,
                    );
                }),
                _ => {}
            }
        }
        view
    }

    fn add_activity(&mut self, (group, name): (&'a str, &'a str), source: &'a Source, manager: &'a ManagerActivity) {
        let reports = self.activity.entry((group, name)).or_default();
        if reports.iter().all(|(_, newer)| newer.queues.is_empty()) {
            let (kept, omitted) = capped(source, &manager.queues, |gets| {
                gets.specific.saturating_add(gets.next).saturating_add(gets.skipped).saturating_add(gets.list_reads)
            });
            for (queue, gets) in kept.into_iter().chain(omitted.into_iter().map(|(_, gets)| ("*", gets))) {
                self.gets.entry((group, name, queue)).or_default().add(gets);
            }
        }
        reports.push((source, manager));
    }
}

type Named<'a, T> = Vec<(&'a str, &'a T)>;

/// The queues that the filters let through: the weightiest up to the cap, and the rest.
fn capped<'a, T>(
    source: &Source,
    queues: &'a BTreeMap<String, T>,
    weight: impl Fn(&T) -> u64,
) -> (Named<'a, T>, Named<'a, T>) {
    let settings = &source.settings;
    let is_in = |patterns: &[String], name: &str| patterns.iter().any(|pattern| matches_generic(pattern, name));
    let is_wanted = |name: &str| {
        settings.queues.as_ref().is_none_or(|patterns| is_in(patterns, name)) && !is_in(&settings.exclude_queues, name)
    };
    let mut kept: Vec<_> =
        queues.iter().map(|(name, queue)| (name.as_str(), queue)).filter(|(name, _)| is_wanted(name)).collect();
    kept.sort_by_key(|(_, queue)| Reverse(weight(queue)));
    let omitted = kept.split_off(settings.max_queues.unwrap_or(MOST_QUEUES).min(kept.len()));
    (kept, omitted)
}
