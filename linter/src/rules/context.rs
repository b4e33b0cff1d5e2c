//! What a rule can see, and how it reports.

use foldhash::HashSet;
use sysplex_model::cfrm::{Failover, Policy};
use sysplex_model::ims::Traffic;
use sysplex_model::site::{Role, Site};
use sysplex_model::text::{Edit, Span, Text};
use sysplex_model::{Key, Setting, Statement};

use super::Rule;
use crate::config::SiteConfig;
use crate::diagnostic::{Finding, Severity};
use crate::project::{Observed, Project, replace_value};

/// One rule's view of one site.
pub(super) struct Context<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) config: SiteConfig<'a>,
    pub(super) observed: &'a Observed,
    /// The policy statements that a CQSSG member uses as primary structures.
    pub(super) cqs_primaries: &'a HashSet<Span>,
    pub(super) project: &'a Project,
    /// The rule that is running, whose findings `report` makes.
    pub(super) rule: &'static Rule,
    pub(super) findings: Vec<Finding>,
}

/// How many elements the messages of an IMS queue structure take.
#[derive(Clone, Copy)]
pub(super) struct KnownTraffic {
    pub(super) traffic: Traffic,
    /// How we know, in words that can end a message.
    pub(super) source: &'static str,
}

impl<'a> Context<'a> {
    /// Adds a finding about `object` at `span`. The caller goes on to give it a `help`.
    pub(super) fn report(&mut self, span: Span, object: &str, message: String) -> &mut Finding {
        self.findings.push_mut(Finding::new(self.rule.info(), span, Some(object), message))
    }

    /// Reports on a statement's keyword, or on its name if the keyword is left out.
    pub(super) fn report_on<T: ?Sized>(&mut self, statement: &Statement, key: Key<T>, message: String) -> &mut Finding {
        self.report_on_keyword(statement, key.name(), message)
    }

    /// Like [`report_on`](Self::report_on), for a keyword that is picked from keys of several types.
    pub(super) fn report_on_keyword(&mut self, statement: &Statement, keyword: &str, message: String) -> &mut Finding {
        let finding = self.report(statement.span_of(keyword), statement.label(), message);
        if statement.is_inherited(keyword) {
            finding.related(statement.span(), "inherited here");
        }
        finding
    }

    /// Reports on a statement as a whole.
    pub(super) fn report_on_name(&mut self, statement: &Statement, message: String) -> &mut Finding {
        self.report(statement.span(), statement.label(), message)
    }

    /// The path by which the site knows the file that `span` is in.
    pub(super) fn path(&self, span: Span) -> &'a str {
        &self.project.file(span).path
    }

    /// For a rule that compares members which may be of different sysplexes: makes its findings notes if they may.
    pub(super) fn doubt_if_undecided(&mut self) {
        if self.site.is_undecided() {
            for finding in &mut self.findings {
                finding.at_most(Severity::Note);
            }
        }
    }

    pub(super) fn is_retired(&self, policy: &Policy) -> bool {
        self.site.role(policy) == Some(Role::Retired)
    }

    pub(super) fn is_for_recovery(&self, policy: &Policy) -> bool {
        self.site.role(policy) == Some(Role::Dr)
    }

    /// A queue structure's traffic: from a capture, or else from the config.
    pub(super) fn traffic(&self, structure: &str) -> Option<KnownTraffic> {
        if let Some(traffic) = self.observed.traffic(structure) {
            return Some(KnownTraffic { traffic, source: "as observed" });
        }
        let traffic = self.config.profile(structure)?.traffic()?;
        Some(KnownTraffic { traffic, source: "by the profile" })
    }

    /// The model of where a policy's structures go. `None` unless the storage of some CF is known, and
    /// for a retired policy, which today's CFs need not hold.
    pub(super) fn failover<'p>(&self, policy: &'p Policy) -> Option<Failover<'p>> {
        let knows_a_cf =
            policy.facilities().iter().any(|facility| self.observed.storage(facility.label(), self.config).is_some());
        if knows_a_cf && !self.is_retired(policy) {
            Some(self.observed.failover(policy, self.config).with_duties(self.site.duties()))
        } else {
            None
        }
    }

    /// The edit that gives a keyword another number, or adds the keyword where a line has room.
    pub(super) fn set_number(&self, statement: &Statement, key: Key<u64>, number: u64) -> Option<Edit> {
        let text = self.project.text(statement.span())?;
        match statement.get(key).written() {
            Some((_, operand)) => replace_value(text, operand, number.to_string()),
            None => insert_operand(text, statement, &format!(" {key}({number})")),
        }
    }
}

/// The edit that puts `operand` after one of the statement's keywords, if any is on a line with room for it.
fn insert_operand(text: &Text, statement: &Statement, operand: &str) -> Option<Edit> {
    for keyword in statement.keywords() {
        let Some((_, span)) = statement.spelled(keyword).written() else { continue };
        let edit = Edit::changing_meaning(Span::new(span.file(), span.end()..span.end()), operand);
        if text.has_room_for(&edit) {
            return Some(edit);
        }
    }
    None
}

/// " (the default)", to put after a value that nobody wrote.
pub(super) fn if_default<T>(setting: &Setting<T>) -> &'static str {
    if setting.is_default() { " (the default)" } else { "" }
}
