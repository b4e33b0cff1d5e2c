//! The verdict on one structure.

use super::case::Case;
use super::history::Measured;
use super::peak::Peak;
use super::resize::Proposal;
use crate::cfrm::{DEFAULT_FULLTHRESHOLD, Sizes, Structure};
use crate::ims;
use crate::size::Size;
use crate::statement::Statement;
use crate::xcf::{Contents, Duty};

/// How a structure's size suits its use, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// At its INITSIZE, the peak would reach its threshold.
    Undersized,
    /// Its entries ran short while its elements were idle, and another ratio is enough to fix that.
    WrongRatio,
    /// It was nearly empty in many samples over many days.
    Oversized,
    /// It was seen, but never allocated.
    NeverAllocated,
    /// No sample tells its use.
    NotObserved,
    /// Nothing should change.
    Fine,
}

/// What the other members say of a structure.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Background<'a> {
    /// What it is for.
    pub duty: Duty,
    /// Its `STRUCTURE` group in CQSSGxxx, if it is the primary structure of an IMS queue.
    pub queue: Option<&'a Statement>,
    /// The least INITSIZE that holds the backlog which it is meant for.
    pub least_size: Size,
    /// Whether its overflow structure was seen allocated.
    pub has_used_overflow: bool,
}

/// A verdict, and what it rests on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in whole sentences.
    pub reason: String,
    /// Its fullest moment.
    pub peak: Option<Peak>,
    /// The share that it should stay under. `None` where being full is normal.
    pub threshold: Option<f64>,
    /// Other sizes for the policy.
    pub proposed: Option<Sizes>,
    /// Another OBJAVGSZ for CQSSGxxx.
    pub objavgsz: Option<u64>,
    /// How the proposals come about, one step on each line.
    pub working: Vec<String>,
}

impl Verdict {
    /// In their order.
    pub const ALL: &[Self] =
        &[Self::Undersized, Self::WrongRatio, Self::Oversized, Self::NeverAllocated, Self::NotObserved, Self::Fine];

    /// The name in lower case, as reports show it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Undersized => "undersized",
            Self::WrongRatio => "wrong-ratio",
            Self::Oversized => "oversized",
            Self::NeverAllocated => "never-allocated",
            Self::NotObserved => "not-observed",
            Self::Fine => "fine",
        }
    }
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { verdict, reason, peak: None, threshold: None, proposed: None, objavgsz: None, working: Vec::new() }
    }

    pub(super) fn proposing(self, proposal: Proposal) -> Self {
        Self { proposed: Some(proposal.sizes), working: proposal.working, ..self }
    }
}

/// Judges a policy's structure by what was seen of it.
pub fn judge(structure: &Structure, measured: Option<&Measured>, background: &Background<'_>) -> Judgement {
    let Some(measured) = measured else {
        return Judgement::new(Verdict::NotObserved, "No sample shows it.");
    };
    if !measured.was_allocated {
        return judge_unallocated(&background.duty);
    }
    let contents = measured.settle(background.duty.contents);
    let peak = measured.peak(contents);
    if let Some(reason) = why_fullness_says_nothing(contents) {
        return Judgement { peak, ..Judgement::new(Verdict::Fine, reason) };
    }
    let threshold = threshold_of(structure, background.queue);
    let case = Case { structure, measured, background, contents, threshold };
    let mut judgement = match peak {
        Some(peak) => case.judge(peak),
        None if contents == Contents::Cache && measured.highest_use().is_some() => {
            Judgement::new(Verdict::Fine, "A cache is meant to be full, and no sample says how much of it was changed.")
        }
        None => Judgement::new(Verdict::NotObserved, "It was allocated, but no sample has its counts."),
    };
    if contents == Contents::Cache && measured.was_warned_of && judgement.verdict == Verdict::Fine {
        judgement.reason +=
            " But z/OS has warned of it in an IXC585E, whose counts we cannot read for a cache: ask its owner.";
    }
    Judgement { peak, threshold: Some(threshold), ..judgement }
}

fn judge_unallocated(duty: &Duty) -> Judgement {
    // Of JES2's checkpoint structures, one that is not allocated can only be the spare.
    if duty.is_standby || duty.contents == Contents::Checkpoint {
        let reason =
            "An overflow structure or a spare is allocated only when it is needed, and takes no storage until then.";
        return Judgement::new(Verdict::Fine, reason);
    }
    let reason = "It was not allocated in any sample, so it takes no storage. Before you remove it, make sure that it \
        is no spare, and that nothing uses it at the end of a month or a year.";
    Judgement::new(Verdict::NeverAllocated, reason)
}

fn why_fullness_says_nothing(contents: Contents) -> Option<&'static str> {
    match contents {
        Contents::Checkpoint => Some("JES2 formats the whole of its checkpoint, so it is always nearly full."),
        Contents::LogStreams => Some(
            "Logger fills a structure and offloads it in turn, so its peak says nothing about its size. SMF type 88 \
             shows whether it offloads too often.",
        ),
        _ => None,
    }
}

/// FULLTHRESHOLD, or OVFLWMAX if that is lower. A threshold that is off, or far from the usual, is no guide to a size.
pub(super) fn threshold_of(structure: &Structure, queue: Option<&Statement>) -> f64 {
    let full_threshold =
        structure.full_threshold().value().filter(|&percent| percent > 0).unwrap_or(DEFAULT_FULLTHRESHOLD);
    let overflow = queue.and_then(|queue| queue.get(ims::keys::OVFLWMAX).value()).unwrap_or(100);
    full_threshold.min(overflow).clamp(50, 90) as f64 / 100.0
}
