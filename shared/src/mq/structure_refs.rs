//! The CF structures that a queue sharing group needs, by their names in the CFRM policy.

use super::{Group, cfrm_name, keys};
use crate::kind::Kind;
use crate::statement::Statement;
use crate::structure_ref::StructureRef;

/// The structure that every group needs for its own bookkeeping, though no command defines it.
pub const ADMIN_STRUCTURE: &str = "CSQ_ADMIN";

impl Group {
    /// The CF structures that its scripts need, and last of all its CSQ_ADMIN, which has the place of the first.
    ///
    /// Empty if they need none, or if the group's name is not known, since each structure's name starts with it.
    pub fn structure_refs(&self) -> Vec<StructureRef> {
        let Some(group_name) = self.name() else { return Vec::new() };
        let mut needed = self.needed_structures();
        if let Some(&(_, first_span)) = needed.first() {
            needed.push((ADMIN_STRUCTURE, first_span));
        }
        needed
            .into_iter()
            .map(|(name, span)| StructureRef::new(cfrm_name(group_name, name), span, Kind::Mqsc))
            .collect()
    }

    /// Whether one of its ZPARM jobs names a group, and so has a reference of its own to CSQ_ADMIN.
    pub(crate) fn is_named_in_zparm(&self) -> bool {
        self.system_parameters().iter().any(|call| call.get(keys::QSGDATA).value().is_some())
    }
}

/// The CSQ_ADMIN of the group that a CSQ6SYSP call puts its queue manager in, if it names one.
pub(crate) fn admin_structure_of(call: &Statement) -> Option<StructureRef> {
    let (group_name, span) = call.get(keys::QSGDATA).written()?;
    Some(StructureRef::new(cfrm_name(group_name, ADMIN_STRUCTURE), span, Kind::Zparm))
}
