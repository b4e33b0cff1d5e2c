//! Gathers what all sources know of each structure, under its one name.

use std::collections::{BTreeMap, BTreeSet};

use sysplex_model::xcf::{Contents, StructureType, exploiter_by_name};

use super::readings::{Reading, Readings};
use crate::view::{BufferWaits, Drift, MqStructure, NameInGroup, Queue, Structure, Sysplex};

#[derive(Default)]
pub(crate) struct Known<'a> {
    pub(crate) name: &'a str,
    pub(crate) structure: Option<&'a Structure<'a>>,
    pub(crate) queue: Option<&'a Queue<'a>>,
    pub(crate) is_overflow_structure: bool,
    pub(crate) mq: Option<(NameInGroup<'a>, &'a MqStructure<'a>)>,
    pub(crate) smf_waits: Vec<&'a BufferWaits<'a>>,
    pub(crate) drift: Vec<&'a Drift>,
}

/// Every structure that any source has named, in the order of their names.
pub(crate) fn known<'a>(sysplex: &'a Sysplex<'a>) -> impl Iterator<Item = Known<'a>> {
    let mut known: BTreeMap<&str, Known<'_>> = BTreeMap::new();
    for structure in &sysplex.structures {
        known.entry(structure.name).or_default().structure = Some(structure);
    }
    let overflow_structures: BTreeSet<_> = sysplex.queues.values().filter_map(Queue::overflow_structure).collect();
    for (name, queue) in &sysplex.queues {
        let entry = known.entry(name).or_default();
        entry.queue = Some(queue);
        entry.is_overflow_structure = overflow_structures.contains(name);
    }
    for (key, structure) in &sysplex.mq.structures {
        known.entry(&structure.name).or_default().mq = Some((*key, structure));
    }
    for waits in &sysplex.smf.buffer_waits {
        known.entry(&waits.structure).or_default().smf_waits.push(waits);
    }
    for log in &sysplex.logs {
        for name in log.history.keys() {
            known.entry(name).or_default();
        }
    }
    for drift in sysplex.drift.iter().flatten() {
        known.entry(&drift.structure).or_default().drift.push(drift);
    }
    known.into_iter().map(|(name, known)| Known { name, ..known })
}

impl<'a> Known<'a> {
    pub(crate) fn exploiter(&self) -> &'a str {
        match self.structure {
            Some(structure) => structure.exploiter,
            None if self.queue.is_some() => "ims",
            None if self.mq.is_some() || !self.smf_waits.is_empty() => "mq",
            None => exploiter_by_name(self.name).unwrap_or("unknown"),
        }
    }

    pub(crate) fn structure_type(&self) -> StructureType {
        self.structure.map_or(StructureType::Unknown, Structure::structure_type)
    }

    pub(crate) fn contents(&self) -> Contents {
        Contents::of(self.name, self.exploiter(), self.structure_type())
    }

    /// The newest reading of each pool, whether or not it counts.
    pub(crate) fn pools(&self) -> Vec<Reading> {
        self.readings().newest().collect()
    }

    pub(crate) fn is_unallocated(&self) -> bool {
        self.readings().is_unallocated()
    }

    fn readings(&self) -> Readings {
        Readings::of(self.structure, self.queue, self.mq.map(|(_, structure)| structure))
    }
}
