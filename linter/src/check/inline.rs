//! `sysplex-lint: ignore RULE[,RULE] reason`, in a comment on or just above a statement.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use sysplex_model::Member;
use sysplex_model::text::{FileId, Span, Text, excerpt};

use super::{Selection, Suppressed};
use crate::diagnostic::{Finding, without_secrets};
use crate::project::{Observed, Project};
use crate::rules::{self, Rule};

const MARK: &str = "sysplex-lint:";

/// Takes out the suppressed findings, and adds one for each suppression that is malformed or does nothing.
pub(super) fn apply(
    findings: &mut Vec<Finding>,
    project: &Project,
    observed: &Observed,
    selection: &Selection<'_>,
) -> Vec<Suppressed> {
    let mut comments = Comments::default();
    for (input, file) in project.members() {
        let Some(text) = &input.text else { continue };
        for &comment in &file.member.directives {
            comments.read(comment, text, &file.member);
        }
    }
    let mut suppressed = Vec::new();
    if !comments.by_file_and_rule.is_empty() {
        for finding in std::mem::take(findings) {
            match comments.suppress(&finding) {
                Some(reason) => {
                    let reason = if reason.is_empty() { None } else { Some(reason) };
                    suppressed.push(Suppressed { finding, by: "a comment", reason });
                }
                None => findings.push(finding),
            }
        }
    }

    for Malformed { span, cause } in comments.malformed {
        findings.push(useless_suppression(span, cause, project));
    }
    let is_partial_run = project.has_only_named_files();
    for Suppression { rule, span, is_used, .. } in comments.by_file_and_rule.into_values().flatten() {
        // A rule that compares files cannot fire when they are checked one at a time.
        let lacks_files = is_partial_run && rule.compares_files();
        let lacks_figures = rule.id == rules::SIZE_BELOW_OBSERVED_NEED.id && observed.history.is_empty();
        let could_not_fire = lacks_files || lacks_figures;
        if !is_used && !could_not_fire && selection.includes(rule.id, project.config(span)) {
            findings.push(useless_suppression(span, format!("{} finds nothing here to suppress", rule.id), project));
        }
    }
    suppressed
}

/// What the `sysplex-lint:` comments of a project say.
#[derive(Default)]
struct Comments {
    /// Each list is in file order.
    by_file_and_rule: HashMap<(FileId, &'static str), Vec<Suppression>>,
    malformed: Vec<Malformed>,
}

/// One rule that a comment names.
struct Suppression {
    rule: &'static Rule,
    /// The rule's id in the comment.
    span: Span,
    /// The offsets at which a finding may start to be suppressed. The end counts too.
    covers: Range<usize>,
    /// What the comment says after the ids.
    reason: Arc<str>,
    is_used: bool,
}

struct Malformed {
    span: Span,
    cause: String,
}

impl Comments {
    /// Adds a suppression for each rule that one comment names.
    fn read(&mut self, comment: Span, text: &Text, member: &Member) {
        let lower_case = text.slice(comment.range()).to_ascii_lowercase();
        let command = lower_case.split_once(MARK).map_or("", |(_, command)| command).trim_start();
        let Some(mut rest) = command.strip_prefix("ignore ") else {
            let span = span_in_tail(comment, command, command.trim_end().len());
            self.malformed.push(Malformed { span, cause: format!("expected `{MARK} ignore RULE[,RULE] reason`") });
            return;
        };
        let mut named = Vec::new();
        loop {
            rest = rest.trim_start();
            let id_length = rest.find(|character| !is_in_rule_id(character)).unwrap_or(rest.len());
            let span = span_in_tail(comment, rest, id_length);
            match rules::find(&rest[..id_length]) {
                Ok(rule) => named.push((rule, span)),
                Err(cause) => self.malformed.push(Malformed { span, cause }),
            }
            rest = &rest[id_length..];
            let Some(more_ids) = rest.strip_prefix(',') else { break };
            rest = more_ids;
        }
        let reason: Arc<str> = reason_in(text.slice(span_in_tail(comment, rest, rest.len()).range())).into();
        for (rule, span) in named {
            let covers = covered_offsets(comment, text, member);
            let suppression = Suppression { rule, span, covers, reason: Arc::clone(&reason), is_used: false };
            self.by_file_and_rule.entry((span.file(), rule.id)).or_default().push(suppression);
        }
    }

    /// Marks as used each suppression that covers one of the finding's places, and returns the reason of one.
    fn suppress(&mut self, finding: &Finding) -> Option<Arc<str>> {
        let mut reason = None;
        for place in finding.places() {
            let Some(suppressions) = self.by_file_and_rule.get_mut(&(place.file(), finding.rule.id)) else { continue };
            let started = suppressions.partition_point(|suppression| suppression.covers.start <= place.start());
            for suppression in suppressions[..started].iter_mut().rev() {
                if suppression.covers.end < place.start() {
                    break;
                }
                suppression.is_used = true;
                reason.get_or_insert_with(|| Arc::clone(&suppression.reason));
            }
        }
        reason
    }
}

/// The words that end a comment, without its closing mark.
fn reason_in(tail: &str) -> String {
    let words = tail.split("*/").next().unwrap_or_default().trim_start_matches([' ', ':', '-']);
    without_secrets(&words.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

fn is_in_rule_id(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-'
}

/// The place of the first `length` bytes of `tail`, which is the text that `comment` ends with.
fn span_in_tail(comment: Span, tail: &str, length: usize) -> Span {
    let start = comment.end() - tail.len();
    Span::new(comment.file(), start..start + length)
}

/// The statement that the comment is in or on the last line of, or else all up to the end of the next one.
fn covered_offsets(comment: Span, text: &Text, member: &Member) -> Range<usize> {
    let line = text.position(comment.start()).line;
    let line_start = text.line_range(line).start;
    let ended_before = member.statements.partition_point(|statement| statement.end() <= line_start);
    let Some(statement) = member.statements.get(ended_before) else {
        return line_start..text.line_range(line + 1).end;
    };
    let last_line = text.position(statement.end()).line.max(line);
    statement.start().min(line_start)..text.line_range(last_line).end
}

fn useless_suppression(span: Span, message: String, project: &Project) -> Finding {
    let written = project.text(span).map_or("", |text| text.slice(span.range()));
    let mut finding = Finding::new(rules::UNUSED_SUPPRESSION.info(), span, None, message);
    finding.detail(&excerpt(written)).help("correct it or remove it, so that it hides no later mistake");
    finding
}
