//! Where structures are, and where they go when a CF or a machine is lost.
//!
//! It is a model. z/OS also weighs connectivity, volatility, CF level and failure isolation, which no policy states.

mod placement;
mod recovery;
mod scenario;

pub use scenario::{Fate, Load, Move, Scenario};

use std::collections::BTreeMap;

use crate::cfrm::{Policy, Structure, keys};
use crate::size::Size;
use crate::xcf::{Duty, LiveStructure, Role, StructureType};
use placement::{CfIndex, Placement, Whereabouts};
use recovery::{Outage, Recovery};

/// A policy's structures in their CFs, from which the loss of any CF can be played through.
#[derive(Debug)]
pub struct Failover<'a> {
    policy: &'a Policy,
    /// Each CF with only its dump space in it, in the order of the policy.
    empty_loads: Vec<Load<'a>>,
    /// In the order in which z/OS recovers them.
    placements: Vec<Placement<'a>>,
    skipped: Vec<&'a str>,
}

impl<'a> Failover<'a> {
    /// The CFs after this many are ignored. No policy has more, and the work grows with their square.
    pub const MAX_FACILITIES: usize = 32;
    /// Another name for [`Self::MAX_FACILITIES`].
    #[deprecated(note = "use `MAX_FACILITIES`")]
    pub const MOST_FACILITIES: usize = Self::MAX_FACILITIES;

    /// Puts each structure in the first CF of its PREFLIST that its exclusions allow, however full that is.
    ///
    /// `storage` gives a CF's size by its name. A structure that `observe` knows is where it was seen, with the size
    /// that it had, or with its INITSIZE where the policy raises that past it.
    pub fn new<'o>(
        policy: &'a Policy,
        storage: impl Fn(&str) -> Option<Size>,
        observe: impl Fn(&str) -> Option<&'o LiveStructure>,
    ) -> Self {
        let facilities = policy.facilities().iter().take(Self::MAX_FACILITIES);
        let empty_loads = facilities.map(|facility| Load::empty(facility, storage(facility.label()))).collect();
        let mut failover = Self { policy, empty_loads, placements: Vec::new(), skipped: Vec::new() };

        // Those with exclusions go last, since a structure can avoid only what has its place already.
        let mut structures: Vec<_> = policy.structures().iter().enumerate().collect();
        structures.sort_by_key(|(_, structure)| !structure.exclusions().is_empty());
        let mut whereabouts = Whereabouts::default();
        for (position, structure) in structures {
            match failover.place(structure, position, observe(structure.label()), &whereabouts) {
                Some(placement) => {
                    whereabouts.insert(structure.label(), placement.copies.clone());
                    failover.placements.push(placement);
                }
                None => failover.skipped.push(structure.label()),
            }
        }
        // In recovery, the more important go first.
        failover
            .placements
            .sort_by_key(|placement| (placement.structure.get(keys::RECPRTY).value(), placement.position));
        failover
    }

    /// Takes what the members say that the structures are for, in place of what their names suggest.
    pub fn with_duties(mut self, duties: &BTreeMap<String, Duty>) -> Self {
        for placement in &mut self.placements {
            if let Some(duty) = duties.get(placement.structure.label()) {
                placement.duty = duty.clone();
            }
        }
        self
    }

    /// Structures that were left out, because a size or a CF of theirs is not known.
    pub fn skipped(&self) -> &[&'a str] {
        &self.skipped
    }

    /// What each CF holds when none is lost.
    pub fn normal(&self) -> Scenario<'a> {
        self.without(&[])
    }

    /// The loss of each CF, then of each machine that holds several.
    pub fn losses(&self) -> Vec<Scenario<'a>> {
        let mut scenarios: Vec<_> = (0..self.empty_loads.len()).map(|cf| self.without(&[cf])).collect();
        for cf in 0..self.empty_loads.len() {
            let together = self.cfs_on_machine_of(cf);
            // Each machine once: at its first CF.
            if together.len() > 1 && together[0] == cf {
                scenarios.push(self.without(&together));
            }
        }
        scenarios
    }

    /// The same for a CF that is emptied while it still works. `None` if the policy has no such CF.
    pub fn drain(&self, cf: &str) -> Option<Scenario<'a>> {
        let emptied = [self.index_of(cf)?];
        Some(Recovery::run(self.policy, &self.empty_loads, &self.placements, &emptied, Outage::Planned))
    }

    fn without(&self, lost: &[CfIndex]) -> Scenario<'a> {
        Recovery::run(self.policy, &self.empty_loads, &self.placements, lost, Outage::Failure)
    }

    /// The CFs that share a machine with `cf`, itself included. Empty if its machine is not known.
    fn cfs_on_machine_of(&self, cf: CfIndex) -> Vec<CfIndex> {
        let facilities = self.policy.facilities();
        let Some(machine) = facilities[cf].machine() else { return Vec::new() };
        (0..self.empty_loads.len()).filter(|&other| facilities[other].machine() == Some(machine)).collect()
    }

    /// Where a structure is before anything is lost. `None` if a size or a CF of its own is not known.
    fn place(
        &self,
        structure: &'a Structure,
        position: usize,
        seen: Option<&LiveStructure>,
        whereabouts: &Whereabouts<'_>,
    ) -> Option<Placement<'a>> {
        let preflist = structure.preflist().value()?;
        let mut placement = Placement {
            structure,
            position,
            preferred: preflist.iter().map(|cf| self.index_of(cf.name())).collect::<Option<_>>()?,
            copies: Vec::new(),
            initial: structure.initial_size().value()?,
            max: structure.max_size().value()?,
            duty: match seen {
                Some(live) => Duty::guess(&live.name, live.exploiter, live.structure_type),
                None => Duty::guess(structure.label(), None, StructureType::Unknown),
            },
            was_seen: seen.is_some_and(|live| live.allocated == Some(true)),
        };
        if let Some(live) = seen
            && self.knows_place_of(live)
        {
            placement.copies = self.observed_copies(live);
            if let Some(seen_size) = live.primary().and_then(|primary| primary.size) {
                // The size that it has says nothing about an INITSIZE that was not yet in effect.
                let is_raised = initial_size_in_effect(live).is_none_or(|before| placement.initial > before);
                placement.initial = if is_raised { placement.initial.max(seen_size) } else { seen_size };
            }
            placement.max = placement.max.max(placement.initial);
        } else {
            let primary = placement.choose_cf(whereabouts, |_| true)?;
            let secondary = placement.choose_second_cf(primary, self.policy, whereabouts, |_| true);
            placement.copies = [primary].into_iter().chain(secondary).collect();
        }
        Some(placement)
    }

    /// Whether a structure was seen to be in no CF, or in one that the policy has.
    fn knows_place_of(&self, live: &LiveStructure) -> bool {
        live.allocated == Some(false) || live.primary().is_some_and(|primary| self.index_of(&primary.cf).is_some())
    }

    /// The CFs of the policy that a structure was seen in, the primary first.
    fn observed_copies(&self, live: &LiveStructure) -> Vec<CfIndex> {
        [Role::Primary, Role::Secondary]
            .into_iter()
            .filter_map(|role| live.instances.iter().find(|instance| instance.role == role))
            .filter_map(|instance| self.index_of(&instance.cf))
            .collect()
    }

    fn index_of(&self, cf_name: &str) -> Option<CfIndex> {
        self.empty_loads.iter().position(|load| load.cf == cf_name)
    }
}

/// The size that a structure started with, by the policy that its display shows.
fn initial_size_in_effect(live: &LiveStructure) -> Option<Size> {
    live.policy.as_ref()?.showing(keys::INITSIZE.name())?.initial_size().value()
}
