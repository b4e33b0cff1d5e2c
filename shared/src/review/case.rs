//! Weighs an allocated structure's peak against its sizes: too small, wrongly divided, too large, or right.

use super::history::Measured;
use super::judge::{Background, Judgement, Verdict};
use super::peak::{Need, Peak, SizeSource, percent};
use super::ratio::{Imbalance, imbalance};
use super::resize::{MIN_DAYS_TO_SHRINK, MIN_SAMPLES_TO_SHRINK, Rounding, grow, shrink};
use crate::cfrm::{Sizes, Structure};
use crate::ims::{self, DEFAULT_OVFLWMAX, Ratio};
use crate::size::Size;
use crate::xcf::{Contents, Duty};

/// From here on the structure may have refused work, so the load that it was offered is not known.
const NEARLY_FULL: f64 = 0.95;

/// An allocated structure whose fullness means something.
pub(super) struct Case<'a> {
    pub(super) structure: &'a Structure,
    pub(super) measured: &'a Measured,
    pub(super) background: &'a Background<'a>,
    pub(super) contents: Contents,
    pub(super) threshold: f64,
}

impl Case<'_> {
    pub(super) fn judge(&self, peak: Peak) -> Judgement {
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
                "It was {} full, but that peak takes only {} of the {} that the policy starts it with.",
                percent(peak.share),
                percent(need.share_of(sizes.initial)),
                sizes.initial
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
        if self.measured.has_overflowed || self.background.has_used_overflow {
            let reason = "No sample is at its threshold, but it has been in overflow, so it was fuller than they show. It is \
                not shrunk. Find out why it overflowed, and raise its sizes if that may happen again.";
            return Judgement::new(Verdict::Fine, reason);
        }
        let Some(proposal) = shrink(sizes, self.measured, self.threshold, self.least_size()) else {
            return Judgement::new(Verdict::Fine, under_threshold);
        };
        // Auto-alter may take a structure down to three quarters of its INITSIZE.
        let largest_seen = self.measured.largest.and_then(|sample| sample.size).unwrap_or_default();
        if largest_seen.bytes() < sizes.initial.bytes() / 4 * 3 {
            let reason = "It was nearly empty, but the policy gives it more than it had in any sample. That may be a planned \
                increase, so it is not undone.";
            return Judgement::new(Verdict::Fine, reason);
        }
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
        if matches!(self.contents, Contents::ImsQueues | Contents::MqQueues | Contents::MqQueuesWithoutOffload) {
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

fn why_never_shrunk(contents: Contents, duty: &Duty) -> Option<&'static str> {
    match contents {
        Contents::Locks => {
            Some("A lock structure is never shrunk for being empty: a smaller table brings false contention.")
        }
        Contents::Signals => {
            Some("A signalling structure is never shrunk for being empty: its size follows from its paths.")
        }
        Contents::RecoveryData => Some("It is nearly empty until a member fails, so it is never shrunk."),
        _ if duty.other_copy.is_some() => {
            Some("The two copies of a VSO area must hold the same, so neither is shrunk.")
        }
        _ if duty.is_standby => {
            Some("An overflow structure or a spare is sized for an emergency, so it is never shrunk.")
        }
        _ => None,
    }
}
