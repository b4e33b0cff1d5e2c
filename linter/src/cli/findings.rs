//! The findings that a change brings and removes, and those that are suppressed. `review` and `diff` report them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::{Value, json};
use sysplex_model::text::Span;

use crate::check::{Selection, check};
use crate::diagnostic::{Finding, Severity, counted, listed, slashed};
use crate::project::{Observed, Origin, Project};
use crate::report::page::{Entry, Page, Tone};

/// What `check` finds in one version of a site.
pub(super) struct Findings {
    pub(super) open: Vec<Reported>,
    suppressed: Vec<Accepted>,
    /// The [`relative_path`] of each member.
    members: BTreeSet<String>,
}

/// A finding that no longer needs its project.
#[derive(Clone)]
pub(super) struct Reported {
    pub(super) rule: &'static str,
    pub(super) severity: Severity,
    pub(super) span: Span,
    /// `path:line`.
    pub(super) place: String,
    pub(super) message: String,
    help: String,
    object: Option<String>,
    detail: String,
    member: String,
    amounts: Vec<u64>,
}

struct Accepted {
    finding: Reported,
    by: &'static str,
    reason: Option<String>,
}

/// How two versions differ. Each list has the most severe first.
#[derive(Default)]
pub(super) struct FindingChanges {
    pub(super) brought: Vec<Reported>,
    pub(super) removed: Vec<Reported>,
    /// All that are suppressed in the new version.
    suppressed: Vec<Accepted>,
    /// How many errors and warnings both have.
    remaining: usize,
}

/// A file's path below the folder that is compared, by which its other version is found.
pub(super) fn relative_path(origin: &Origin, root: &Path) -> String {
    let shown = Path::new(&origin.shown);
    slashed(shown.strip_prefix(root).unwrap_or(shown))
}

impl Findings {
    pub(super) fn of(project: &Project, observed: &Observed, root: &Path) -> Self {
        let checked = check(project, observed, &Selection::default());
        let reported = |finding: Finding| Reported {
            rule: finding.rule.id,
            severity: finding.severity,
            span: finding.span,
            place: project.place(finding.span),
            member: relative_path(project.origin(finding.span), root),
            amounts: finding.amounts.iter().map(|amount| amount.value).collect(),
            message: finding.message,
            help: finding.help,
            object: finding.object,
            detail: finding.detail,
        };
        let suppressed = checked.suppressed.into_iter().map(|one| Accepted {
            finding: reported(one.finding),
            by: one.by,
            reason: one.reason.map(|reason| reason.to_string()),
        });
        Self {
            open: checked.findings.into_iter().map(reported).collect(),
            suppressed: suppressed.collect(),
            members: project.inputs.iter().map(|input| relative_path(&input.origin, root)).collect(),
        }
    }

    /// Leaves out what is in other files than these, which are given by their positions in the project.
    pub(super) fn keep_files(&mut self, is_wanted: impl Fn(usize) -> bool) {
        self.open.retain(|finding| is_wanted(finding.span.file() as usize));
        self.suppressed.retain(|accepted| is_wanted(accepted.finding.span.file() as usize));
    }

    /// Those of its open findings that are not among `others`, or that `is_covered` does not accept as the same.
    ///
    /// In a member that the other version lacks, such as a policy's next copy, the same finding in any member counts.
    fn not_in<'o>(
        &self,
        other: &Self,
        others: impl Iterator<Item = &'o Reported>,
        is_covered: fn(&Reported, &Reported) -> bool,
    ) -> Vec<Reported> {
        let mut by_subject: BTreeMap<_, BTreeMap<&str, Vec<&Reported>>> = BTreeMap::new();
        for finding in others {
            by_subject.entry(finding.subject()).or_default().entry(&finding.member).or_default().push(finding);
        }
        let mut missing = Vec::new();
        for finding in &self.open {
            let is_there = by_subject.get(&finding.subject()).is_some_and(|by_member| {
                if other.members.contains(&finding.member) {
                    by_member.get(&*finding.member).into_iter().flatten().any(|same| is_covered(finding, same))
                } else {
                    by_member.values().flatten().any(|same| is_covered(finding, same))
                }
            });
            if !is_there {
                missing.push(finding.clone());
            }
        }
        missing.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        missing
    }
}

impl Reported {
    fn subject(&self) -> (&str, Option<&str>, &str) {
        (self.rule, self.object.as_deref(), &self.detail)
    }

    fn is_no_worse_than(&self, before: &Self) -> bool {
        self.severity <= before.severity && self.amounts.iter().zip(&before.amounts).all(|(now, then)| now <= then)
    }

    fn title(&self) -> String {
        format!("{}[{}] at {}", self.severity.as_str(), self.rule, self.place)
    }

    fn as_json(&self) -> Value {
        json!({"rule": self.rule, "severity": self.severity, "object": self.object, "message": self.message, "place": self.place})
    }
}

impl FindingChanges {
    pub(super) fn between(old: &Findings, new: Findings) -> Self {
        let brought = new.not_in(old, old.open.iter(), Reported::is_no_worse_than);
        // A finding that is now suppressed is not gone.
        let all_new = new.open.iter().chain(new.suppressed.iter().map(|accepted| &accepted.finding));
        let removed = old.not_in(&new, all_new, |_, _| true);
        let is_serious = |finding: &&Reported| finding.severity > Severity::Note;
        let remaining = new.open.iter().filter(is_serious).count() - brought.iter().filter(is_serious).count();
        Self { brought, removed, suppressed: new.suppressed, remaining }
    }

    pub(super) fn worst_brought(&self) -> Option<Severity> {
        self.brought.first().map(|finding| finding.severity)
    }

    /// A sentence for a verdict. `subject` is such as "The change".
    pub(super) fn summary(&self, subject: &str) -> String {
        let mut parts = Vec::new();
        for severity in [Severity::Error, Severity::Warning, Severity::Note] {
            let count = self.brought.iter().filter(|finding| finding.severity == severity).count();
            if count > 0 {
                parts.push(counted(count, severity.as_str()));
            }
        }
        let brought = if parts.is_empty() { "no finding".to_owned() } else { listed(parts) };
        let mut summary = format!("{subject} brings {brought}");
        if !self.removed.is_empty() {
            summary += &format!(", and removes {}", counted(self.removed.len(), "finding"));
        }
        if self.remaining > 0 {
            summary += &format!(". Errors and warnings that were there before: {}", self.remaining);
        }
        if !self.suppressed.is_empty() {
            summary += &format!(". Suppressed: {}", self.suppressed.len());
        }
        summary + "."
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        if self.brought.is_empty() && self.removed.is_empty() && self.suppressed.is_empty() {
            return;
        }
        page.heading("Findings");
        if !self.brought.is_empty() {
            page.subheading("Brought by the change");
        }
        for finding in &self.brought {
            let tone = match finding.severity {
                Severity::Error => Tone::Bad,
                Severity::Warning => Tone::Caution,
                Severity::Note => Tone::Plain,
            };
            let details = vec![format!("help: {}", finding.help)];
            page.entry(Entry { tone, title: finding.title(), text: finding.message.clone(), details });
        }
        if !self.removed.is_empty() {
            page.subheading("Removed by the change");
        }
        for finding in &self.removed {
            page.entry(Entry {
                tone: Tone::Good,
                title: finding.title(),
                text: finding.message.clone(),
                details: Vec::new(),
            });
        }
        if !self.suppressed.is_empty() {
            page.subheading("Suppressed");
        }
        for Accepted { finding, by, reason } in &self.suppressed {
            let why = match reason {
                Some(reason) => format!("accepted by {by}: {reason}"),
                None => format!("accepted by {by}, which gives no reason"),
            };
            page.entry(Entry {
                tone: Tone::Plain,
                title: finding.title(),
                text: finding.message.clone(),
                details: vec![why],
            });
        }
    }

    pub(super) fn as_json(&self) -> Value {
        let mut suppressed = Vec::new();
        for accepted in &self.suppressed {
            let mut one = accepted.finding.as_json();
            one["by"] = json!(accepted.by);
            one["reason"] = json!(accepted.reason);
            suppressed.push(one);
        }
        json!({
            "brought": self.brought.iter().map(Reported::as_json).collect::<Value>(),
            "removed": self.removed.iter().map(Reported::as_json).collect::<Value>(),
            "suppressed": suppressed,
        })
    }
}
