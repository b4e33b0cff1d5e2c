//! Where structures are, and where they go when a CF or a machine is lost.
//!
//! It is a model. z/OS also weighs connectivity, volatility, CF level and failure isolation, which no policy states.

use foldhash::HashMap;

use super::{DuplexMode, Policy, Structure};
use crate::Size;
use crate::xcf::{LiveStructure, Role};

#[derive(Debug)]
pub struct Failover<'a> {
    policy: &'a Policy,
    /// Each CF with only its dump space in it.
    empty: Vec<Load<'a>>,
    placements: Vec<Placement<'a>>,
    skipped: Vec<&'a str>,
}

#[derive(Debug)]
struct Placement<'a> {
    structure: &'a Structure,
    /// Indexes of CFs, as are the rest.
    preferred: Vec<usize>,
    /// The primary first.
    copies: Vec<usize>,
    initial: Size,
    max: Size,
}

/// What one CF holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Load<'a> {
    pub cf: &'a str,
    pub storage: Option<Size>,
    /// Dump space, and each structure at INITSIZE or at its observed size.
    pub initial: Size,
    /// The same, with each structure at SIZE.
    pub max: Size,
    pub structures: usize,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario<'a> {
    /// Empty when all is well.
    pub lost: Vec<&'a str>,
    /// The survivors.
    pub loads: Vec<Load<'a>>,
    pub moves: Vec<Move<'a>>,
}

/// What becomes of a structure that had a copy in a lost CF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    pub structure: &'a str,
    pub size: Size,
    pub fate: Fate<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate<'a> {
    Rebuilt(&'a str),
    /// Its other copy goes on alone, in this CF.
    Simplex(&'a str),
    /// Its other copy goes on, and a new second one is made in this CF.
    Reduplexed(&'a str),
    /// No surviving CF of its PREFLIST has room.
    NoRoom,
    /// No CF of its PREFLIST survives.
    NoCandidate,
}

impl Load<'_> {
    pub fn is_overcommitted(&self) -> bool {
        self.storage.is_some_and(|storage| self.initial > storage)
    }

    /// A CF of unknown size takes anything.
    fn has_room(&self, size: Size) -> bool {
        self.storage.is_none_or(|storage| self.initial.plus(size) <= storage)
    }

    fn add(&mut self, placement: &Placement<'_>) {
        (self.initial, self.max, self.structures) =
            (self.initial.plus(placement.initial), self.max.plus(placement.max), self.structures + 1);
    }
}

impl Move<'_> {
    pub fn lacks_room(&self) -> bool {
        self.fate == Fate::NoRoom
    }
}

/// The CFs that each structure has a copy in so far.
type Whereabouts<'a> = HashMap<&'a str, Vec<usize>>;

impl<'a> Failover<'a> {
    /// No policy has more CFs, and the work grows with their square.
    pub const MAX_FACILITIES: usize = 32;
    /// Another name for [`Self::MAX_FACILITIES`].
    #[deprecated(note = "use `MAX_FACILITIES`")]
    pub const MOST_FACILITIES: usize = Self::MAX_FACILITIES;

    /// Puts each structure in the first CF of its PREFLIST that its exclusions allow, however full that is.
    /// A structure that `observe` knows is where it was seen, with the size that it had.
    pub fn new<'o>(
        policy: &'a Policy,
        storage: impl Fn(&str) -> Option<Size>,
        observe: impl Fn(&str) -> Option<&'o LiveStructure>,
    ) -> Self {
        let empty = policy.facilities().iter().take(Self::MAX_FACILITIES).map(|facility| {
            let dump_space = facility.size("DUMPSPACE").value().unwrap_or_default();
            Load {
                cf: facility.label(),
                storage: storage(facility.label()),
                initial: dump_space,
                max: dump_space,
                structures: 0,
            }
        });
        let mut failover = Self { policy, empty: empty.collect(), placements: Vec::new(), skipped: Vec::new() };
        let mut whereabouts = Whereabouts::default();
        let mut structures: Vec<_> = policy.structures().iter().enumerate().collect();
        // A structure can avoid only what has its place already.
        structures.sort_by_key(|(_, structure)| !structure.exclusions().is_empty());
        let mut placements = Vec::new();
        for (position, structure) in structures {
            match failover.place(structure, observe(structure.label()), &whereabouts) {
                Some(placement) => {
                    whereabouts.insert(structure.label(), placement.copies.clone());
                    placements.push((position, placement));
                }
                None => failover.skipped.push(structure.label()),
            }
        }
        // In recovery, the more important go first.
        placements.sort_by_key(|(position, placement)| (placement.structure.number("RECPRTY").value(), *position));
        failover.placements = placements.into_iter().map(|(_, placement)| placement).collect();
        failover
    }

    fn index(&self, cf: &str) -> Option<usize> {
        self.empty.iter().position(|load| load.cf == cf)
    }

    fn place(
        &self,
        structure: &'a Structure,
        seen: Option<&LiveStructure>,
        whereabouts: &Whereabouts<'_>,
    ) -> Option<Placement<'a>> {
        let preferred =
            structure.preflist().value()?.iter().map(|cf| self.index(cf.name())).collect::<Option<Vec<_>>>()?;
        let mut placement = Placement {
            structure,
            preferred,
            copies: Vec::new(),
            initial: structure.initial_size().value()?,
            max: structure.max_size().value()?,
        };
        match seen.filter(|live| {
            live.allocated == Some(false) || live.primary().is_some_and(|primary| self.index(&primary.cf).is_some())
        }) {
            Some(live) => {
                let instances = [Role::Primary, Role::Secondary]
                    .into_iter()
                    .filter_map(|role| live.instances.iter().find(|instance| instance.role == role));
                placement.copies = instances.filter_map(|instance| self.index(&instance.cf)).collect();
                placement.initial = live.primary().and_then(|primary| primary.size).unwrap_or(placement.initial);
                placement.max = placement.max.max(placement.initial);
            }
            None => {
                let primary = choose(&placement, whereabouts, |_| true)?;
                placement.copies =
                    [primary].into_iter().chain(self.second_copy(&placement, primary, whereabouts, |_| true)).collect();
            }
        }
        Some(placement)
    }

    /// Only DUPLEX(ENABLED) makes one by itself. A site option is a preference, but for SAMESITEONLY.
    fn second_copy(
        &self,
        placement: &Placement<'_>,
        primary: usize,
        whereabouts: &Whereabouts<'_>,
        is_usable: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let duplex = placement.structure.duplex().value().filter(|duplex| duplex.mode == DuplexMode::Enabled)?;
        let site = |cf: usize| self.policy.facilities()[cf].word("SITE").value();
        let suits = |cf| duplex.site.is_none_or(|option| (site(cf) == site(primary)) != (option == "CROSSSITE"));
        let other = |is_suitable: &dyn Fn(usize) -> bool| {
            choose(placement, whereabouts, |cf| cf != primary && is_usable(cf) && is_suitable(cf))
        };
        other(&suits).or_else(|| other(&|_| duplex.site != Some("SAMESITEONLY")))
    }

    /// Structures that were left out, because a size or a CF of theirs is not known.
    pub fn skipped(&self) -> &[&'a str] {
        &self.skipped
    }

    pub fn normal(&self) -> Scenario<'a> {
        self.without(&[])
    }

    /// The loss of each CF, then of each machine that holds several.
    pub fn losses(&self) -> Vec<Scenario<'a>> {
        let all = 0..self.empty.len();
        let machine = |cf: usize| self.policy.facilities()[cf].machine();
        let machines = all.clone().filter_map(|first| {
            let together: Vec<_> =
                all.clone().filter(|&cf| machine(cf).is_some() && machine(cf) == machine(first)).collect();
            (together.len() > 1 && together[0] == first).then_some(together)
        });
        all.clone().map(|cf| vec![cf]).chain(machines).map(|lost| self.without(&lost)).collect()
    }

    fn without(&self, lost: &[usize]) -> Scenario<'a> {
        let (mut loads, mut whereabouts) = (self.empty.clone(), Whereabouts::default());
        let surviving = |placement: &Placement<'_>| {
            placement.copies.iter().copied().filter(|cf| !lost.contains(cf)).collect::<Vec<_>>()
        };
        for placement in &self.placements {
            whereabouts
                .entry(placement.structure.label())
                .insert_entry(surviving(placement))
                .get()
                .iter()
                .for_each(|&cf| loads[cf].add(placement));
        }
        let mut affected: Vec<_> = self
            .placements
            .iter()
            .map(|placement| (placement, surviving(placement)))
            .filter(|(placement, left)| left.len() < placement.copies.len())
            .collect();
        // A second copy gets only the room that is left once everything has a first.
        affected.sort_by_key(|(_, left)| left.len());
        let mut moves = Vec::new();
        for (placement, left) in affected {
            let is_usable = |cf: usize| !lost.contains(&cf) && loads[cf].has_room(placement.initial);
            let target = match left.first() {
                None => choose(placement, &whereabouts, is_usable),
                Some(&survivor) => self.second_copy(placement, survivor, &whereabouts, is_usable),
            };
            let fate = match (left.first(), target) {
                (None, Some(cf)) => Fate::Rebuilt(loads[cf].cf),
                (Some(_), Some(cf)) => Fate::Reduplexed(loads[cf].cf),
                (Some(&survivor), None) => Fate::Simplex(loads[survivor].cf),
                (None, None) if placement.preferred.iter().all(|cf| lost.contains(cf)) => Fate::NoCandidate,
                (None, None) => Fate::NoRoom,
            };
            target.inspect(|&cf| loads[cf].add(placement));
            whereabouts.entry(placement.structure.label()).or_default().extend(target);
            moves.push(Move { structure: placement.structure.label(), size: placement.initial, fate });
        }
        let survivors =
            loads.into_iter().enumerate().filter(|(cf, _)| !lost.contains(cf)).map(|(_, load)| load).collect();
        Scenario { lost: lost.iter().map(|&cf| self.empty[cf].cf).collect(), loads: survivors, moves }
    }
}

/// The first usable CF that holds nothing that the structure excludes, or else the first usable one.
fn choose(
    placement: &Placement<'_>,
    whereabouts: &Whereabouts<'_>,
    is_usable: impl Fn(usize) -> bool,
) -> Option<usize> {
    let structure = placement.structure;
    let exclusions = if structure.flag("ENFORCEORDER").value() == Some(true) { &[] } else { structure.exclusions() };
    let is_apart = |cf: &usize| {
        !exclusions.iter().filter_map(|excluded| whereabouts.get(excluded.name())).any(|copies| copies.contains(cf))
    };
    let mut usable = placement.preferred.iter().copied().filter(|&cf| is_usable(cf));
    usable.clone().find(is_apart).or_else(|| usable.next())
}
