//! MQ activity in the latest SMF interval. The counts are per interval, and so are gauges.

use std::collections::BTreeMap;

use anyhow::Result;
use sysplex_model::mq::{BufferActivity, GetActivity, ManagerActivity, StructureActivity};

use super::mq::MEMBER_LABELS;
use super::{Described, Family, Samples, Table, count, seconds};
use crate::collect::in_zone;
use crate::config::Source;
use crate::merge::{View, structure_label};

const MANAGERS: Table<fn(&Source, &ManagerActivity, jiff::Timestamp) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[
        Family(
            "sysplex_mq_smf_timestamp_seconds",
            "When the queue manager's latest SMF record was written.",
            |source, it, now| seconds(in_zone(source, it.time, now)),
        ),
        Family("sysplex_mq_smf_interval_seconds", "Interval_Duration of its latest statistics.", |_, it, _| {
            count(it.interval_seconds)
        }),
        Family("sysplex_mq_adapters_idle", "Channel initiator adapters that were under 1% busy.", |_, it, _| {
            Some(it.adapters.as_ref()?.idle() as f64)
        }),
    ],
};

const ADAPTERS: Table<()> = Table {
    labels: &["sysplex", "qsg", "qmgr", "adapter"],
    families: &[Family("sysplex_mq_adapter_busy_ratio", "Task_Elapsed_Time / Interval_Duration.", ())],
};

const STRUCTURES: Table<fn(&StructureActivity) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        Family("sysplex_mq_structure_ixllste_calls", "IXLLSTE_Calls: requests for one entry.", |it| {
            Some(it.single_calls as f64)
        }),
        Family("sysplex_mq_structure_ixllste_redrives", "IXLLSTE_Redrives.", |it| Some(it.single_redrives as f64)),
        Family(
            "sysplex_mq_structure_ixllstm_calls",
            "IXLLSTM_Calls: requests for lists of entries, as a scan makes.",
            |it| Some(it.multiple_calls as f64),
        ),
        Family("sysplex_mq_structure_ixllstm_redrives", "IXLLSTM_Redrives.", |it| Some(it.multiple_redrives as f64)),
        Family("sysplex_mq_structure_full_events", "Structure_Full.", |it| Some(it.full_events as f64)),
    ],
};

const BUFFERS: Table<fn(&BufferActivity) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        Family("sysplex_mq_smds_buffer_requests", "Buffer_Get_Count.", |it| count(it.requests)),
        Family("sysplex_mq_smds_buffer_waits", "Waited_For_Pool: requests that found no free buffer.", |it| {
            count(it.waits)
        }),
        Family(
            "sysplex_mq_smds_interval_buffers_lowest_free",
            "Buffer_Min_Free. Below 0, that many requests waited at once.",
            |it| it.lowest_free.map(f64::from),
        ),
    ],
};

const GETS: Table<fn(&GetActivity) -> u64> = Table {
    labels: &["sysplex", "qsg", "qmgr", "queue"],
    families: &[
        Family(
            "sysplex_mq_queue_gets_specific",
            "Gets and browses by an index, in the last 30 minutes of accounting records. Generated names end in *, and the queue * is all beyond max_queues.",
            |it| it.specific,
        ),
        Family("sysplex_mq_queue_gets_next", "Gets and browses of the next message.", |it| it.next),
        Family("sysplex_mq_queue_gets_valid", "Total_Valid_Gets: those that returned a message.", |it| it.valid),
        Family(
            "sysplex_mq_queue_messages_skipped",
            "Get_Messages_Skipped_Count: how a scan of a private queue shows.",
            |it| it.skipped,
        ),
        Family("sysplex_mq_queue_list_reads", "CFCount {Get_ReadList}: how a scan of a shared queue shows.", |it| {
            it.list_reads
        }),
    ],
};

pub(super) fn describe() -> Described {
    [MANAGERS.describe(), ADAPTERS.describe(), STRUCTURES.describe(), BUFFERS.describe(), GETS.describe()].concat()
}

fn managers<'v, 'a>(
    view: &'v View<'a>,
) -> impl Iterator<Item = ([&'a str; 3], &'v [(&'a Source, &'a ManagerActivity)])> {
    view.sysplexes.iter().flat_map(|sysplex| {
        sysplex.mq.activity.iter().map(|((group, name), reports)| ([sysplex.name, group, name], &reports[..]))
    })
}

fn add_structures<T>(
    view: &View<'_>,
    part: fn(&ManagerActivity) -> &BTreeMap<String, T>,
    value: fn(&T) -> Option<f64>,
    samples: &mut Samples,
) {
    for ([sysplex, group, manager], reports) in managers(view) {
        for (name, it) in
            reports.iter().map(|(_, report)| part(report)).find(|rows| !rows.is_empty()).into_iter().flatten()
        {
            samples.add(&[sysplex, group, name, &structure_label(group, name), manager], value(it));
        }
    }
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    MANAGERS.encode(text, |value, samples| {
        managers(view).for_each(|(labels, reports)| {
            samples.add(&labels, reports.iter().find_map(|(source, it)| value(source, it, view.now)))
        })
    })?;
    ADAPTERS.encode(text, |(), samples| {
        for ([sysplex, group, manager], reports) in managers(view) {
            let adapters = reports.iter().find_map(|(_, report)| report.adapters.as_ref());
            adapters
                .iter()
                .flat_map(|adapters| adapters.busy())
                .for_each(|(index, busy)| samples.add(&[sysplex, group, manager, &index.to_string()], Some(busy)));
        }
    })?;
    STRUCTURES.encode(text, |value, samples| add_structures(view, |report| &report.structures, *value, samples))?;
    BUFFERS.encode(text, |value, samples| add_structures(view, |report| &report.buffers, *value, samples))?;
    GETS.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            sysplex.mq.gets.iter().for_each(|((group, manager, queue), gets)| {
                samples.add(&[sysplex.name, group, manager, queue], Some(value(gets) as f64))
            });
        }
    })
}
