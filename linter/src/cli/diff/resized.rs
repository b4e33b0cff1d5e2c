//! The structures whose sizes a change raises or lowers, beside what was measured of them.

use sysplex_model::Size;
use sysplex_model::cfrm::{Policy, Sizes, keys};
use sysplex_model::review::{Verdict, judge, needed};

use super::contents::Contents;
use crate::cli::backgrounds::Backgrounds;
use crate::project::Observed;

pub(super) struct Resized {
    pub(super) structure: String,
    pub(super) before: Sizes,
    pub(super) after: Sizes,
    /// The most storage that it was seen to need.
    pub(super) needed: Option<Size>,
    pub(super) lowering: Lowering,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lowering {
    /// Neither size is lowered, or no further than `review` would propose.
    Harmless,
    Unmeasured,
    /// It was measured, and `review` would keep more of it.
    Unjustified,
}

pub(super) fn resized(
    old: &Contents,
    new: &Policy,
    backgrounds: &Backgrounds<'_>,
    observed: &Observed,
) -> Vec<Resized> {
    let mut all = Vec::new();
    for structure in new.structures() {
        let name = structure.label();
        let Some(old_structure) = old.structure(name, keys::INITSIZE.name()) else { continue };
        let Some((before, after)) = old_structure.sizes().zip(structure.sizes()) else { continue };
        if (before.initial, before.max) == (after.initial, after.max) {
            continue;
        }
        let (measured, background) = (observed.measured_under(new, name), backgrounds.of(name));
        let is_at_least = |least: Sizes| after.initial >= least.initial && after.max >= least.max;
        let judgement = judge(old_structure, measured, &background);
        let lowering = match judgement.verdict {
            _ if is_at_least(before) => Lowering::Harmless,
            Verdict::Oversized if judgement.proposed.is_some_and(is_at_least) => Lowering::Harmless,
            Verdict::NotObserved => Lowering::Unmeasured,
            _ => Lowering::Unjustified,
        };
        let needed = measured.and_then(|measured| needed(measured, &background.duty));
        all.push(Resized { structure: name.to_owned(), before, after, needed, lowering });
    }
    all
}
