//! A policy and the effective values of its statements.

use std::sync::OnceLock;

use compact_str::CompactString;
use foldhash::HashMap;

use crate::statement::statement_type;
use crate::text::Span;
use crate::{Item, Setting, Size, Statement};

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
    facility_index: Index,
    structure_index: Index,
}

type Index = OnceLock<HashMap<CompactString, usize>>;

impl Policy {
    /// The `DEFINE POLICY` statement. A fragment has none.
    pub fn header(&self) -> Option<&Statement> {
        self.header.as_ref()
    }

    pub fn name(&self) -> Option<&str> {
        self.header.as_ref().map(Statement::label)
    }

    pub fn span(&self) -> Span {
        let first = || self.structures.first().map(|first| &first.0).or(self.facilities.first().map(|first| &first.0));
        self.header.as_ref().or_else(first).map(Statement::span).unwrap_or_default()
    }

    /// Whether what it does not define is known to be missing: false for a fragment, and where a name or a statement
    /// could not be read.
    pub fn is_whole(&self) -> bool {
        self.header.is_some() && !self.has_gaps
    }

    pub fn facilities(&self) -> &[Facility] {
        &self.facilities
    }

    pub fn structures(&self) -> &[Structure] {
        &self.structures
    }

    pub fn facility(&self, name: &str) -> Option<&Facility> {
        if self.facilities.len() <= 8 {
            return self.facilities.iter().find(|facility| facility.label() == name);
        }
        find(&self.facility_index, &self.facilities, name)
    }

    pub fn structure(&self, name: &str) -> Option<&Structure> {
        find(&self.structure_index, &self.structures, name)
    }

    /// The CFs of a structure's PREFLIST, in order, if every one of them is defined.
    pub fn preferred(&self, structure: &Structure) -> Option<Vec<&Facility>> {
        structure.preflist().value()?.iter().map(|item| self.facility(item.name())).collect()
    }

    /// Where its in-stream data ends too early, if it does.
    pub fn cut(&self) -> Option<Span> {
        self.cut
    }

    /// What IXCMIAPU sees of it: nothing after an early end of the data. `None` if that is nothing at all.
    pub fn as_stored(&self) -> Option<Self> {
        let is_seen = |span: Span| self.cut.is_none_or(|cut| span.file() != cut.file() || span < cut);
        let seen = |statement: &Statement| {
            let operands = statement.operands.iter().filter(|operand| is_seen(operand.span)).cloned().collect();
            is_seen(statement.head).then(|| Statement { operands, ..statement.clone() })
        };
        is_seen(self.span()).then(|| Self {
            header: self.header.clone(),
            facilities: self.facilities.iter().filter_map(|facility| seen(facility).map(Facility)).collect(),
            structures: self.structures.iter().filter_map(|structure| seen(structure).map(Structure)).collect(),
            has_gaps: self.has_gaps,
            ..Self::default()
        })
    }

    pub(crate) fn append(&mut self, fragment: &Self) {
        self.facilities.extend_from_slice(&fragment.facilities);
        self.structures.extend_from_slice(&fragment.structures);
        self.has_gaps |= fragment.has_gaps;
        (self.facility_index, self.structure_index) = Default::default();
    }
}

fn find<'a, T: std::ops::Deref<Target = Statement>>(index: &Index, statements: &'a [T], name: &str) -> Option<&'a T> {
    let index = index.get_or_init(|| {
        statements.iter().enumerate().rev().map(|(at, statement)| (statement.label().into(), at)).collect()
    });
    statements.get(*index.get(name)?)
}

statement_type! {
    /// A `CF` statement.
    Facility
}

impl Facility {
    /// TYPE, MFG, PLANT and SEQUENCE, which CFs on one machine share.
    pub fn machine(&self) -> Option<[&str; 4]> {
        let part = |keyword| self.word(keyword).value();
        Some([part("TYPE")?, part("MFG")?, part("PLANT")?, part("SEQUENCE")?])
    }

    /// The machine, PARTITION, CPCID and SIDE: what z/OS knows the CF by.
    pub fn identity(&self) -> Option<String> {
        let side = self.number("SIDE").value().map(|side| format!(" side {side}")).unwrap_or_default();
        let (partition, cpcid) = (self.word("PARTITION").value()?, self.word("CPCID").value()?);
        Some(format!("{} partition {partition} CPCID {cpcid}{side}", self.machine()?.join(".")))
    }
}

statement_type! {
    /// A `STRUCTURE` statement.
    Structure
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuplexMode {
    Disabled,
    /// Started by a command.
    Allowed,
    /// Started by the system.
    Enabled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duplex<'a> {
    pub mode: DuplexMode,
    /// `SAMESITE`, `SAMESITEONLY` or `CROSSSITE`. `None` is ANYSITE.
    pub site: Option<&'a str>,
}

impl Structure {
    pub fn max_size(&self) -> Setting<Size> {
        self.size("SIZE")
    }

    /// INITSIZE, which defaults to SIZE.
    pub fn initial_size(&self) -> Setting<Size> {
        self.size("INITSIZE").or_default(|| self.max_size().value())
    }

    /// MINSIZE, which defaults to 75% of the initial size with auto-alter, and to 0 without.
    fn min_size(&self) -> Setting<Size> {
        self.size("MINSIZE").or_default(|| self.default_min_size())
    }

    pub(super) fn default_min_size(&self) -> Option<Size> {
        let kilobytes =
            if self.auto_alter().value()? { (self.initial_size().value()?.bytes() >> 10) * 3 / 4 } else { 0 };
        Some(Size::from_bytes(kilobytes << 10))
    }

    pub fn full_threshold(&self) -> Setting<u64> {
        self.number("FULLTHRESHOLD")
    }

    pub fn auto_alter(&self) -> Setting<bool> {
        self.flag("ALLOWAUTOALT")
    }

    pub fn preflist(&self) -> Setting<&[Item]> {
        self.list("PREFLIST")
    }

    /// Empty when there is none or it is unknown.
    pub fn exclusions(&self) -> &[Item] {
        self.list("EXCLLIST").value().unwrap_or_default()
    }

    pub fn duplex(&self) -> Setting<Duplex<'_>> {
        self.word("DUPLEX").map(|spelled| Duplex {
            mode: match spelled.as_bytes().first() {
                Some(b'E') => DuplexMode::Enabled,
                Some(b'A') => DuplexMode::Allowed,
                _ => DuplexMode::Disabled,
            },
            site: spelled.split(',').skip(1).find(|option| option.contains("SITE")),
        })
    }

    /// Like [`Statement::spelled`], with the defaults that depend on other keywords.
    pub fn effective(&self, keyword: &str) -> Setting<String> {
        match keyword {
            "INITSIZE" => self.initial_size().map(|size| size.to_string()),
            "MINSIZE" => self.min_size().map(|size| size.to_string()),
            _ => self.spelled(keyword),
        }
    }
}
