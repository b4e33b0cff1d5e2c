//! What a change board needs to know first.

use std::collections::BTreeSet;

use sysplex_model::cfrm::Effect;

use super::comparison::Comparison;
use super::definitions::DefinitionChange;
use super::policy_change::PolicyChange;
use super::resized::Lowering;
use crate::diagnostic::{Severity, counted, listed};
use crate::report::page::Tone;
use crate::rules;

pub(super) struct Verdict {
    pub(super) risk: Risk,
    pub(super) headline: String,
    pub(super) points: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Risk {
    NoneFound,
    /// It may well be meant, but somebody should say so.
    NeedsReview,
    /// It has an error, shrinks a structure below its need, or no longer survives the loss of a CF.
    NotReady,
}

impl Risk {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::NoneFound => "no-risk-found",
            Self::NeedsReview => "needs-review",
            Self::NotReady => "not-ready",
        }
    }

    pub(super) fn tone(self) -> Tone {
        match self {
            Self::NoneFound => Tone::Good,
            Self::NeedsReview => Tone::Caution,
            Self::NotReady => Tone::Bad,
        }
    }
}

impl Verdict {
    /// `measured_by` says where the live figures are from, if there are any.
    pub(super) fn of(comparison: &Comparison, measured_by: Option<&str>) -> Self {
        let risks = risks(comparison);
        let risk = risks.iter().map(|(risk, _)| *risk).max().unwrap_or(Risk::NoneFound);
        let causes: Vec<&str> = risks.iter().filter(|(own, _)| *own == risk).map(|(_, cause)| cause.as_str()).collect();
        let causes = causes.join("; it ");
        let headline = match risk {
            Risk::NoneFound if !comparison.differs() && comparison.other_members.is_empty() => {
                return Self { risk, headline: "No differences.".to_owned(), points: Vec::new() };
            }
            Risk::NoneFound if !comparison.differs() => "No differences in what is compared.".to_owned(),
            Risk::NoneFound => "No risk was found in this change.".to_owned(),
            Risk::NeedsReview => format!("Review before you activate: the change {causes}."),
            Risk::NotReady => format!("DO NOT ACTIVATE yet: the change {causes}."),
        };

        let mut points = Vec::new();
        for policy in comparison.policies.iter().filter(|policy| policy.differs()) {
            let outlook = policy.outlooks.headline().unwrap_or_default();
            points.push(format!("{} {outlook}", summary_of(policy)).trim_end().to_owned());
        }
        if !comparison.definitions.is_empty() {
            points.push(format!("Other members: {}.", counted(comparison.definitions.len(), "change")));
        }
        if !comparison.other_members.is_empty() {
            points.push(format!(
                "Changed in what is not compared, so read their text: {}.",
                listed(&comparison.other_members)
            ));
        }
        points.push(comparison.findings.summary("The change"));
        points.extend(measured_by.map(|source| format!("The measured use is from {source}.")));
        Self { risk, headline, points }
    }
}

/// Each with words that can follow "the change".
fn risks(comparison: &Comparison) -> Vec<(Risk, String)> {
    let mut risks = Vec::new();
    let brought = &comparison.findings.brought;
    match comparison.findings.worst_brought() {
        Some(Severity::Error) => risks.push((Risk::NotReady, "brings an error".to_owned())),
        _ if comparison.errors > 0 && comparison.differs() => {
            risks.push((Risk::NotReady, "leaves an error in the policy".to_owned()))
        }
        Some(Severity::Warning) => risks.push((Risk::NeedsReview, "brings a warning".to_owned())),
        Some(Severity::Note) | None => {}
    }
    if brought
        .iter()
        .any(|finding| finding.rule == rules::SIZE_BELOW_OBSERVED_NEED.id && finding.severity > Severity::Note)
    {
        risks.push((Risk::NotReady, "makes a structure smaller than it was seen to need".to_owned()));
    }
    match comparison.policies.iter().map(|policy| policy.outlooks.harm()).max() {
        Some(Tone::Bad) => risks.push((Risk::NotReady, "leaves structures with no CF that can hold them".to_owned())),
        Some(Tone::Caution) => risks.push((Risk::NeedsReview, "leaves a CF short of storage".to_owned())),
        _ => {}
    }
    let differences = || comparison.policies.iter().flat_map(|policy| &policy.differences);
    let in_use = differences().filter(|one| one.change.effect == Effect::Removed && one.allocated == Some(true));
    let in_use = listed(in_use.map(|one| &one.change.object));
    if !in_use.is_empty() {
        risks.push((Risk::NotReady, format!("removes {in_use}, which was seen allocated")));
    }
    let mut review_if_any = |names: BTreeSet<&str>, cause: fn(String) -> String| {
        if !names.is_empty() {
            risks.push((Risk::NeedsReview, cause(listed(names))));
        }
    };
    let lowered = |how: Lowering| {
        let resized = comparison.policies.iter().flat_map(|policy| &policy.resized);
        resized.filter(|one| one.lowering == how).map(|one| one.structure.as_str()).collect()
    };
    let members_with = |test: fn(&DefinitionChange) -> bool| {
        comparison.definitions.iter().filter(|one| test(one)).map(|one| one.member.as_str()).collect()
    };
    review_if_any(comparison.removals(), |names| format!("removes {names}"));
    review_if_any(lowered(Lowering::Unmeasured), |names| format!("shrinks {names} with no measurement of its use"));
    review_if_any(lowered(Lowering::Unjustified), |names| {
        format!("shrinks {names} further than the measurements justify")
    });
    let replaced = differences().filter(|one| one.replaces_cf() && one.change.effect != Effect::Removed);
    review_if_any(replaced.map(|one| one.change.object.as_str()).collect(), |names| {
        format!("gives {names} other hardware")
    });
    review_if_any(members_with(|one| one.effect() == "removed"), |members| {
        format!("removes definitions from {members}")
    });
    if comparison.definitions.iter().any(|definition| definition.change.is_drastic) {
        risks.push((Risk::NeedsReview, "needs a step that can lose data, such as a cold start".to_owned()));
    }
    if comparison.moves_a_policy {
        risks.push((Risk::NeedsReview, "stores a policy in another couple data set".to_owned()));
    }
    risks
}

/// Such as "PROD13 (active): 3 added and 1 pending."
fn summary_of(policy: &PolicyChange) -> String {
    let name =
        policy.new.as_ref().or(policy.old.as_ref()).and_then(|side| side.name.as_deref()).unwrap_or("The policy");
    let role = policy.role.map(|role| format!(" ({})", role.as_str())).unwrap_or_default();
    let counts = match (&policy.old, &policy.new) {
        (None, _) => "a new policy".to_owned(),
        (_, None) => "removed".to_owned(),
        _ => listed(policy.by_effect().map(|same| format!("{} {}", same.len(), same[0].change.effect.as_str()))),
    };
    format!("{name}{role}: {counts}.")
}
