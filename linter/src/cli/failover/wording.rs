//! The words for scenarios, and for what becomes of a structure in one.

use sysplex_model::Size;
use sysplex_model::cfrm::{Fate, Load, Scenario};

use super::analysis::Analysis;
use crate::diagnostic::listed;
use crate::report::page::{Bar, Cell, Tone};

pub(super) const UNKNOWN_STORAGE: &str = "A CF of unknown size is taken to have room. Give [cf.NAME] storage in \
    sysplex-lint.toml, or a D CF capture with --observed.";

/// A scenario in brief. It needs the policy no longer.
pub(super) struct Summary {
    pub(super) title: String,
    pub(super) lost: Vec<String>,
    /// As [`Analysis::verdict`].
    pub(super) fits: Option<bool>,
    /// Why it does not fit.
    pub(super) faults: Vec<String>,
    /// What is tight about it.
    pub(super) cautions: Vec<String>,
}

impl Summary {
    pub(super) fn of(scenario: &Scenario<'_>, analysis: &Analysis<'_>) -> Self {
        let homeless: Vec<_> = scenario.moves.iter().filter(|moved| moved.has_nowhere_to_go()).collect();
        let mut faults = Vec::new();
        if !homeless.is_empty() {
            faults.push(format!("nowhere to go for {}", listed(homeless.iter().map(|moved| moved.structure))));
        }
        let mut cautions = Vec::new();
        for load in &scenario.loads {
            let (cf, storage) = (load.cf, load.storage.unwrap_or_default().rounded());
            if load.is_overcommitted() {
                faults.push(format!("{cf} needs {} and has {storage}", load.initial.rounded()));
                continue;
            }
            if load.is_constrained() {
                cautions.push(format!(
                    "{cf} is {:.0}% full, and past {}% z/OS starts to shrink structures",
                    load.initial_share().unwrap_or_default() * 100.0,
                    Load::CONSTRAINED_PERCENT
                ));
            }
            if load.is_short_at_max() {
                cautions
                    .push(format!("{cf} does not fit at SIZE: it would need {} and has {storage}", load.max.rounded()));
            }
        }
        let title = match &scenario.lost[..] {
            [] => "With every CF".to_owned(),
            [cf] => format!("Without {cf}"),
            cfs => format!("Without the machine of {}", listed(cfs)),
        };
        let lost = scenario.lost.iter().map(|&cf| cf.to_owned()).collect();
        Self { title, lost, fits: analysis.verdict(scenario), faults, cautions }
    }

    pub(super) fn tone(&self) -> Tone {
        match self.fits {
            Some(false) => Tone::Bad,
            _ if !self.cautions.is_empty() => Tone::Caution,
            Some(true) => Tone::Good,
            None => Tone::Plain,
        }
    }

    pub(super) fn verdict(&self) -> Cell {
        let words = match self.tone() {
            Tone::Bad => "DOES NOT FIT",
            Tone::Caution => "tight",
            Tone::Good => "fits",
            Tone::Plain => "not proven",
        };
        Cell::Toned(self.tone(), words.to_owned())
    }

    /// Its faults and its cautions, each as a sentence.
    pub(super) fn remarks(&self) -> impl Iterator<Item = String> {
        self.faults.iter().chain(&self.cautions).map(|remark| format!("{}: {remark}.", self.title))
    }
}

/// One sentence on all of a policy's scenarios, of which the first has every CF.
pub(super) fn headline(summaries: &[Summary]) -> (Tone, String) {
    let [normal, losses @ ..] = summaries else {
        return (Tone::Plain, "The policy has no CFs to work with.".to_owned());
    };
    if normal.fits == Some(false) {
        return (Tone::Bad, "The structures DO NOT FIT, even with every CF.".to_owned());
    }
    let failing: Vec<String> =
        losses.iter().filter(|loss| loss.fits == Some(false)).map(|loss| loss.lost.join("+")).collect();
    if !failing.is_empty() {
        let which = if failing.len() == 1 { "" } else { "any one of " };
        return (Tone::Bad, format!("The structures DO NOT FIT after the loss of {which}{}.", listed(failing)));
    }
    let when = if losses.is_empty() { "" } else { " after the loss of any one CF or machine" };
    if summaries.iter().any(|summary| !summary.cautions.is_empty()) {
        (Tone::Caution, format!("The structures fit at INITSIZE{when}, but it is tight."))
    } else if summaries.iter().all(|summary| summary.fits == Some(true)) {
        (Tone::Good, format!("The structures fit{when}."))
    } else {
        (Tone::Plain, format!("Every structure has a CF{when}, but it is not proven that there is room."))
    }
}

/// A size, with a bar and a percentage if the CF's storage is known.
pub(super) fn gauge(used: Size, storage: Option<Size>) -> Cell {
    let Some(storage) = storage else { return Cell::text(used.rounded()) };
    let share = used.share_of(storage);
    let limit = Load::CONSTRAINED_PERCENT as f64 / 100.0;
    let tone = if share > 1.0 {
        Tone::Bad
    } else if share > limit {
        Tone::Caution
    } else {
        Tone::Plain
    };
    Cell::Bar(Bar { share, limit: Some(limit), tone, label: format!("{:3.0}% {}", share * 100.0, used.rounded()) })
}

/// How each format names what becomes of a structure.
pub(super) struct FateWording<'a> {
    pub(super) json_name: &'static str,
    pub(super) words: String,
    pub(super) cf: Option<&'a str>,
}

impl<'a> FateWording<'a> {
    pub(super) fn of(fate: Fate<'a>) -> Self {
        let with_cf = |json_name, words: &str, cf| Self { json_name, words: format!("{words} {cf}"), cf: Some(cf) };
        let without_cf = |json_name, words: &str| Self { json_name, words: words.to_owned(), cf: None };
        match fate {
            Fate::Rebuilt(cf) => with_cf("rebuilt", "is rebuilt in", cf),
            Fate::Simplex(cf) => with_cf("simplex", "goes on without a second copy, in", cf),
            Fate::Reduplexed(cf) => with_cf("reduplexed", "goes on, with a new second copy in", cf),
            Fate::Standby(cf) => with_cf("standby", "is normally not allocated; room is kept for it in", cf),
            Fate::CheckpointMoves => {
                without_cf("checkpoint-moves", "is lost; JES2 moves to its NEWCKPT, or asks the operator")
            }
            Fate::OtherCopy(other) => {
                without_cf("other-copy", &format!("is lost; IMS goes on with the area's other copy, {other}"))
            }
            Fate::BothCopiesLost => {
                without_cf("both-copies-lost", "IS LOST WITH ITS OTHER COPY: the area stops until it is recovered")
            }
            Fate::NoRoom => without_cf("no-room", "HAS NOWHERE TO GO: no CF of its PREFLIST has room"),
            Fate::NoCandidate => without_cf("no-candidate", "HAS NOWHERE TO GO: no CF of its PREFLIST is left"),
            // The model's enum is non-exhaustive. A new fate must not pass for one of the above.
            _ => without_cf("unknown", "has an outcome that this program cannot describe"),
        }
    }
}
