//! Rules that compare a sysplex's policies with each other, with parmlib, and with all that its members need.

mod cf_in_two_sysplexes;
mod cfrmpol_undefined;
mod dr_policy_lacks_structure;
mod policy_defined_twice;
mod signalling_one_way;
mod structure_not_in_cfrm;

use sysplex_model::cfrm::Policy;
use sysplex_model::site::{Role, Site};

rules![
    structure_not_in_cfrm,
    dr_policy_lacks_structure,
    cfrmpol_undefined,
    policy_defined_twice,
    cf_in_two_sysplexes,
    signalling_one_way
];

/// The site's own policies that have this role.
pub(super) fn with_role<'a>(site: &Site<'a>, role: Role) -> impl Iterator<Item = &'a Policy> {
    site.own_policies().iter().map(|policy| policy.definition).filter(move |policy| site.role(policy) == Some(role))
}
