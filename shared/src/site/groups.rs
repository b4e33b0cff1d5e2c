//! Gathers MQ scripts into queue sharing groups.
//!
//! No script says which group it is for. One that a queue manager is known to run is for that one's group, and the
//! others go by folders.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Linking;
use super::group_name::{fitting_name, groups_in, likeliest_name};
use super::making::Draft;
use super::nearby::{Nearby, Placed, placed};
use super::queue_managers::Readers;
use super::tied_groups::{GuessedGroup, TiedGroups};
use crate::cfrm::Policy;
use crate::mq::grammar::CSQ6SYSP;
use crate::mq::{Group, Route, Script, keys};
use crate::statement::Statement;
use crate::text::Span;

/// A group, and the folder from which its policies are looked for.
pub(super) struct GatheredGroup<'a> {
    pub(super) folder: &'a str,
    /// The place of the first script that defines structures, or else of the first of all.
    pub(super) first_script: Span,
    pub(super) group: Group,
}

/// A site's MQ definitions, each in its real folder.
#[derive(Default)]
pub(super) struct MqDefinitions<'a> {
    scripts: Vec<Placed<'a, Script>>,
    calls: Vec<Placed<'a, Statement>>,
    routes: Vec<Placed<'a, Route>>,
}

impl<'a> MqDefinitions<'a> {
    pub(super) fn of(draft: &Draft<'a>) -> Self {
        let (files, linking) = (&draft.files, Linking::ByNearness);
        let is_own = |span| draft.owns(span);
        Self {
            scripts: placed(files, linking, |member| &member.mqsc).filter(|one| is_own(one.definition.span)).collect(),
            calls: placed(files, linking, |member| &member.zparm).filter(|one| is_own(one.definition.span())).collect(),
            routes: placed(files, linking, |member| &member.mqmr).filter(|one| is_own(one.definition.span)).collect(),
        }
    }

    /// Definitions that are nearest to different policies belong to different sysplexes, and never to one group.
    fn split_by_policies(&self, linking: Linking, policies: &Nearby<'a, Policy>) -> Vec<Self> {
        let level = |path| Level::from(policies.nearest_range(linking.circle_of(path)));
        let mut parts: BTreeMap<Level, Self> = BTreeMap::new();
        for &script in &self.scripts {
            parts.entry(level(script.path)).or_default().scripts.push(script);
        }
        for &call in &self.calls {
            parts.entry(level(call.path)).or_default().calls.push(call);
        }
        for &route in &self.routes {
            parts.entry(level(route.path)).or_default().routes.push(route);
        }
        parts.into_values().collect()
    }

    /// Whether the scripts are for several groups. The ZPARM jobs and the policies name groups, but a policy may have
    /// some that are not in the run. So where one group is named, a policy's others count only if the scripts cannot
    /// all be for that one.
    fn name_several_groups(&self, policies: &Nearby<'_, Policy>, configured_name: Option<&str>) -> bool {
        let mut names: BTreeSet<&str> = self.calls.iter().filter_map(|call| group_of(call.definition)).collect();
        let is_one_named = !names.is_empty() || configured_name.is_some();
        if !is_one_named || self.define_a_structure_in_two_folders() {
            names.extend(groups_in(policies.all()));
        }
        names.len() > 1
    }

    fn define_a_structure_in_two_folders(&self) -> bool {
        let mut folders_by_structure = BTreeMap::new();
        for script in &self.scripts {
            for name in script.definition.structure_definitions().filter_map(Statement::name) {
                if *folders_by_structure.entry(name).or_insert(script.folder) != script.folder {
                    return true;
                }
            }
        }
        false
    }
}

fn group_of(call: &Statement) -> Option<&str> {
    call.get(keys::QSGDATA).value()
}

pub(super) fn gather_groups<'a>(
    definitions: &MqDefinitions<'a>,
    linking: Linking,
    policies: &Nearby<'a, Policy>,
    readers: &Readers<'a>,
    configured_name: Option<&str>,
) -> Vec<GatheredGroup<'a>> {
    let own_calls: BTreeSet<Span> = definitions.calls.iter().map(|call| call.definition.span()).collect();
    let mut tied = TiedGroups::default();
    for script in &definitions.scripts {
        let calls = readers.get(&script.definition.span).into_iter().flatten();
        for name in calls.filter(|call| own_calls.contains(&call.span())).filter_map(|call| group_of(call)) {
            tied.add(script.definition.span, name);
        }
    }
    let mut groups = Vec::new();
    for part in definitions.split_by_policies(linking, policies) {
        // A declared site says which policies its scripts go with, but not which of its groups each script is for.
        let goes_by_folders = linking != Linking::Declared || part.name_several_groups(policies, configured_name);
        let grouping = if goes_by_folders { Linking::ByNearness } else { linking };
        let sysplex = Sysplex::new(&part, grouping, policies, configured_name);
        let drafts = sysplex.drafts(part.routes.iter().map(|route| regrouped(*route, grouping)));
        let guessed = drafts.into_iter().map(|(key, draft)| sysplex.guess(key, draft));
        groups.extend(tied.regroup(guessed, &definitions.calls).into_iter().map(|group| group.run(&tied)));
    }
    groups
}

fn regrouped<T>(definition: Placed<'_, T>, grouping: Linking) -> Placed<'_, T> {
    Placed { folder: grouping.folder_of(definition.path), ..definition }
}

/// A range of a [`Nearby`] that can be a key, which `Range` cannot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Level {
    start: usize,
    end: usize,
}

impl From<Range<usize>> for Level {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

/// What the scripts of one group have in common. Groups are listed in this type's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum GroupKey<'a> {
    /// They are nearest to this range of the [anchors](Sysplex::anchors).
    Anchored(Level),
    /// They are in this folder, which has no part in the groups around it.
    Standalone(&'a str),
}

/// A group while its files are being gathered.
struct GroupDraft<'a> {
    /// That of the first file.
    folder: &'a str,
    scripts: Vec<&'a Script>,
    routes: Vec<Route>,
}

impl<'a> GroupDraft<'a> {
    fn in_folder(folder: &'a str) -> Self {
        Self { folder, scripts: Vec::new(), routes: Vec::new() }
    }
}

/// The MQ definitions of one sysplex.
struct Sysplex<'a, 's> {
    scripts: Nearby<'a, Script>,
    /// The scripts that define structures.
    defining: Nearby<'a, Script>,
    /// Whether `defining` spreads over several folders, each of which may be another group's.
    has_several_groups: bool,
    /// CSQ6SYSP and CSQ6LOGP calls.
    zparm_calls: Nearby<'a, Statement>,
    policies: &'s Nearby<'a, Policy>,
    configured_name: Option<&'s str>,
}

impl<'a, 's> Sysplex<'a, 's> {
    fn new(
        definitions: &MqDefinitions<'a>,
        grouping: Linking,
        policies: &'s Nearby<'a, Policy>,
        configured_name: Option<&'s str>,
    ) -> Self {
        let scripts = Nearby::new(definitions.scripts.iter().map(|script| regrouped(*script, grouping)));
        let defining =
            Nearby::new(scripts.all().iter().copied().filter(|script| script.definition.defines_structures()));
        let has_several_groups = defining.all().windows(2).any(|pair| pair[0].folder != pair[1].folder);
        let zparm_calls = Nearby::new(definitions.calls.iter().map(|call| regrouped(*call, grouping)));
        Self { scripts, defining, has_several_groups, zparm_calls, policies, configured_name }
    }

    /// The scripts that groups form around: those that define structures, or all if none does.
    fn anchors(&self) -> &Nearby<'a, Script> {
        if self.defining.all().is_empty() { &self.scripts } else { &self.defining }
    }

    fn nearest_anchors(&self, folder: &str) -> GroupKey<'a> {
        GroupKey::Anchored(self.anchors().nearest_range(folder).into())
    }

    /// Sorts the scripts and the MQMR routes into groups.
    fn drafts(&self, routes: impl Iterator<Item = Placed<'a, Route>>) -> BTreeMap<GroupKey<'a>, GroupDraft<'a>> {
        let mut drafts = BTreeMap::new();
        for script in self.scripts.all() {
            let key = if !self.defining.all().is_empty() && self.is_outside_groups(script.folder) {
                GroupKey::Standalone(script.folder)
            } else {
                self.nearest_anchors(script.folder)
            };
            drafts.entry(key).or_insert_with(|| GroupDraft::in_folder(script.folder)).scripts.push(script.definition);
        }
        for route in routes {
            let key = self.nearest_anchors(route.folder);
            let draft = drafts.entry(key).or_insert_with(|| GroupDraft::in_folder(route.folder));
            draft.routes.push(route.definition.clone());
        }
        drafts
    }

    /// Whether a folder's scripts are for another platform, or for a queue manager that is in no group.
    fn is_outside_groups(&self, folder: &str) -> bool {
        let is_for_z_os = self.scripts.in_folder(folder).iter().any(|script| script.definition.is_for_z_os);
        if !is_for_z_os {
            return true;
        }
        self.defining.in_folder(folder).is_empty() && self.zparm_leaves_out_group(folder)
    }

    /// Whether the folder has CSQ6SYSP calls, and none of them has QSGDATA.
    fn zparm_leaves_out_group(&self, folder: &str) -> bool {
        let calls = self.zparm_calls.in_folder(folder).iter().map(|call| call.definition);
        let mut system_calls = calls.filter(|call| call.is(&CSQ6SYSP)).peekable();
        system_calls.peek().is_some() && system_calls.all(|call| call.get(keys::QSGDATA).is_absent())
    }

    /// Gives a draft the name and the system parameters that its folders suggest.
    fn guess(&self, key: GroupKey<'a>, draft: GroupDraft<'a>) -> GuessedGroup<'a> {
        let anchors = match key {
            GroupKey::Anchored(level) => self.anchors().all().get(level.start..level.end).unwrap_or_default(),
            GroupKey::Standalone(_) => &[],
        };
        let folder = common_folder(anchors).unwrap_or(draft.folder);
        // Anchors that have a group of their own further down still define the structures that these scripts use.
        let borrowed = anchors.iter().filter(|anchor| self.nearest_anchors(anchor.folder) != key);
        let scripts: Vec<&Script> = borrowed.map(|anchor| anchor.definition).chain(draft.scripts).collect();

        let calls = self.zparm_calls.nearest(folder);
        let policies = self.policies.nearest(folder);
        let mut name = likeliest_name(calls, self.configured_name, policies);
        // The config, or a ZPARM job that is as near to other structures, may speak of one of the other groups.
        if self.has_several_groups && !calls.iter().any(|call| self.is_nearest_only_to(call.folder, folder)) {
            let mut group = Group::new(scripts.iter().copied(), Vec::new());
            group.name = name.map(str::to_owned);
            name = fitting_name(&group, policies).or(name);
        }
        GuessedGroup {
            folder,
            is_standalone: matches!(key, GroupKey::Standalone(_)),
            system_parameters: calls_of_group(calls, name),
            name: name.map(str::to_owned),
            scripts,
            routes: draft.routes,
        }
    }

    /// Whether the structure definitions nearest to `from` are all in `group_folder`.
    fn is_nearest_only_to(&self, from: &str, group_folder: &str) -> bool {
        self.defining.nearest(from).iter().all(|script| script.folder == group_folder)
    }
}

/// The folder that all of the scripts are in, if it is the same one.
fn common_folder<'a>(scripts: &[Placed<'a, Script>]) -> Option<&'a str> {
    let first = scripts.first()?;
    if scripts.iter().all(|other| other.folder == first.folder) { Some(first.folder) } else { None }
}

/// The calls, except those of other groups. A call is of the group that its file's last CSQ6SYSP so far names, or else
/// its file's first. A file may be a whole library, with the jobs of many queue managers.
pub(super) fn calls_of_group(calls: &[Placed<'_, Statement>], group_name: Option<&str>) -> Vec<Statement> {
    let mut own = Vec::new();
    for of_file in calls.chunk_by(|call, next| call.path == next.path) {
        let of_file = of_file.iter().map(|call| call.definition);
        let mut governing = of_file.clone().find(|call| call.is(&CSQ6SYSP));
        for call in of_file {
            if call.is(&CSQ6SYSP) {
                governing = Some(call);
            }
            if governing.is_none_or(|governing| group_of(governing) == group_name) {
                own.push(call.clone());
            }
        }
    }
    own
}
