//! The one judgement of how each structure stands right now, whichever source saw it last.
//!
//! What is normal for one product is trouble for another. The model's [`Contents`] tells the products apart, and every
//! exception is made here. The alert rules judge only how long a state lasts and where it is heading.

mod known;
mod readings;

use jiff::Timestamp;
pub(crate) use known::{Known, known};
pub(crate) use readings::{Reading, share};
use sysplex_model::Size;
use sysplex_model::cfrm::{DEFAULT_FULLTHRESHOLD, keys};
use sysplex_model::ims::{DEFAULT_OVFLWMAX, entries_run_out_first};
use sysplex_model::xcf::{Contents, PoolName, StructureType};

use crate::view::{Structure, Sysplex};

/// A structure grows in steps of about this much.
const SMALLEST_GROWTH: Size = Size::from_bytes(1 << 20);

pub(crate) struct Health<'a> {
    pub(crate) name: &'a str,
    /// The pool that is shortest. `None` if no source has its counts.
    pub(crate) fullest: Option<Reading>,
    /// The fullness from which it needs a look. `None` if the site has turned that off with FULLTHRESHOLD(0).
    pub(crate) threshold: Option<f64>,
    /// Whether z/OS or CQS will enlarge it unasked. `None` if its policy is not known.
    pub(crate) can_grow: Option<bool>,
    /// Whether it fills and empties in turn when all is well, so that one high reading means nothing.
    pub(crate) is_sawtooth: bool,
    /// When z/OS last logged that it had a pool with nothing left, if that is trouble by itself.
    pub(crate) ran_out: Option<Timestamp>,
    /// `None` unless it is the primary structure of an IMS queue, with counts from CQS.
    pub(crate) overflow: Option<Overflow>,
}

#[derive(Clone, Copy)]
pub(crate) struct Overflow {
    /// The share of elements at which CQS reacts: OVFLWMAX, or its default.
    pub(crate) threshold: f64,
    /// Whether, with messages like those in it now, the last entry goes before the elements reach that share.
    pub(crate) entries_run_out_first: bool,
}

/// `None` if there is nothing to judge.
pub(crate) fn judge<'a>(known: &Known<'a>, sysplex: &Sysplex<'_>) -> Option<Health<'a>> {
    let name = known.name;
    let contents = known.contents();
    // JES2 formats the whole of its checkpoint, which is therefore always full.
    if contents == Contents::Checkpoint {
        return None;
    }
    let is_sawtooth = contents == Contents::LogStreams;

    let mut fullest: Option<Reading> = None;
    for reading in known.pools() {
        let is_held_by_offload = contents.is_held_by_offload(reading.pool, reading.share);
        if !is_held_by_offload && fullest.is_none_or(|so_far| reading.share > so_far.share) {
            fullest = Some(reading);
        }
    }
    // Logger recovers from a full moment by itself, and we only recall what a cache's warning counts.
    let is_cache = known.structure_type() == StructureType::Cache;
    let ran_out = if is_sawtooth || is_cache { None } else { sysplex.ran_out.get(name).copied() };
    if fullest.is_none() && ran_out.is_none() {
        return None;
    }

    let threshold = known.structure.and_then(Structure::full_threshold).unwrap_or(DEFAULT_FULLTHRESHOLD as f64 / 100.0);
    let overflow = overflow(known);
    Some(Health {
        name,
        fullest,
        threshold: if threshold > 0.0 { Some(threshold) } else { None },
        can_grow: known.structure.and_then(|structure| can_grow(structure, fullest, overflow, sysplex)),
        is_sawtooth,
        ran_out,
        overflow,
    })
}

fn overflow(known: &Known<'_>) -> Option<Overflow> {
    if known.is_overflow_structure {
        return None;
    }
    let queue = known.queue?;
    let threshold = queue.overflow_threshold().unwrap_or(DEFAULT_OVFLWMAX as f64 / 100.0);
    let entries = Reading::of_queue(queue, PoolName::Entries)?.share;
    let elements = Reading::of_queue(queue, PoolName::Elements)?.share;
    Some(Overflow { threshold, entries_run_out_first: entries_run_out_first(entries, elements, threshold) })
}

fn can_grow(
    structure: &Structure<'_>,
    fullest: Option<Reading>,
    overflow: Option<Overflow>,
    sysplex: &Sysplex<'_>,
) -> Option<bool> {
    let allows_auto_alter = structure.auto_alter()?;
    // FULLTHRESHOLD(0) turns auto-alter off as well.
    let zos_will_try = allows_auto_alter && structure.full_threshold() != Some(0.0);
    // CQS watches only elements. If they are past its threshold, it has had its chance.
    let cqs_will_try = match (fullest, overflow) {
        (Some(fullest), Some(overflow)) => fullest.pool == PoolName::Elements && fullest.share < overflow.threshold,
        _ => false,
    };
    Some((zos_will_try || cqs_will_try) && has_room(structure, sysplex))
}

/// Whether nothing is known to stop any of its instances from growing.
fn has_room(structure: &Structure<'_>, sysplex: &Sysplex<'_>) -> bool {
    for instance in structure.instances() {
        let max_size = instance.max_size.or(structure.policy_size(keys::SIZE));
        let is_at_maximum = instance.size.zip(max_size).is_some_and(|(size, max_size)| size >= max_size);
        let free_in_cf = sysplex.facilities.get(instance.cf.as_str()).and_then(|facility| facility.live.free_storage);
        if is_at_maximum || free_in_cf.is_some_and(|free| free < SMALLEST_GROWTH) {
            return false;
        }
    }
    true
}
