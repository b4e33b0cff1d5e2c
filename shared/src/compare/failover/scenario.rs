//! The outcome of losing some CFs.

use super::placement::Placement;
use crate::cfrm::{Facility, keys};
use crate::size::Size;

/// The CFs and their structures once z/OS has recovered from a loss.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario<'a> {
    /// The names of the lost CFs. Empty when all is well.
    pub lost: Vec<&'a str>,
    /// What each surviving CF holds.
    pub loads: Vec<Load<'a>>,
    /// The structures that had a copy in a lost CF, in the order in which they are recovered.
    pub moves: Vec<Move<'a>>,
}

impl Scenario<'_> {
    /// Whether, as far as is known, every structure has a CF and no CF has too much.
    pub fn fits(&self) -> bool {
        !self.moves.iter().any(Move::has_nowhere_to_go) && !self.loads.iter().any(Load::is_overcommitted)
    }
}

/// What one CF holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Load<'a> {
    /// The CF's name.
    pub cf: &'a str,
    /// How much it can hold, if that is known. A policy does not say.
    pub storage: Option<Size>,
    /// Dump space, and each structure at INITSIZE or at its observed size.
    pub initial: Size,
    /// The same, with each structure at SIZE.
    pub max: Size,
    /// How many structures have a copy in it.
    pub structures: usize,
}

impl<'a> Load<'a> {
    /// See [`is_constrained`](Self::is_constrained).
    pub const CONSTRAINED_PERCENT: u64 = 90;

    /// Whether the structures are known not to fit, even at their initial sizes.
    pub fn is_overcommitted(&self) -> bool {
        self.storage.is_some_and(|storage| self.initial > storage)
    }

    /// The share of its storage that is taken at the initial sizes.
    pub fn initial_share(&self) -> Option<f64> {
        Some(self.initial.share_of(self.storage?))
    }

    /// Whether it is so full that z/OS starts to shrink the structures that have ALLOWAUTOALT(YES).
    pub fn is_constrained(&self) -> bool {
        self.initial_share().is_some_and(|share| share * 100.0 > Self::CONSTRAINED_PERCENT as f64)
    }

    /// Whether its structures are known not to fit once all have grown to their SIZE.
    pub fn is_short_at_max(&self) -> bool {
        self.storage.is_some_and(|storage| self.max > storage)
    }

    /// A CF that holds only its dump space.
    pub(super) fn empty(facility: &'a Facility, storage: Option<Size>) -> Self {
        let dump_space = facility.get(keys::DUMPSPACE).value().unwrap_or_default();
        Self { cf: facility.label(), storage, initial: dump_space, max: dump_space, structures: 0 }
    }

    /// A CF of unknown size takes anything.
    pub(super) fn has_room(&self, size: Size) -> bool {
        self.storage.is_none_or(|storage| self.initial.plus(size) <= storage)
    }

    pub(super) fn add(&mut self, placement: &Placement<'_>) {
        self.initial = self.initial.plus(placement.initial);
        self.max = self.max.plus(placement.max);
        self.structures += 1;
    }
}

/// What becomes of a structure that had a copy in a lost CF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    /// The structure's name.
    pub structure: &'a str,
    /// The room that it needs: INITSIZE, or its observed size.
    pub size: Size,
    /// Where it ends up.
    pub fate: Fate<'a>,
}

impl Move<'_> {
    /// Whether it is lost only because the CFs that could take it are full.
    pub fn lacks_room(&self) -> bool {
        self.fate == Fate::NoRoom
    }

    /// Whether the work that needs it stops.
    pub fn has_nowhere_to_go(&self) -> bool {
        matches!(self.fate, Fate::NoRoom | Fate::NoCandidate | Fate::BothCopiesLost)
    }
}

/// Where a structure ends up after a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate<'a> {
    /// It had no copy left, and is built again in this CF.
    Rebuilt(&'a str),
    /// Its other copy goes on alone, in this CF.
    Simplex(&'a str),
    /// Its other copy goes on, and a new second one is made in this CF.
    Reduplexed(&'a str),
    /// No surviving CF of its PREFLIST has room.
    NoRoom,
    /// No CF of its PREFLIST survives.
    NoCandidate,
    /// It is an overflow structure or a spare that was not seen allocated. If it is needed, it starts in this CF.
    Standby(&'a str),
    /// It is a JES2 checkpoint, which z/OS cannot rebuild once it is lost. JES2 moves to another checkpoint.
    CheckpointMoves,
    /// It is one of two copies of a VSO area, and IMS goes on with the other structure, which has this name.
    OtherCopy(&'a str),
    /// It is one of two copies of a VSO area, and the other is lost too.
    BothCopiesLost,
}
