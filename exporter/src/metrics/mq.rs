//! MQ shared queues, from the queue managers' commands.

use std::collections::BTreeMap;

use anyhow::Result;
use sysplex_model::mq::{Backup, LogStatus, QueueStatus, SmdsBuffers, SmdsSpace, StructureStatus, recoverable_bytes};

use super::{Described, Family, Samples, Table, bytes, count, flag, seconds};
use crate::collect::in_zone;
use crate::config::Source;
use crate::merge::{MqStructure, View};

const STRUCTURES: Table<fn(&MqStructure<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "cfstruct", "structure"],
    families: &[
        Family("sysplex_mq_structure_entries_used", "ENTSUSED.", |it| count(it.summary()?.entries_used)),
        Family("sysplex_mq_structure_entries_capacity", "ENTSMAX.", |it| count(it.summary()?.entries_capacity)),
        Family("sysplex_mq_structure_size_bytes", "SIZEMAX.", |it| bytes(it.summary()?.size)),
        Family("sysplex_mq_structure_storage_used_ratio", "SIZEUSED / 100.", |it| it.summary()?.storage_used),
        Family("sysplex_mq_structure_failed", "Whether STATUS is FAILED or INRECOVER.", |it| {
            flag(it.summary()?.failed)
        }),
        Family("sysplex_mq_structure_recoverable", "Whether it has RECOVER(YES).", |it| {
            flag(it.reports.iter().find_map(|(_, status)| status.recoverable))
        }),
        Family("sysplex_mq_structure_backed_up", "0 if it has never been backed up.", |it| {
            flag(Some(it.backup()?.1 != Backup::Never))
        }),
        Family(
            "sysplex_mq_structure_backup_timestamp_seconds",
            "BKUPDATE and BKUPTIME, in the source's time zone. Absent if never backed up.",
            |it| match it.backup()? {
                (source, Backup::Taken(local, _)) => seconds(in_zone(source, local, it.now)),
                _ => None,
            },
        ),
        Family("sysplex_mq_structure_backup_size_bytes", "BKUPSIZE, which MQ gives in whole megabytes.", |it| {
            if let Backup::Taken(_, size) = it.backup()?.1 { bytes(size) } else { None }
        }),
    ],
};

pub(super) const MEMBER_LABELS: &[&str] = &["sysplex", "qsg", "cfstruct", "structure", "qmgr"];

const CONNECTIONS: Table<fn(&String) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        Family(
            "sysplex_mq_structure_connection_active",
            "Whether the member's connection is ACTIVE. There is a series for each member of the group.",
            |status| flag(Some(status == "ACTIVE")),
        ),
        Family("sysplex_mq_structure_connection_failed", "Whether the member's connection is FAILED.", |status| {
            flag(Some(status == "FAILED"))
        }),
    ],
};

const SMDS_STATUS: Table<fn(&bool) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[Family(
        "sysplex_mq_smds_failed",
        "Whether the member's shared message data set is FAILED or INRECOVER.",
        |failed| flag(Some(*failed)),
    )],
};

const SMDS_SPACE: Table<fn(&SmdsSpace) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        Family("sysplex_mq_smds_blocks_used", "Used data blocks. Each member reports only its own data set.", |it| {
            Some(it.blocks_used as f64)
        }),
        Family("sysplex_mq_smds_blocks_capacity", "Total data blocks.", |it| Some(it.blocks_capacity as f64)),
        Family("sysplex_mq_smds_messages", "Offloaded messages.", |it| Some(it.messages as f64)),
    ],
};

const SMDS_BUFFERS: Table<fn(&SmdsBuffers) -> Option<f64>> = Table {
    labels: MEMBER_LABELS,
    families: &[
        Family("sysplex_mq_smds_block_size_bytes", "DSBLOCK: the size of a block and of a buffer.", |it| {
            bytes(Some(it.block_size))
        }),
        Family("sysplex_mq_smds_buffers_capacity", "Total buffers (DSBUFS).", |it| Some(it.capacity as f64)),
        Family("sysplex_mq_smds_buffers_used", "Buffers in use.", |it| Some(it.used as f64)),
        Family(
            "sysplex_mq_smds_buffers_lowest_free",
            "Lowest free in this statistics interval. Below 0, that many requests waited.",
            |it| Some(it.lowest_free as f64),
        ),
        Family(
            "sysplex_mq_smds_buffer_wait_ratio",
            "Wait rate: the share of requests that waited for a buffer.",
            |it| Some(it.waited),
        ),
    ],
};

const LOGS: Table<fn(&Source, &LogStatus) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[
        Family(
            "sysplex_mq_log_recoverable_bytes",
            "log_size x (active_logs + MAXARCH), without MAXARCH when archiving is off.",
            |source, it| {
                bytes(Some(recoverable_bytes(
                    source.settings.log_size?.0,
                    source.settings.active_logs?,
                    it.archives()?,
                )))
            },
        ),
        Family("sysplex_mq_log_written_bytes_total", "Latest RBA.", |_, it| count(it.written)),
        Family("sysplex_mq_log_current_used_ratio", "How full the current active log is.", |_, it| it.current_used),
        Family("sysplex_mq_log_archives_max", "MAXARCH.", |_, it| count(it.max_archives)),
        Family("sysplex_mq_log_archiving", "Whether the log has OFFLOAD=YES.", |_, it| flag(it.archiving)),
        Family("sysplex_mq_log_dual", "Whether the log has TWOACTV=YES.", |_, it| flag(it.dual)),
        Family("sysplex_mq_log_data_sets_awaiting_offload", "Full logs to offload.", |_, it| {
            count(it.awaiting_offload)
        }),
        Family(
            "sysplex_mq_log_data_sets",
            "The active log data sets that they are out of, probably of both copies.",
            |_, it| count(it.active_logs),
        ),
    ],
};

const ADAPTERS: Table<()> = Table {
    labels: &["sysplex", "qsg", "qmgr"],
    families: &[Family(
        "sysplex_mq_adapters_started",
        "Adapter subtasks started, where a file holds a DISPLAY CHINIT.",
        (),
    )],
};

const QUEUES: Table<fn(&QueueStatus) -> Option<f64>> = Table {
    labels: &["sysplex", "qsg", "queue", "cfstruct"],
    families: &[
        Family("sysplex_mq_queue_depth", "CURDEPTH of a shared queue, once for the group.", |it| count(it.depth)),
        Family("sysplex_mq_queue_max_depth", "MAXDEPTH.", |it| count(it.max_depth)),
        Family("sysplex_mq_queue_input_handles", "IPPROCS, as the member that was polled last reports it.", |it| {
            count(it.input_handles)
        }),
        Family("sysplex_mq_queue_output_handles", "OPPROCS, as the member that was polled last reports it.", |it| {
            count(it.output_handles)
        }),
    ],
};

const OMITTED: Table<()> = Table {
    labels: &["sysplex", "qsg"],
    families: &[Family(
        "sysplex_mq_queues_omitted",
        "The shallowest shared queues, left out because of max_queues.",
        (),
    )],
};

pub(super) fn describe() -> Described {
    let members =
        [CONNECTIONS.describe(), SMDS_STATUS.describe(), SMDS_SPACE.describe(), SMDS_BUFFERS.describe()].concat();
    [STRUCTURES.describe(), members, LOGS.describe(), ADAPTERS.describe(), QUEUES.describe(), OMITTED.describe()]
        .concat()
}

fn structures<'v, 'a>(view: &'v View<'a>) -> impl Iterator<Item = ([&'v str; 4], &'v MqStructure<'a>)> {
    view.sysplexes.iter().flat_map(|sysplex| {
        sysplex.mq.structures.iter().map(|((group, name), it)| ([sysplex.name, group, name, &it.cfrm_name], it))
    })
}

fn add_members<T>(
    view: &View<'_>,
    part: fn(&StructureStatus) -> &BTreeMap<String, T>,
    value: fn(&T) -> Option<f64>,
    samples: &mut Samples,
) {
    for ([sysplex, group, name, cfrm_name], structure) in structures(view) {
        structure
            .by_member(part)
            .into_iter()
            .for_each(|(member, it)| samples.add(&[sysplex, group, name, cfrm_name, member], value(it)));
    }
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    STRUCTURES
        .encode(text, |value, samples| structures(view).for_each(|(labels, it)| samples.add(&labels, value(it))))?;
    CONNECTIONS.encode(text, |value, samples| add_members(view, |status| &status.connections, *value, samples))?;
    SMDS_STATUS.encode(text, |value, samples| add_members(view, |status| &status.smds_failed, *value, samples))?;
    SMDS_SPACE.encode(text, |value, samples| add_members(view, |status| &status.smds_space, *value, samples))?;
    SMDS_BUFFERS.encode(text, |value, samples| add_members(view, |status| &status.smds_buffers, *value, samples))?;
    let sysplexes = || view.sysplexes.iter().map(|sysplex| (sysplex.name, &sysplex.mq));
    LOGS.encode(text, |value, samples| {
        sysplexes().for_each(|(sysplex, mq)| {
            mq.logs.iter().for_each(|((group, manager), (source, log))| {
                samples.add(&[sysplex, group, manager], value(source, log))
            })
        })
    })?;
    ADAPTERS.encode(text, |(), samples| {
        sysplexes().for_each(|(sysplex, mq)| {
            mq.adapters
                .iter()
                .for_each(|((group, manager), started)| samples.add(&[sysplex, group, manager], Some(*started as f64)))
        })
    })?;
    QUEUES.encode(text, |value, samples| {
        sysplexes().for_each(|(sysplex, mq)| {
            mq.queues.iter().for_each(|((group, name), it)| {
                samples.add(&[sysplex, group, name, it.structure.as_deref().unwrap_or_default()], value(it))
            })
        });
    })?;
    OMITTED.encode(text, |(), samples| {
        sysplexes().for_each(|(sysplex, mq)| {
            mq.omitted_queues.iter().for_each(|(group, omitted)| samples.add(&[sysplex, group], Some(*omitted as f64)))
        })
    })
}
