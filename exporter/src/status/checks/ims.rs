//! The alerts on IMS shared queues. They go by the counts of CQS, even where another source has newer ones.

use sysplex_model::ims::DEFAULT_OVFLWMAX;
use sysplex_model::xcf::PoolName;

use crate::health::{Overflow, Reading};
use crate::status::problem::Report;
use crate::status::words::{counted, percent, use_of};
use crate::status::{Alert, Kind, Object, Problem, Standing};
use crate::view::Queue;

/// From this share of the entries, it matters that they will run out first.
const MANY_ENTRIES: f64 = 0.6;
const NEAR_OVERFLOW: f64 = 0.1;

pub(super) fn check(standing: &Standing<'_>, report: &mut Report<'_>) {
    let Some(queue) = standing.known.queue else { return };
    if let (Some(status), Some(seen)) = (queue.status, queue.status_seen) {
        if queue.is_available() == Some(false) {
            report.add(Alert::IMSQueueUnavailable, seen, "IMS does not show it as CONNECTED and AVAILABLE.");
        }
        if status.in_overflow() {
            report.add(Alert::IMSQueueInOverflow, seen, "It is in overflow.");
        }
    }
    if let Some(overflow) = standing.health.as_ref().and_then(|health| health.overflow) {
        check_counts(queue, overflow, report);
    }
}

fn check_counts(queue: &Queue<'_>, overflow: Overflow, report: &mut Report<'_>) {
    let Some(entries) = Reading::of_queue(queue, PoolName::Entries) else { return };
    let Some(elements) = Reading::of_queue(queue, PoolName::Elements) else { return };
    if overflow.entries_run_out_first && entries.share >= MANY_ENTRIES {
        let text = format!(
            "It uses {}, but only {} of its elements. So it will be full before overflow starts at {} of those.",
            use_of(entries),
            percent(elements.share),
            percent(overflow.threshold)
        );
        report.add_for_pool(Alert::IMSQueueEntriesRunOutFirst, entries, text);
    }
    if elements.share >= overflow.threshold - NEAR_OVERFLOW {
        let text =
            format!("It uses {}, near or over the OVFLWMAX of {}.", use_of(elements), percent(overflow.threshold));
        report.add_for_pool(Alert::IMSQueueNearOverflow, elements, text);
    }
}

pub(super) fn check_definitions(sysplex: &str, structures: &[Standing<'_>], problems: &mut Vec<Problem>) {
    let mut undefined = Vec::new();
    for standing in structures {
        if let Some(queue) = standing.known.queue.filter(|queue| queue.overflow_threshold().is_none())
            && standing.health.as_ref().is_some_and(|health| health.overflow.is_some())
        {
            undefined.extend(queue.usage_seen);
        }
    }
    if let Some(seen) = undefined.first() {
        let structures = counted(undefined.len(), "IMS structure");
        let text = format!("OVFLWMAX is not known for {structures}, and is taken as {DEFAULT_OVFLWMAX}.");
        let object = Object::new(Kind::Sysplex, sysplex, sysplex);
        Report::on(object, "ims", problems).add(Alert::IMSQueueDefinitionsMissing, *seen, text);
    }
}
