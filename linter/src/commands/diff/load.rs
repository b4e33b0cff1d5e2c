//! Reads one side of a comparison, as z/OS would store it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sysplex_model::cfrm::{Policy, Side};
use sysplex_model::site::{File, resolve_inputs};
use sysplex_model::text::Text;
use sysplex_model::xcf::Displays;
use sysplex_model::{Certainty, Kind, Member, ProblemKind};

use crate::discover::discover;
use crate::finding::Severity;
use crate::observed::Observed;
use crate::printable::listed;
use crate::project::Project;
use crate::suppress::{self, Selection};
use crate::{rules, source};

pub(super) enum Loaded {
    Defined(Box<Policy>),
    Live(Box<Displays>),
}

impl Loaded {
    pub(super) fn side(&self) -> Side<'_> {
        match self {
            Self::Defined(policy) => Side::Defined(policy),
            Self::Live(displays) => Side::Live(displays),
        }
    }

    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Defined(policy) => policy.header()?.name(),
            Self::Live(displays) => Some(&displays.policy.as_ref()?.name),
        }
    }
}

pub(super) fn load(path: &Path, text: &Text, wanted: Option<&str>, warnings: &mut Vec<String>) -> Result<Loaded> {
    let shown = path.display();
    let mut files = [File::new(source::slashed(path), Member::read(0, text))];
    resolve_inputs(&mut files);
    let [File { member, .. }] = files;
    let policy = match (&member.policies[..], wanted) {
        ([], _) => {
            if member.kinds.contains(&Kind::Job) {
                let cause = member.problems.first().map_or("it names a data set", |problem| &problem.message);
                bail!("{shown} is a job without a policy in it ({cause}); compare the member that holds the policy");
            }
            let displays = Displays::read(text.as_str());
            ensure!(displays.complete.is_some(), "{shown} holds neither a CFRM policy nor an IXC360I display");
            warnings.extend(displays.unread.examples.iter().map(|example| format!("{shown}: skipped {example}")));
            warnings.extend((!displays.covers("*")).then(|| {
                format!("{shown} is not a whole display of all structures, so one that it lacks may still exist")
            }));
            return Ok(Loaded::Live(Box::new(displays)));
        }
        ([only], None) => only,
        (policies, _) => {
            let named = policies.iter().rfind(|policy| {
                policy.name().zip(wanted).is_some_and(|(name, wanted)| name.eq_ignore_ascii_case(wanted))
            });
            named.with_context(|| {
                format!(
                    "{shown} defines {}; choose with --policy, --old-policy or --new-policy",
                    listed(policies.iter().filter_map(Policy::name))
                )
            })?
        }
    };
    // z/OS would store nothing, and a comparison that passed over the broken part could hide a removal.
    let is_fatal = |kind| {
        matches!(
            kind,
            ProblemKind::Syntax
                | ProblemKind::UnknownKeyword
                | ProblemKind::InvalidValue
                | ProblemKind::DuplicateKeyword
                | ProblemKind::DuplicateName
        )
    };
    if let Some(problem) =
        member.problems.iter().find(|problem| is_fatal(problem.kind) && problem.certainty == Certainty::Confirmed)
    {
        bail!(
            "{shown}:{}: {}; `sysplex-lint check` lists what to mend first",
            text.position(problem.span.start()).line,
            problem.message
        );
    }
    let doubts =
        member.problems.iter().filter(|problem| is_fatal(problem.kind) || problem.kind == ProblemKind::NotChecked);
    warnings.extend(
        doubts
            .take(5)
            .map(|problem| format!("{shown}:{}: {}", text.position(problem.span.start()).line, problem.message)),
    );
    warnings.extend(
        (!policy.is_whole()).then(|| format!("{shown} is not a whole policy, so what it lacks is not reported")),
    );
    let cut =
        policy.cut().map(|cut| format!("{shown}:{}: the in-stream data ends here", text.position(cut.start()).line));
    warnings.extend(
        cut.iter().map(|cut| format!("{cut}, so z/OS stores only what comes before; that is what was compared")),
    );
    let cut = cut.unwrap_or_default();
    let stored = policy.as_stored().with_context(|| format!("{cut}, before this policy begins"))?;
    let halved = stored.structures().last().filter(|last| {
        !cut.is_empty() && policy.is_whole() && (last.max_size().is_absent() || last.preflist().is_absent())
    });
    ensure!(
        halved.is_none(),
        "{cut}, within the statement of {}, so z/OS would store nothing",
        halved.map_or("", |last| last.label())
    );
    Ok(Loaded::Defined(Box::new(stored)))
}

/// The first few errors that `check` finds in the file by itself, other than an early end, which `load` reports.
pub(super) fn errors(path: &Path, text: &Text) -> Result<Vec<String>> {
    let project = Project::of_text(discover(&[path.to_owned()], None)?.candidates, text);
    let findings = rules::run(&project, &project.sites(), &Observed::default());
    let findings =
        suppress::apply(findings, &project, &Selection { only: &[], except: &[rules::INSTREAM_DATA_CUT_SHORT] });
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).take(5);
    let line = |offset| text.position(offset).line;
    Ok(errors
        .map(|it| {
            format!(
                "{}:{}: {}; mend this error before you activate the policy",
                path.display(),
                line(it.span.start()),
                it.message
            )
        })
        .collect())
}
