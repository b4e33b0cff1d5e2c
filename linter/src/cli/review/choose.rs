//! Which policy to review.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use sysplex_model::cfrm::Policy;
use sysplex_model::site::Role;

use crate::cli::failover::shown_name;
use crate::diagnostic::listed;
use crate::project::{Observed, Project, roles_by_place};

/// The policies of the wanted name, or else the active ones, or else all. There is at least one.
pub(super) fn candidates<'a>(project: &'a Project, wanted: Option<&str>) -> Result<Vec<&'a Policy>> {
    let all: Vec<&Policy> = project.files.iter().flat_map(|file| &file.member.policies).collect();
    if all.iter().all(|policy| policy.structures().is_empty()) {
        bail!("found no CFRM policy with structures; give its member or its folder before --observed");
    }
    let mut chosen = all.clone();
    if let Some(wanted) = wanted {
        chosen.retain(|policy| shown_name(policy).eq_ignore_ascii_case(wanted));
        if chosen.is_empty() {
            let names: BTreeSet<&str> = all.into_iter().map(shown_name).collect();
            bail!("found no policy named {wanted}; there are {}", listed(names));
        }
        return Ok(chosen);
    }
    let roles = roles_by_place(&project.sites());
    chosen.retain(|policy| roles.get(&policy.span()) == Some(&Role::Active));
    Ok(if chosen.is_empty() { all } else { chosen })
}

/// The only candidate, or the only one whose structures were seen in its CFs.
pub(super) fn measured_one(project: &Project, candidates: &[&Policy], observed: &Observed) -> Result<Policy> {
    let measured: Vec<&&Policy> = candidates.iter().filter(|policy| observed.has_measured(policy)).collect();
    match (candidates, &measured[..]) {
        ([only], _) | (_, &[only]) => Ok((*only).clone()),
        _ => {
            let names =
                candidates.iter().map(|policy| format!("{} at {}", shown_name(policy), project.place(policy.span())));
            bail!("found the policies {}; choose one with --policy, or name its file", listed(names))
        }
    }
}
