//! The alerts on an MQ structure, its data sets and its backup.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use sysplex_model::Size;
use sysplex_model::mq::{ADMIN_STRUCTURE, Backup};

use crate::health::share;
use crate::status::problem::Report;
use crate::status::words::{ago, count, percent};
use crate::status::{Alert, Kind, Object, Problem, Standing};
use crate::trends::{Ring, Trends};
use crate::view::{MqStructure, NameInGroup, Seen, Structure, Sysplex};

const DATA_SET_NEARLY_FULL: f64 = 0.9;
const MAX_BACKUP_AGE: SignedDuration = SignedDuration::from_hours(24);
const MOST_OF_THE_LOGS: f64 = 0.8;
const ADMIN_ENTRIES_FOR_A_MEMBER: f64 = 1000.0;
/// A rate of logging from a shorter time may be that of one burst.
const SHORTEST_TIME_FOR_A_RATE: SignedDuration = SignedDuration::from_mins(30);

/// What the structures of a queue sharing group have in common.
#[derive(Default)]
pub(super) struct Group<'a> {
    members: BTreeSet<&'a str>,
    /// Any member may take a backup, so the smallest log counts.
    smallest_log: Option<Size>,
    /// The share of its log that the busiest member writes in a second.
    fastest_logging: Option<f64>,
}

pub(super) fn groups<'a>(sysplex: &Sysplex<'a>, trends: &Trends) -> BTreeMap<&'a str, Group<'a>> {
    let mut groups: BTreeMap<&str, Group<'_>> = BTreeMap::new();
    for (key, structure) in &sysplex.mq.structures {
        groups.entry(key.group).or_default().members.extend(structure.by_member(|it| &it.connections).into_keys());
    }
    for (manager, log) in &sysplex.mq.logs {
        let Some(size) = log.recoverable_size().filter(|size| size.bytes() > 0) else { continue };
        let group = groups.entry(manager.group).or_default();
        group.smallest_log = Some(group.smallest_log.map_or(size, |smallest| smallest.min(size)));
        if let Some(rate) = trends.logged_bytes(sysplex.name, *manager).and_then(bytes_a_second) {
            group.fastest_logging = Some(group.fastest_logging.unwrap_or(0.0).max(rate / size.bytes() as f64));
        }
    }
    groups
}

fn bytes_a_second(written: &Ring<u64>) -> Option<f64> {
    let (first, last) = (written.samples().next()?, written.last()?);
    let seconds = last.second() - first.second();
    if seconds < SHORTEST_TIME_FOR_A_RATE.as_secs() {
        return None;
    }
    Some(last.value.saturating_sub(first.value) as f64 / seconds as f64)
}

pub(super) fn check(
    standing: &Standing<'_>,
    groups: &BTreeMap<&str, Group<'_>>,
    now: Timestamp,
    report: &mut Report<'_>,
) {
    check_buffers(standing, report);
    let Some((key, structure)) = standing.known.mq else { return };
    let Some(group) = groups.get(key.group) else { return };
    if let (Some(summary), Some(seen)) = (structure.summary, structure.summary_seen)
        && summary.failed == Some(true)
    {
        report.add(Alert::MQStructureFailed, seen, "MQ shows it as failed or being recovered.");
    }
    check_members(structure, report);
    if structure.recoverable != Some(false) {
        check_backup(structure, group, now, report);
    }
    if key.name == ADMIN_STRUCTURE {
        check_admin_size(structure, standing.known.structure, group, report);
    } else if structure.recoverable != Some(false) {
        check_data_fits_logs(structure, group, report);
    }
}

fn check_members(structure: &MqStructure<'_>, report: &mut Report<'_>) {
    for (member, (status, seen)) in structure.by_member(|status| &status.connections) {
        if status == "FAILED" {
            let text = format!("The connection of {member} has failed.");
            report.add_for_part(Alert::MQStructureConnectionFailed, member, seen, text);
        }
    }
    for (member, (has_failed, seen)) in structure.by_member(|status| &status.smds_failed) {
        if *has_failed {
            let text = format!("The SMDS of {member} has failed or is being recovered.");
            report.add_for_part(Alert::MQSMDSFailed, member, seen, text);
        }
    }
    for (member, (space, seen)) in structure.by_member(|status| &status.smds_space) {
        if let Some(full) = share(space.blocks_used, space.blocks_capacity).filter(|it| *it >= DATA_SET_NEARLY_FULL) {
            let blocks = format!("{} of {} blocks", count(space.blocks_used), count(space.blocks_capacity));
            let text = format!("The SMDS of {member} is {} full ({blocks}).", percent(full));
            report.add_for_part(Alert::MQSMDSNearlyFull, member, seen, text);
        }
    }
}

/// The share in use of the fullest of its shared message data sets.
pub(crate) fn fullest_data_set(structure: &MqStructure<'_>) -> Option<f64> {
    let spaces = structure.by_member(|status| &status.smds_space);
    spaces.values().filter_map(|(space, _)| share(space.blocks_used, space.blocks_capacity)).reduce(f64::max)
}

/// By MQ's display, or else by SMF.
fn check_buffers(standing: &Standing<'_>, report: &mut Report<'_>) {
    let mut waits: BTreeMap<&str, (u64, Seen)> = BTreeMap::new();
    if let Some((_, structure)) = standing.known.mq {
        for (member, (buffers, seen)) in structure.by_member(|status| &status.smds_buffers) {
            // Below 0, it is how many requests waited.
            if buffers.lowest_free < 0 {
                waits.insert(member, (buffers.lowest_free.unsigned_abs(), seen));
            }
        }
    }
    for in_smf in &standing.known.smf_waits {
        waits.entry(in_smf.member).or_insert((in_smf.most_at_once, in_smf.seen));
    }
    for (member, (most_at_once, seen)) in waits {
        let text = format!("Requests waited for an SMDS buffer of {member}, up to {most_at_once} at once.");
        report.add_for_part(Alert::MQSMDSBufferWaits, member, seen, text);
    }
}

fn check_backup(structure: &MqStructure<'_>, group: &Group<'_>, now: Timestamp, report: &mut Report<'_>) {
    let seen = structure.seen;
    let Some(taken) = structure.backup_time else {
        if structure.backup == Some(Backup::Never) {
            if structure.recoverable == Some(true) {
                report.add(Alert::MQBackupOld, seen, "It is recoverable, but was never backed up.");
            }
        } else if structure.backup.is_some() {
            report.add(Alert::MQBackupOld, seen, "Its backup is dated in the future.");
        }
        return;
    };
    let age = now.duration_since(taken);
    if age > MAX_BACKUP_AGE {
        report.add(Alert::MQBackupOld, seen, format!("It was last backed up {}.", ago(taken, now)));
    }
    if let Some(written) = group.fastest_logging.map(|rate| rate * age.as_secs_f64())
        && written > MOST_OF_THE_LOGS
    {
        let text = format!("About {} of what the logs can hold has been written since its backup.", percent(written));
        report.add(Alert::MQBackupOutgrowsLogs, seen, text);
    }
}

fn check_data_fits_logs(structure: &MqStructure<'_>, group: &Group<'_>, report: &mut Report<'_>) {
    let Some(log) = group.smallest_log else { return };
    let mut bytes = 0.0;
    if let Some((size, used)) = structure.summary.and_then(|summary| summary.size.zip(summary.storage_used)) {
        bytes += size.bytes() as f64 * used;
    }
    let buffers = structure.by_member(|status| &status.smds_buffers);
    for (member, (space, _)) in structure.by_member(|status| &status.smds_space) {
        if let Some((buffers, _)) = buffers.get(member) {
            bytes += space.blocks_used as f64 * buffers.block_size.bytes() as f64;
        }
    }
    let of_the_log = bytes / log.bytes() as f64;
    if of_the_log > MOST_OF_THE_LOGS {
        let text = format!("Its data is {} of the {} that the logs can hold.", percent(of_the_log), log.rounded());
        report.add(Alert::MQDataOutgrowsLogs, structure.seen, text);
    }
}

fn check_admin_size(admin: &MqStructure<'_>, live: Option<&Structure<'_>>, group: &Group<'_>, report: &mut Report<'_>) {
    let Some(entries) = admin.summary.and_then(|summary| summary.entries_capacity) else { return };
    if group.members.is_empty() {
        return;
    }
    let for_each = entries as f64 * live.and_then(growth).unwrap_or(1.0) / group.members.len() as f64;
    if for_each < ADMIN_ENTRIES_FOR_A_MEMBER {
        let text =
            format!("It has {for_each:.0} entries for each member, of the {ADMIN_ENTRIES_FOR_A_MEMBER} that MQ needs.");
        report.add(Alert::MQAdminStructureTooSmall, admin.seen, text);
    }
}

/// By how much auto-alter can multiply its size. MQ judges by what it would then have.
fn growth(structure: &Structure<'_>) -> Option<f64> {
    if !structure.auto_alter()? {
        return None;
    }
    let factors = structure.instances().iter().filter_map(|instance| Some(instance.max_size?.share_of(instance.size?)));
    factors.reduce(f64::min)
}

pub(super) fn check_log_sizes(sysplex: &Sysplex<'_>, groups: &BTreeMap<&str, Group<'_>>, problems: &mut Vec<Problem>) {
    let mut unknown: BTreeMap<&str, Seen> = BTreeMap::new();
    for (NameInGroup { group, .. }, structure) in &sysplex.mq.structures {
        if structure.recoverable == Some(true) && groups.get(group).is_none_or(|it| it.smallest_log.is_none()) {
            unknown.entry(group).or_insert(structure.seen);
        }
    }
    for (group, seen) in unknown {
        let object = Object::new(Kind::Group, sysplex.name, if group.is_empty() { "MQ" } else { group });
        let text = "The size of its logs is not known, so nothing checks that its backups fit in them.";
        Report::on(object, "mq", problems).add(Alert::MQLogSizeUnknown, seen, text);
    }
}
