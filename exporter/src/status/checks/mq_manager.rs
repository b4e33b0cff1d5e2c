//! The alerts on MQ's shared queues and queue managers.

use sysplex_model::mq::GetActivity;

use crate::health::share;
use crate::status::problem::Report;
use crate::status::words::{count, percent};
use crate::status::{Alert, Kind, Object, Problem};
use crate::view::{Log, NameInGroup, SharedQueue, SmfManager, Sysplex};

const QUEUE_FULL: f64 = 0.95;
const QUEUE_NEARLY_FULL: f64 = 0.8;
const LOGS_FILLING_UP: f64 = 0.65;
const ARCHIVING_BEHIND: f64 = 0.4;
const READS_OF_A_SCAN: f64 = 100.0;

pub(super) fn check(sysplex: &Sysplex<'_>, problems: &mut Vec<Problem>) {
    for (key, queue) in &sysplex.mq.queues {
        check_depth(queue, &mut Report::on(Object::in_group(Kind::Queue, sysplex.name, *key), "mq", problems));
    }
    for (key, log) in &sysplex.mq.logs {
        check_log(log, &mut Report::on(Object::in_group(Kind::QueueManager, sysplex.name, *key), "mq", problems));
    }
    for (key, manager) in &sysplex.smf.managers {
        let object = Object::in_group(Kind::QueueManager, sysplex.name, *key);
        check_adapters(manager, &mut Report::on(object, "mq", problems));

        let Some((_, seen)) = manager.newest_rows(|activity| &activity.queues) else { continue };
        for (name, gets) in &manager.gets {
            if let Some(reads) = reads_for_a_message(gets).filter(|reads| *reads > READS_OF_A_SCAN) {
                let object = Object::in_group(Kind::Queue, sysplex.name, NameInGroup { group: key.group, name });
                let text =
                    format!("Gets on {} take {} reads for each message returned.", key.name, count(reads as u64));
                Report::on(object, "mq", problems).add_for_part(Alert::MQGetsScan, key.name, seen, text);
            }
        }
    }
}

fn check_depth(queue: &SharedQueue<'_>, report: &mut Report<'_>) {
    let Some((depth, max_depth)) = queue.status.depth.zip(queue.status.max_depth) else { return };
    let Some(full) = share(depth, max_depth) else { return };
    for (alert, limit) in [(Alert::MQQueueFull, QUEUE_FULL), (Alert::MQQueueNearlyFull, QUEUE_NEARLY_FULL)] {
        if full >= limit {
            let text =
                format!("It is at {} of its MAXDEPTH ({} of {}).", percent(full), count(depth), count(max_depth));
            report.add(alert, queue.seen, text);
        }
    }
}

fn check_log(log: &Log<'_>, report: &mut Report<'_>) {
    let Some((waiting, all)) = log.status.awaiting_offload.zip(log.status.active_logs) else { return };
    let Some(full) = share(waiting, all) else { return };
    for (alert, limit) in
        [(Alert::MQActiveLogsFillingUp, LOGS_FILLING_UP), (Alert::MQArchivingBehind, ARCHIVING_BEHIND)]
    {
        if full >= limit {
            report.add(alert, log.seen, format!("{waiting} of its {all} active logs are full and not yet archived."));
        }
    }
}

fn check_adapters(manager: &SmfManager<'_>, report: &mut Report<'_>) {
    let newest = manager.reports.iter().find_map(|it| Some((it.activity.adapters.as_ref()?, it.seen)));
    if let Some((adapters, seen)) = newest
        && adapters.idle() == 0
    {
        report.add(Alert::MQNoIdleAdapter, seen, "Its channel initiator had no idle adapter in the last SMF interval.");
    }
}

/// `None` if too few messages were returned to tell, or if the reads come from polling an empty queue.
fn reads_for_a_message(gets: &GetActivity) -> Option<f64> {
    let calls = gets.specific.saturating_add(gets.next);
    if gets.valid < 10 || gets.list_reads.saturating_add(gets.skipped) < calls.saturating_mul(10) {
        return None;
    }
    // A scan shows as list reads on a shared queue, and as skipped messages on a private one.
    share(gets.list_reads.max(gets.skipped), gets.valid)
}
