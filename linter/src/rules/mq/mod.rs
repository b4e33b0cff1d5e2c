//! Rules about MQ's shared queues and their structures.

mod backup_exceeds_logs;
mod backup_not_recoverable;
mod cflevel_too_low;
mod cfstruct_undefined;
mod exclint_out_of_range;
mod groupid_index;
mod logging_not_resilient;
mod no_offload_relief;
mod offload_to_db2;
mod persistent_queue_not_recoverable;
mod queue_managers_disagree;
mod replication_chain;
mod replication_loop;
mod replication_target_unsuitable;
mod smds_few_buffers;
mod smds_without_dsgroup;
mod structure_loss_stops_qmgr;
mod too_many_queues;

use sysplex_model::Statement;
use sysplex_model::mq::{Group, keys};

rules![
    cfstruct_undefined,
    queue_managers_disagree,
    persistent_queue_not_recoverable,
    cflevel_too_low,
    smds_without_dsgroup,
    too_many_queues,
    backup_not_recoverable,
    exclint_out_of_range,
    backup_exceeds_logs,
    offload_to_db2,
    no_offload_relief,
    structure_loss_stops_qmgr,
    logging_not_resilient,
    smds_few_buffers,
    groupid_index,
    replication_loop,
    replication_chain,
    replication_target_unsuitable
];

/// A queue's structure, if every definition that the name may mean passes `test`.
fn structure_where<'g>(
    group: &'g Group,
    queue: &Statement,
    test: impl Fn(&Statement) -> bool,
) -> Option<&'g Statement> {
    first_if_all(&group.structures_of(queue), test)
}

/// The first of the definitions that a name may mean, if all pass `test`. A rule fires only if it would for each.
fn first_if_all<'g>(definitions: &[&'g Statement], test: impl Fn(&Statement) -> bool) -> Option<&'g Statement> {
    if definitions.iter().all(|definition| test(definition)) { definitions.first().copied() } else { None }
}

fn is_unrecoverable(structure: &Statement) -> bool {
    structure.get(keys::RECOVER).value() == Some(false)
}

fn is_persistent(queue: &Statement) -> bool {
    queue.get(keys::DEFPSIST).value() == Some(true)
}

/// Offloading and CFCONLOS exist only at CFLEVEL(5).
fn level_5_structures(group: &Group) -> impl Iterator<Item = &Statement> {
    group.structures().filter(|structure| structure.get(keys::CFLEVEL).value() == Some(5))
}
