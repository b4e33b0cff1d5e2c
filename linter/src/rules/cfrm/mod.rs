//! Rules about one CFRM policy.

mod autoalter_off_by_fullthreshold;
mod cf_overcommitted;
mod db2_gbp_not_duplexed;
mod db2_lock_sca_duplex_mismatch;
mod db2_missing_structure;
mod duplex_needs_two_cfs;
mod duplex_site_unsatisfiable;
mod duplicate_cf_identity;
mod enforceorder_ignores_excllist;
mod excllist_same_first_cf;
mod excludes_itself;
mod failover_does_not_fit;
mod initsize_above_size;
mod initsize_without_alter_support;
mod minsize_above_initsize;
mod no_dumpspace;
mod one_machine_policy;
mod policy_exceeds_cds_limits;
mod preflist_one_machine;
mod scm_keywords_unpaired;
mod signalling_not_redundant;
mod single_cf;
pub(super) mod size_below_observed_need;
mod size_over_twice_initsize;
mod structure_too_small;
mod undefined_cf;
mod undefined_excllist_structure;
mod unused_cf;

use sysplex_model::cfrm::{Facility, Policy, Structure};

rules![
    initsize_above_size,
    minsize_above_initsize,
    size_over_twice_initsize,
    structure_too_small,
    size_below_observed_need,
    undefined_cf,
    undefined_excllist_structure,
    excludes_itself,
    duplicate_cf_identity,
    duplex_needs_two_cfs,
    duplex_site_unsatisfiable,
    single_cf,
    preflist_one_machine,
    autoalter_off_by_fullthreshold,
    enforceorder_ignores_excllist,
    scm_keywords_unpaired,
    excllist_same_first_cf,
    unused_cf,
    no_dumpspace,
    one_machine_policy,
    policy_exceeds_cds_limits,
    initsize_without_alter_support,
    db2_missing_structure,
    db2_gbp_not_duplexed,
    db2_lock_sca_duplex_mismatch,
    signalling_not_redundant,
    cf_overcommitted,
    failover_does_not_fit
];

/// The machine that two or more CFs are all on.
fn common_machine<'a>(facilities: impl IntoIterator<Item = &'a Facility>) -> Option<[&'a str; 4]> {
    let mut facilities = facilities.into_iter().peekable();
    let machine = facilities.next()?.machine()?;
    let has_others = facilities.peek().is_some();
    if has_others && facilities.all(|other| other.machine() == Some(machine)) { Some(machine) } else { None }
}

/// The first CF of a structure's PREFLIST.
pub(super) fn first_choice(structure: &Structure) -> Option<&str> {
    Some(structure.preflist().value()?.first()?.name())
}

/// A Db2 data sharing group, which is known by these two structures.
struct Db2Group<'a> {
    name: &'a str,
    lock: &'a Structure,
    /// The shared communications area.
    sca: &'a Structure,
}

fn db2_groups(policy: &Policy) -> impl Iterator<Item = Db2Group<'_>> {
    policy.structures().iter().filter_map(|lock| {
        let name = lock.name()?.strip_suffix("_LOCK1")?;
        let sca = policy.structure(&format!("{name}_SCA"))?;
        Some(Db2Group { name, lock, sca })
    })
}

/// The group buffer pools that every Db2 group needs.
pub(super) const NEEDED_POOLS: [&str; 4] = ["GBP0", "GBP8K0", "GBP16K0", "GBP32K"];

/// `DBP0`, if a structure's name is like `DBP0_GBP0` or `DBP0_GBP32K`.
pub(super) fn group_of_buffer_pool(name: &str) -> Option<&str> {
    // As an array it is found by a plain loop, which suits so short a text.
    let (group, pool) = name.rsplit_once(['_'])?;
    if pool.strip_prefix("GBP")?.starts_with(|first: char| first.is_ascii_digit()) { Some(group) } else { None }
}

/// What z/OS knows a policy's CFs by, for those whose hardware is known in full.
pub(super) fn known_cfs(policy: &Policy) -> impl Iterator<Item = String> {
    policy.facilities().iter().filter_map(Facility::identity)
}
