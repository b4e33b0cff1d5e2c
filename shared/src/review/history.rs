//! Boils any number of samples down to the few that decide a structure's size.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, DateTime};

use super::sample::{Measure, Sample};
use crate::cfrm::keys;
use crate::ims::QueueUsage;
use crate::size::Size;
use crate::xcf::{LiveStructure, Pool, StructureType};

/// What was seen of each structure. Its memory grows with the structures, and not with the samples.
#[derive(Clone, Debug, Default)]
pub struct History(BTreeMap<String, Measured>);

/// What was seen of one structure.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measured {
    /// How often it was seen, allocated or not.
    pub samples: u64,
    /// When it was first seen.
    pub first: Option<DateTime>,
    /// When it was last seen.
    pub last: Option<DateTime>,
    /// Whether it was ever allocated.
    pub was_allocated: bool,
    /// Whether CQS has put it into overflow mode.
    pub has_overflowed: bool,
    /// The CFs that it was seen in.
    pub facilities: BTreeSet<String>,
    /// Whether it is a list, a cache or a lock structure.
    pub structure_type: StructureType,
    /// The product that uses it, such as `ims`.
    pub exploiter: Option<String>,
    /// SIZE in the policy that it last had.
    pub max_size_in_effect: Option<Size>,
    /// INITSIZE in that policy.
    pub initial_size_in_effect: Option<Size>,
    /// Whether an IXC585E was among its samples.
    pub(super) was_warned_of: bool,
    /// The days on which a sample showed all of its pools.
    days: BTreeSet<Date>,
    records: BTreeMap<Measure, Records>,
    /// The sample with the largest size.
    pub(super) largest: Option<Sample>,
    /// The sample with the most entries in use, of those that count the elements too.
    busiest: Option<Sample>,
}

/// The samples that hold a record for one measure. Since a structure's size changes, they need not be the same one.
#[derive(Clone, Debug, Default)]
pub(super) struct Records {
    /// The highest share.
    pub(super) fullest: Option<Sample>,
    /// The highest share times size.
    pub(super) most_bytes: Option<Sample>,
    /// The highest count, of the samples that have no size.
    pub(super) most_without_size: Option<Sample>,
}

impl History {
    /// What was seen of a structure, if anything was.
    pub fn get(&self, name: &str) -> Option<&Measured> {
        self.0.get(name)
    }

    /// The same for adding to it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Measured> {
        self.0.get_mut(name)
    }

    /// Like [`get_mut`](Self::get_mut), but a new name gets an empty record.
    pub fn entry(&mut self, name: &str) -> &mut Measured {
        self.0.entry(name.to_owned()).or_default()
    }

    /// Each structure, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Measured)> {
        self.0.iter().map(|(name, measured)| (name.as_str(), measured))
    }

    /// Whether no structure was seen.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds what another log or server has seen.
    pub fn merge(&mut self, other: Self) {
        for (name, measured) in other.0 {
            self.0.entry(name).or_default().merge(measured);
        }
    }

    /// Takes one structure of a display, or the counts of an IXC585E.
    pub(crate) fn add_structure(&mut self, live: &LiveStructure, at: Option<DateTime>) {
        // The display stops before it says anything.
        if live.allocated.is_none() && live.instances.is_empty() {
            return;
        }
        let measured = self.entry(&live.name);
        let is_newest = at.is_none() || at >= measured.last;
        measured.samples += 1;
        measured.add_time(at);
        measured.was_allocated |= live.allocated != Some(false);
        measured.was_warned_of |= live.is_only_warned_of;
        if live.structure_type != StructureType::Unknown {
            measured.structure_type = live.structure_type;
        }
        // A warning, or a structure that is not allocated, has only its name to go by.
        let has_connectors = live.connectors.as_ref().is_some_and(|connectors| !connectors.is_empty());
        if has_connectors && live.exploiter.is_some() && live.exploiter != measured.exploiter.as_deref() {
            measured.exploiter = live.exploiter.map(str::to_owned);
        }
        if let Some(policy) = &live.policy
            && (is_newest || measured.max_size_in_effect.is_none())
        {
            measured.max_size_in_effect = policy.showing(keys::SIZE.name()).and_then(|shown| shown.max_size().value());
            measured.initial_size_in_effect =
                policy.showing(keys::INITSIZE.name()).and_then(|shown| shown.initial_size().value());
        }
        for instance in &live.instances {
            if !instance.cf.is_empty() && !measured.facilities.contains(&instance.cf) {
                measured.facilities.insert(instance.cf.clone());
            }
            let (entries, elements, emcs) = (instance.entries, instance.elements, instance.emcs);
            let sample = Sample { at, size: instance.size, entries, elements, emcs, ..Sample::default() };
            // The pool that could not be read may have been the fullest, so such a day proves nothing.
            if live.fullness(instance).is_some() {
                measured.add(&sample);
            } else {
                measured.keep_if_record(&sample);
            }
        }
    }

    /// Takes a row of `/CQQUERY`. It has no usage if the structure is not allocated.
    pub(crate) fn add_queue(&mut self, name: &str, usage: Option<QueueUsage>, at: Option<DateTime>) {
        let measured = self.entry(name);
        measured.samples += 1;
        measured.add_time(at);
        measured.exploiter = Some("ims".to_owned());
        if let Some(usage) = usage {
            let pool = |used, capacity| Pool { used: Some(used), capacity: Some(capacity), changed: None };
            let entries = pool(usage.entries_used, usage.entries_capacity);
            let elements = pool(usage.elements_used, usage.elements_capacity);
            measured.add(&Sample { at, entries, elements, ..Sample::default() });
        }
    }
}

impl Measured {
    /// Takes the figures of an allocated structure. It leaves [`samples`](Self::samples) to the caller, since one may
    /// stand for many.
    pub fn add(&mut self, sample: &Sample) {
        self.was_allocated = true;
        self.add_time(sample.at);
        self.days.extend(sample.at.map(|at| at.date()));
        self.keep_if_record(sample);
    }

    /// Takes a message that says that it was full, and has no counts.
    pub fn add_full(&mut self, at: Option<DateTime>) {
        self.was_allocated = true;
        self.add_time(at);
        self.keep_if_record(&Sample { at, fullness: Some(1.0), ..Sample::default() });
    }

    /// Notes a time at which it was seen.
    pub fn add_time(&mut self, at: Option<DateTime>) {
        self.first = self.first.into_iter().chain(at).min();
        self.last = self.last.max(at);
    }

    /// On how many different days its use was measured.
    pub fn days(&self) -> usize {
        self.days.len()
    }

    /// The entries and the elements in use when it held the most entries.
    pub fn busiest(&self) -> Option<(u64, u64)> {
        entries_and_elements(self.busiest.as_ref()?)
    }

    pub(super) fn records(&self, measure: Measure) -> Option<&Records> {
        self.records.get(&measure)
    }

    fn keep_if_record(&mut self, sample: &Sample) {
        for measure in Measure::all().filter(|&measure| sample.share(measure).is_some()) {
            let records = self.records.entry(measure).or_default();
            keep_higher(&mut records.fullest, sample, |sample| sample.share(measure));
            if sample.size.is_some() {
                keep_higher(&mut records.most_bytes, sample, |sample| {
                    Some(sample.share(measure)? * sample.size_for(measure)?.bytes() as f64)
                });
            } else {
                keep_higher(&mut records.most_without_size, sample, |sample| match sample.counts(measure) {
                    Some((count, _)) => Some(count as f64),
                    None => sample.share(measure),
                });
            }
        }
        keep_higher(&mut self.largest, sample, |sample| sample.size);
        keep_higher(&mut self.busiest, sample, entries_and_elements);
    }

    fn merge(&mut self, other: Self) {
        let is_newer = other.last.is_none() || other.last >= self.last;
        if other.max_size_in_effect.is_some() && (is_newer || self.max_size_in_effect.is_none()) {
            self.max_size_in_effect = other.max_size_in_effect;
            self.initial_size_in_effect = other.initial_size_in_effect;
        }
        self.samples += other.samples;
        self.add_time(other.first);
        self.add_time(other.last);
        self.was_allocated |= other.was_allocated;
        self.has_overflowed |= other.has_overflowed;
        self.was_warned_of |= other.was_warned_of;
        self.facilities.extend(other.facilities);
        if other.structure_type != StructureType::Unknown {
            self.structure_type = other.structure_type;
        }
        self.exploiter = other.exploiter.or(self.exploiter.take());
        self.days.extend(other.days);
        let holders = other.records.into_values().flat_map(|of| [of.fullest, of.most_bytes, of.most_without_size]);
        for sample in holders.chain([other.largest, other.busiest]).flatten() {
            self.keep_if_record(&sample);
        }
    }
}

fn entries_and_elements(sample: &Sample) -> Option<(u64, u64)> {
    sample.entries.used.zip(sample.elements.used)
}

/// Of two equal samples the earlier is kept, so that the order of the input makes no difference.
fn keep_higher<T: PartialOrd>(kept: &mut Option<Sample>, sample: &Sample, figure: impl Fn(&Sample) -> Option<T>) {
    let Some(new) = figure(sample) else { return };
    let is_record = match kept.as_ref().and_then(|kept| Some((figure(kept)?, kept.at))) {
        Some((old, old_time)) => {
            new > old || (new == old && sample.at.is_some() && (old_time.is_none() || sample.at < old_time))
        }
        None => true,
    };
    if is_record {
        *kept = Some(*sample);
    }
}
