//! A site's Logger definitions, MQ groups and format jobs, for the rules about those.

use super::Linking;
use super::link::{Linked, Site};
use super::nearby::Placed;
use super::policies::Link;
use super::roles::Role;
use crate::cfrm::{CdsFormat, Policy};
use crate::logr;
use crate::member::Definition;
use crate::mq::Group;
use crate::statement::Statement;

impl<'a> Site<'a> {
    /// The Logger definitions of each input or job, in the order of their folders and paths.
    pub fn logr_members(&self) -> impl Iterator<Item = Linked<'_, logr::Definitions>> {
        let mut members = Vec::new();
        for part in &self.parts {
            if let Definition::Logr(definition) = part.definition {
                let member = Placed { path: part.path, folder: part.folder, definition };
                members.push(Linked { member, link: self.policies.link(&part.chosen) });
            }
        }
        members.sort_by_key(|linked| (linked.member.folder, linked.member.path));
        members.into_iter()
    }

    /// The Logger definitions nearest to a file.
    pub fn logr_near(&self, path: &str) -> &[Placed<'a, logr::Definitions>] {
        self.logr.nearest(self.linking.folder_of(path))
    }

    /// Each queue sharing group that the scripts add up to, with its policies.
    pub fn mq_groups(&self) -> impl Iterator<Item = (&Group, Link<'_>)> {
        self.groups.iter().map(|linked| (&linked.group, self.policies.link(&linked.chosen)))
    }

    /// The CSQ6SYSP call of each queue manager that is in a group.
    pub fn mq_members(&self) -> impl Iterator<Item = (&Statement, Link<'_>)> {
        self.parts.iter().filter_map(|part| {
            let Definition::Zparm(call) = part.definition else { return None };
            Some((call, self.policies.link(&part.chosen)))
        })
    }

    /// The format jobs of the couple data set that a policy is stored in, or else those [near](Self::formats_near) it.
    pub fn formats_of(&self, policy: &Policy, path: &str) -> Vec<Placed<'a, CdsFormat>> {
        let is_at_home = self.role(policy) != Some(Role::Dr);
        let is_its_own = |name: &String| match policy.data_set() {
            Some(stored_in) => name == stored_in,
            None => is_at_home && self.data_sets_in_use.contains(name),
        };
        let mut formats =
            if self.linking == Linking::ByNearness { self.formats_near(path) } else { self.formats.all().to_vec() };
        let is_for = |format: &Placed<'_, CdsFormat>, test: &dyn Fn(&String) -> bool| {
            format.definition.data_set.as_ref().is_some_and(test)
        };
        if formats.iter().any(|format| is_for(format, &is_its_own)) {
            formats.retain(|format| is_for(format, &is_its_own));
        } else if is_at_home {
            formats.retain(|format| !is_for(format, &|name| self.other_data_sets.contains(name)));
        }
        formats
    }

    /// The format jobs nearest to a policy's file, except those that have a nearer policy of their own.
    pub fn formats_near(&self, path: &str) -> Vec<Placed<'a, CdsFormat>> {
        let folder = self.linking.folder_of(path);
        let policies = self.policies.nearby();
        let own_policies = policies.range_in_folder(folder);
        let mut formats = Vec::new();
        for format in self.formats.nearest(folder) {
            let Some(nearest_policies) = policies.levels(format.folder).next() else { continue };
            if own_policies.is_empty() || nearest_policies.contains(&own_policies.start) {
                formats.push(*format);
            }
        }
        formats
    }
}
