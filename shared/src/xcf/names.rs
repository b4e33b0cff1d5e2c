//! Tells names from the other words in a report.

use crate::statement::value::is_name;

pub(crate) fn is_structure_name(word: &str) -> bool {
    is_name(word, 16)
}

pub(super) fn is_facility_name(word: &str) -> bool {
    is_name(word, 8)
}

pub(super) fn is_policy_name(word: &str) -> bool {
    is_name(word, 8)
}
