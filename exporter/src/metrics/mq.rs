//! MQ shared queues, from the queue managers' commands.

use std::collections::BTreeMap;

use anyhow::Result;
use sysplex_model::mq::{Backup, QueueStatus, SmdsBuffers, SmdsSpace, StructureStatus};

use super::table::{Description, Table, bytes, count, family, flag, seconds};
use crate::view::{Log, MqStructure, View};

const STRUCTURES: Table<fn(&MqStructure<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "cfstruct", "structure"],
    families: &[
        family("sysplex_mq_structure_entries_used", "ENTSUSED.", |structure| count(structure.summary?.entries_used)),
        family("sysplex_mq_structure_entries_capacity", "ENTSMAX.", |structure| {
            count(structure.summary?.entries_capacity)
        }),
        family("sysplex_mq_structure_size_bytes", "SIZEMAX.", |structure| bytes(structure.summary?.size)),
        family("sysplex_mq_structure_storage_used_ratio", "SIZEUSED / 100.", |structure| {
            structure.summary?.storage_used
        }),
        family("sysplex_mq_structure_failed", "Whether STATUS is FAILED or INRECOVER.", |structure| {
            flag(structure.summary?.failed)
        }),
        family("sysplex_mq_structure_recoverable", "Whether it has RECOVER(YES).", |structure| {
            flag(structure.recoverable)
        }),
        family("sysplex_mq_structure_backed_up", "0 if it has never been backed up.", |structure| {
            flag(Some(structure.backup? != Backup::Never))
        }),
        family(
            "sysplex_mq_structure_backup_timestamp_seconds",
            "BKUPDATE and BKUPTIME, in the source's time zone. Absent if never backed up, or if dated in the future.",
            |structure| seconds(structure.backup_time),
        ),
        family("sysplex_mq_structure_backup_size_bytes", "BKUPSIZE, which MQ gives in whole megabytes.", |structure| {
            bytes(structure.backup_size())
        }),
    ],
};

pub(super) const MEMBER_LABELS: &[&str] = &["sysplex", "qsg", "cfstruct", "structure", "qmgr"];

const CONNECTIONS: Table<fn(&String) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        family(
            "sysplex_mq_structure_connection_active",
            "Whether the member's connection is ACTIVE. There is a series for each member of the group.",
            |status| flag(Some(status == "ACTIVE")),
        ),
        family("sysplex_mq_structure_connection_failed", "Whether the member's connection is FAILED.", |status| {
            flag(Some(status == "FAILED"))
        }),
    ],
};

const SMDS_STATUS: Table<fn(&bool) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[family(
        "sysplex_mq_smds_failed",
        "Whether the member's shared message data set is FAILED or INRECOVER.",
        |failed| flag(Some(*failed)),
    )],
};

const SMDS_SPACE: Table<fn(&SmdsSpace) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        family(
            "sysplex_mq_smds_blocks_used",
            "Used data blocks. Each member reports only its own data set.",
            |space| Some(space.blocks_used as f64),
        ),
        family("sysplex_mq_smds_blocks_capacity", "Total data blocks.", |space| Some(space.blocks_capacity as f64)),
        family("sysplex_mq_smds_messages", "Offloaded messages.", |space| Some(space.messages as f64)),
    ],
};

const SMDS_BUFFERS: Table<fn(&SmdsBuffers) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        family("sysplex_mq_smds_block_size_bytes", "DSBLOCK: the size of a block and of a buffer.", |buffers| {
            bytes(Some(buffers.block_size))
        }),
        family("sysplex_mq_smds_buffers_capacity", "Total buffers (DSBUFS).", |buffers| Some(buffers.capacity as f64)),
        family("sysplex_mq_smds_buffers_used", "Buffers in use.", |buffers| Some(buffers.used as f64)),
        family(
            "sysplex_mq_smds_buffers_lowest_free",
            "Lowest free in this statistics interval. Below 0, that many requests waited.",
            |buffers| Some(buffers.lowest_free as f64),
        ),
        family(
            "sysplex_mq_smds_buffer_wait_ratio",
            "Wait rate: the share of requests that waited for a buffer.",
            |buffers| Some(buffers.waited),
        ),
    ],
};

const LOGS: Table<fn(&Log<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[
        family(
            "sysplex_mq_log_recoverable_bytes",
            "log_size x (active_logs + MAXARCH), without MAXARCH when archiving is off.",
            |log| bytes(log.recoverable_size()),
        ),
        family("sysplex_mq_log_written_bytes_total", "Latest RBA.", |log| count(log.status.written)),
        family("sysplex_mq_log_current_used_ratio", "How full the current active log is.", |log| {
            log.status.current_used
        }),
        family("sysplex_mq_log_archives_max", "MAXARCH.", |log| count(log.status.max_archives)),
        family("sysplex_mq_log_archiving", "Whether the log has OFFLOAD=YES.", |log| flag(log.status.archiving)),
        family("sysplex_mq_log_dual", "Whether the log has TWOACTV=YES.", |log| flag(log.status.dual)),
        family("sysplex_mq_log_data_sets_awaiting_offload", "Full logs to offload.", |log| {
            count(log.status.awaiting_offload)
        }),
        family(
            "sysplex_mq_log_data_sets",
            "The active log data sets that they are out of, probably of both copies.",
            |log| count(log.status.active_logs),
        ),
    ],
};

const ADAPTERS: Table<()> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[family(
        "sysplex_mq_adapters_started",
        "Adapter subtasks started, where a file holds a DISPLAY CHINIT.",
        (),
    )],
};

const QUEUES: Table<fn(&QueueStatus) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "queue", "cfstruct"],
    families: &[
        family("sysplex_mq_queue_depth", "CURDEPTH of a shared queue, once for the group.", |queue| count(queue.depth)),
        family("sysplex_mq_queue_max_depth", "MAXDEPTH.", |queue| count(queue.max_depth)),
        family("sysplex_mq_queue_input_handles", "IPPROCS, as the member that was polled last reports it.", |queue| {
            count(queue.input_handles)
        }),
        family("sysplex_mq_queue_output_handles", "OPPROCS, as the member that was polled last reports it.", |queue| {
            count(queue.output_handles)
        }),
    ],
};

const OMITTED: Table<()> = Table {
    labels: &["sysplex", "qsg"],
    families: &[family(
        "sysplex_mq_queues_omitted",
        "The shallowest shared queues, left out because of max_queues.",
        (),
    )],
};

pub(super) fn describe() -> Vec<Description> {
    [
        STRUCTURES.describe(),
        CONNECTIONS.describe(),
        SMDS_STATUS.describe(),
        SMDS_SPACE.describe(),
        SMDS_BUFFERS.describe(),
        LOGS.describe(),
        ADAPTERS.describe(),
        QUEUES.describe(),
        OMITTED.describe(),
    ]
    .concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    STRUCTURES.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, structure) in &sysplex.mq.structures {
                samples.add(&[sysplex.name, key.group, key.name, &structure.cfrm_name], value(structure));
            }
        }
    })?;
    encode_members(&CONNECTIONS, |status| &status.connections, view, text)?;
    encode_members(&SMDS_STATUS, |status| &status.smds_failed, view, text)?;
    encode_members(&SMDS_SPACE, |status| &status.smds_space, view, text)?;
    encode_members(&SMDS_BUFFERS, |status| &status.smds_buffers, view, text)?;
    LOGS.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (manager, log) in &sysplex.mq.logs {
                samples.add(&[sysplex.name, manager.group, manager.name], value(log));
            }
        }
    })?;
    ADAPTERS.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            for (manager, started) in &sysplex.mq.adapters {
                samples.add(&[sysplex.name, manager.group, manager.name], Some(*started as f64));
            }
        }
    })?;
    QUEUES.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, queue) in &sysplex.mq.queues {
                let structure = queue.status.structure.as_deref().unwrap_or_default();
                samples.add(&[sysplex.name, key.group, key.name, structure], value(queue.status));
            }
        }
    })?;
    OMITTED.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            for (group, omitted) in &sysplex.mq.omitted_queues {
                samples.add(&[sysplex.name, group], Some(*omitted as f64));
            }
        }
    })
}

/// Encodes a table with a sample for each structure and queue manager. `part` picks its data from a report.
fn encode_members<T>(
    table: &Table<fn(&T) -> Option<f64>>,
    part: fn(&StructureStatus) -> &BTreeMap<String, T>,
    view: &View<'_>,
    text: &mut String,
) -> Result<()> {
    table.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (key, structure) in &sysplex.mq.structures {
                for (member, (data, _)) in structure.by_member(part) {
                    samples.add(&[sysplex.name, key.group, key.name, &structure.cfrm_name, member], value(data));
                }
            }
        }
    })
}
