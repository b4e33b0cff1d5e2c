//! The definitions in a file that need CF structures. A kind that is listed here is linked with its policies.

use super::Member;
use crate::ims::ProclibMember;
use crate::logr;
use crate::mq::structure_refs::admin_structure_of;
use crate::statement::{Extract, Statement};
use crate::structure_ref::StructureRef;
use crate::text::Span;

impl Member {
    /// The definitions that may need CF structures. A job may hold several, and each is linked by itself.
    pub(crate) fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        for member in &self.ims {
            parts.push(Part { definition: Definition::Ims(member), refs: member.structure_refs() });
        }
        for definitions in &self.logr {
            parts.push(Part { definition: Definition::Logr(definitions), refs: definitions.structure_refs() });
        }
        for call in &self.zparm {
            if let Some(admin) = admin_structure_of(call) {
                parts.push(Part { definition: Definition::Zparm(call), refs: vec![admin] });
            }
        }
        for extract in &self.extracts {
            parts.push(Part { definition: Definition::Extract(extract), refs: extract.structure_refs() });
        }
        parts
    }
}

/// One definition in a file, with the CF structures that it needs.
pub(crate) struct Part<'a> {
    pub(crate) definition: Definition<'a>,
    pub(crate) refs: Vec<StructureRef>,
}

/// Leads from a link back to what was linked, for the rules of one product.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Definition<'a> {
    Ims(&'a ProclibMember),
    Logr(&'a logr::Definitions),
    /// A CSQ6SYSP call that names a queue sharing group.
    Zparm(&'a Statement),
    Extract(&'a Extract),
}

impl Definition<'_> {
    /// The place by which it is told from every other definition of the run.
    pub(crate) fn span(self) -> Span {
        match self {
            Self::Ims(member) => member.span(),
            Self::Logr(definitions) => definitions.span(),
            Self::Zparm(call) => call.span(),
            Self::Extract(extract) => extract.span,
        }
    }
}
