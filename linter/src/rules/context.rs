//! What a rule can see, and how it reports.

use foldhash::HashSet;
use sysplex_model::cfrm::{Failover, Policy};
use sysplex_model::ims::Traffic;
use sysplex_model::site::Site;
use sysplex_model::text::{Edit, Span};
use sysplex_model::{Setting, Statement};

use super::Rule;
use crate::config::Facts;
use crate::finding::Finding;
use crate::observed::Observed;
use crate::project::Project;

pub(super) struct Context<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) facts: Facts<'a>,
    pub(super) observed: &'a Observed,
    /// The policy statements that a CQSSG member uses as primary structures.
    pub(super) cqs_primaries: &'a HashSet<Span>,
    pub(super) project: &'a Project,
    pub(super) rule: &'static Rule,
    pub(super) findings: Vec<Finding>,
}

impl<'a> Context<'a> {
    pub(super) fn report(&mut self, span: Span, object: &str, message: String) -> &mut Finding {
        self.findings.push_mut(Finding::new(self.rule, span, Some(object), message))
    }

    /// Reports on a statement's keyword, or on its name if the keyword is left out.
    pub(super) fn report_on(&mut self, statement: &Statement, keyword: &str, message: String) -> &mut Finding {
        let finding = self.report(statement.span_of(keyword), statement.label(), message);
        if statement.is_inherited(keyword) {
            finding.related(statement.span(), "inherited here");
        }
        finding
    }

    /// The path by which the site knows the file that `span` is in.
    pub(super) fn path(&self, span: Span) -> &'a str {
        &self.project.files[span.file() as usize].path
    }

    /// A queue's traffic and how we know it. A capture outweighs the config.
    pub(super) fn traffic(&self, structure: &str) -> Option<(Traffic, &'static str)> {
        let declared = || Some((self.facts.profile(structure)?.traffic()?, "by the profile"));
        self.observed.traffic(structure).map(|traffic| (traffic, "as observed")).or_else(declared)
    }

    /// `None` unless the storage of some CF is known.
    pub(super) fn failover<'p>(&self, policy: &'p Policy) -> Option<Failover<'p>> {
        let knows_a_cf =
            policy.facilities().iter().any(|facility| self.observed.storage(facility.label(), self.facts).is_some());
        knows_a_cf.then(|| self.observed.failover(policy, self.facts))
    }

    /// The edit that gives a keyword another number, or adds it where a line has room.
    pub(super) fn set_number(&self, statement: &Statement, keyword: &str, number: u64) -> Option<Edit> {
        let text = self.project.source(statement.span()).text.as_ref()?;
        let Some((_, span)) = statement.number(keyword).written() else {
            let ends =
                statement.keywords().filter_map(|other| statement.spelled(other).written()).map(|(_, span)| span);
            let mut insertions = ends.map(|span| {
                Edit::changing_meaning(Span::new(span.file(), span.end()..span.end()), format!(" {keyword}({number})"))
            });
            return insertions.find(|edit| text.has_room_for(edit));
        };
        let written = text.slice(span.range()).trim_end_matches([')', '%', ' ']);
        let before = written.trim_end_matches(|character: char| character.is_ascii_alphanumeric());
        // A symbol's value is set elsewhere, perhaps for other statements too.
        let is_literal = before.ends_with(['(', '=', ' ']) && !written.contains('&');
        is_literal.then(|| {
            Edit::changing_meaning(
                Span::new(span.file(), span.start() + before.len()..span.start() + written.len()),
                number.to_string(),
            )
        })
    }
}

/// " (the default)", to put after a value that nobody wrote.
pub(super) fn if_default<T>(setting: &Setting<T>) -> &'static str {
    if setting.is_default() { " (the default)" } else { "" }
}
