//! One view of everything that the sources have seen, which the metrics, the page and `doctor` all read.
//!
//! Sources of one sysplex are merged structure by structure. Values of one structure from different times are never
//! mixed, since used and capacity must fit each other.

mod drift;
mod events;
mod ims;
mod mq;
mod observations;
mod smf;
mod structures;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use drift::Drift;
pub(crate) use events::history;
pub(crate) use ims::{Queue, Usage};
use jiff::Timestamp;
pub(crate) use mq::{Log, MqStructure, MqView, NameInGroup, SharedQueue, structure_label};
pub(crate) use observations::Seen;
use observations::{Observations, Origin};
pub(crate) use smf::{BufferWaits, SmfManager, SmfReport, SmfView};
pub(crate) use structures::Structure;
use structures::StructureReport;
use sysplex_model::xcf::{ActivePolicy, LiveFacility};

use crate::sources::broker::Broker;
use crate::sources::{self, Data, SourceState};

pub(crate) struct View<'a> {
    pub(crate) sysplexes: Vec<Sysplex<'a>>,
    /// Brokers belong to no sysplex, and are never merged.
    pub(crate) brokers: Vec<SeenBroker<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct SeenBroker<'a> {
    /// That of its source.
    pub(crate) name: &'a str,
    pub(crate) broker: &'a Broker,
    pub(crate) seen: Seen,
}

pub(crate) struct Facility {
    pub(crate) live: LiveFacility,
    /// The oldest of the reports that add to it.
    pub(crate) seen: Seen,
}

pub(crate) struct Sysplex<'a> {
    pub(crate) name: &'a str,
    pub(crate) structures: Vec<Structure<'a>>,
    pub(crate) facilities: BTreeMap<&'a str, Facility>,
    pub(crate) policy: Option<&'a ActivePolicy>,
    /// `None` if there was nothing to compare.
    pub(crate) drift: Option<BTreeSet<Drift>>,
    pub(crate) queues: BTreeMap<&'a str, Queue<'a>>,
    pub(crate) mq: MqView<'a>,
    pub(crate) smf: SmfView<'a>,
    pub(crate) logs: Vec<&'a sources::events::Log>,
    /// When z/OS last logged that a structure had a pool with nothing left.
    pub(crate) ran_out: BTreeMap<&'a str, Timestamp>,
}

impl<'a> View<'a> {
    /// Leaves out what has expired by `now`.
    pub(crate) fn of(states: impl IntoIterator<Item = &'a SourceState>, now: Timestamp) -> Self {
        Self::with_expired(states.into_iter().filter(|state| !state.has_expired(now)), now)
    }

    /// The last that was known, however old. Only the status page shows that, and marks it.
    pub(crate) fn with_expired(states: impl IntoIterator<Item = &'a SourceState>, now: Timestamp) -> Self {
        let mut by_sysplex: BTreeMap<&str, Observations<'a>> = BTreeMap::new();
        let mut brokers = Vec::new();
        for state in states {
            let Some(origin) = Origin::of(state, now) else { continue };
            if let Data::Broker(broker) = &origin.observation.data {
                brokers.push(SeenBroker { name: origin.source.name(), broker, seen: origin.seen() });
            } else {
                by_sysplex.entry(origin.source.sysplex()).or_default().add(origin);
            }
        }
        let sysplexes = by_sysplex.into_iter().map(|(name, observations)| Sysplex::of(name, &observations)).collect();
        Self { sysplexes, brokers }
    }
}

impl<'a> Sysplex<'a> {
    fn of(name: &'a str, observations: &Observations<'a>) -> Self {
        let reports = &observations.structures;
        let queues = ims::queues(observations);
        let mq = MqView::of(&observations.mq);
        let structures =
            structures::merge(reports, &events::counts(&observations.logs), &known_exploiters(&queues, &mq));
        let policy = active_policy(reports);
        let logs: Vec<_> = observations.logs.iter().map(|log| log.data).collect();
        Self {
            name,
            structures,
            facilities: facilities(reports),
            policy,
            drift: drift::compare(&observations.definitions, reports, policy),
            queues,
            mq,
            smf: SmfView::of(&observations.smf),
            ran_out: events::ran_out(&logs),
            logs,
        }
    }
}

/// The structures that IMS and MQ sources say are theirs. If both do, IMS wins.
fn known_exploiters<'v>(queues: &'v BTreeMap<&str, Queue<'_>>, mq: &'v MqView<'_>) -> BTreeMap<&'v str, &'static str> {
    let mut exploiters = BTreeMap::new();
    for structure in mq.structures.values() {
        exploiters.insert(structure.cfrm_name.as_str(), "mq");
    }
    for (name, queue) in queues {
        exploiters.insert(name, "ims");
        if let Some(overflow) = queue.overflow_structure() {
            exploiters.insert(overflow, "ims");
        }
    }
    exploiters
}

/// Each fact about a coupling facility comes from the newest report that has it.
fn facilities<'a>(reports: &[StructureReport<'a>]) -> BTreeMap<&'a str, Facility> {
    let mut facilities = BTreeMap::new();
    for report in reports {
        let seen = report.origin.seen();
        for live in &report.displays().facilities {
            let facility =
                facilities.entry(live.name.as_str()).or_insert_with(|| Facility { live: live.clone(), seen });
            let before = facility.live.clone();
            facility.live.fill_from(live);
            if facility.live != before {
                facility.seen = Seen { time: seen.time, is_stale: seen.is_stale || facility.seen.is_stale };
            }
        }
    }
    facilities
}

/// The policy that the newest report names. RMF does not count its pending changes, so a display of it is preferred.
fn active_policy<'a>(reports: &[StructureReport<'a>]) -> Option<&'a ActivePolicy> {
    let policies: Vec<_> = reports.iter().filter_map(|report| report.displays().policy.as_ref()).collect();
    let newest = *policies.first()?;
    let with_changes =
        policies.into_iter().find(|policy| policy.name == newest.name && policy.changes_pending.is_some());
    Some(with_changes.unwrap_or(newest))
}
