//! The rules. Each is one file with its id, docs, example, quiet case and check, and is listed in its group's `mod.rs`.

#[macro_use]
mod example;

/// Lists a group's rules by their modules, in the order in which the docs show them.
macro_rules! rules {
    ($($module:ident),+ $(,)?) => {
        pub(super) const RULES: &[&crate::rules::Rule] = &[$(&$module::RULE),+];
    };
}

mod agreement;
mod broker;
mod cfrm;
mod context;
mod ims;
mod input;
mod mq;
mod run;
mod sysplex;

use context::Context;
pub use example::{Change, Example, ExampleFile, Quiet};
pub(crate) use run::run;
use sysplex_model::ProblemKind;
use sysplex_model::broker::Dispatcher;
use sysplex_model::cfrm::{Policy, Structure};
use sysplex_model::mq::Group;
use sysplex_model::site::Queue;
use sysplex_model::text::{closest, excerpt};

use crate::diagnostic::{Finding, RuleInfo, Severity};
use crate::project::{LinkedSite, Project};

/// The unit in which STRMIN counts.
pub(crate) const STRMIN_BLOCK_BYTES: u64 = 4096;

/// One kind of mistake: how to find it, and how to explain it.
pub struct Rule {
    /// Never reused and never renamed.
    pub id: &'static str,
    /// The highest that it gives. A rule that is added after the first release starts as a note.
    pub severity: Severity,
    /// When it fires, in one sentence.
    pub summary: &'static str,
    /// What happens on z/OS. It is shown with each finding, and so is written like a compiler's note.
    effect: &'static str,
    /// The rest of the reasoning, and where IBM says so.
    background: &'static str,
    /// Shown by `explain` and in the docs, and run by the tests.
    pub example: Example,
    /// The nearest input on which it must not fire. Only the tests use it.
    pub quiet: Quiet,
    check: Check,
}

/// What a rule looks at. Its function is called once for each such thing in a site.
#[derive(Clone, Copy)]
enum Check {
    /// Has no function: it reports the problems of one kind that the model's readers found.
    Problems(ProblemKind),
    /// A STRUCTURE statement of a CFRM policy.
    Structure(fn(&Policy, &Structure, &mut Context<'_>)),
    Policy(fn(&Policy, &mut Context<'_>)),
    /// An IMS queue structure, as a CQSSG member defines it.
    Queue(fn(Queue<'_>, &mut Context<'_>)),
    /// An MQ queue sharing group.
    Group(fn(&Group, &mut Context<'_>)),
    /// The broker's JobDispatcherConfig.properties.
    Dispatcher(fn(&Dispatcher, &mut Context<'_>)),
    /// The site itself, which is in the context.
    Site(fn(&mut Context<'_>)),
    /// The run as a whole. It is called once, and returns its findings.
    Project(fn(&Project, &[LinkedSite<'_>]) -> Vec<Finding>),
    /// Has no function: its findings arise when the inline suppressions are applied.
    Suppressions,
}

/// The rules under one heading of the docs.
pub(crate) struct RuleGroup {
    pub(crate) title: &'static str,
    pub(crate) rules: &'static [&'static Rule],
}

pub(crate) const GROUPS: &[RuleGroup] = &[
    RuleGroup { title: "Any input", rules: input::RULES },
    RuleGroup { title: "CFRM", rules: cfrm::RULES },
    RuleGroup { title: "The sysplex and its policies", rules: sysplex::RULES },
    RuleGroup { title: "IMS", rules: ims::RULES },
    RuleGroup { title: "MQ shared queues", rules: mq::RULES },
    RuleGroup { title: "Workload Automation broker", rules: broker::RULES },
];

// The rules that code outside this folder needs by name.
pub(crate) const INSTREAM_DATA_CUT_SHORT: &Rule = &input::instream_data_cut_short::RULE;
pub(crate) const SIZE_BELOW_OBSERVED_NEED: &Rule = &cfrm::size_below_observed_need::RULE;
pub(crate) const UNUSED_SUPPRESSION: &Rule = &input::unused_suppression::RULE;

/// Every rule, in the order of the docs.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    GROUPS.iter().flat_map(|group| group.rules.iter().copied())
}

/// The rule with this id, in any case. The error is a message that suggests what may have been meant.
pub fn find(id: &str) -> Result<&'static Rule, String> {
    if let Some(rule) = all().find(|rule| rule.id.eq_ignore_ascii_case(id.trim())) {
        return Ok(rule);
    }
    let hint = match closest(id, all().map(|rule| rule.id)) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "`sysplex-lint rules` lists them".to_owned(),
    };
    Err(format!("there is no rule `{}`; {hint}", excerpt(id)))
}

impl Rule {
    pub(crate) fn info(&self) -> RuleInfo {
        RuleInfo { id: self.id, severity: self.severity, effect: self.effect }
    }

    /// Whether it may need more than one file to fire.
    pub(crate) fn compares_files(&self) -> bool {
        match self.check {
            Check::Queue(_) | Check::Group(_) | Check::Site(_) | Check::Project(_) => true,
            Check::Problems(_)
            | Check::Structure(_)
            | Check::Policy(_)
            | Check::Dispatcher(_)
            | Check::Suppressions => false,
        }
    }

    /// The effect and the background, as a paragraph.
    pub(crate) fn reasons(&self) -> String {
        if self.effect.is_empty() {
            return self.background.to_owned();
        }
        format!("{}. {}", capitalised(self.effect), self.background).trim_end().to_owned()
    }

    /// The rule's section of the reference, without its heading.
    pub(crate) fn markdown(&self) -> String {
        const DOCS_WIDTH: usize = 120;
        let mut markdown = format!("{}\n\n{}\n\n", self.summary, textwrap::fill(&self.reasons(), DOCS_WIDTH));
        for ExampleFile { name, text } in self.example.files {
            markdown += &format!("`{name}`:\n\n```text\n{text}```\n\n");
        }
        markdown + &format!("Use instead:\n\n```diff\n{}```\n", self.example.fix_as_diff())
    }
}

/// The text with a capital first letter, unless it starts with "z/OS", which never has one.
fn capitalised(text: &str) -> String {
    if text.starts_with("z/OS") {
        return text.to_owned();
    }
    let (first, rest) = text.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + rest
}
