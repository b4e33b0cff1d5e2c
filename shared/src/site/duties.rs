//! What the members say that each structure is for.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Usage;
use super::link::Site;
use crate::ims::keys;
use crate::kind::Kind;
use crate::mq;
use crate::structure_ref::StructureRef;
use crate::xcf::{Contents, Duty, StructureType};

impl Site<'_> {
    /// By the structures' names. One that no member needs is not in it: see [`Duty::guess`].
    pub fn duties(&self) -> &BTreeMap<String, Duty> {
        // They take a pass over every policy, and are asked for once for each.
        self.duties.get_or_init(|| self.find_duties().into_iter().map(|(name, duty)| (name.to_owned(), duty)).collect())
    }

    fn find_duties(&self) -> BTreeMap<&str, Duty> {
        let mut duties: BTreeMap<&str, Duty> = BTreeMap::new();
        for need in self.needs() {
            let reference = need.reference;
            let is_spare = need.usage == Usage::Spare || (reference.named_by == Kind::Jes2 && !reference.is_essential);
            let duty = Duty { is_standby: is_spare, ..Duty::holding(contents_for(reference)) };
            duties.entry(&reference.name).or_insert(duty).is_standby &= is_spare;
        }
        // These members name structures of several sorts, so the keyword must decide.
        for linked in self.ims_members() {
            for group in &linked.member.definition.groups {
                if let Some(duty) = group.get(keys::OVFLWSTR).value().and_then(|name| duties.get_mut(name)) {
                    duty.is_standby = true;
                }
                if group.kind() == "RSRCSTRUCTURE"
                    && let Some(duty) = group.name().and_then(|name| duties.get_mut(name))
                {
                    duty.contents = Contents::ImsResources;
                }
            }
        }
        for linked in self.extracts() {
            if let Some(duty) = linked.extract.known(keys::CFIRLM).and_then(|name| duties.get_mut(name)) {
                duty.contents = Contents::Locks;
            }
            if let (Some(first), Some(second)) =
                (linked.extract.known(keys::CFSTR1), linked.extract.known(keys::CFSTR2))
            {
                for (name, other) in [(first, second), (second, first)] {
                    duties.entry(name).or_default().other_copy = Some(other.to_owned());
                }
            }
        }
        self.settle_mq_duties(&mut duties);
        duties
    }

    fn settle_mq_duties<'s>(&'s self, duties: &mut BTreeMap<&'s str, Duty>) {
        /// Below this CFLEVEL, a CFSTRUCT has no offload rules.
        const OFFLOAD_LEVEL: u64 = 5;
        // Even without MQ's members, a group's CSQ_ADMIN shows how the names of its other structures start.
        let names =
            || self.policies().iter().flat_map(|policy| policy.definition.structures()).filter_map(|one| one.name());
        let groups: BTreeSet<&str> = names().filter_map(|name| name.strip_suffix(mq::ADMIN_STRUCTURE)).collect();
        for name in names() {
            if name.split_at_checked(4).is_some_and(|(prefix, rest)| groups.contains(prefix) && !rest.contains('_')) {
                duties.entry(name).or_insert_with(|| Duty::holding(Contents::MqQueues));
            }
        }
        for (group, _) in self.mq_groups() {
            for structure in group.structures() {
                if structure.get(mq::keys::CFLEVEL).value().is_some_and(|level| level < OFFLOAD_LEVEL)
                    && let Some((group_name, name)) = group.name().zip(structure.name())
                    && let Some(duty) = duties.get_mut(mq::cfrm_name(group_name, name).as_str())
                {
                    duty.contents = Contents::MqQueuesWithoutOffload;
                }
            }
        }
    }
}

fn contents_for(reference: &StructureRef) -> Contents {
    let of_product = |exploiter| Contents::of(&reference.name, exploiter, StructureType::Unknown);
    match reference.named_by {
        Kind::Jes2 => Contents::Checkpoint,
        Kind::Logr => Contents::LogStreams,
        Kind::Couple => Contents::Signals,
        Kind::Ieasys | Kind::Igdsms | Kind::IrlmProcedure => Contents::Locks,
        Kind::Dfsvsm | Kind::Dbrc => Contents::Cache,
        Kind::Cqssg | Kind::Cqssl | Kind::Dfssq | Kind::Dfsdf => Contents::ImsQueues,
        Kind::Cslri => Contents::ImsResources,
        Kind::Mqsc | Kind::Zparm => of_product("mq"),
        Kind::Db2Zparm => of_product("db2"),
        _ => Contents::Other,
    }
}
