//! What the members of a run say about each other, before anything is linked.

use foldhash::HashMap;

use super::File;
use super::cqs_servers::{CqsServer, find_servers};
use super::evidence::Usage;
use super::nearby::{Placed, in_libraries};
use super::paths::folders_up_from;
use super::queue_managers::{Readers, find_readers};
use super::systems::{System, find_systems, usage_of_members};
use crate::statement::Extract;
use crate::text::Span;

pub(super) struct Survey<'a> {
    /// Each placed in its library.
    pub(super) extracts: Vec<Placed<'a, Extract>>,
    pub(super) systems: Vec<System<'a>>,
    pub(super) servers: Vec<CqsServer<'a>>,
    pub(super) readers: Readers<'a>,
    /// By a member's place. What is not in here is [`Usage::Possible`].
    pub(super) usage: HashMap<Span, Usage>,
    /// Indexes into `systems`: of those that read a member, and of those whose parmlib is in or below a folder.
    systems_by_member: HashMap<Span, Vec<usize>>,
    systems_by_folder: HashMap<&'a str, Vec<usize>>,
}

/// A member as some systems see it, with their symbols replaced.
pub(super) struct Variant {
    pub(super) extract: Extract,
    /// Indexes into [`Survey::systems`]. Empty if it is the same for all, and no system picks it.
    pub(super) systems: Vec<usize>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(files: &[&'a File]) -> Self {
        let extracts: Vec<_> = in_libraries(files, |member| &member.extracts).collect();
        let ims_members: Vec<_> = in_libraries(files, |member| &member.ims).collect();
        let systems = find_systems(&extracts);
        let mut systems_by_member: HashMap<Span, Vec<usize>> = HashMap::default();
        let mut systems_by_folder: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, system) in systems.iter().enumerate() {
            for member in &system.members {
                systems_by_member.entry(member.definition.span).or_default().push(index);
            }
            for folder in folders_up_from(system.library) {
                systems_by_folder.entry(folder).or_default().push(index);
            }
        }
        Self {
            servers: find_servers(&extracts, &ims_members),
            readers: find_readers(files, &extracts),
            usage: usage_of_members(&extracts, &systems),
            extracts,
            systems,
            systems_by_member,
            systems_by_folder,
        }
    }

    pub(super) fn usage_of(&self, member: Span) -> Usage {
        self.usage.get(&member).copied().unwrap_or(Usage::Possible)
    }

    pub(super) fn systems_reading(&self, member: Span) -> &[usize] {
        self.systems_by_member.get(&member).map_or(&[], Vec::as_slice)
    }

    pub(super) fn systems_near(&self, folder: &str) -> &[usize] {
        folders_up_from(folder).find_map(|folder| self.systems_by_folder.get(folder)).map_or(&[], Vec::as_slice)
    }

    /// Whether some of the `systems`, which are in order, read the member, but all of those override what it needs.
    pub(super) fn is_overridden_on(&self, extract: &Extract, systems: &[usize]) -> bool {
        let readers = self.systems_reading(extract.span).iter().filter(|index| systems.binary_search(index).is_ok());
        let mut uses = readers.map(|&index| self.systems[index].uses(extract)).peekable();
        uses.peek().is_some() && uses.all(|is_used| !is_used)
    }

    /// Each different way in which the `candidates`, which are in order, see a member. If some of them pick it, only
    /// those count.
    pub(super) fn variants(&self, extract: &Extract, candidates: &[usize]) -> Vec<Variant> {
        let mut users = self.systems_reading(extract.span).to_vec();
        users.retain(|index| candidates.binary_search(index).is_ok() && self.systems[*index].uses(extract));
        if !has_symbols(extract) || candidates.is_empty() {
            return vec![Variant { extract: extract.clone(), systems: users }];
        }
        let mut variants: Vec<Variant> = Vec::new();
        let mut positions = HashMap::default();
        for &index in if users.is_empty() { candidates } else { &users } {
            let mut seen = extract.clone();
            for entry in &mut seen.entries {
                entry.text = self.systems[index].symbols.replace(&entry.text);
            }
            let position = *positions.entry(seen.entries.clone()).or_insert(variants.len());
            if position == variants.len() {
                variants.push(Variant { extract: seen, systems: Vec::new() });
            }
            variants[position].systems.push(index);
        }
        variants
    }
}

pub(super) fn has_symbols(extract: &Extract) -> bool {
    extract.entries.iter().any(|entry| entry.text.contains('&'))
}
