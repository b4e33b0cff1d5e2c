//! What the linter has to say, and the helpers that word it. Nothing here knows an output format.

mod finding;
mod notice;
mod printable;
mod wording;

pub(crate) use finding::sort_and_merge;
pub use finding::{Finding, Related, RuleInfo, Severity};
pub use notice::Notice;
pub(crate) use printable::{printable, without_secrets};
pub(crate) use wording::{counted, listed, slashed};
