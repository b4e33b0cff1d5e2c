//! Whether a policy takes away room that a structure was seen to need.

use jiff::civil::DateTime;

use super::history::Measured;
use super::judge::threshold_of;
use super::peak::{Need, SizeSource};
use crate::cfrm::{Structure, keys};
use crate::size::Size;
use crate::statement::Key;
use crate::xcf::{Contents, Duty};

/// A SIZE or an INITSIZE that is lowered so far that the peak would reach the structure's threshold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortfall {
    /// Which of the two. SIZE if both are.
    pub keyword: Key<Size>,
    /// The keyword's value in the policy.
    pub lowered_to: Size,
    /// Its value in the policy in effect. `None` if all that is known is that the structure was once larger.
    pub lowered_from: Option<Size>,
    /// The storage that was in use at the peak. Above `lowered_to`, it would not have fitted at all.
    pub needed: Size,
    /// The least size at which the peak stays under the threshold.
    pub enough: Size,
    /// When that was.
    pub at: Option<DateTime>,
    /// How `needed` comes about.
    pub working: String,
}

/// The most storage that a structure was seen to need. `None` where that says nothing about the size that it must have.
pub fn needed(measured: &Measured, duty: &Duty) -> Option<Size> {
    need_of(measured, duty).map(|need| need.bytes())
}

fn need_of(measured: &Measured, duty: &Duty) -> Option<Need> {
    let contents = measured.settle(duty.contents);
    // In a smaller structure, Logger only offloads sooner.
    if contents == Contents::LogStreams {
        return None;
    }
    let in_effect = measured.initial_size_in_effect.or(measured.max_size_in_effect);
    measured.need(contents, in_effect.unwrap_or_default()).filter(|need| need.size.bytes() > 0)
}

/// Compares a structure's sizes with what was seen of it.
pub fn shortfall(structure: &Structure, measured: &Measured, duty: &Duty) -> Option<Shortfall> {
    let sizes = structure.sizes()?;
    let need = need_of(measured, duty)?;
    let threshold = threshold_of(structure, None);
    let candidates = [
        (keys::SIZE, sizes.max, measured.max_size_in_effect),
        (keys::INITSIZE, sizes.initial, measured.initial_size_in_effect),
    ];
    for (keyword, value, before) in candidates {
        let was_larger = need.size_is != SizeSource::Assumed && value < need.size;
        let lowered_from = before.filter(|&before| value < before);
        // An alter explains a structure that was larger than its INITSIZE, but not one that was larger than its SIZE.
        let is_lowered =
            lowered_from.is_some() || (was_larger && (before.is_none() || keyword.name() == keys::SIZE.name()));
        if is_lowered && need.share_of(value) >= threshold {
            let enough = ((need.bytes().bytes() as f64 / threshold) as u64).saturating_add(1);
            return Some(Shortfall {
                keyword,
                lowered_to: value,
                lowered_from,
                needed: need.bytes(),
                enough: Size::from_bytes(enough.checked_next_multiple_of(1 << 20).unwrap_or(enough)),
                at: need.sample.at,
                working: need.working(),
            });
        }
    }
    None
}
