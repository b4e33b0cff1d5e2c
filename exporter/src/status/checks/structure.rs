//! The alerts on a structure's instances, connectors and policy.

use jiff::Timestamp;
use sysplex_model::cfrm::DuplexMode;
use sysplex_model::xcf::{Connector, ConnectorState};

use crate::status::problem::Report;
use crate::status::words::counted;
use crate::status::{Alert, Standing};
use crate::view::{Drift, Seen};

pub(super) fn check(standing: &Standing<'_>, report: &mut Report<'_>) {
    let Some(structure) = standing.known.structure else { return };
    let seen = structure.displayed_seen.unwrap_or(structure.seen);
    for instance in structure.instances() {
        if structure.has_failed(instance) == Some(true) {
            let text = format!("The structure has failed in {}.", instance.cf);
            report.add_for_part(Alert::CFStructureFailed, &instance.cf, seen, text);
        }
    }

    let connectors = structure.connectors().unwrap_or_default();
    if let Some(lost) = listed(connectors, &[ConnectorState::LostConnectivity]) {
        report.add(Alert::CFStructureConnectivityLost, seen, format!("It is out of reach of {lost}."));
    }
    if let Some(failed) = listed(connectors, &[ConnectorState::FailedPersistent, ConnectorState::Failing]) {
        report.add(Alert::CFStructureConnectorFailed, seen, format!("It has lost {failed}."));
    }

    let is_simplex =
        structure.newest.as_ref().is_some_and(|live| live.allocated == Some(true) && live.duplexed == Some(false));
    // Emptying a CF for maintenance stops duplexing on purpose.
    let is_in_maintenance = || standing.sysplex.facilities.values().any(|cf| cf.live.maintenance == Some(true));
    if is_simplex && structure.duplex_mode() == Some(DuplexMode::Enabled) && !is_in_maintenance() {
        report.add(Alert::CFStructureNotDuplexed, structure.seen, "It has DUPLEX(ENABLED), but is not duplexed.");
    }
    if structure.displayed.is_some_and(|displayed| displayed.policy_change_pending == Some(true)) {
        report.add(Alert::CFPolicyChangePending, seen, "A policy change waits for it to be rebuilt.");
    }
}

/// Such as "1 connector: DBPBIRLM on SYSB". `None` if none is in those states.
fn listed(connectors: &[Connector], states: &[ConnectorState]) -> Option<String> {
    const MAX_NAMED: usize = 4;
    let mut names = Vec::new();
    for connector in connectors.iter().filter(|connector| states.contains(&connector.state())) {
        if connector.job().is_empty() {
            names.push(connector.name().to_owned());
        } else {
            names.push(format!("{} on {}", connector.job(), connector.system()));
        }
    }
    let count = names.len();
    names.truncate(MAX_NAMED);
    let more = if count > MAX_NAMED { " and more" } else { "" };
    if count == 0 { None } else { Some(format!("{}: {}{more}", counted(count, "connector"), names.join(", "))) }
}

pub(super) fn check_drift(standing: &Standing<'_>, now: Timestamp, report: &mut Report<'_>) {
    let keywords: Vec<&str> = standing.known.drift.iter().map(|drift| drift.keyword).collect();
    let text = match keywords[..] {
        [] => return,
        [Drift::WHOLE] => "Only one of the live policy and the definitions has it.".to_owned(),
        _ => format!("The live policy and the definitions differ in {}.", keywords.join(", ")),
    };
    let displayed = standing.known.structure.and_then(|structure| structure.displayed_seen);
    report.add(Alert::CFPolicyDrift, displayed.unwrap_or(Seen { time: now, is_stale: false }), text);
}
