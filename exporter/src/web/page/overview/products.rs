//! The overview's tables for IMS and MQ.

use maud::{Markup, html};
use sysplex_model::xcf::PoolName;

use super::structures::{state, worst_first};
use crate::health::{Reading, share};
use crate::status::{Alert, Object, Standing, fullest_data_set};
use crate::view::{Log, MqStructure, Queue};
use crate::web::page::parts::{Paged, bar, colour, if_old, link, mark, maybe, pool_colour, table};
use crate::web::page::structure::{last_backup, queue_status};
use crate::web::page::{Context, mq_queues};
use crate::web::selection::{Selection, Verdict};

const IMS: Paged = Paged { id: "ims", title: "IMS queues", page_size: 20 };
const MQ: Paged = Paged { id: "mq", title: "MQ structures", page_size: 20 };
const QUEUES: Paged = Paged { id: "queues", title: "MQ shared queues", page_size: 20 };
const LOGS: Paged = Paged { id: "logs", title: "MQ queue managers", page_size: 20 };

pub(super) fn sections(selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let with = |is_wanted: fn(&Standing<'_>) -> bool| {
        worst_first(selection.structures.iter().copied().filter(|it| is_wanted(it)).collect(), context)
    };
    let ims = with(|it| it.known.queue.is_some_and(|queue| queue.counts().is_some() || queue.status.is_some()));
    let mq = with(|it| it.known.mq.is_some());
    let queues = mq_queues::worst_first(selection.queues.clone(), context);
    html! {
        (IMS.section(&ims, context, |structures| {
            let rows = structures.iter().filter_map(|it| Some(ims_row(it, it.known.queue?, context))).collect();
            table(["State", "Structure", "Entries", "Elements and OVFLWMAX", "Status"], 2, rows)
        }))
        (MQ.section(&mq, context, |structures| {
            let rows = structures.iter().filter_map(|it| Some(mq_row(it, it.known.mq?.1, context))).collect();
            table(["State", "Structure", "Entries", "Storage", "Fullest SMDS", "Last backup"], 2, rows)
        }))
        (QUEUES.section(&queues, context, |queues| mq_queues::list(queues, context)))
        (LOGS.section(&selection.logs, context, |logs| {
            let rows = logs.iter().map(|(object, log)| log_row(object, log, context)).collect();
            table(["State", "Queue manager", "Group", "Logs to archive", "Log capacity"], 2, rows)
        }))
    }
}

fn ims_row(standing: &Standing<'_>, queue: &Queue<'_>, context: &Context<'_>) -> [Markup; 5] {
    let object = standing.object();
    let problems = context.status.problems_of(&object);
    let pool = |pool, threshold| {
        let reading = Reading::of_queue(queue, pool)?;
        let bar = bar(reading.share, threshold, pool_colour(problems, pool));
        Some(html! { (bar) (if_old(Some(reading.seen), context.now())) })
    };
    let overflow = standing.health.as_ref().and_then(|health| health.overflow);
    [
        state(standing, context),
        link(&object, context),
        maybe(pool(PoolName::Entries, None)),
        maybe(pool(PoolName::Elements, overflow.map(|overflow| overflow.threshold))),
        queue_status(queue, context.now()),
    ]
}

fn mq_row(standing: &Standing<'_>, structure: &MqStructure<'_>, context: &Context<'_>) -> [Markup; 6] {
    let object = standing.object();
    let problems = context.status.problems_of(&object);
    let level = |share: Option<f64>, colour| {
        maybe(share.map(|share| html! { (bar(share, None, colour)) (if_old(structure.summary_seen, context.now())) }))
    };
    let entries = structure.summary.and_then(|summary| share(summary.entries_used?, summary.entries_capacity?));
    [
        state(standing, context),
        link(&object, context),
        level(entries, pool_colour(problems, PoolName::Entries)),
        level(structure.summary.and_then(|summary| summary.storage_used), pool_colour(problems, PoolName::Storage)),
        level(fullest_data_set(structure), colour(problems, |problem| problem.id.alert == Alert::MQSMDSNearlyFull)),
        maybe(last_backup(structure, context.now())),
    ]
}

fn log_row(object: &Object, log: &Log<'_>, context: &Context<'_>) -> [Markup; 5] {
    let verdict = Verdict::of(context.status.problems_of(object), Some(log.seen));
    let waiting = log.status.awaiting_offload.zip(log.status.active_logs);
    [
        html! { (mark(verdict)) (if_old(Some(log.seen), context.now())) },
        link(object, context),
        html! { (object.group) },
        maybe(waiting.map(|(waiting, all)| format!("{waiting} of {all}"))),
        maybe(log.recoverable_size().map(|size| size.rounded())),
    ]
}
