//! What IMS or MQ shows of a structure.

use std::collections::BTreeSet;

use jiff::Timestamp;
use maud::{Markup, html};
use sysplex_model::mq::Backup;

use super::zos::worded;
use crate::health::share;
use crate::status::words::{ago, percent};
use crate::status::{Alert, Kind, Object, Severity, Standing};
use crate::view::{MqStructure, NameInGroup, Queue};
use crate::web::page::Context;
use crate::web::page::mq_queues::{self, NamedQueue};
use crate::web::page::parts::{bar, colour, if_old, link, maybe, section, table};

const MAX_QUEUES: usize = 20;

pub(super) fn sections(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    html! {
        @if let Some(queue) = standing.known.queue { (section("ims", "IMS", ims(queue, standing, context))) }
        @if let Some((key, structure)) = standing.known.mq {
            (section("mq", "MQ", mq(key, structure, standing, context)))
            (section("queues", "Its deepest queues", queues(standing, context)))
        }
    }
}

/// Leaves out those without a value.
fn facts(facts: Vec<(&str, Markup)>) -> Markup {
    let known: Vec<_> = facts.into_iter().filter(|(_, value)| !value.0.is_empty()).collect();
    html! { @if !known.is_empty() { dl { @for (name, value) in known { dt { (name) } dd { (value) } } } } }
}

pub(in crate::web::page) fn queue_status(queue: &Queue<'_>, now: Timestamp) -> Markup {
    let Some(status) = queue.status else { return html! {} };
    html! {
        @if queue.is_available() == Some(true) {
            "available"
        } @else {
            (worded(Severity::Critical, "unavailable"))
        }
        @if status.in_overflow() { " " (worded(Severity::Critical, "in overflow")) }
        (if_old(queue.status_seen, now))
    }
}

fn ims(queue: &Queue<'_>, standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let link_to = |name| link(&Object::new(Kind::Structure, standing.sysplex.name, name), context);
    let primary = standing.sysplex.queues.iter().find(|(_, it)| it.overflow_structure() == Some(standing.known.name));
    let overflow = standing.health.as_ref().and_then(|health| health.overflow);
    let ovflwmax = match (queue.overflow_threshold(), overflow) {
        (Some(defined), _) => Some(percent(defined)),
        (None, Some(overflow)) => {
            Some(format!("{}, the default, since no source has its definition", percent(overflow.threshold)))
        }
        (None, None) => None,
    };
    let ratio = |elements: Option<f64>| {
        maybe(elements.map(|elements| html! { (format!("{elements:.1}")) (if_old(queue.usage_seen, context.now())) }))
    };
    let counts = queue.counts();
    facts(vec![
        ("Status", queue_status(queue, context.now())),
        ("OVFLWMAX", maybe(ovflwmax)),
        ("Overflow structure", maybe(queue.overflow_structure().map(link_to))),
        ("Takes the overflow of", maybe(primary.map(|(name, _)| link_to(name)))),
        ("OBJAVGSZ", maybe(queue.average_object_bytes())),
        (
            "Elements for an entry, as allocated",
            ratio(counts.and_then(|it| share(it.elements_capacity, it.entries_capacity))),
        ),
        ("Elements for an entry, in use", ratio(counts.and_then(|it| share(it.elements_used, it.entries_used)))),
    ])
}

pub(in crate::web::page) fn last_backup(structure: &MqStructure<'_>, now: Timestamp) -> Option<String> {
    match (structure.backup?, structure.backup_time) {
        (_, Some(time)) => Some(ago(time, now)),
        (Backup::Never, None) => Some("never".to_owned()),
        (_, None) => Some("dated in the future".to_owned()),
    }
}

fn mq(key: NameInGroup<'_>, structure: &MqStructure<'_>, standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let status = structure.summary.and_then(|summary| summary.failed).map(|has_failed| {
        html! {
            @if has_failed { (worded(Severity::Critical, "failed or being recovered")) } @else { "not failed" }
            (if_old(structure.summary_seen, context.now()))
        }
    });
    html! {
        (facts(vec![
            ("Name in MQ", html! { (key.name) }),
            ("Group", html! { (key.group) }),
            ("Status", maybe(status)),
            ("Recoverable", maybe(structure.recoverable.map(|is| if is { "yes" } else { "no" }))),
            ("Last backup", maybe(last_backup(structure, context.now()))),
            ("Size of the backup", maybe(structure.backup_size().map(|size| size.rounded()))),
        ]))
        (members(structure, standing, context))
    }
}

fn members(structure: &MqStructure<'_>, standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let problems = context.status.problems_of(&standing.object());
    let connections = structure.by_member(|status| &status.connections);
    let failures = structure.by_member(|status| &status.smds_failed);
    let spaces = structure.by_member(|status| &status.smds_space);
    let buffers = structure.by_member(|status| &status.smds_buffers);
    let names: BTreeSet<_> =
        connections.keys().chain(failures.keys()).chain(spaces.keys()).chain(buffers.keys()).collect();
    let old = |seen| if_old(Some(seen), context.now());
    let mut rows = Vec::new();
    for name in names {
        let colour = colour(problems, |it| it.id.alert == Alert::MQSMDSNearlyFull && it.id.part == *name);
        rows.push([
            html! { (name) },
            html! {
                @if let Some((status, seen)) = connections.get(name) {
                    @if *status == "FAILED" { (worded(Severity::Warning, "failed")) } @else { (status.to_lowercase()) }
                    (old(*seen))
                }
            },
            html! {
                @if let Some((has_failed, seen)) = failures.get(name) {
                    @if **has_failed { (worded(Severity::Critical, "failed")) } @else { "not failed" }
                    (old(*seen))
                }
            },
            html! {
                @if let Some((space, seen)) = spaces.get(name) {
                    (maybe(share(space.blocks_used, space.blocks_capacity).map(|share| bar(share, None, colour))))
                    (old(*seen))
                }
            },
            html! {
                @if let Some((it, seen)) = buffers.get(name) { (it.lowest_free) " of " (it.capacity) (old(*seen)) }
            },
        ]);
    }
    table(["Queue manager", "Connection", "SMDS", "SMDS in use", "Lowest free buffers"], 1, rows)
}

/// The shared queues that it holds.
pub(super) fn queues_in<'a>(standing: &Standing<'a>) -> Vec<NamedQueue<'a>> {
    let Some((structure, _)) = standing.known.mq else { return Vec::new() };
    let mut queues = Vec::new();
    for (key, queue) in &standing.sysplex.mq.queues {
        if key.group == structure.group && queue.status.structure.as_deref() == Some(structure.name) {
            queues.push((Object::in_group(Kind::Queue, standing.sysplex.name, *key), queue));
        }
    }
    queues
}

fn queues(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let mut queues = mq_queues::worst_first(queues_in(standing), context);
    queues.truncate(MAX_QUEUES);
    mq_queues::list(&queues, context)
}
