//! The rules. Each is one file with its id, docs, example and check, and one line in its group's list.

#[macro_use]
mod example;

/// Declares a group's modules and lists their rules.
macro_rules! rules {
    ($($module:ident),+ $(,)?) => {
        pub(super) const RULES: &[&crate::rules::Rule] = &[$(&$module::RULE),+];
    };
}

mod broker;
mod cfrm;
mod context;
mod ims;
mod input;
mod mq;
mod run;

pub(crate) use run::run;
use sysplex_model::ProblemKind;
use sysplex_model::broker::Dispatcher;
use sysplex_model::cfrm::{Policy, Structure};
use sysplex_model::mq::Group;
use sysplex_model::site::Queue;
use sysplex_model::text::{closest, excerpt};

use crate::finding::Severity;
use context::Context;
use example::Example;

pub(crate) const GROUPS: &[(&str, &[&Rule])] = &[
    ("Any input", input::RULES),
    ("CFRM", cfrm::RULES),
    ("IMS shared queues", ims::RULES),
    ("MQ shared queues", mq::RULES),
    ("Workload Automation broker", broker::RULES),
];

pub(crate) const INSTREAM_DATA_CUT_SHORT: &Rule = &input::instream_data_cut_short::RULE;
pub(crate) const UNUSED_SUPPRESSION: &Rule = &input::unused_suppression::RULE;

pub(crate) struct Rule {
    /// Never reused and never renamed.
    pub(crate) id: &'static str,
    /// The highest that it gives. A rule that is added after the first release starts as a note.
    pub(crate) severity: Severity,
    /// When it fires, in one sentence.
    pub(crate) summary: &'static str,
    /// What happens on z/OS. It is shown with each finding, and so is written like a compiler's note.
    pub(crate) effect: &'static str,
    /// The rest of the reasoning, and where IBM says so.
    background: &'static str,
    pub(crate) example: Example,
    check: Check,
}

/// What a rule looks at. The runner walks each policy once for all of its rules.
#[derive(Clone, Copy)]
enum Check {
    /// Reports the problems of one kind that the readers found.
    Problems(ProblemKind),
    Structure(fn(&Policy, &Structure, &mut Context<'_>)),
    Policy(fn(&Policy, &mut Context<'_>)),
    Queue(fn(Queue<'_>, &mut Context<'_>)),
    Group(fn(&Group, &mut Context<'_>)),
    Dispatcher(fn(&Dispatcher, &mut Context<'_>)),
    Site(fn(&mut Context<'_>)),
    /// Looks at the run as a whole, and returns findings of its own making.
    Project(fn(&crate::project::Project, &[crate::project::LinkedSite<'_>]) -> Vec<crate::finding::Finding>),
    /// Found while suppressing.
    Suppressions,
}

pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    GROUPS.iter().flat_map(|(_, rules)| rules.iter().copied())
}

pub(crate) fn find(id: &str) -> Result<&'static Rule, String> {
    all().find(|rule| rule.id.eq_ignore_ascii_case(id.trim())).ok_or_else(|| {
        let hint = closest(id, all().map(|rule| rule.id))
            .map_or_else(|| "`sysplex-lint rules` lists them".to_owned(), |meant| format!("did you mean {meant}?"));
        format!("there is no rule `{}`; {hint}", excerpt(id))
    })
}

impl Rule {
    pub(crate) fn compares_files(&self) -> bool {
        matches!(self.check, Check::Queue(_) | Check::Group(_) | Check::Site(_) | Check::Project(_))
    }

    /// The effect and the background, as a paragraph.
    pub(crate) fn reasons(&self) -> String {
        let (first, rest) = self.effect.split_at_checked(1).unwrap_or_default();
        let first = if self.effect.starts_with("z/OS") { first.to_owned() } else { first.to_uppercase() };
        let effect = if self.effect.is_empty() { String::new() } else { format!("{first}{rest}. ") };
        format!("{effect}{}", self.background).trim_end().to_owned()
    }

    pub(crate) fn markdown(&self) -> String {
        let files: String =
            self.example.files.iter().map(|(name, text)| format!("`{name}`:\n\n```text\n{text}```\n\n")).collect();
        format!(
            "{}\n\n{}\n\n{files}Use instead:\n\n```diff\n{}```\n",
            self.summary,
            textwrap::fill(&self.reasons(), 120),
            self.example.mend()
        )
    }
}
