//! A policy: its CFs and its structures.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Deref;
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{Facility, Sizes, Structure};
use crate::statement::Statement;
use crate::text::Span;

/// One `DEFINE POLICY` with its statements, or a fragment: statements without one.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub(crate) header: Option<Statement>,
    pub(crate) facilities: Vec<Facility>,
    pub(crate) structures: Vec<Structure>,
    /// Some of its text was not understood, or is not in the run.
    pub(crate) has_gaps: bool,
    /// Where its in-stream data ends too early.
    pub(crate) cut: Option<Span>,
    pub(crate) data_set: Option<String>,
    facility_index: NameIndex,
    structure_index: NameIndex,
}

impl Policy {
    /// Up to this many, looking at each CF costs less than an index.
    const MAX_FACILITIES_WITHOUT_INDEX: usize = 8;

    pub(super) fn with_header(header: Statement, data_set: Option<String>) -> Self {
        Self { header: Some(header), data_set, ..Self::default() }
    }

    /// The `DEFINE POLICY` statement. A fragment has none.
    pub fn header(&self) -> Option<&Statement> {
        self.header.as_ref()
    }

    /// The name as written, even if it is a placeholder or invalid. A fragment has none.
    pub fn name(&self) -> Option<&str> {
        self.header.as_ref().map(Statement::label)
    }

    /// The place of its name. For a fragment, that of its first structure, or else of its first CF.
    pub fn span(&self) -> Span {
        if let Some(header) = &self.header {
            header.span()
        } else if let Some(structure) = self.structures.first() {
            structure.span()
        } else {
            self.facilities.first().map(|facility| facility.span()).unwrap_or_default()
        }
    }

    /// The DSN of its `DATA` statement. `None` if it has none, and so is stored in the couple data set in use.
    pub fn data_set(&self) -> Option<&str> {
        self.data_set.as_deref()
    }

    /// Whether what it does not define is known to be missing: false for a fragment, and where a name or a statement
    /// could not be read.
    pub fn is_whole(&self) -> bool {
        self.header.is_some() && !self.has_gaps
    }

    /// Its `CF` statements, in order and with any repeats.
    pub fn facilities(&self) -> &[Facility] {
        &self.facilities
    }

    /// Its `STRUCTURE` statements, in order and with any repeats.
    pub fn structures(&self) -> &[Structure] {
        &self.structures
    }

    /// The first CF with that [`label`](Statement::label).
    pub fn facility(&self, name: &str) -> Option<&Facility> {
        if self.facilities.len() <= Self::MAX_FACILITIES_WITHOUT_INDEX {
            return self.facilities.iter().find(|facility| facility.label() == name);
        }
        self.facility_index.find(&self.facilities, name)
    }

    /// The first structure with that [`label`](Statement::label).
    pub fn structure(&self, name: &str) -> Option<&Structure> {
        self.structure_index.find(&self.structures, name)
    }

    /// Whether two of its structures have the same [`label`](Statement::label).
    pub(super) fn repeats_a_structure(&self) -> bool {
        self.structure_index.positions(&self.structures).table.len() < self.structures.len()
    }

    /// The CFs of a structure's PREFLIST, in order, if every one of them is defined.
    pub fn preferred(&self, structure: &Structure) -> Option<Vec<&Facility>> {
        structure.preflist().value()?.iter().map(|item| self.facility(item.name())).collect()
    }

    /// What z/OS knows each of its CFs by. A CF whose hardware is not known in full stands for its name.
    pub(crate) fn hardware(&self) -> BTreeSet<String> {
        self.facilities.iter().map(|cf| cf.identity().unwrap_or_else(|| cf.label().to_owned())).collect()
    }

    /// Where its in-stream data ends too early, if it does.
    pub fn cut(&self) -> Option<Span> {
        self.cut
    }

    /// What IXCMIAPU sees of it: nothing after an early end of the data. `None` if that is nothing at all.
    pub fn as_stored(&self) -> Option<Self> {
        if self.is_after_cut(self.span()) {
            return None;
        }
        Some(Self {
            header: self.header.clone(),
            facilities: self.facilities.iter().filter_map(|facility| self.up_to_cut(facility)).map(Facility).collect(),
            structures: self
                .structures
                .iter()
                .filter_map(|structure| self.up_to_cut(structure))
                .map(Structure)
                .collect(),
            has_gaps: self.has_gaps,
            ..Self::default()
        })
    }

    /// A copy in which some structures have other sizes. Its spans are still those of the old text.
    pub fn resized(&self, sizes_for: impl Fn(&Structure) -> Option<Sizes>) -> Self {
        let mut copy = self.clone();
        for structure in &mut copy.structures {
            if let Some(sizes) = sizes_for(structure) {
                structure.resize(sizes);
            }
        }
        copy
    }

    /// The part of a statement that comes before the cut, if any does.
    fn up_to_cut(&self, statement: &Statement) -> Option<Statement> {
        if self.is_after_cut(statement.head) {
            return None;
        }
        let mut part = statement.clone();
        part.operands.retain(|operand| !self.is_after_cut(operand.span));
        Some(part)
    }

    fn is_after_cut(&self, span: Span) -> bool {
        self.cut.is_some_and(|cut| span.file() == cut.file() && span >= cut)
    }

    /// Adds the statements of a fragment that follows it in a job's input.
    pub(crate) fn append(&mut self, fragment: &Self) {
        self.facilities.extend_from_slice(&fragment.facilities);
        self.structures.extend_from_slice(&fragment.structures);
        self.has_gaps |= fragment.has_gaps;
        self.cut = self.cut.or(fragment.cut);
        self.facility_index = NameIndex::default();
        self.structure_index = NameIndex::default();
    }
}

/// The position of each name in a list of statements. It is built on first use, so replace it when the list changes.
#[derive(Clone, Debug, Default)]
struct NameIndex(OnceLock<Positions>);

/// The names stay in the statements, which keeps this a tenth of the size of a map.
#[derive(Clone, Debug)]
struct Positions {
    table: HashTable<u32>,
    hasher: RandomState,
}

impl NameIndex {
    fn find<'a, T: Deref<Target = Statement>>(&self, statements: &'a [T], name: &str) -> Option<&'a T> {
        let Positions { table, hasher } = self.positions(statements);
        let at = table.find(hasher.hash_one(name), |&at| statements[at as usize].label() == name)?;
        statements.get(*at as usize)
    }

    /// Of a repeated name, only the first is in it.
    fn positions<T: Deref<Target = Statement>>(&self, statements: &[T]) -> &Positions {
        self.0.get_or_init(|| {
            let (mut table, hasher) = (HashTable::with_capacity(statements.len()), RandomState::default());
            let label_at = |at: &u32| statements[*at as usize].label();
            for (statement, at) in statements.iter().zip(0..) {
                let label = statement.label();
                let entry =
                    table.entry(hasher.hash_one(label), |at| label_at(at) == label, |at| hasher.hash_one(label_at(at)));
                entry.or_insert(at);
            }
            Positions { table, hasher }
        })
    }
}
