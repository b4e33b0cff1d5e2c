//! Which alerts are blind with what the sources give, and what would cure that.

use std::time::Duration;

use sysplex_model::broker::{DEFAULT_EXECUTE_THREADS, Phase};
use sysplex_model::cfrm::DEFAULT_FULLTHRESHOLD;
use sysplex_model::ims::DEFAULT_OVFLWMAX;

use crate::config::SourceKind;
use crate::sources::SourceState;
use crate::sources::broker::{Broker, DISPATCH_BACKLOG_STATE};
use crate::view::{Sysplex, Usage, View};

/// The alerts on a trend need a new value this often.
const SLOWEST_POLL_FOR_TRENDS: Duration = Duration::from_mins(6);

/// One line for each missing input, which starts with the sysplex or the broker that lacks it.
pub(super) fn missing(view: &View<'_>, states: &[&SourceState]) -> Vec<String> {
    let mut lines = Vec::new();
    for sysplex in &view.sysplexes {
        let lists = [for_fullness(sysplex, states), for_displays(sysplex), for_ims(sysplex), for_mq(sysplex)];
        for missing in lists.concat() {
            lines.push(format!("{}: {missing}", sysplex.name));
        }
    }
    for seen in &view.brokers {
        for missing in for_broker(seen.broker) {
            lines.push(format!("{}: {missing}", seen.name));
        }
    }
    lines
}

/// Each alert is spelled as in examples/prometheus/alerts.yml. A test checks that, and that none is left out.
fn need(alerts: &[&str], cure: &str) -> String {
    match alerts {
        [others @ .., last] if !others.is_empty() => format!("{} and {last} need {cure}", others.join(", ")),
        _ => format!("{} needs {cure}", alerts.concat()),
    }
}

fn for_fullness(sysplex: &Sysplex<'_>, states: &[&SourceState]) -> Vec<String> {
    let mut missing = Vec::new();
    let mut shortest_interval: Option<Duration> = None;
    for SourceState { source, last, .. } in states {
        if source.sysplex() == sysplex.name
            && last.is_some()
            && [SourceKind::Xcf, SourceKind::Rmf].contains(&source.kind())
        {
            shortest_interval = Some(shortest_interval.unwrap_or(Duration::MAX).min(source.interval()));
        }
    }
    match shortest_interval {
        None => missing.push(need(
            &["CFStructureNearlyFull", "CFStructureFull", "CFStructureFillingFast", "CFStructureFillingUp"],
            "an xcf or rmf source to see every structure, and not only those that a cqs, mq or events source reports",
        )),
        Some(interval) if interval > SLOWEST_POLL_FOR_TRENDS => missing.push(need(
            &["CFStructureFillingFast", "CFStructureFillingUp"],
            "an xcf or rmf source with an interval of 6m or less, except for what a cqs or mq source polls that often",
        )),
        Some(_) => {}
    }
    if sysplex.structures.iter().all(|structure| structure.full_threshold().is_none()) {
        missing.push(format!(
            "CFStructureNearlyFull assumes FULLTHRESHOLD({DEFAULT_FULLTHRESHOLD}), and that no structure can grow; \
             add an xcf source, however slow"
        ));
    }
    if sysplex.logs.is_empty() {
        missing.push(need(
            &["CFStructureWasFull", "CFStructureAlterFailed"],
            "an events source, without which a structure that is full only between two polls is missed",
        ));
    }
    missing
}

fn for_displays(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    let facilities = || sysplex.facilities.values().map(|facility| &facility.live);
    if sysplex.drift.is_none() {
        missing.push(need(
            &["CFPolicyDrift"],
            "an xcf source and a definitions source; with several policies, set policy",
        ));
    }
    if sysplex.structures.iter().all(|structure| structure.displayed.is_none()) {
        let alerts = [
            "CFStructureFailed",
            "CFStructureNotDuplexed",
            "CFStructureConnectorFailed",
            "CFStructureConnectivityLost",
            "CFPolicyChangePending",
        ];
        missing.push(need(&alerts, "an xcf source"));
    }
    if facilities().all(|facility| facility.failed.is_none()) {
        missing.push(need(&["CFFailed"], "an xcf source with the side command D XCF,CF"));
    }
    if facilities().all(|facility| facility.maintenance.is_none()) {
        missing.push(need(&["CFLeftInMaintenance"], "the side command D XCF,CF, or RMF's CFOVER"));
    }
    if facilities().all(|facility| facility.connected.is_none()) {
        missing.push(need(&["CFNotConnected"], "an xcf source with the side command D CF"));
    }
    if facilities().all(|facility| facility.free_storage.is_none()) {
        missing.push(need(&["CFStorageLow"], "the side command D CF, or RMF's CFOVER"));
    }
    missing
}

fn for_ims(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    if sysplex.queues.is_empty() && sysplex.structures.iter().all(|structure| structure.exploiter != "ims") {
        return missing;
    }
    let queues = || sysplex.queues.values();
    if queues().all(|queue| matches!(queue.usage, Usage::NotReported)) {
        missing.push(need(&["IMSQueueEntriesRunOutFirst", "IMSQueueNearOverflow"], "a cqs source"));
    } else if queues().all(|queue| queue.definition.is_none()) {
        missing.push(format!(
            "the IMS alerts assume OVFLWMAX={DEFAULT_OVFLWMAX}; add a definitions source with the CQSSG member"
        ));
    }
    if queues().all(|queue| queue.status.is_none()) {
        let cure = "a cqs source with the side command /DIS STRUCTURE";
        missing.push(need(&["IMSQueueInOverflow", "IMSQueueUnavailable"], cure));
    }
    if sysplex.logs.is_empty() {
        missing.push(need(&["IMSQueueOverflowLogged"], "an events source"));
    }
    missing
}

fn for_mq(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    let mq = &sysplex.mq;
    if mq.structures.is_empty() {
        if sysplex.structures.iter().any(|structure| structure.exploiter == "mq") {
            let alerts = ["MQStructureFailed", "MQAdminStructureTooSmall", "the other MQ alerts"];
            missing.push(need(&alerts, "an mq source"));
        }
        return missing;
    }
    let structures = || mq.structures.values();
    if structures().all(|structure| structure.by_member(|status| &status.connections).is_empty()) {
        let alerts = ["MQStructureConnectionFailed", "MQAdminStructureTooSmall"];
        missing.push(need(&alerts, "the side command DISPLAY CFSTATUS TYPE(CONNECT)"));
    }
    if structures().all(|structure| structure.by_member(|status| &status.smds_failed).is_empty()) {
        missing.push(need(&["MQSMDSFailed"], "the side command DISPLAY CFSTATUS TYPE(SMDS), if there is an SMDS"));
    }
    if structures().all(|structure| structure.by_member(|status| &status.smds_space).is_empty()) {
        let alerts = ["MQSMDSNearlyFull", "MQSMDSBufferWaits"];
        missing.push(need(&alerts, "the side command DISPLAY USAGE, if there is an SMDS"));
    }
    if mq.queues.values().all(|queue| queue.status.max_depth.is_none()) {
        missing.push(need(&["MQQueueFull", "MQQueueNearlyFull"], "the side command DISPLAY QUEUE"));
    }
    if mq.logs.values().all(|log| log.status.awaiting_offload.is_none()) {
        missing.push(need(&["MQActiveLogsFillingUp", "MQArchivingBehind"], "the side command DISPLAY LOG"));
    }
    if mq.logs.values().all(|log| log.active_logs.is_none()) {
        missing.push(need(&["MQDataOutgrowsLogs", "MQBackupOutgrowsLogs"], "log_size and active_logs"));
    }
    if structures().all(|structure| structure.backup.is_none()) {
        missing.push(need(&["MQBackupOld", "MQBackupOutgrowsLogs"], "the side command DISPLAY CFSTATUS TYPE(BACKUP)"));
    }
    if sysplex.smf.managers.is_empty() {
        missing.push(need(&["MQGetsScan", "MQNoIdleAdapter"], "an mq-smf source"));
    }
    missing
}

fn for_broker(broker: &Broker) -> Vec<String> {
    let mut missing = Vec::new();
    if !broker.has_state(DISPATCH_BACKLOG_STATE) {
        missing.push(need(&["BrokerDispatchBacklog"], &format!("{DISPATCH_BACKLOG_STATE} in states")));
    }
    if broker.jobs.keys().any(|labels| labels.phase == Phase::Unknown) {
        missing.push(need(&["BrokerStalled"], "a name in states for each code, to tell which jobs wait and which run"));
    }
    if broker.dispatcher.is_none() {
        missing.push(format!(
            "BrokerDispatchBacklog assumes the built-in {DEFAULT_EXECUTE_THREADS} execute threads, \
             and BrokerCleanupStalled cannot run; set properties"
        ));
    }
    if broker.jobs.values().all(|jobs| jobs.oldest_submission.is_none()) {
        missing.push(need(&["BrokerJobsWaitingLong"], "submission times, which only the database transport has"));
    }
    missing
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use regex::Regex;
    use serde_json::Value;

    use super::*;

    /// The rules that are about the mainframe or a broker, and that tell a person.
    fn rules() -> Vec<Value> {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/prometheus/alerts.yml");
        let file: Value = crate::config::from_yaml(&std::fs::read_to_string(path).unwrap()).unwrap();
        let mut rules = Vec::new();
        for group in file["groups"].as_array().unwrap().iter().filter(|group| group["name"] != "sysplex-exporter") {
            rules.extend(group["rules"].as_array().unwrap().iter().cloned());
        }
        rules.retain(|rule| rule["labels"]["severity"] != "info");
        rules
    }

    #[test]
    fn doctor_speaks_of_every_alert_and_of_no_other() {
        let (code, _tests) = include_str!("alert_inputs.rs").split_once("#[cfg(test)]").unwrap();
        let alert_name = Regex::new(r#""((?:CF|IMS|MQ|Broker)[A-Z]\w+)|and (Broker\w+)"#).unwrap();
        let named: BTreeSet<_> = alert_name.captures_iter(code).map(|found| found.extract::<1>().1[0]).collect();
        let rules = rules();
        assert_eq!(named, rules.iter().map(|rule| rule["alert"].as_str().unwrap()).collect());
    }

    #[test]
    fn the_backlog_rule_assumes_what_doctor_says() {
        let rule = rules().into_iter().find(|rule| rule["alert"] == "BrokerDispatchBacklog").unwrap();
        let query = rule["expr"].as_str().unwrap();
        assert!(query.contains(&format!("or {DEFAULT_EXECUTE_THREADS} * group by")));
        assert!(query.contains(DISPATCH_BACKLOG_STATE));
    }
}
