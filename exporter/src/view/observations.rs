//! Sorts the observations of one sysplex by kind and by time.

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::structures::{Reporter, StructureReport};
use crate::sources::{Data, Observation, Source, SourceState, cqs, definitions, events, mq, smf};

/// Each list but `logs` has the newest first. Those of the same time are in the order of the config.
#[derive(Default)]
pub(super) struct Observations<'a> {
    pub(super) structures: Vec<StructureReport<'a>>,
    pub(super) cqs: Vec<Observed<'a, cqs::Queues>>,
    pub(super) definitions: Vec<Observed<'a, definitions::Definitions>>,
    pub(super) mq: Vec<Observed<'a, mq::Status>>,
    pub(super) smf: Vec<Observed<'a, smf::Activity>>,
    pub(super) logs: Vec<Observed<'a, events::Log>>,
}

/// An observation's data, with where and when it comes from.
pub(super) struct Observed<'a, T> {
    pub(super) data: &'a T,
    pub(super) origin: Origin<'a>,
}

/// When a source saw something.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub(crate) time: Timestamp,
    /// Whether it may no longer hold, because it is too old or the source's last poll failed.
    pub(crate) is_stale: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) source: &'a Source,
    pub(super) observation: &'a Observation,
    /// Whether the source's last poll failed, or its data has expired.
    is_lost: bool,
    now: Timestamp,
}

impl<'a> Observations<'a> {
    pub(super) fn add(&mut self, origin: Origin<'a>) {
        match &origin.observation.data {
            Data::Xcf(data) => self.add_structures(StructureReport { data, origin, reporter: Reporter::Console }),
            Data::Rmf(data) => self.add_structures(StructureReport { data, origin, reporter: Reporter::Rmf }),
            Data::Cqs(data) => insert_by_time(&mut self.cqs, Observed { data, origin }),
            Data::Definitions(data) => insert_by_time(&mut self.definitions, Observed { data, origin }),
            Data::Mq(data) => insert_by_time(&mut self.mq, Observed { data, origin }),
            Data::MqSmf(data) => insert_by_time(&mut self.smf, Observed { data, origin }),
            Data::Events(data) => self.logs.push(Observed { data, origin }),
            // A broker belongs to no sysplex.
            Data::Broker(_) => {}
        }
    }

    fn add_structures(&mut self, report: StructureReport<'a>) {
        let place = self.structures.partition_point(|other| other.origin.time() >= report.origin.time());
        self.structures.insert(place, report);
    }
}

fn insert_by_time<'a, T>(list: &mut Vec<Observed<'a, T>>, observed: Observed<'a, T>) {
    let place = list.partition_point(|other| other.origin.time() >= observed.origin.time());
    list.insert(place, observed);
}

impl<'a> Origin<'a> {
    /// `None` until the source has had a good poll.
    pub(super) fn of(state: &'a SourceState, now: Timestamp) -> Option<Self> {
        let is_lost = state.error.is_some() || state.has_expired(now);
        Some(Self { source: &state.source, observation: state.last.as_ref()?, is_lost, now })
    }

    fn time(&self) -> Timestamp {
        self.observation.time
    }

    /// For what the observation says as a whole.
    pub(super) fn seen(&self) -> Seen {
        self.seen_at(self.time())
    }

    pub(super) fn seen_at(&self, time: Timestamp) -> Seen {
        Seen { time, is_stale: self.is_lost || self.source.is_stale(time, self.now) }
    }

    /// The time of one reply. In a log, each has its own, which may be well before that of the whole.
    pub(super) fn reply_time(&self, logged: Option<DateTime>) -> Timestamp {
        match self.source.log_time(logged, self.now) {
            Some(logged) => logged.min(self.time()),
            None => self.time(),
        }
    }

    pub(super) fn is_in_future(&self, local: DateTime) -> bool {
        self.source.clock(self.now).is_in_future(local)
    }

    /// Converts a time on the observed system's clock.
    pub(super) fn timestamp_of(&self, local: DateTime) -> Option<Timestamp> {
        self.source.timestamp_of(local, self.now)
    }
}
