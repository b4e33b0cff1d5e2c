//! Which members belong together?
//!
//! A [`Site`] is a set of files that may refer to each other. Three things can say which those are, and the first that
//! does counts: the user, the members themselves, and nearness in the folder tree.
//!
//! 1. `survey` follows what members say about each other: which an IPL reads (`systems`), which a CQS starts with
//!    (`cqs_servers`), and which scripts a queue manager runs (`queue_managers`).
//! 2. `sysplexes` finds the sysplexes and their policies, and `roles` what each policy is for.
//! 3. `sorting` gives each member to its sysplex. What is left over is one more site, in which nearness decides.
//! 4. `link` chooses each member's policies within its site.

mod catalog;
mod cics_pools;
mod cqs_servers;
mod data_sets;
mod dispatchers;
mod duties;
mod evidence;
mod extracts;
mod group_name;
mod groups;
mod ims;
mod inputs;
mod link;
mod making;
mod nearby;
mod overrides;
mod owners;
mod paths;
mod patterns;
mod places;
mod policies;
mod products;
mod queue_managers;
mod restarts;
mod roles;
mod settings;
mod shares;
mod similar_policies;
mod sorting;
mod survey;
mod sysplexes;
mod systems;
mod tied_groups;
mod unsorted;

pub use cqs_servers::{CqsServer, MissingMember};
pub use evidence::{Evidence, Usage};
pub use extracts::LinkedExtract;
pub use ims::Queue;
pub use inputs::resolve_inputs;
pub use link::{Linked, Need, Site};
pub use nearby::Placed;
pub use patterns::Patterns;
pub use policies::Link;
pub use roles::Role;
pub use settings::{SettingChange, Settings};

use crate::member::Member;

/// A file of the run.
#[derive(Debug)]
#[non_exhaustive]
pub struct File {
    /// With `/` between the parts, and from the same root as the other files' paths.
    pub path: String,
    /// What the file defines.
    pub member: Member,
    /// The other files that its IXCMIAPU steps read, by their positions in the list given to [`resolve_inputs`].
    pub policy_inputs: Vec<usize>,
    /// Whether those steps also read a data set that is not in that list, was not understood, or has two files.
    pub lacks_policy_input: bool,
    /// Its library as a folder, where that is not the folder that it is in.
    own_library: Option<String>,
    is_completed: bool,
}

impl File {
    /// The path only places the file among the others. Nothing is read from it.
    pub fn new(path: String, member: Member) -> Self {
        let own_library = paths::own_library(&path, member.is_library);
        Self { path, member, policy_inputs: Vec::new(), lacks_policy_input: false, own_library, is_completed: false }
    }

    /// Whether [`resolve_inputs`] may have changed it. If so, it must be read anew before that is called again.
    pub fn is_completed(&self) -> bool {
        self.is_completed
    }

    /// For [`resolve_inputs`], which changes a member in no other way.
    fn member_to_complete(&mut self) -> &mut Member {
        self.is_completed = true;
        &mut self.member
    }

    /// The folder that stands for the z/OS library which its members are from.
    fn library(&self) -> &str {
        self.own_library.as_deref().unwrap_or_else(|| paths::folder_of(&self.path))
    }
}

/// How a site decides which of its files go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Linking {
    /// A member goes with what is nearest in the folder tree.
    ByNearness,
    /// The members show that the files are one sysplex's.
    BySysplex,
    /// The user listed the files, so all are equally near.
    Declared,
}

impl Linking {
    /// The folder that a file counts as being in. In a declared site, that is the same one for all.
    fn folder_of(self, path: &str) -> &str {
        match self {
            Self::ByNearness | Self::BySysplex => paths::folder_of(path),
            Self::Declared => "",
        }
    }

    /// The same, but one for all files that are known to be of one sysplex.
    fn circle_of(self, path: &str) -> &str {
        match self {
            Self::ByNearness => paths::folder_of(path),
            Self::BySysplex | Self::Declared => "",
        }
    }
}
