//! Gathers MQ scripts into queue sharing groups, and finds each group's name.

use std::collections::{BTreeMap, BTreeSet};

use super::nearby::{Nearby, Placed, placed};
use super::{File, folder_of};
use crate::Statement;
use crate::cfrm::Policy;
use crate::mq::{Group, Route, cfrm_name};

/// Definitions that are nearest to different policies belong to different sysplexes. Each group comes with the folder
/// that it is linked from.
pub(super) fn groups<'a>(
    files: &[&'a File],
    declared: bool,
    policies: &Nearby<'a, Policy>,
    configured_name: Option<&str>,
) -> Vec<(&'a str, Group)> {
    let mut sysplexes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &file in files
        .iter()
        .filter(|file| !file.member.mqsc.is_empty() || !file.member.mqmr.is_empty() || !file.member.zparm.is_empty())
    {
        let nearest = policies.levels(if declared { "" } else { folder_of(&file.path) }).next().unwrap_or_default();
        sysplexes.entry((nearest.start, nearest.end)).or_default().push(file);
    }
    sysplexes.values().flat_map(|files| groups_of_sysplex(files, declared, policies, configured_name)).collect()
}

/// Scripts go with the nearest ones that define structures.
fn groups_of_sysplex<'a>(
    files: &[&'a File],
    declared: bool,
    policies: &Nearby<'a, Policy>,
    configured_name: Option<&str>,
) -> Vec<(&'a str, Group)> {
    let scripts = Nearby::new(placed(files, declared, |member| &member.mqsc));
    let defining = Nearby::new(scripts.all().iter().copied().filter(|script| script.definition.defines_structures()));
    let parameters = Nearby::new(placed(files, declared, |member| &member.zparm));

    let anchors = if defining.all().is_empty() { &scripts } else { &defining };
    let anchor_of = |folder| anchors.levels(folder).next().map_or((0, 0), |range| (range.start, range.end));
    let mut gathered: BTreeMap<_, (&str, Vec<_>, Vec<Route>)> = BTreeMap::new();
    for script in scripts.all() {
        // A folder for another platform, or for a queue manager outside any group, has no part in the group.
        let is_foreign =
            !scripts.all()[scripts.in_folder(script.folder)].iter().any(|beside| beside.definition.is_for_z_os)
                || defining.in_folder(script.folder).is_empty() && stands_alone(&parameters, script.folder);
        let own_folder = scripts.in_folder(script.folder).start;
        gathered
            .entry(if is_foreign && !defining.all().is_empty() {
                (usize::MAX, own_folder)
            } else {
                anchor_of(script.folder)
            })
            .or_insert((script.folder, Vec::new(), Vec::new()))
            .1
            .push(*script);
    }
    for route in placed(files, declared, |member| &member.mqmr) {
        gathered
            .entry(anchor_of(route.folder))
            .or_insert((route.folder, Vec::new(), Vec::new()))
            .2
            .push(route.definition.clone());
    }

    let has_several_groups = defining.all().windows(2).any(|pair| pair[0].folder != pair[1].folder);
    let build = |((start, end), (folder, own, routes)): ((usize, usize), (&'a str, Vec<_>, _))| {
        let anchoring = anchors.all().get(start..end).unwrap_or_default();
        let folder = anchoring
            .first()
            .filter(|first| anchoring.iter().all(|other| other.folder == first.folder))
            .map_or(folder, |first| first.folder);
        let borrowed = anchoring.iter().filter(|script| anchor_of(script.folder) != (start, end));
        let mut group = Group::new(borrowed.chain(&own).map(|script| script.definition), routes);

        let near: Vec<&Statement> = parameters.nearest(folder).iter().map(|placed| placed.definition).collect();
        let names: BTreeSet<_> = near.iter().filter_map(|call| call.word("QSGDATA").value()).collect();
        group.name = only(names.iter().copied())
            .or(configured_name.filter(|name| names.is_empty() || names.contains(name)))
            .or_else(|| only(groups_in_policies(policies, folder)))
            .map(str::to_owned);
        // The config, or a ZPARM job that is as near to other structures, may speak of one of the other groups.
        let is_ours = |job: &Placed<'_, _>| defining.nearest(job.folder).iter().all(|script| script.folder == folder);
        if has_several_groups && !parameters.nearest(folder).iter().any(is_ours) {
            group.name = fitting_name(&group, policies, folder).map(str::to_owned).or(group.name);
        }
        let others: BTreeSet<_> = near
            .iter()
            .filter(|call| call.kind() == "CSQ6SYSP" && call.word("QSGDATA").value() != group.name.as_deref())
            .map(|call| call.span().file())
            .collect();
        group.system_parameters =
            near.into_iter().filter(|call| !others.contains(&call.span().file())).cloned().collect();
        (folder, group)
    };
    gathered.into_iter().map(build).collect()
}

fn stands_alone(parameters: &Nearby<'_, Statement>, folder: &str) -> bool {
    let calls = parameters.all()[parameters.in_folder(folder)].iter().map(|call| call.definition);
    let mut groups = calls.filter(|call| call.kind() == "CSQ6SYSP").map(|call| call.word("QSGDATA")).peekable();
    groups.peek().is_some() && groups.all(|group| group.is_absent())
}

/// The groups that have a `....CSQ_ADMIN` in the nearest policies.
fn groups_in_policies<'a>(policies: &Nearby<'a, Policy>, folder: &str) -> impl Iterator<Item = &'a str> {
    let structures = policies.nearest(folder).iter().flat_map(|policy| policy.definition.structures());
    structures
        .filter_map(|structure| structure.label().strip_suffix("CSQ_ADMIN"))
        .filter(|name| name.len() == 4)
        .map(|name| name.trim_end_matches('@'))
}

/// The one group of the policies that has all of these structures, where the name so far has none of them.
fn fitting_name<'a>(group: &Group, policies: &Nearby<'a, Policy>, folder: &str) -> Option<&'a str> {
    let needed = group.needed_structures();
    let count = |name: &str| {
        let is_defined = |structure: &str| {
            policies.nearest(folder).iter().any(|policy| policy.definition.structure(structure).is_some())
        };
        needed.iter().filter(|(structure, _)| is_defined(&cfrm_name(name, structure))).count()
    };
    if needed.is_empty() || group.name().is_some_and(|name| count(name) > 0) {
        return None;
    }
    let names: BTreeSet<_> = groups_in_policies(policies, folder).collect();
    only(names.into_iter().filter(|name| count(name) == needed.len()))
}

/// The one name, however often it comes.
fn only<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let first = names.next()?;
    names.all(|name| name == first).then_some(first)
}
