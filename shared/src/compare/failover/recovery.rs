//! Plays through the loss of some CFs.

use foldhash::HashSet;

use super::placement::{CfIndex, Placement, Whereabouts};
use super::scenario::{Fate, Load, Move, Scenario};
use crate::cfrm::Policy;
use crate::xcf::Contents;

/// Why the CFs go away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outage {
    /// What they held is gone.
    Failure,
    /// They still work, so z/OS can copy any structure out of them.
    Planned,
}

/// The state of the CFs while the structures that lost a copy are placed again.
pub(super) struct Recovery<'a, 'l> {
    policy: &'a Policy,
    lost: &'l [CfIndex],
    /// For every CF, lost or not.
    loads: Vec<Load<'a>>,
    whereabouts: Whereabouts<'a>,
}

/// A structure that had a copy in a lost CF.
struct Affected<'p, 'a> {
    placement: &'p Placement<'a>,
    /// The CF of its other copy, if it had two and that one is left.
    survivor: Option<CfIndex>,
}

impl<'a, 'l> Recovery<'a, 'l> {
    /// `placements` are in the order in which they are to be recovered.
    pub(super) fn run(
        policy: &'a Policy,
        empty_loads: &[Load<'a>],
        placements: &[Placement<'a>],
        lost: &'l [CfIndex],
        outage: Outage,
    ) -> Scenario<'a> {
        let mut recovery = Self { policy, lost, loads: empty_loads.to_vec(), whereabouts: Whereabouts::default() };
        let mut affected = recovery.keep_surviving_copies(placements);
        // A second copy gets only the room that is left once everything has a first.
        affected.sort_by_key(|structure| structure.survivor.is_some());
        let lost_whole: HashSet<&str> =
            affected.iter().filter(|one| one.survivor.is_none()).map(|one| one.placement.structure.label()).collect();
        let mut moves = Vec::new();
        for Affected { placement, survivor } in affected {
            let fate = match survivor {
                Some(survivor) => recovery.reduplex(placement, survivor),
                None => {
                    // Whatever takes the place of a structure that is not rebuilt needs the same room.
                    let rebuilt = recovery.rebuild(placement);
                    recovery.fate_by_duty(placement, rebuilt, outage, &lost_whole)
                }
            };
            moves.push(Move { structure: placement.structure.label(), size: placement.initial, fate });
        }
        let survivors = recovery.loads.into_iter().enumerate().filter(|(cf, _)| !lost.contains(cf));
        Scenario {
            lost: lost.iter().map(|&cf| empty_loads[cf].cf).collect(),
            loads: survivors.map(|(_, load)| load).collect(),
            moves,
        }
    }

    /// Loads the CFs with the copies that are not lost, and returns the structures that lost any.
    fn keep_surviving_copies<'p>(&mut self, placements: &'p [Placement<'a>]) -> Vec<Affected<'p, 'a>> {
        let mut affected = Vec::new();
        for placement in placements {
            let surviving: Vec<_> = placement.copies.iter().copied().filter(|cf| !self.lost.contains(cf)).collect();
            for &cf in &surviving {
                self.loads[cf].add(placement);
            }
            if surviving.len() < placement.copies.len() {
                affected.push(Affected { placement, survivor: surviving.first().copied() });
            }
            self.whereabouts.insert(placement.structure.label(), surviving);
        }
        affected
    }

    /// Finds a CF for a structure that has no copy left.
    fn rebuild(&mut self, placement: &Placement<'a>) -> Fate<'a> {
        match placement.choose_cf(&self.whereabouts, |cf| self.can_take(cf, placement)) {
            Some(cf) => {
                self.add_copy(cf, placement);
                Fate::Rebuilt(self.loads[cf].cf)
            }
            None if placement.preferred.iter().all(|cf| self.lost.contains(cf)) => Fate::NoCandidate,
            None => Fate::NoRoom,
        }
    }

    /// What becomes of a structure that has no copy left, given where a rebuild would put it.
    fn fate_by_duty(
        &self,
        placement: &Placement<'a>,
        rebuilt: Fate<'a>,
        outage: Outage,
        lost_whole: &HashSet<&str>,
    ) -> Fate<'a> {
        let duty = &placement.duty;
        if let Fate::Rebuilt(cf) = rebuilt
            && duty.is_standby
            && !placement.was_seen
        {
            return Fate::Standby(cf);
        }
        if outage == Outage::Planned {
            return rebuilt;
        }
        if duty.contents == Contents::Checkpoint {
            return Fate::CheckpointMoves;
        }
        match duty.other_copy.as_deref().and_then(|name| self.policy.structure(name)) {
            Some(other) if lost_whole.contains(other.label()) => Fate::BothCopiesLost,
            Some(other) => Fate::OtherCopy(other.label()),
            None => rebuilt,
        }
    }

    /// Finds a CF for a new second copy of a structure that goes on in `survivor`.
    fn reduplex(&mut self, placement: &Placement<'a>, survivor: CfIndex) -> Fate<'a> {
        match placement.choose_second_cf(survivor, self.policy, &self.whereabouts, |cf| self.can_take(cf, placement)) {
            Some(cf) => {
                self.add_copy(cf, placement);
                Fate::Reduplexed(self.loads[cf].cf)
            }
            None => Fate::Simplex(self.loads[survivor].cf),
        }
    }

    fn can_take(&self, cf: CfIndex, placement: &Placement<'_>) -> bool {
        !self.lost.contains(&cf) && self.loads[cf].has_room(placement.initial)
    }

    fn add_copy(&mut self, cf: CfIndex, placement: &Placement<'a>) {
        self.loads[cf].add(placement);
        self.whereabouts.entry(placement.structure.label()).or_default().push(cf);
    }
}
