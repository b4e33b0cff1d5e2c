//! MQ activity in the latest SMF interval. The counts are per interval, and so are gauges.

use std::collections::BTreeMap;

use anyhow::Result;
use sysplex_model::mq::{BufferActivity, GetActivity, ManagerActivity, StructureActivity};

use super::mq::MEMBER_LABELS;
use super::table::{Description, Table, count, family, seconds};
use crate::view::{SmfReport, View, structure_label};

const MANAGERS: Table<fn(&SmfReport<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[
        family(
            "sysplex_mq_smf_timestamp_seconds",
            "When the queue manager's latest SMF record was written.",
            |report| seconds(report.time),
        ),
        family("sysplex_mq_smf_interval_seconds", "Interval_Duration of its latest statistics.", |report| {
            count(report.activity.interval_seconds)
        }),
        family("sysplex_mq_adapters_idle", "Channel initiator adapters that were under 1% busy.", |report| {
            Some(report.activity.adapters.as_ref()?.idle() as f64)
        }),
    ],
};

const ADAPTERS: Table<()> = Table {
    labels: &["sysplex", "qsg", "qmgr", "adapter"],
    families: &[family("sysplex_mq_adapter_busy_ratio", "Task_Elapsed_Time / Interval_Duration.", ())],
};

const STRUCTURES: Table<fn(&StructureActivity) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        family("sysplex_mq_structure_ixllste_calls", "IXLLSTE_Calls: requests for one entry.", |structure| {
            Some(structure.single_calls as f64)
        }),
        family("sysplex_mq_structure_ixllste_redrives", "IXLLSTE_Redrives.", |structure| {
            Some(structure.single_redrives as f64)
        }),
        family(
            "sysplex_mq_structure_ixllstm_calls",
            "IXLLSTM_Calls: requests for lists of entries, as a scan makes.",
            |structure| Some(structure.multiple_calls as f64),
        ),
        family("sysplex_mq_structure_ixllstm_redrives", "IXLLSTM_Redrives.", |structure| {
            Some(structure.multiple_redrives as f64)
        }),
        family("sysplex_mq_structure_full_events", "Structure_Full.", |structure| Some(structure.full_events as f64)),
    ],
};

const BUFFERS: Table<fn(&BufferActivity) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        family("sysplex_mq_smds_buffer_requests", "Buffer_Get_Count.", |buffers| count(buffers.requests)),
        family("sysplex_mq_smds_buffer_waits", "Waited_For_Pool: requests that found no free buffer.", |buffers| {
            count(buffers.waits)
        }),
        family(
            "sysplex_mq_smds_interval_buffers_lowest_free",
            "Buffer_Min_Free. Below 0, that many requests waited at once.",
            |buffers| buffers.lowest_free.map(f64::from),
        ),
    ],
};

const GETS: Table<fn(&GetActivity) -> u64> = Table {
    labels: &["sysplex", "qsg", "qmgr", "queue"],
    families: &[
        family(
            "sysplex_mq_queue_gets_specific",
            "Gets and browses by an index, in the last 30 minutes of accounting records. Generated names end in *, and the queue * is all beyond max_queues.",
            |gets| gets.specific,
        ),
        family("sysplex_mq_queue_gets_next", "Gets and browses of the next message.", |gets| gets.next),
        family("sysplex_mq_queue_gets_valid", "Total_Valid_Gets: those that returned a message.", |gets| gets.valid),
        family(
            "sysplex_mq_queue_messages_skipped",
            "Get_Messages_Skipped_Count: how a scan of a private queue shows.",
            |gets| gets.skipped,
        ),
        family("sysplex_mq_queue_list_reads", "CFCount {Get_ReadList}: how a scan of a shared queue shows.", |gets| {
            gets.list_reads
        }),
    ],
};

pub(super) fn describe() -> Vec<Description> {
    [MANAGERS.describe(), ADAPTERS.describe(), STRUCTURES.describe(), BUFFERS.describe(), GETS.describe()].concat()
}

/// A queue manager's records may be spread over sources, so each value comes from the newest report that has it.
pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    MANAGERS.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, manager) in &sysplex.smf.managers {
                samples.add(&[sysplex.name, key.group, key.name], manager.reports.iter().find_map(value));
            }
        }
    })?;
    ADAPTERS.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            for (key, manager) in &sysplex.smf.managers {
                let adapters = manager.reports.iter().find_map(|report| report.activity.adapters.as_ref());
                let Some(adapters) = adapters else { continue };
                for (index, busy) in adapters.busy() {
                    samples.add(&[sysplex.name, key.group, key.name, &index.to_string()], Some(busy));
                }
            }
        }
    })?;
    encode_structures(&STRUCTURES, |activity| &activity.structures, view, text)?;
    encode_structures(&BUFFERS, |activity| &activity.buffers, view, text)?;
    GETS.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, manager) in &sysplex.smf.managers {
                for (queue, gets) in &manager.gets {
                    samples.add(&[sysplex.name, key.group, key.name, queue], Some(value(gets) as f64));
                }
            }
        }
    })
}

/// Encodes a table with a sample for each queue manager and structure. `part` picks its rows from a report.
fn encode_structures<T>(
    table: &Table<fn(&T) -> Option<f64>>,
    part: fn(&ManagerActivity) -> &BTreeMap<String, T>,
    view: &View<'_>,
    text: &mut String,
) -> Result<()> {
    table.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, manager) in &sysplex.smf.managers {
                let Some((rows, _)) = manager.newest_rows(part) else { continue };
                for (structure, row) in rows {
                    let cfrm_name = structure_label(key.group, structure);
                    samples.add(&[sysplex.name, key.group, structure, &cfrm_name, key.name], value(row));
                }
            }
        }
    })
}
