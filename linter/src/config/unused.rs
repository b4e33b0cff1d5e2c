//! Settings that name nothing in the run. A slip in a name would otherwise switch a rule off unnoticed.

use std::collections::BTreeSet;

use sysplex_model::cfrm::Policy;

use crate::project::LinkedSite;

pub(crate) fn unused_settings(sites: &[LinkedSite<'_>]) -> BTreeSet<String> {
    let policies = || sites.iter().flat_map(|linked| linked.site.policies()).map(|placed| placed.definition);
    let is_defined = |find: &dyn Fn(&Policy) -> bool| policies().next().is_none() || policies().any(find);
    let mq_structures =
        || sites.iter().flat_map(|linked| linked.site.mq_groups()).flat_map(|(group, _)| group.structures());
    let mq_groups: BTreeSet<_> =
        sites.iter().flat_map(|linked| linked.site.mq_groups()).filter_map(|(group, _)| group.name()).collect();
    let mut unused = BTreeSet::new();
    for LinkedSite { site, facts } in sites {
        if let Some(table) = facts.site {
            unused.extend(site.files().is_empty().then(|| format!("the files of site {} match no member", table.name)));
            let is_absent = |name: &&String| {
                !site
                    .policies()
                    .iter()
                    .any(|policy| policy.definition.name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
            };
            unused.extend(
                table.policies.iter().filter(is_absent).map(|name| format!("site {} has no policy {name}", table.name)),
            );
        }
        let (cfs, queues, groups) =
            facts.site.map_or((&facts.file.cf, &facts.file.ims.queue, &facts.file.mq.group), |table| {
                (&table.cf, &table.ims.queue, &table.mq.group)
            });
        let unknown_cfs =
            cfs.keys().filter(|name| !is_defined(&|policy| policy.facility(&name.to_ascii_uppercase()).is_some()));
        unused.extend(unknown_cfs.map(|name| format!("[cf.{name}] is not a CF of any policy")));
        let unknown_queues =
            queues.keys().filter(|name| !is_defined(&|policy| policy.structure(&name.to_ascii_uppercase()).is_some()));
        unused.extend(unknown_queues.map(|name| format!("[ims.queue.{name}] is not a structure of any policy")));
        let is_unknown = |name: &&String| !mq_groups.is_empty() && !mq_groups.contains(&*name.to_ascii_uppercase());
        unused.extend(
            groups.keys().filter(is_unknown).map(|name| format!("[mq.group.{name}] is not the group of any script")),
        );
        let sized =
            groups.values().flat_map(|group| group.smds_size.keys()).filter(|_| mq_structures().next().is_some());
        let unknown_structures =
            sized.filter(|name| !mq_structures().any(|structure| structure.label().eq_ignore_ascii_case(name)));
        unused
            .extend(unknown_structures.map(|name| format!("smds-size names {name}, which no DEFINE CFSTRUCT defines")));
    }
    unused
}
