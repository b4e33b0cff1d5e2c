//! From the storage that was in use to the sizes of a policy.
//!
//! New sizes follow from the measurements alone, so a policy that has taken them gets no further proposal.

use super::history::Measured;
use super::peak::{Need, percent};
use crate::cfrm::Sizes;
use crate::ims::QueueSizing;
use crate::size::Size;

/// A structure is not made smaller on fewer samples than this.
pub(super) const MIN_SAMPLES_TO_SHRINK: u64 = 100;
/// Nor on samples from fewer days, since a bank's load differs through the week.
pub(super) const MIN_DAYS_TO_SHRINK: usize = 7;

/// The true peak lies between two samples, and the load grows.
const HEADROOM: f64 = 1.5;
/// A structure that has been fuller than this is not oversized.
const MAX_SHARE_TO_SHRINK: f64 = 0.25;
/// A structure's fixed controls are not known. IBM found that one of MQ's needed 41M at CF level 25.
const SMALLEST: Size = Size::from_bytes(48 << 20);
const LARGEST: Size = Size::from_bytes(1 << 40);
const MEGABYTE: u64 = 1 << 20;

/// New sizes, and how they come about.
pub(super) struct Proposal {
    pub(super) sizes: Sizes,
    pub(super) working: Vec<String>,
}

/// How to round a new INITSIZE up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Megabytes,
    /// As IBM advises for a lock structure.
    PowerOfTwo,
}

/// Sizes at which the need, with headroom, stays under the threshold.
pub(super) fn grow(old: Sizes, need: &Need, threshold: f64, rounding: Rounding) -> Proposal {
    let mut initial = in_megabytes(need.bytes().bytes() as f64 * HEADROOM / threshold);
    let mut formula = format!("{} x {HEADROOM} for headroom / {}", need.bytes().rounded(), percent(threshold));
    if rounding == Rounding::PowerOfTwo {
        initial = Size::from_bytes(initial.bytes().next_power_of_two());
        formula += ", rounded up to a power of two";
    }
    // IBM's health check objects to a SIZE of more than twice INITSIZE.
    let max = scaled_max(old, initial).min(initial.plus(initial)).max(old.max).max(initial);
    let sizes = Sizes { max, initial, min: old.min };
    Proposal { sizes, working: working(old, sizes, need, formula) }
}

/// Smaller sizes, if the structure was nearly empty and a quarter or more can be saved. `least` is the INITSIZE that
/// other members ask for.
pub(super) fn shrink(old: Sizes, measured: &Measured, threshold: f64, least: Size) -> Option<Proposal> {
    // Without a size that was seen, each review would shrink the result of the last.
    let largest_seen = measured.largest?.size?;
    if measured.highest_use()? >= MAX_SHARE_TO_SHRINK {
        return None;
    }
    let need = measured.most_in_use(old.initial)?;
    let overhead = QueueSizing::FIXED_OVERHEAD;
    let for_peak = in_megabytes(need.bytes().bytes() as f64 * HEADROOM / threshold).plus(overhead);
    let formula = format!(
        "{} x {HEADROOM} for headroom / {} + {overhead} for controls",
        need.bytes().rounded(),
        percent(threshold)
    );
    let floors = [
        (for_peak, formula),
        (
            in_megabytes(largest_seen.bytes() as f64 / 2.0),
            format!("half of {}, the most that is taken in one step", largest_seen.rounded()),
        ),
        (SMALLEST, "the least that is proposed for any structure".to_owned()),
        (in_megabytes(least.bytes() as f64), "what its STRMIN or its profile asks for".to_owned()),
    ];
    let (initial, formula) = floors.into_iter().max_by_key(|(size, _)| *size)?;
    if initial.bytes() > old.initial.bytes() / 4 * 3 {
        return None;
    }
    let sizes = Sizes { max: scaled_max(old, initial).max(initial), initial, min: old.min.map(|min| min.min(initial)) };
    Some(Proposal { sizes, working: working(old, sizes, &need, formula) })
}

/// The SIZE that stands to a new INITSIZE as the old ones did to each other, in whole megabytes.
fn scaled_max(old: Sizes, initial: Size) -> Size {
    let bytes = u128::from(initial.bytes()) * u128::from(old.max.bytes()) / u128::from(old.initial.bytes().max(1));
    in_megabytes(bytes as f64)
}

fn in_megabytes(bytes: f64) -> Size {
    // A few bytes that come from rounding the need must not cost a megabyte.
    let megabytes = (bytes / MEGABYTE as f64 - 1e-4).ceil().max(1.0) as u64;
    Size::from_bytes(megabytes.saturating_mul(MEGABYTE)).min(LARGEST)
}

fn working(old: Sizes, new: Sizes, need: &Need, formula: String) -> Vec<String> {
    let mut lines = vec![format!("In use: {}", need.working())];
    if old.max == old.initial {
        lines.push(format!("SIZE {} -> {}: {formula}", old.max, new.max));
    } else {
        lines.push(format!("INITSIZE {} -> {}: {formula}", old.initial, new.initial));
        if new.max != old.max {
            let times = new.max.bytes() as f64 / new.initial.bytes() as f64;
            lines
                .push(format!("SIZE {} -> {}: {times:.1} times INITSIZE, so that it can still grow", old.max, new.max));
        }
    }
    if let (Some(old_min), Some(new_min)) = (old.min, new.min)
        && old_min != new_min
    {
        lines.push(format!(
            "MINSIZE {old_min} -> {new_min}: it may not be above INITSIZE; ask CFSizer whether that is safe"
        ));
    }
    lines
}
