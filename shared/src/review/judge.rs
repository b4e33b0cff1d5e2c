//! The verdict on one structure.

use super::history::Measured;
use super::peak::{Need, Peak, SizeSource, percent};
use super::ratio::{Imbalance, imbalance};
use super::resize::{MIN_DAYS_TO_SHRINK, MIN_SAMPLES_TO_SHRINK, Proposal, Rounding, grow, shrink};
use crate::cfrm::{DEFAULT_FULLTHRESHOLD, Sizes, Structure};
use crate::ims::{self, DEFAULT_OVFLWMAX, Ratio};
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

/// From here on the structure may have refused work, so the load that it was offered is not known.
const NEARLY_FULL: f64 = 0.95;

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
    fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { verdict, reason, peak: None, threshold: None, proposed: None, objavgsz: None, working: Vec::new() }
    }

    fn proposing(self, proposal: Proposal) -> Self {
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
    let judgement = match peak {
        Some(peak) => case.judge(peak),
        None if contents == Contents::Cache && measured.highest_use().is_some() => {
            Judgement::new(Verdict::Fine, "A cache is meant to be full, and no sample says how much of it was changed.")
        }
        None => Judgement::new(Verdict::NotObserved, "It was allocated, but no sample has its counts."),
    };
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

fn why_never_shrunk(contents: Contents, duty: &Duty) -> Option<&'static str> {
    match contents {
        Contents::Locks => {
            Some("A lock structure is never shrunk for being empty: a smaller table brings false contention.")
        }
        Contents::Signals => {
            Some("A signalling structure is never shrunk for being empty: its size follows from its paths.")
        }
        Contents::RecoveryData => Some("It is nearly empty until a member fails, so it is never shrunk."),
        _ if duty.is_standby => {
            Some("An overflow structure or a spare is sized for an emergency, so it is never shrunk.")
        }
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

/// An allocated structure whose fullness means something.
struct Case<'a> {
    structure: &'a Structure,
    measured: &'a Measured,
    background: &'a Background<'a>,
    contents: Contents,
    threshold: f64,
}

impl Case<'_> {
    fn judge(&self, peak: Peak) -> Judgement {
        let imbalance = self.imbalance();
        if let Some(imbalance) = &imbalance
            && (imbalance.share_if_corrected < self.threshold || self.contents == Contents::ImsResources)
        {
            return self.wrong_ratio(imbalance);
        }
        let Some(sizes) = self.structure.sizes() else {
            let is_short = peak.share >= self.threshold && !self.is_held_by_offload(peak);
            let reason = format!(
                "It was {} full. Its sizes in the policy cannot be read, so none are proposed.",
                percent(peak.share)
            );
            return Judgement::new(if is_short { Verdict::Undersized } else { Verdict::Fine }, reason);
        };
        let need = self.measured.need(self.contents, sizes.initial);
        if let Some(need) = need
            && need.share_of(sizes.initial) >= self.threshold
        {
            return self.undersized(sizes, &need, imbalance);
        }
        if self.is_held_by_offload(peak) && peak.share >= self.threshold {
            return Judgement::new(
                Verdict::Fine,
                "MQ's offload rules kept its storage from filling, and it had entries to spare.",
            );
        }
        if let Some(need) = need
            && peak.share >= self.threshold
        {
            let reason = format!(
                "It was {} full while it was smaller than the policy's {}, in which its peak takes {}.",
                percent(peak.share),
                sizes.initial,
                percent(need.share_of(sizes.initial))
            );
            return Judgement::new(Verdict::Fine, reason);
        }
        self.fine_or_oversized(sizes)
    }

    fn is_held_by_offload(&self, peak: Peak) -> bool {
        peak.pool.is_some_and(|pool| self.contents.is_held_by_offload(pool, peak.share))
    }

    fn imbalance(&self) -> Option<Imbalance> {
        // An overflow structure has no OBJAVGSZ of its own.
        if !matches!(self.contents, Contents::ImsQueues | Contents::ImsResources) || self.background.duty.is_standby {
            return None;
        }
        let overflow = self.background.queue.and_then(|queue| queue.get(ims::keys::OVFLWMAX).value());
        imbalance(self.measured, self.threshold, overflow.unwrap_or(DEFAULT_OVFLWMAX) as f64 / 100.0)
    }

    fn wrong_ratio(&self, imbalance: &Imbalance) -> Judgement {
        let seen = format!(
            "Its entries reached {} while only {} of its elements were in use.",
            percent(imbalance.entries),
            percent(imbalance.elements)
        );
        if self.contents == Contents::ImsResources {
            let advice = "It needs more entries for each element, not more storage: see ENTRY and ELEMENT in CQSSGxxx.";
            return Judgement::new(Verdict::WrongRatio, format!("{seen} {advice}"));
        }
        let objavgsz = self.new_objavgsz(imbalance);
        let advice = match objavgsz {
            Some(objavgsz) => format!("It needs OBJAVGSZ={objavgsz}, not more storage."),
            None => "It needs another ratio, not more storage, and CQSSGxxx has the right OBJAVGSZ already.".to_owned(),
        };
        let reason = format!("{seen} {advice} OBJAVGSZ counts only when the structure is cold started.");
        Judgement { objavgsz, working: imbalance.working.clone(), ..Judgement::new(Verdict::WrongRatio, reason) }
    }

    /// `None` if the member's value gives the right ratio already.
    fn new_objavgsz(&self, imbalance: &Imbalance) -> Option<u64> {
        let written = self.background.queue.and_then(|queue| queue.get(ims::keys::OBJAVGSZ).value());
        let is_right =
            written.is_some_and(|written| Ratio::of_objavgsz(written) == Ratio::of_objavgsz(imbalance.objavgsz));
        if is_right { None } else { Some(imbalance.objavgsz) }
    }

    fn undersized(&self, sizes: Sizes, need: &Need, imbalance: Option<Imbalance>) -> Judgement {
        let what = if self.contents == Contents::Cache { "Changed data" } else { "Its peak" };
        let mut reason = format!(
            "{what} takes {} of the {} that it starts with, and its threshold is {}.",
            percent(need.share_of(sizes.initial)),
            sizes.initial,
            percent(self.threshold)
        );
        if need.share >= NEARLY_FULL {
            reason += " It was all but full, so it may need much more than was seen.";
        }
        if need.size_is == SizeSource::Assumed {
            reason += " Add a reply to D XCF,STR that shows its size, since it may have been altered.";
        }
        let rounding = if self.contents == Contents::Locks { Rounding::PowerOfTwo } else { Rounding::Megabytes };
        let mut judgement =
            Judgement::new(Verdict::Undersized, reason).proposing(grow(sizes, need, self.threshold, rounding));
        if let Some(imbalance) = imbalance {
            judgement.reason +=
                " Its entries also run out before its elements, but another OBJAVGSZ alone is not enough.";
            judgement.working.extend(imbalance.working);
        }
        judgement
    }

    fn fine_or_oversized(&self, sizes: Sizes) -> Judgement {
        let under_threshold = match self.contents {
            Contents::Cache => {
                "Its changed data stayed under its threshold, and the rest of a cache is meant to be full."
            }
            _ => "It stayed under its threshold.",
        };
        if let Some(reason) = why_never_shrunk(self.contents, &self.background.duty) {
            return Judgement::new(Verdict::Fine, format!("{under_threshold} {reason}"));
        }
        let Some(proposal) = shrink(sizes, self.measured, self.threshold, self.least_size()) else {
            return Judgement::new(Verdict::Fine, under_threshold);
        };
        let (samples, days) = (self.measured.samples, self.measured.days());
        if samples < MIN_SAMPLES_TO_SHRINK || days < MIN_DAYS_TO_SHRINK {
            let reason = format!(
                "It was nearly empty, but few samples never justify shrinking: that takes {MIN_SAMPLES_TO_SHRINK} \
                 samples, on {MIN_DAYS_TO_SHRINK} different days."
            );
            return Judgement::new(Verdict::Fine, reason);
        }
        let highest = percent(self.measured.highest_use().unwrap_or_default());
        let mut reason = format!("No more than {highest} of it was in use, in {samples} samples on {days} days.");
        if matches!(self.contents, Contents::ImsQueues | Contents::MqQueues) {
            reason += " A queue must also hold the backlog of an outage, which these days may not have had.";
        }
        Judgement::new(Verdict::Oversized, reason).proposing(proposal)
    }

    fn least_size(&self) -> Size {
        const STRMIN_BLOCK_BYTES: u64 = 4096;
        let blocks = self.background.queue.and_then(|queue| queue.get(ims::keys::STRMIN).value()).unwrap_or(0);
        Size::from_bytes(blocks.saturating_mul(STRMIN_BLOCK_BYTES)).max(self.background.least_size)
    }
}
