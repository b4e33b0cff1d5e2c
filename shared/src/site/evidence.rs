//! How sure we are that a member goes with some policies, and that it is used at all.

/// Why a member is linked with its policies. The strongest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Evidence {
    /// The user put them into one site.
    Config,
    /// It names their sysplex.
    SysplexName,
    /// An IPL of their sysplex reads it.
    Ipl,
    /// They have its structures, and other sysplexes' policies have fewer.
    StructureNames,
    /// It names or is named by a member of their sysplex, or shares a server or a structure with one.
    OtherMember,
    /// They are the nearest in the folder tree, or a folder above it has their sysplex's name.
    Folder,
}

impl Evidence {
    /// `config`, `members` or `nearness`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::SysplexName | Self::Ipl | Self::StructureNames | Self::OtherMember => "members",
            Self::Folder => "nearness",
        }
    }

    /// In words that can follow "linked by".
    pub fn reason(self) -> &'static str {
        match self {
            Self::Config => "the config",
            Self::SysplexName => "the name of the sysplex",
            Self::Ipl => "the IPL that reads it",
            Self::StructureNames => "the names of its structures",
            Self::OtherMember => "another member",
            Self::Folder => "its folder",
        }
    }
}

/// Whether a member is in use. A library keeps spare and old members beside those that are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    /// The members that pick one of its kind are in the run, and pick others.
    Spare,
    /// Nothing in the run says.
    Possible,
    /// An IPL reads it, or a procedure starts with it.
    Picked,
}
