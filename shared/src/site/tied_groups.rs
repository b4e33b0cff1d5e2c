//! Corrects the queue sharing groups that the folders suggest, by which queue managers are known to run which script.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::groups::GatheredGroup;
use super::nearby::{Nearby, Placed};
use super::places::only;
use crate::mq::{Group, Route, Script, keys};
use crate::statement::Statement;
use crate::text::Span;

/// The scripts that are taken for one group's, before they are run.
pub(super) struct GuessedGroup<'a> {
    pub(super) folder: &'a str,
    /// They are for another platform, or for a queue manager that is in no group.
    pub(super) is_standalone: bool,
    pub(super) name: Option<String>,
    pub(super) scripts: Vec<&'a Script>,
    pub(super) routes: Vec<Route>,
    pub(super) system_parameters: Vec<Statement>,
}

impl<'a> GuessedGroup<'a> {
    pub(super) fn run(self, tied: &TiedGroups<'_>) -> GatheredGroup<'a> {
        let first = self.scripts.iter().find(|script| script.defines_structures()).or(self.scripts.first());
        let mut group = Group::new(self.scripts.iter().copied(), self.routes);
        let spans = self.scripts.iter().map(|script| script.span);
        group.tied_files = spans.filter(|span| tied.0.contains_key(span)).map(Span::file).collect();
        group.name = self.name;
        group.system_parameters = self.system_parameters;
        GatheredGroup { folder: self.folder, first_script: first.map(|script| script.span).unwrap_or_default(), group }
    }
}

/// The names of the groups that each script is known to be for, by the script's place.
#[derive(Default)]
pub(super) struct TiedGroups<'a>(HashMap<Span, BTreeSet<&'a str>>);

impl<'a> TiedGroups<'a> {
    pub(super) fn add(&mut self, script: Span, group: &'a str) {
        self.0.entry(script).or_default().insert(group);
    }

    /// Moves each tied script to its own group. The others follow it, if they were taken for the same group.
    pub(super) fn regroup(
        &self,
        guessed: impl Iterator<Item = GuessedGroup<'a>>,
        calls: &[Placed<'a, Statement>],
    ) -> Vec<GuessedGroup<'a>> {
        let guessed: Vec<_> = guessed.collect();
        let mut named: BTreeMap<&str, GuessedGroup<'a>> = BTreeMap::new();
        for group in &guessed {
            for &script in &group.scripts {
                for &name in self.groups_of(script) {
                    named.entry(name).or_insert_with(|| empty_group(name, group.folder, calls)).scripts.push(script);
                }
            }
        }
        let mut groups = Vec::new();
        for mut group in guessed {
            let name = self.name_for_untied(&group).map(str::to_owned);
            let had_tied = group.scripts.iter().any(|script| self.0.contains_key(&script.span));
            if let Some(own) = name.and_then(|name| named.get_mut(name.as_str())) {
                own.scripts.extend(group.scripts.into_iter().filter(|script| !self.0.contains_key(&script.span)));
                own.routes.append(&mut group.routes);
                continue;
            }
            group.scripts.retain(|script| !self.0.contains_key(&script.span));
            if !had_tied || !group.scripts.is_empty() || !group.routes.is_empty() {
                groups.push(group);
            }
        }
        for mut group in named.into_values() {
            // A script that defines structures may have been lent to several of the guessed groups.
            let mut seen = HashSet::default();
            group.scripts.retain(|script| seen.insert(script.span));
            group.scripts.sort_by_key(|script| script.span);
            groups.push(group);
        }
        groups
    }

    fn groups_of(&self, script: &Script) -> impl Iterator<Item = &&'a str> {
        self.0.get(&script.span).into_iter().flatten()
    }

    /// The group of the scripts that define its structures, or else its guessed name, or else that of any tied script.
    fn name_for_untied<'g>(&self, group: &'g GuessedGroup<'a>) -> Option<&'g str> {
        if group.is_standalone {
            return None;
        }
        let defining = group.scripts.iter().filter(|script| script.defines_structures());
        let of_definitions = only(defining.flat_map(|script| self.groups_of(script)).copied());
        let of_any = || only(group.scripts.iter().flat_map(|script| self.groups_of(script)).copied());
        of_definitions.or(group.name.as_deref()).or_else(of_any)
    }
}

/// Its system parameters are all calls in the nearest files whose CSQ6SYSP names it.
fn empty_group<'a>(name: &str, folder: &'a str, calls: &[Placed<'a, Statement>]) -> GuessedGroup<'a> {
    let naming =
        Nearby::new(calls.iter().copied().filter(|call| call.definition.get(keys::QSGDATA).value() == Some(name)));
    let folders: HashSet<&str> = naming.nearest(folder).iter().map(|call| call.folder).collect();
    let beside: Vec<_> = calls.iter().copied().filter(|call| folders.contains(call.folder)).collect();
    GuessedGroup {
        folder,
        is_standalone: false,
        name: Some(name.to_owned()),
        scripts: Vec::new(),
        routes: Vec::new(),
        system_parameters: super::groups::calls_of_group(&beside, Some(name)),
    }
}
