//! Merges what console displays, RMF reports and the warnings in logs say of each structure.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use sysplex_model::cfrm::{self, DuplexMode, keys};
use sysplex_model::xcf::{Activity, Connector, Displays, Instance, LiveStructure, StructureType};
use sysplex_model::{Key, KeyType, Size};

use super::observations::{Origin, Seen};
use crate::sources::events::Counts;
use crate::sources::xcf::Structures;

/// One source's displays or RMF report.
pub(super) struct StructureReport<'a> {
    pub(super) data: &'a Structures,
    pub(super) origin: Origin<'a>,
    pub(super) reporter: Reporter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reporter {
    Console,
    Rmf,
}

impl<'a> StructureReport<'a> {
    pub(super) fn displays(&self) -> &'a Displays {
        &self.data.displays
    }

    /// When it showed the structure, or showed that there was none by asking for it and not listing it.
    fn observed_at(&self, name: &str) -> Option<Timestamp> {
        let logged = match self.displays().structure(name) {
            Some(structure) => structure.logged,
            None => self.displays().covering(name).max()?,
        };
        Some(self.origin.reply_time(logged))
    }
}

/// The report with the latest word on a structure. Of several with the same time, the first.
pub(super) fn newest_report<'r, 'a>(
    reports: impl IntoIterator<Item = &'r StructureReport<'a>>,
    name: &str,
) -> Option<&'r StructureReport<'a>> {
    let mut newest = None;
    let mut newest_time = None;
    for report in reports {
        let time = report.observed_at(name);
        // `None` is less than any time, so a report that says nothing of the structure never wins.
        if time > newest_time {
            newest = Some(report);
            newest_time = time;
        }
    }
    newest
}

pub(crate) struct Structure<'a> {
    pub(crate) name: &'a str,
    /// The product that uses it.
    pub(crate) exploiter: &'a str,
    /// The newest observation, which gives the instances and their usage. `None` if RMF has since stopped listing it.
    pub(crate) newest: Option<Cow<'a, LiveStructure>>,
    /// When that was.
    pub(crate) seen: Seen,
    /// The newest console display, for what RMF never reports: the policy and the connectors.
    pub(crate) displayed: Option<&'a LiveStructure>,
    /// When that display was seen.
    pub(crate) displayed_seen: Option<Seen>,
    /// The newest RMF report, for what a display never has: the request rates.
    reported: Option<&'a LiveStructure>,
}

/// The structures that still exist, by name. `known_exploiters` are those that other sources have named.
pub(super) fn merge<'a>(
    reports: &[StructureReport<'a>],
    warnings: &BTreeMap<&'a str, Vec<(&'a Counts, Seen)>>,
    known_exploiters: &BTreeMap<&str, &'static str>,
) -> Vec<Structure<'a>> {
    let mut names: BTreeSet<&str> = warnings.keys().copied().collect();
    for report in reports {
        names.extend(report.displays().structures.iter().map(|structure| structure.name.as_str()));
    }
    let mut structures = Vec::with_capacity(names.len());
    for name in names {
        let configured = reports.iter().find_map(|report| report.data.configured_exploiter(name));
        let exploiter = configured.or(known_exploiters.get(name).copied());
        let latest = newest_report(reports, name);
        let polled_at = latest.and_then(|report| report.observed_at(name));
        let mut structure =
            latest.zip(polled_at).and_then(|(latest, seen)| Structure::merge(name, reports, latest, seen, exploiter));
        for &(counts, seen) in warnings.get(name).into_iter().flatten() {
            // A log's times are cut to the second, so a warning may be that much newer than it says.
            if Some(counts.time + SignedDuration::from_secs(1)) > polled_at {
                let warned_of = structure.get_or_insert_with(|| Structure::only_warned_of(counts, seen, exploiter));
                warned_of.add_warning(counts, seen);
            }
        }
        structures.extend(structure);
    }
    structures
}

fn newest_from<'a>(
    reports: &[StructureReport<'a>],
    reporter: Reporter,
    name: &str,
) -> Option<(&'a LiveStructure, Seen)> {
    // A threshold warning has newer counts, but none of what only a display shows.
    let is_warning =
        |report: &StructureReport<'_>| report.displays().structure(name).is_some_and(|shown| shown.is_only_warned_of);
    let own = reports.iter().filter(|report| report.reporter == reporter && !is_warning(report));
    let report = newest_report(own, name)?;
    Some((report.displays().structure(name)?, report.origin.seen_at(report.observed_at(name)?)))
}

impl<'a> Structure<'a> {
    /// `latest` is the newest of the reports on it, from the time `seen`. `None` if they show that it is gone.
    fn merge(
        name: &'a str,
        reports: &[StructureReport<'a>],
        latest: &StructureReport<'a>,
        seen: Timestamp,
        exploiter: Option<&'a str>,
    ) -> Option<Self> {
        let (displayed, displayed_seen) = newest_from(reports, Reporter::Console, name).unzip();
        let (reported, _) = newest_from(reports, Reporter::Rmf, name).unzip();
        let newest = match latest.reporter {
            Reporter::Console => Some(latest.displays().structure(name)?),
            // RMF lists only what is allocated, so a display of an unallocated structure still holds.
            Reporter::Rmf => reported.or(displayed.filter(|displayed| displayed.allocated == Some(false))),
        };
        let guessed_exploiter = displayed.or(newest)?.exploiter;
        let exploiter = exploiter.or(guessed_exploiter).unwrap_or("unknown");
        let seen = latest.origin.seen_at(seen);
        Some(Self { name, exploiter, newest: newest.map(Cow::Borrowed), seen, displayed, displayed_seen, reported })
    }

    fn only_warned_of(counts: &'a Counts, seen: Seen, exploiter: Option<&'a str>) -> Self {
        let exploiter = exploiter.or(counts.structure.exploiter).unwrap_or("unknown");
        Self {
            name: &counts.structure.name,
            exploiter,
            newest: None,
            seen,
            displayed: None,
            displayed_seen: None,
            reported: None,
        }
    }

    /// Takes the counts of an IXC585E that is newer than any poll.
    fn add_warning(&mut self, counts: &'a Counts, seen: Seen) {
        // We only recall what the rows of a cache count.
        if self.structure_type() == StructureType::Cache {
            return;
        }
        let is_of_known_instance =
            self.newest.as_mut().is_some_and(|it| it.to_mut().take_counts_from(&counts.structure));
        if !is_of_known_instance {
            // It has been allocated or moved since, so what was known of its instances no longer holds.
            self.newest = Some(Cow::Borrowed(&counts.structure));
        }
        if seen.time > self.seen.time {
            self.seen = seen;
        }
    }

    pub(crate) fn structure_type(&self) -> StructureType {
        for structure in [self.displayed, self.newest.as_deref(), self.reported].into_iter().flatten() {
            if structure.structure_type != StructureType::Unknown {
                return structure.structure_type;
            }
        }
        StructureType::Unknown
    }

    /// Its copies in coupling facilities: one, or two while it is duplexed or being rebuilt.
    pub(crate) fn instances(&self) -> &[Instance] {
        match &self.newest {
            Some(structure) => &structure.instances,
            None => &[],
        }
    }

    /// The share in use of an instance's fullest pool.
    pub(crate) fn fullness(&self, instance: &Instance) -> Option<f64> {
        self.newest.as_ref()?.fullness(instance)
    }

    /// Its statement in the active policy, if the display shows that keyword.
    pub(crate) fn policy_showing<T: KeyType + ?Sized>(&self, key: Key<T>) -> Option<&'a cfrm::Structure> {
        self.displayed?.policy.as_ref()?.showing(key.name())
    }

    pub(crate) fn policy_size(&self, key: Key<Size>) -> Option<Size> {
        self.policy_showing(key)?.get(key).value()
    }

    /// FULLTHRESHOLD, from 0 to 1.
    pub(crate) fn full_threshold(&self) -> Option<f64> {
        let percent = self.policy_showing(keys::FULLTHRESHOLD)?.full_threshold().value()?;
        Some(percent as f64 / 100.0)
    }

    /// Whether the policy has ALLOWAUTOALT(YES).
    pub(crate) fn auto_alter(&self) -> Option<bool> {
        self.policy_showing(keys::ALLOWAUTOALT)?.auto_alter().value()
    }

    /// The policy's DUPLEX.
    pub(crate) fn duplex_mode(&self) -> Option<DuplexMode> {
        Some(self.policy_showing(keys::DUPLEX)?.duplex().value()?.mode)
    }

    /// `None` if they are not known. If RMF has since stopped listing the structure, those of its last display are gone.
    pub(crate) fn connectors(&self) -> Option<&'a [Connector]> {
        self.newest.as_ref()?;
        let displayed = self.displayed.filter(|displayed| displayed.connectors.is_some())?;
        Some(&displayed.named_connectors)
    }

    /// RMF never reports a failure, so for its instances the newest display is asked.
    pub(crate) fn has_failed(&self, instance: &Instance) -> Option<bool> {
        if instance.failed.is_some() {
            return instance.failed;
        }
        self.displayed?.instances.iter().find(|shown| shown.cf == instance.cf)?.failed
    }

    pub(crate) fn activity(&self, instance: &Instance) -> Option<&'a Activity> {
        self.reported?.instances.iter().find(|reported| reported.cf == instance.cf)?.activity.as_deref()
    }
}
