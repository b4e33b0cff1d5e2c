//! The alerts on a coupling facility.

use crate::status::Alert;
use crate::status::problem::Report;
use crate::status::words::percent;
use crate::view::Facility;

const LEAST_FREE: f64 = 0.1;

pub(super) fn check(facility: &Facility, report: &mut Report<'_>) {
    let Facility { live, seen } = facility;
    if live.maintenance == Some(true) {
        report.add(Alert::CFLeftInMaintenance, *seen, "It is in maintenance mode, so nothing can be rebuilt into it.");
        return;
    }
    if live.failed == Some(true) {
        report.add(Alert::CFFailed, *seen, "The coupling facility has failed.");
    }
    if live.connected == Some(false) {
        report.add(Alert::CFNotConnected, *seen, "The system that answers our commands is not connected to it.");
    }
    if let (Some(free), Some(storage)) = (live.free_storage, live.storage)
        && storage.bytes() > 0
        && free.share_of(storage) < LEAST_FREE
    {
        let share = percent(free.share_of(storage));
        let text = format!("Only {share} of its storage is free ({} of {}).", free.rounded(), storage.rounded());
        report.add(Alert::CFStorageLow, *seen, text);
    }
}
