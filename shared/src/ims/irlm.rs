//! The procedure of IRLM, the lock manager of IMS and Db2. Its PARM is positional, so the symbols are read instead.

use super::keys;
use crate::kind::Kind;
use crate::statement::Extract;
use crate::structure_ref::StructureRef;
use crate::text::jcl::Started;

/// `None` unless the step starts an IRLM.
pub(crate) fn read(started: Started<'_, '_>) -> Option<Extract> {
    if started.step.program != "DXRRLM00" {
        return None;
    }
    let mut irlm = Extract::new(Kind::IrlmProcedure, started.step.span, needs);
    for key in [keys::IRLMNM, keys::IRLMID, keys::SCOPE, keys::LOCKTAB] {
        if let Some(given) = started.symbol(key.name()) {
            irlm.add(key, &given.text, given.span);
        }
    }
    if let Some(group) = started.symbol(keys::IRLMGRP.name()).or_else(|| started.symbol("GROUP")) {
        irlm.add(keys::IRLMGRP, &group.text, group.span);
    }
    // Such an IRLM works alone, whatever group and structure it names.
    if irlm.known(keys::SCOPE) == Some("LOCAL") {
        irlm.entries.retain(|entry| entry.keyword != keys::LOCKTAB.name() && entry.keyword != keys::IRLMGRP.name());
    }
    Some(irlm)
}

/// Db2's IRLM leaves LOCKTAB empty and is told the name by Db2, so the default is not judged.
fn needs(irlm: &Extract) -> Vec<StructureRef> {
    let structure = irlm.get(keys::LOCKTAB).and_then(|entry| irlm.needs_named(entry));
    structure
        .map(|named| named.if_missing("IMS cannot share data through this IRLM").not_essential())
        .into_iter()
        .collect()
}
