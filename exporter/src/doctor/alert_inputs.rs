//! Which alerts cannot work with what the sources give.

use std::fmt;

use sysplex_model::broker::DEFAULT_EXECUTE_THREADS;
use sysplex_model::cfrm::DEFAULT_FULLTHRESHOLD;
use sysplex_model::ims::DEFAULT_OVFLWMAX;

use crate::sources::broker::{Broker, DISPATCH_BACKLOG_STATE};
use crate::view::{Sysplex, Usage, View};

/// The alerts that `doctor` speaks of. Each is spelled as in examples/prometheus/alerts.yml, which a test checks.
#[derive(Clone, Copy, Debug)]
enum Alert {
    CFStructureNearlyFull,
    CFStructureFailed,
    CFStructureNotDuplexed,
    CFPolicyChangePending,
    CFPolicyDrift,
    CFFailed,
    CFStorageLow,
    IMSQueueEntriesRunOutFirst,
    IMSQueueInOverflow,
    MQBackupOld,
    MQDataOutgrowsLogs,
    MQBackupOutgrowsLogs,
    MQGetsScan,
    MQNoIdleAdapter,
    BrokerDispatchBacklog,
    BrokerJobsWaitingLong,
    BrokerCleanupStalled,
}
use Alert::*;

impl fmt::Display for Alert {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// One line for each missing input, which starts with the sysplex or the broker that lacks it.
pub(super) fn missing(view: &View<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for sysplex in &view.sysplexes {
        for missing in [for_structures(sysplex), for_ims(sysplex), for_mq(sysplex)].concat() {
            lines.push(format!("{}: {missing}", sysplex.name));
        }
    }
    for (source, broker) in &view.brokers {
        for missing in for_broker(broker) {
            lines.push(format!("{}: {missing}", source.name()));
        }
    }
    lines
}

fn for_structures(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    if sysplex.structures.is_empty() {
        return missing;
    }
    if sysplex.structures.iter().all(|structure| structure.full_threshold().is_none()) {
        missing.push(format!(
            "{CFStructureNearlyFull} assumes FULLTHRESHOLD({DEFAULT_FULLTHRESHOLD}); add an xcf source, however slow"
        ));
    }
    if sysplex.drift.is_none() {
        missing.push(format!(
            "{CFPolicyDrift} needs an xcf source and a definitions source; with several policies, set policy"
        ));
    }
    if sysplex.structures.iter().all(|structure| structure.displayed.is_none()) {
        missing.push(format!(
            "{CFStructureFailed}, {CFStructureNotDuplexed}, {CFPolicyChangePending} and the connector alerts \
             need an xcf source"
        ));
    }
    if sysplex.facilities.values().all(|facility| facility.failed.is_none()) {
        missing.push(format!("{CFFailed} needs an xcf source with the side command D XCF,CF"));
    }
    if sysplex.facilities.values().all(|facility| facility.free_storage.is_none()) {
        missing.push(format!("{CFStorageLow} needs the side command D CF, or RMF's CFOVER"));
    }
    missing
}

fn for_ims(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    if sysplex.queues.values().all(|queue| matches!(queue.usage, Usage::NotReported)) {
        if sysplex.structures.iter().any(|structure| structure.exploiter == "ims") {
            missing.push(format!("{IMSQueueEntriesRunOutFirst} and the overflow alerts need a cqs source"));
        }
        return missing;
    }
    if sysplex.queues.values().all(|queue| queue.status.is_none()) {
        missing.push(format!("{IMSQueueInOverflow} needs the side command /DIS STRUCTURE"));
    }
    if sysplex.queues.values().all(|queue| queue.definition.is_none()) {
        missing.push(format!(
            "the IMS alerts assume OVFLWMAX={DEFAULT_OVFLWMAX}; add a definitions source with the CQSSG member"
        ));
    }
    missing
}

fn for_mq(sysplex: &Sysplex<'_>) -> Vec<String> {
    let mut missing = Vec::new();
    if sysplex.mq.structures.is_empty() {
        return missing;
    }
    if sysplex.mq.logs.values().all(|log| log.active_logs.is_none()) {
        missing.push(format!("{MQDataOutgrowsLogs} and {MQBackupOutgrowsLogs} need log_size and active_logs"));
    }
    if sysplex.mq.structures.values().all(|structure| structure.backup.is_none()) {
        missing.push(format!(
            "{MQBackupOld} and {MQBackupOutgrowsLogs} need the side command DISPLAY CFSTATUS TYPE(BACKUP)"
        ));
    }
    if sysplex.smf.managers.is_empty() {
        missing.push(format!("{MQGetsScan} and {MQNoIdleAdapter} need an mq-smf source"));
    }
    missing
}

fn for_broker(broker: &Broker) -> Vec<String> {
    let mut missing = Vec::new();
    if !broker.has_state(DISPATCH_BACKLOG_STATE) {
        missing.push(format!("{BrokerDispatchBacklog} needs {DISPATCH_BACKLOG_STATE} in states"));
    }
    if broker.dispatcher.is_none() {
        missing.push(format!(
            "{BrokerDispatchBacklog} assumes the built-in {DEFAULT_EXECUTE_THREADS} execute threads, \
             and {BrokerCleanupStalled} cannot run; set properties"
        ));
    }
    if broker.jobs.values().all(|jobs| jobs.oldest_submission.is_none()) {
        missing.push(format!("{BrokerJobsWaitingLong} needs submission times, which only the database transport has"));
    }
    missing
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use regex::Regex;
    use serde_json::Value;

    use super::*;

    /// Each alert's query, by its name.
    fn rules() -> BTreeMap<String, String> {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/prometheus/alerts.yml");
        let file: Value = crate::config::from_yaml(&std::fs::read_to_string(path).unwrap()).unwrap();
        let mut rules = BTreeMap::new();
        for group in file["groups"].as_array().unwrap() {
            for rule in group["rules"].as_array().unwrap() {
                rules.insert(rule["alert"].as_str().unwrap().to_owned(), rule["expr"].as_str().unwrap().to_owned());
            }
        }
        rules
    }

    #[test]
    fn every_alert_that_doctor_names_exists() {
        // Read from this file, so that a new variant cannot be left out of the test.
        let (_, rest) = include_str!("alert_inputs.rs").split_once("enum Alert {").unwrap();
        let (variants, _) = rest.split_once('}').unwrap();
        let names: Vec<_> = variants.split_terminator(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        assert!(names.contains(&CFFailed.to_string().as_str()));
        let rules = rules();
        for name in names {
            assert!(rules.contains_key(name), "{name}");
        }
    }

    #[test]
    fn the_rules_assume_the_same_defaults_as_the_model() {
        let fallback = Regex::new(r"or ([0-9.]+) \* group by").unwrap();
        let mut assumed = Vec::new();
        let rules = rules();
        for (name, query) in &rules {
            for found in fallback.captures_iter(query) {
                assumed.push((name.as_str(), found[1].parse::<f64>().unwrap()));
            }
        }
        let full_threshold = DEFAULT_FULLTHRESHOLD as f64 / 100.0;
        let overflow_threshold = DEFAULT_OVFLWMAX as f64 / 100.0;
        let wanted = [
            // No default: an unknown clean-up interval adds nothing to the day's grace.
            ("BrokerCleanupStalled", 0.0),
            ("BrokerDispatchBacklog", DEFAULT_EXECUTE_THREADS as f64),
            ("CFStructureNearlyFull", full_threshold),
            ("CFStructureNearlyFull", full_threshold),
            ("IMSQueueEntriesRunOutFirst", overflow_threshold),
            ("IMSQueueNearOverflow", overflow_threshold),
        ];
        assert_eq!(assumed, wanted);
        assert!(rules["BrokerDispatchBacklog"].contains(DISPATCH_BACKLOG_STATE));
    }
}
