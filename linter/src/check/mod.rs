//! Checks a project: runs the rules, and decides which findings are reported. It does no I/O and prints nothing.

pub(crate) mod baseline;
pub(crate) mod fix;
mod inline;
mod selection;
mod suppress;
mod template_tokens;
mod unused_settings;

pub use selection::Selection;
pub(crate) use suppress::Suppressed;

use crate::diagnostic::{Finding, Notice};
use crate::project::{LinkedSite, Observed, Project};
use crate::rules;

/// The result of [`check`].
pub struct Checked<'a> {
    /// In the order of the project's files, and by place within each.
    pub findings: Vec<Finding>,
    /// Remarks about the run that are no findings.
    pub notices: Vec<Notice>,
    /// The findings that a comment or the config accepts, in the same order.
    pub(crate) suppressed: Vec<Suppressed>,
    /// How many more findings the baseline holds.
    pub(crate) in_baseline: usize,
    /// Which members were compared with which policies.
    pub(crate) sites: Vec<LinkedSite<'a>>,
}

/// Links the project's members, runs the rules on them, and leaves out what is suppressed or not selected.
pub fn check<'a>(project: &'a Project, observed: &Observed, selection: &Selection<'_>) -> Checked<'a> {
    let sites = project.sites();
    let mut findings = rules::run(project, &sites, observed);
    let suppressed = suppress::apply(&mut findings, project, observed, selection);

    let before_baseline = findings.len();
    if let Some(baseline) = selection.baseline {
        baseline.remove_accepted(&mut findings, project);
    }
    let in_baseline = before_baseline - findings.len();

    // A run on single files is bound to leave some settings unused.
    let notices = if project.has_only_named_files() { Vec::new() } else { unused_settings::notices(&sites) };
    Checked { findings, notices, suppressed, in_baseline, sites }
}
