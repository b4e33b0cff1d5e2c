//! Finds the name of a queue sharing group where no procedure or job ties its scripts to a queue manager.
//!
//! Add no guess here. Where these fail, the user names the group in the config.

use std::collections::BTreeSet;

use super::nearby::Placed;
use super::places::only;
use crate::cfrm::Policy;
use crate::mq::structure_refs::ADMIN_STRUCTURE;
use crate::mq::{Group, cfrm_name, keys};
use crate::statement::Statement;
use crate::text::Span;

/// The first of these that there is: the one name in the ZPARM calls; the configured name, unless the calls have only
/// others; the one group that the policies have.
pub(super) fn likeliest_name<'a>(
    zparm_calls: &[Placed<'a, Statement>],
    configured_name: Option<&'a str>,
    policies: &[Placed<'a, Policy>],
) -> Option<&'a str> {
    let in_zparm: BTreeSet<_> =
        zparm_calls.iter().filter_map(|call| call.definition.get(keys::QSGDATA).value()).collect();
    if let Some(name) = only(in_zparm.iter().copied()) {
        return Some(name);
    }
    if let Some(name) = configured_name
        && (in_zparm.is_empty() || in_zparm.contains(name))
    {
        return Some(name);
    }
    only(groups_in(policies))
}

/// The one group of the policies that has all of this group's structures, where the name so far has none of them.
pub(super) fn fitting_name<'a>(group: &Group, policies: &[Placed<'a, Policy>]) -> Option<&'a str> {
    let needed = group.needed_structures();
    if needed.is_empty() || group.name().is_some_and(|name| count_defined(name, &needed, policies) > 0) {
        return None;
    }
    let candidates: BTreeSet<_> = groups_in(policies).collect();
    only(candidates.into_iter().filter(|name| count_defined(name, &needed, policies) == needed.len()))
}

/// How many of the structures the policies define for a group of this name.
fn count_defined(group_name: &str, structures: &[(&str, Span)], policies: &[Placed<'_, Policy>]) -> usize {
    structures
        .iter()
        .map(|(structure, _)| cfrm_name(group_name, structure))
        .filter(|name| policies.iter().any(|policy| policy.definition.structure(name).is_some()))
        .count()
}

/// The groups that have a CSQ_ADMIN in the policies. Its prefix is the group's name, padded to four with `@`.
pub(super) fn groups_in<'a>(policies: &[Placed<'a, Policy>]) -> impl Iterator<Item = &'a str> {
    policies
        .iter()
        .flat_map(|policy| policy.definition.structures())
        .filter_map(|structure| structure.label().strip_suffix(ADMIN_STRUCTURE))
        .filter(|prefix| prefix.len() == 4)
        .map(|prefix| prefix.trim_end_matches('@'))
}
