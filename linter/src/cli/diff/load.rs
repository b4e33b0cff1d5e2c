//! Reads one side of a comparison, as z/OS would store it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sysplex_model::cfrm::{Policy, Side};
use sysplex_model::text::{Span, Text};
use sysplex_model::xcf::Displays;
use sysplex_model::{Certainty, Kind, Member, Problem, ProblemKind};

use crate::check::{Selection, check};
use crate::diagnostic::{Severity, listed};
use crate::input::{ConfigChoice, load_file};
use crate::project::{Capture, Observed, Project};
use crate::rules;

/// `check` lists them all, so a comparison gives only the first few of each sort.
const MAX_WARNINGS: usize = 5;

/// OLD or NEW.
pub(super) struct PolicyFile<'a> {
    path: &'a Path,
    text: Text,
    /// Has this one file.
    project: Project,
}

/// What a side is compared by.
pub(super) enum Contents {
    Defined(Box<Policy>),
    /// The reply to `D XCF,STR`, message IXC360I, which shows the active policy.
    Live(Box<Displays>),
}

impl Contents {
    pub(super) fn as_side(&self) -> Side<'_> {
        match self {
            Self::Defined(policy) => Side::Defined(policy),
            Self::Live(displays) => Side::Live(displays),
        }
    }

    pub(super) fn policy_name(&self) -> Option<&str> {
        match self {
            Self::Defined(policy) => policy.header()?.name(),
            Self::Live(displays) => Some(&displays.policy.as_ref()?.name),
        }
    }
}

impl<'a> PolicyFile<'a> {
    pub(super) fn read(path: &'a Path, config: ConfigChoice) -> Result<Self> {
        let (project, text) = load_file(path, config)?;
        Ok(Self { path, text, project })
    }

    /// The file's policy, or the one named `wanted`, or else its live display. Adds a warning for each doubt about it.
    pub(super) fn contents(&self, wanted: Option<&str>, warnings: &mut Vec<String>) -> Result<Contents> {
        let member = &self.project.files[0].member;
        if member.policies.is_empty() {
            self.refuse_job(member)?;
            return Ok(Contents::Live(Box::new(self.live_display(warnings)?)));
        }
        let policy = self.choose_policy(&member.policies, wanted)?;
        self.check_problems(&member.problems, warnings)?;
        if !policy.is_whole() {
            warnings.push(format!("{} is not a whole policy, so what it lacks is not reported", self.path.display()));
        }
        Ok(Contents::Defined(Box::new(self.as_stored(policy, warnings)?)))
    }

    /// The first few errors that `check` finds in the file by itself, as warnings.
    pub(super) fn errors_before_activation(&self) -> Vec<String> {
        // `as_stored` has a warning of its own for data that ends early.
        let selection = Selection { except: &[rules::INSTREAM_DATA_CUT_SHORT], ..Selection::default() };
        let findings = check(&self.project, &Observed::default(), &selection).findings;
        let mut warnings = Vec::new();
        for error in findings.iter().filter(|finding| finding.severity == Severity::Error).take(MAX_WARNINGS) {
            let place = self.place(error.span);
            warnings.push(format!("{place}: {}; fix this error before you activate the policy", error.message));
        }
        warnings
    }

    /// Fails if a file that has no policy is a job, since its policy is then in another file.
    fn refuse_job(&self, member: &Member) -> Result<()> {
        if member.kinds.contains(&Kind::Job) {
            let cause = member.problems.first().map_or("it names a data set", |problem| &problem.message);
            let shown = self.path.display();
            bail!("{shown} is a job without a policy in it ({cause}); compare the member that holds the policy");
        }
        Ok(())
    }

    fn live_display(&self, warnings: &mut Vec<String>) -> Result<Displays> {
        let shown = self.path.display();
        let capture = Capture::read(&self.text);
        ensure!(capture.has_structure_display(), "{shown} holds neither a CFRM policy nor an IXC360I display");
        let displays = capture.displays;
        for example in &displays.unread.examples {
            warnings.push(format!("{shown}: skipped {example}"));
        }
        if !displays.covers("*") {
            warnings.push(format!(
                "{shown} is not a whole display of all structures, so one that it lacks may still exist"
            ));
        }
        Ok(displays)
    }

    /// The only policy, or the last one named `wanted`, since a later step of a job replaces what an earlier one stored.
    fn choose_policy<'p>(&self, policies: &'p [Policy], wanted: Option<&str>) -> Result<&'p Policy> {
        let chosen = match (wanted, policies) {
            (Some(wanted), _) => {
                policies.iter().rfind(|policy| policy.name().is_some_and(|name| name.eq_ignore_ascii_case(wanted)))
            }
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        chosen.with_context(|| {
            let names = listed(policies.iter().filter_map(Policy::name));
            format!("{} defines {names}; choose with --policy, --old-policy or --new-policy", self.path.display())
        })
    }

    /// Fails on a mistake that z/OS is sure to reject, and warns of those that it may reject.
    fn check_problems(&self, problems: &[Problem], warnings: &mut Vec<String>) -> Result<()> {
        // z/OS would store nothing, and a comparison that passed over the broken part could hide a removal.
        for problem in problems {
            if is_rejected(problem) && problem.certainty == Certainty::Confirmed {
                bail!(
                    "{}: {}; `sysplex-lint check` lists what to fix first",
                    self.place(problem.span),
                    problem.message
                );
            }
        }
        let doubts = problems.iter().filter(|problem| is_rejected(problem) || problem.kind == ProblemKind::NotChecked);
        for problem in doubts.take(MAX_WARNINGS) {
            warnings.push(format!("{}: {}", self.place(problem.span), problem.message));
        }
        Ok(())
    }

    /// The policy without whatever follows a line that ends the job's in-stream data early.
    fn as_stored(&self, policy: &Policy, warnings: &mut Vec<String>) -> Result<Policy> {
        let Some(cut) = policy.cut() else { return Ok(policy.clone()) };
        let data_ends = format!("{}: the in-stream data ends here", self.place(cut));
        let Some(stored) = policy.as_stored() else {
            bail!("{data_ends}, before this policy begins");
        };
        if policy.is_whole()
            && let Some(last) = stored.structures().last()
            && (last.max_size().is_absent() || last.preflist().is_absent())
        {
            bail!("{data_ends}, within the statement of {}, so z/OS would store nothing", last.label());
        }
        warnings.push(format!("{data_ends}, so z/OS stores only what comes before; that is what was compared"));
        Ok(stored)
    }

    /// `path:line`.
    fn place(&self, span: Span) -> String {
        format!("{}:{}", self.path.display(), self.text.position(span.start()).line)
    }
}

/// Whether it is a kind of mistake for which z/OS refuses a policy, and which may have hidden part of it from us.
fn is_rejected(problem: &Problem) -> bool {
    matches!(
        problem.kind,
        ProblemKind::Syntax
            | ProblemKind::UnknownKeyword
            | ProblemKind::InvalidValue
            | ProblemKind::DuplicateKeyword
            | ProblemKind::DuplicateName
    )
}
