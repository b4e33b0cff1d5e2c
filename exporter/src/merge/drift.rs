//! Where the live policy differs from the one in the definitions.

use std::collections::BTreeSet;

use sysplex_model::cfrm::{Side, diff};
use sysplex_model::xcf::ActivePolicy;

use super::{Seen, Witness, newest_witness};
use crate::observation::{Data, Definitions};

/// Of several `definitions` sources that want a structure, the newest counts.
pub(super) fn drift(
    seen: &Seen<'_>,
    displays: &[Witness<'_>],
    active: Option<&ActivePolicy>,
) -> Option<BTreeSet<(String, &'static str)>> {
    let policies = seen.iter().filter_map(|(source, observation)| match &observation.data {
        Data::Definitions(definitions) => Some((source, chosen_policy(definitions, active)?)),
        _ => None,
    });
    let policies: Vec<_> = policies.collect();
    let consoles = || displays.iter().filter(|witness| !witness.is_rmf && witness.displays.complete.is_some());
    if policies.is_empty() || consoles().next().is_none() {
        return None;
    }
    let mut drift = BTreeSet::new();
    for (index, (_, policy)) in policies.iter().enumerate() {
        for live in consoles() {
            let counts = |name: &str| {
                policies.iter().position(|(source, _)| source.wants(name)) == Some(index)
                    && newest_witness(consoles(), name).is_some_and(|newest| std::ptr::eq(newest, live))
            };
            let changes = diff(Side::Live(live.displays), Side::Defined(policy)).into_iter();
            drift.extend(changes.filter(|it| counts(&it.object)).map(|it| (it.object, it.keyword.unwrap_or("NAME"))));
        }
    }
    Some(drift)
}

/// The one that has the live policy's name, or else the only one.
fn chosen_policy<'a>(
    definitions: &'a Definitions,
    active: Option<&ActivePolicy>,
) -> Option<&'a sysplex_model::cfrm::Policy> {
    let only = |policies: Vec<_>| if let [only] = policies[..] { Some(only) } else { None };
    let those = |is_wanted: &dyn Fn(Option<&str>) -> bool| {
        only(definitions.policies.iter().filter(|policy| is_wanted(policy.name())).collect())
    };
    those(&|name| active.is_some_and(|active| name == Some(&active.name)))
        .or_else(|| those(&|name| name.is_some()))
        .or_else(|| those(&|_| true))
}
