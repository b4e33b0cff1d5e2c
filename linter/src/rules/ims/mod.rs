//! Rules that compare IMS's members with each other and with the policy.

mod cfnames_differ;
mod cqs_checkpoint_shared;
mod cqs_member_missing;
mod cqs_members_disagree;
mod cqs_name_reused;
mod cqs_settings_differ;
mod fullthreshold_not_below_ovflwmax;
mod ims_settings_differ;
mod irlms_disagree;
mod logstream_undefined;
mod logstream_unsuitable;
mod needless_overflow_structure;
mod no_overflow_structure;
mod objavgsz_rounds_up;
mod objavgsz_too_small;
mod overflow_structure_cannot_grow;
mod overflow_structure_too_small;
mod queue_not_recoverable;
mod queue_too_small;
mod queue_without_autoalter;
mod queue_without_minsize;
mod resource_structure_differs;
mod strmin_above_initsize;
mod threshold_gap_too_small;
mod vso_copies_in_one_cf;

use std::collections::BTreeMap;

use foldhash::HashSet;
use sysplex_model::ims::keys;
use sysplex_model::site::{CqsServer, Placed, Queue, Site, Usage};
use sysplex_model::{Statement, logr};

use super::Context;

rules![
    fullthreshold_not_below_ovflwmax,
    threshold_gap_too_small,
    objavgsz_rounds_up,
    objavgsz_too_small,
    queue_without_autoalter,
    queue_without_minsize,
    no_overflow_structure,
    needless_overflow_structure,
    overflow_structure_cannot_grow,
    overflow_structure_too_small,
    queue_not_recoverable,
    queue_too_small,
    strmin_above_initsize,
    cqs_members_disagree,
    cqs_name_reused,
    cqs_member_missing,
    cqs_settings_differ,
    cqs_checkpoint_shared,
    ims_settings_differ,
    resource_structure_differs,
    logstream_undefined,
    logstream_unsuitable,
    cfnames_differ,
    irlms_disagree,
    vso_copies_in_one_cf
];

/// IBM advises OVFLWMAX at least this many points above FULLTHRESHOLD.
const THRESHOLD_GAP: u64 = 5;

/// Whether the config says that Fast Path serves only databases, so that no message is ever put on this queue.
fn is_dedb_only(queue: Queue<'_>, context: &Context<'_>) -> bool {
    context.config.profile(queue.definition.label()).is_some_and(|profile| profile.dedb_only)
}

/// A CQS, and how its CQSSG member defines one structure.
#[derive(Clone, Copy)]
struct Connector<'a> {
    server: &'a CqsServer<'a>,
    definition: &'a Statement,
}

/// For each structure, the CQSs that connect to it.
fn connectors_by_structure<'a>(site: &'a Site<'a>) -> Vec<Vec<Connector<'a>>> {
    let mut by_structure: BTreeMap<_, Vec<Connector<'a>>> = BTreeMap::new();
    let mut subsystems = HashSet::default();
    for server in site.cqs_servers().iter().filter(|server| server.usage != Usage::Spare) {
        let Some(cqssg) = server.cqssg.filter(|cqssg| !cqssg.definition.has_branches) else { continue };
        let circle = site.circle(cqssg.path);
        // A second description of a subsystem is taken for another way to start it.
        if server.setting(keys::SSN).is_some_and(|(name, _)| !subsystems.insert((circle, name))) {
            continue;
        }
        for definition in &cqssg.definition.groups {
            let Some(name) = definition.name() else { continue };
            by_structure.entry((circle, name)).or_default().push(Connector { server, definition });
        }
    }
    let mut lists: Vec<_> = by_structure.into_values().collect();
    for connectors in &mut lists {
        let first = connectors[0];
        connectors.retain(|other| other.works_with(first));
    }
    lists
}

impl Connector<'_> {
    /// One library may hold the members of two sysplexes whose structures have the same names. Those share nothing else.
    fn works_with(self, other: Self) -> bool {
        let is_same =
            |one: Option<(&str, _)>, other: Option<(&str, _)>| one.zip(other).is_some_and(|(a, b)| a.0 == b.0);
        self.definition.span() == other.definition.span()
            || is_same(self.server.setting(keys::CQSGROUP), other.server.setting(keys::CQSGROUP))
            || is_same(self.server.imsplex(), other.server.imsplex())
    }
}

/// The System Logger's definitions that are nearest to a queue's CQSSG member.
struct Logger<'a> {
    members: &'a [Placed<'a, logr::Definitions>],
}

impl<'a> Logger<'a> {
    fn near(queue: Queue<'_>, context: &Context<'a>) -> Self {
        Self { members: context.site.logr_near(queue.member.path) }
    }

    fn log_stream(&self, name: &str) -> Option<&'a Statement> {
        let mut streams = self.members.iter().flat_map(|member| &member.definition.log_streams);
        streams.find(|stream| stream.name() == Some(name))
    }

    fn structure(&self, name: &str) -> Option<&'a Statement> {
        let mut structures = self.members.iter().flat_map(|member| &member.definition.structures);
        structures.find(|structure| structure.name() == Some(name))
    }

    fn has_structures(&self) -> bool {
        self.members.iter().any(|member| !member.definition.structures.is_empty())
    }

    /// Whether part of them could not be read, so that what seems to be missing may be there.
    fn has_gaps(&self) -> bool {
        self.members.iter().any(|member| member.definition.has_gaps)
    }
}
