//! The `roles` of a `[[site]]` table. The doc comments on `Roles` are descriptions in the JSON Schema.

use schemars::JsonSchema;
use serde::Deserialize;
use sysplex_model::site::Role;

use super::values::Globs;

/// Patterns for DEFINE POLICY names. If one policy is active, any that matches none is retired.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Roles {
    /// The policy in force, and any that is about to be started.
    active: Names,
    /// The policy to go back to.
    backout: Names,
    /// The policies for disaster recovery.
    dr: Names,
    /// Policies that are never started again. They are not compared with the members.
    retired: Names,
}

/// A pattern, or a list of them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "OneOrSeveral")]
#[schemars(with = "OneOrSeveral")]
pub(crate) struct Names(Globs);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a policy's name, or a list of names")]
enum OneOrSeveral {
    One(String),
    Several(Vec<String>),
}

impl TryFrom<OneOrSeveral> for Names {
    type Error = String;

    fn try_from(written: OneOrSeveral) -> Result<Self, String> {
        let patterns = match written {
            OneOrSeveral::One(pattern) => vec![pattern],
            OneOrSeveral::Several(patterns) => patterns,
        };
        Globs::try_from(patterns).map(Self)
    }
}

impl Names {
    pub(crate) fn written(&self) -> &[String] {
        &self.0.written
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        self.0.matches(name)
    }
}

impl Roles {
    /// The first role whose patterns match, so that `retired = "*"` takes only what the others leave.
    pub(crate) fn of(&self, policy: &str) -> Option<Role> {
        let mut roles = self.in_use().into_iter().chain([(Role::Retired, &self.retired)]);
        roles.find(|(_, names)| names.matches(policy)).map(|(role, _)| role)
    }

    /// The roles of the policies that must fit the members.
    pub(crate) fn in_use(&self) -> [(Role, &Names); 3] {
        [(Role::Active, &self.active), (Role::Backout, &self.backout), (Role::Dr, &self.dr)]
    }
}
