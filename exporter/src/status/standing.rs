//! One structure with its judgement and its trend.

use jiff::Timestamp;
use sysplex_model::xcf::Instance;

use super::{Kind, Object};
use crate::health::{self, Health, Known, Reading};
use crate::trends::{Forecast, Fullness, Ring, Trends};
use crate::view::{Seen, Structure, Sysplex};

pub(crate) struct Standing<'a> {
    pub(crate) sysplex: &'a Sysplex<'a>,
    pub(crate) known: Known<'a>,
    pub(crate) health: Option<Health<'a>>,
    pub(crate) trend: Option<&'a Ring<Fullness>>,
    /// `None` also for a structure that can grow, that empties in turns, or that is full already.
    pub(crate) forecast: Option<Forecast>,
}

impl<'a> Standing<'a> {
    pub(super) fn all(sysplex: &'a Sysplex<'a>, trends: &'a Trends, now: Timestamp) -> impl Iterator<Item = Self> {
        health::known(sysplex).map(move |known| {
            let health = health::judge(&known, sysplex);
            let trend = trends.structure(sysplex.name, known.name);
            let mut standing = Self { sysplex, known, health, trend, forecast: None };
            standing.forecast = standing.foretell(now);
            standing
        })
    }

    fn foretell(&self, now: Timestamp) -> Option<Forecast> {
        let (health, trend) = (self.health.as_ref()?, self.trend?);
        if health.fullest?.share >= 1.0 || health.can_grow == Some(true) || health.is_sawtooth {
            return None;
        }
        let forecast = trend.forecast(now)?;
        // The trend is ahead of the readings if the source that gave its last samples has gone.
        let newest = self.known.pools().iter().map(|pool| pool.seen.time).max()?;
        if newest.as_second() >= trend.last()?.second() { Some(forecast) } else { None }
    }

    pub(crate) fn object(&self) -> Object {
        Object::new(Kind::Structure, self.sysplex.name, self.known.name)
    }

    pub(crate) fn fullest(&self) -> Option<Reading> {
        self.health.as_ref()?.fullest
    }

    pub(crate) fn threshold(&self) -> Option<f64> {
        self.health.as_ref()?.threshold
    }

    /// False where the default stands in for it.
    pub(crate) fn has_own_threshold(&self) -> bool {
        self.known.structure.is_some_and(|structure| structure.full_threshold().is_some())
    }

    pub(crate) fn instances(&self) -> &'a [Instance] {
        self.known.structure.map_or(&[], Structure::instances)
    }

    /// Whether it may hold data, and no source says how much.
    pub(crate) fn lacks_counts(&self) -> bool {
        self.known.pools().is_empty() && !self.known.is_unallocated()
    }

    /// When its fullness was seen, or else anything of its state. `None` if it is only defined, or only in a log.
    pub(crate) fn seen(&self) -> Option<Seen> {
        let Known { structure, queue, mq, .. } = self.known;
        let candidates = [
            self.fullest().map(|fullest| fullest.seen),
            structure.map(|structure| structure.seen),
            queue.and_then(|queue| queue.usage_seen.or(queue.status_seen)),
            mq.map(|(_, structure)| structure.seen),
        ];
        candidates.into_iter().flatten().next()
    }
}
