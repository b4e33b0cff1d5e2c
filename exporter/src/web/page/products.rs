//! The page's tables for IMS, MQ and the broker.

use std::cmp::Reverse;

use jiff::Timestamp;
use maud::{Markup, html};
use sysplex_model::broker::Phase;
use sysplex_model::mq::Backup;

use super::parts::{age, bar, table};
use crate::sources::broker::{Broker, DISPATCH_BACKLOG_STATE};
use crate::view::{MqStructure, View};

pub(super) fn ims_section(view: &View<'_>) -> Markup {
    let mut rows = Vec::new();
    for sysplex in &view.sysplexes {
        for (name, queue) in &sysplex.queues {
            let Some(counts) = queue.counts() else { continue };
            rows.push(html! {
                td { (sysplex.name) }
                td { (name) }
                td { (bar(share(counts.entries_used, counts.entries_capacity), None)) }
                td { (bar(share(counts.elements_used, counts.elements_capacity), queue.overflow_threshold())) }
                td .bad { @if queue.status.is_some_and(|status| status.in_overflow()) { "in overflow" } }
            });
        }
    }
    table("IMS queues", &["Sysplex", "Structure", "Entries", "Elements, with OVFLWMAX", ""], &rows)
}

pub(super) fn mq_section(view: &View<'_>, now: Timestamp) -> Markup {
    let mut rows = Vec::new();
    for sysplex in &view.sysplexes {
        for (key, structure) in &sysplex.mq.structures {
            let has_failed = structure.summary.is_some_and(|summary| summary.failed == Some(true));
            rows.push(html! {
                td { (key.group) }
                td { (key.name) @if has_failed { span .bad { " failed" } } }
                td { (bar(structure.summary.and_then(|summary| summary.storage_used), None)) }
                td { (bar(fullest_data_set(structure), None)) }
                td {
                    @if let Some(time) = structure.backup_time {
                        (age(time, now)) " ago"
                    } @else if structure.backup == Some(Backup::Never) {
                        "never"
                    }
                }
            });
        }
    }
    table("MQ structures", &["Group", "Structure", "Storage", "Fullest SMDS", "Last backup"], &rows)
}

fn fullest_data_set(structure: &MqStructure<'_>) -> Option<f64> {
    let spaces = structure.by_member(|status| &status.smds_space);
    spaces.values().filter_map(|(space, _)| share(space.blocks_used, space.blocks_capacity)).reduce(f64::max)
}

fn share(used: u64, capacity: u64) -> Option<f64> {
    if capacity == 0 { None } else { Some(used as f64 / capacity as f64) }
}

pub(super) fn broker_section(view: &View<'_>, now: Timestamp) -> Markup {
    let mut rows = Vec::new();
    for crate::view::SeenBroker { name, broker, .. } in &view.brokers {
        let threads = execute_threads(broker);
        let mut states: Vec<_> = broker.jobs.iter().filter(|(_, jobs)| jobs.count > 0).collect();
        states.sort_by_key(|(labels, jobs)| (labels.phase, Reverse(jobs.count)));
        for (labels, jobs) in states {
            rows.push(html! {
                td { (name) }
                td { (labels.state) }
                td { (labels.phase.as_str()) }
                td { (jobs.count) }
                td .quiet {
                    @if labels.state == DISPATCH_BACKLOG_STATE {
                        @if let Some(threads) = threads { "waiting for " (threads) " execute threads " }
                    }
                    @if labels.phase != Phase::Finished {
                        @if let Some(oldest) = jobs.oldest_submission { "(oldest submitted " (age(oldest, now)) " ago)" }
                    }
                }
            });
        }
    }
    table("Broker jobs", &["Broker", "State", "Phase", "Jobs", ""], &rows)
}

/// How many threads the dispatcher has for starting jobs.
fn execute_threads(broker: &Broker) -> Option<u64> {
    let queues = broker.dispatcher.as_ref()?.queues();
    let queue = queues.iter().find(|queue| queue.actions.iter().any(|action| action.name == "execute"))?;
    queue.threads.value()
}
