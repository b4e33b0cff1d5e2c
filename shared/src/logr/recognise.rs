//! What Logger definitions are known by.

use crate::statement::opening::{DataType, Opening, Phrase, Utility};

/// Each of these is enough to mark a file without a DATA statement as the Logger's.
const DEFINING_PHRASES: &[Phrase] = &[&["DEFINE", "LOGSTREAM", "NAME"], &["LOGSNUM"]];

/// Each of these is enough in text that is already known to be input for the policy utility.
pub(crate) const NEVER_IN_CFRM: &[Phrase] =
    &[&["LOGSTREAM", "NAME"], &["LOGSNUM"], &["DELETE", "STRUCTURE", "NAME"], &["LIST", "STRUCTURE", "NAME"]];

pub(crate) fn is_logr(opening: &Opening<'_>) -> bool {
    if opening.utility() != Some(Utility::Policy) {
        return false;
    }
    match opening.data_type() {
        Some(stated) => stated == DataType::Logr,
        None => opening.has_any_phrase(DEFINING_PHRASES),
    }
}
