//! One view of everything that the sources have seen. Merging is per structure, never per series.

mod drift;
mod mq;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::civil::DateTime;
use sysplex_model::Statement;
use sysplex_model::ims::{QueueStatus, QueueUsage};
use sysplex_model::text::matches_generic;
use sysplex_model::xcf::{ActivePolicy, Activity, Displays, Instance, LiveFacility, LiveStructure, StructureType};

use crate::collect::log_time;
use crate::config::Source;
use crate::observation::{Broker, Data, Observation, SourceState};
pub(crate) use mq::{MqStructure, MqView, structure_label};

pub(crate) struct View<'a> {
    pub(crate) now: Timestamp,
    pub(crate) sysplexes: Vec<Sysplex<'a>>,
    pub(crate) brokers: Vec<(&'a Source, &'a Broker)>,
}

pub(crate) struct Sysplex<'a> {
    pub(crate) name: &'a str,
    pub(crate) structures: Vec<Structure<'a>>,
    pub(crate) facilities: BTreeMap<&'a str, LiveFacility>,
    pub(crate) policy: Option<ActivePolicy>,
    /// Structure and keyword. `None` if there was nothing to compare.
    pub(crate) drift: Option<BTreeSet<(String, &'static str)>>,
    pub(crate) queues: BTreeMap<&'a str, Queue<'a>>,
    pub(crate) mq: MqView<'a>,
}

pub(crate) struct Structure<'a> {
    pub(crate) name: &'a str,
    pub(crate) exploiter: &'a str,
    /// The newest observation, which gives the instances and their usage whole. `None` if RMF has since lost sight of it.
    pub(crate) newest: Option<&'a LiveStructure>,
    /// The newest console display, for what RMF never reports: the policy and the connectors.
    pub(crate) displayed: Option<&'a LiveStructure>,
    /// The newest RMF report, for what a display never has: the request rates.
    reported: Option<&'a LiveStructure>,
}

/// An IMS queue structure.
#[derive(Default)]
pub(crate) struct Queue<'a> {
    /// The inner `None` is a row of N/A.
    pub(crate) usage: Option<Option<QueueUsage>>,
    pub(crate) status: Option<&'a QueueStatus>,
    pub(crate) definition: Option<&'a Statement>,
}

/// Observations, the newest first.
pub(crate) type Seen<'a> = [(&'a Source, &'a Observation)];

impl<'a> View<'a> {
    pub(crate) fn of(states: &'a [SourceState], now: Timestamp) -> Self {
        let mut by_sysplex: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut brokers = Vec::new();
        for (source, observation) in states.iter().filter_map(|state| Some((&*state.source, &**state.current(now)?))) {
            match &observation.data {
                Data::Broker(broker) => brokers.push((source, broker)),
                _ => by_sysplex.entry(source.sysplex()).or_default().push((source, observation)),
            }
        }
        by_sysplex.values_mut().for_each(|seen| seen.sort_by_key(|(_, observation)| Reverse(observation.time)));
        Self {
            now,
            sysplexes: by_sysplex.into_iter().map(|(name, seen)| Sysplex::of(name, &seen, now)).collect(),
            brokers,
        }
    }
}

impl<'a> Sysplex<'a> {
    fn of(name: &'a str, seen: &Seen<'a>, now: Timestamp) -> Self {
        let mut sysplex = Self {
            name,
            structures: Vec::new(),
            facilities: BTreeMap::new(),
            policy: None,
            drift: None,
            queues: queues(seen, now),
            mq: MqView::of(seen, now),
        };
        let displays: Vec<_> =
            seen.iter().filter_map(|(source, observation)| Witness::of(source, observation, now)).collect();
        for facility in displays.iter().flat_map(|witness| &witness.displays.facilities) {
            sysplex.facilities.entry(&facility.name).or_insert_with(|| facility.clone()).fill_from(facility);
        }
        let policies = || displays.iter().filter_map(|witness| witness.displays.policy.as_ref());
        sysplex.policy = policies()
            .next()
            .and_then(|newest| {
                policies()
                    .find(|policy| policy.name == newest.name && policy.changes_pending.is_some())
                    .or(Some(newest))
            })
            .cloned();

        let names: BTreeSet<_> = displays
            .iter()
            .flat_map(|witness| &witness.displays.structures)
            .map(|structure| structure.name.as_str())
            .collect();
        let mq_names: BTreeSet<_> =
            sysplex.mq.structures.values().map(|structure| structure.cfrm_name.as_str()).collect();
        let ims_names: BTreeSet<_> = sysplex
            .queues
            .iter()
            .flat_map(|(name, queue)| {
                queue.definition.and_then(|definition| definition.word("OVFLWSTR").value()).into_iter().chain([*name])
            })
            .collect();
        let exploiter = |name: &str| {
            let mut configured = seen.iter().flat_map(|(source, _)| source.settings.exploiters.iter().rev());
            let configured =
                configured.find(|(pattern, _)| matches_generic(pattern, name)).map(|(_, exploiter)| exploiter.as_str());
            configured.or(ims_names.contains(name).then_some("ims")).or(mq_names.contains(name).then_some("mq"))
        };
        sysplex.structures =
            names.into_iter().filter_map(|name| Structure::of(name, &displays, exploiter(name))).collect();
        sysplex.drift = drift::drift(seen, &displays, sysplex.policy.as_ref());
        sysplex
    }
}

/// A display or an RMF report, as a source of what is known about structures.
#[derive(Clone, Copy)]
struct Witness<'a> {
    source: &'a Source,
    displays: &'a Displays,
    time: Timestamp,
    now: Timestamp,
    is_rmf: bool,
}

impl<'a> Witness<'a> {
    fn of(source: &'a Source, observation: &'a Observation, now: Timestamp) -> Option<Self> {
        let (Data::Xcf(displays) | Data::Rmf(displays)) = &observation.data else { return None };
        Some(Self { source, displays, time: observation.time, now, is_rmf: matches!(observation.data, Data::Rmf(_)) })
    }

    /// When it saw the structure, or saw that there was none: absence from a complete reply that asked for it counts.
    fn saw(&self, name: &str) -> Option<Timestamp> {
        let logged = match self.displays.structure(name) {
            Some(structure) => structure.logged,
            None => self.displays.covering(name).max()?,
        };
        Some(reply_time(self.source, self.time, logged, self.now))
    }
}

/// In a log, each reply has its own time, which may be well before the observation's.
fn reply_time(source: &Source, observed: Timestamp, logged: Option<DateTime>, now: Timestamp) -> Timestamp {
    log_time(source, logged, now).map_or(observed, |logged| logged.min(observed))
}

/// Of those that saw it at the same time, the first.
fn newest_witness<'w, 'a>(witnesses: impl Iterator<Item = &'w Witness<'a>>, name: &str) -> Option<&'w Witness<'a>> {
    witnesses
        .filter_map(|witness| Some((witness.saw(name)?, witness)))
        .min_by_key(|(time, _)| Reverse(*time))
        .map(|(_, witness)| witness)
}

impl<'a> Structure<'a> {
    fn of(name: &'a str, witnesses: &[Witness<'a>], exploiter: Option<&'a str>) -> Option<Self> {
        let newest_from = |rmf: bool| {
            newest_witness(witnesses.iter().filter(|witness| witness.is_rmf == rmf), name)?.displays.structure(name)
        };
        let (displayed, reported) = (newest_from(false), newest_from(true));
        let newest = match newest_witness(witnesses.iter(), name)?.is_rmf {
            false => Some(displayed?),
            // RMF lists only what is allocated.
            true => reported.or(displayed.filter(|displayed| displayed.allocated == Some(false))),
        };
        let guessed = displayed.or(newest)?.exploiter;
        Some(Self { name, exploiter: exploiter.or(guessed).unwrap_or("unknown"), newest, displayed, reported })
    }

    pub(crate) fn structure_type(&self) -> StructureType {
        let mut types = self.displayed.iter().chain(&self.newest).map(|structure| structure.structure_type);
        types.find(|known| *known != StructureType::Unknown).unwrap_or_default()
    }

    pub(crate) fn instances(&self) -> impl Iterator<Item = (&'a LiveStructure, &'a Instance)> + use<'a> {
        self.newest
            .into_iter()
            .flat_map(|structure| structure.instances.iter().map(move |instance| (structure, instance)))
    }

    /// The active policy, if the display shows `keyword`.
    pub(crate) fn policy(&self, keyword: &str) -> Option<&'a sysplex_model::cfrm::Structure> {
        self.displayed?.policy.as_ref()?.showing(keyword)
    }

    pub(crate) fn full_threshold(&self) -> Option<f64> {
        Some(self.policy("FULLTHRESHOLD")?.full_threshold().value()? as f64 / 100.0)
    }

    /// RMF never reports it.
    pub(crate) fn has_failed(&self, instance: &Instance) -> Option<bool> {
        instance.failed.or_else(|| self.displayed?.instances.iter().find(|shown| shown.cf == instance.cf)?.failed)
    }

    pub(crate) fn activity(&self, instance: &Instance) -> Option<&'a Activity> {
        self.reported?.instances.iter().find(|reported| reported.cf == instance.cf)?.activity.as_deref()
    }
}

fn queues<'a>(seen: &Seen<'a>, now: Timestamp) -> BTreeMap<&'a str, Queue<'a>> {
    let mut queues: BTreeMap<_, Queue<'a>> = BTreeMap::new();
    let mut usage_times = BTreeMap::new();
    for (source, observation) in seen.iter().rev() {
        match &observation.data {
            Data::Cqs(replies) => {
                for (name, usage) in &replies.usage {
                    let time = reply_time(source, observation.time, replies.usage_logged.get(name).copied(), now);
                    if usage_times.get(name).is_none_or(|other| *other <= time) {
                        usage_times.insert(name, time);
                        queues.entry(name.as_str()).or_default().usage = Some(*usage);
                    }
                }
                replies
                    .status
                    .iter()
                    .for_each(|(name, status)| queues.entry(name.as_str()).or_default().status = Some(status));
            }
            Data::Definitions(definitions) => definitions
                .queues
                .iter()
                .for_each(|(name, definition)| queues.entry(name.as_str()).or_default().definition = Some(definition)),
            _ => {}
        }
    }
    queues
}
