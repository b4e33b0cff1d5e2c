//! Which members belong together?
//!
//! A [`Site`] is a set of files that may refer to each other. Within it, each member is linked with the policies and
//! members that are nearest to it in the folder tree.

mod groups;
mod inputs;
mod link;
mod nearby;
mod overrides;

pub use inputs::resolve_inputs;
pub use link::{Link, Linked, Queue, Site};
pub use nearby::Placed;

use crate::Member;

/// A file of the run.
#[derive(Debug)]
#[non_exhaustive]
pub struct File {
    /// With `/` between the parts, and from the same root as the other files' paths.
    pub path: String,
    pub member: Member,
}

impl File {
    pub fn new(path: String, member: Member) -> Self {
        Self { path, member }
    }
}

/// With its final `/`.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The member name that a file stands for: `POL1` for `jcl/pol1.txt` and for `SYS1.PARMLIB(POL1)`.
fn member_name_of(path: &str) -> String {
    let file_name = &path[folder_of(path).len()..];
    let name = file_name.split_once('(').map_or(file_name, |(_, member)| member);
    name.split([')', '.']).next().unwrap_or_default().to_ascii_uppercase()
}
