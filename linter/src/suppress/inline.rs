//! `sysplex-lint: ignore RULE[,RULE] reason`, in a comment on or just above a statement.

use std::ops::Range;

use foldhash::HashMap;
use sysplex_model::Member;
use sysplex_model::text::{FileId, Span, Text, excerpt};

use super::Selection;
use crate::finding::Finding;
use crate::project::Project;
use crate::rules::{self, Rule};

const MARK: &str = "sysplex-lint:";

struct Suppression {
    rule: &'static Rule,
    span: Span,
    covers: Range<usize>,
    used: bool,
}

/// Removes the suppressed findings, and adds one for each suppression that does nothing.
pub(super) fn apply(findings: &mut Vec<Finding>, project: &Project, selection: &Selection<'_>) {
    let mut useless = Vec::new();
    let mut suppressions: HashMap<(FileId, &str), Vec<Suppression>> = HashMap::default();
    for (source, file) in project.members() {
        let Some(text) = &source.text else { continue };
        for &comment in &file.member.directives {
            for (span, rule) in named_rules(text, comment) {
                match rule {
                    Ok(rule) => {
                        let suppression =
                            Suppression { rule, span, covers: reach(text, &file.member, comment), used: false };
                        suppressions.entry((span.file(), rule.id)).or_default().push(suppression);
                    }
                    Err(cause) => useless.push((span, cause)),
                }
            }
        }
    }
    findings.retain(|finding| {
        let mut suppressed = false;
        for place in finding.places() {
            let candidates =
                suppressions.get_mut(&(place.file(), finding.rule.id)).map_or(&mut [][..], Vec::as_mut_slice);
            let after = candidates.partition_point(|suppression| suppression.covers.start <= place.start());
            for suppression in
                candidates[..after].iter_mut().rev().take_while(|suppression| place.start() <= suppression.covers.end)
            {
                (suppression.used, suppressed) = (true, true);
            }
        }
        !suppressed
    });

    // A rule that compares files cannot fire when they are checked one at a time.
    let is_partial_run = project.sources.iter().all(|source| source.candidate.named);
    for Suppression { rule, span, .. } in suppressions.into_values().flatten().filter(|suppression| !suppression.used) {
        if selection.includes(rule, &project.source(span).candidate.scope.config)
            && !(is_partial_run && rule.compares_files())
        {
            useless.push((span, format!("{} finds nothing here to suppress", rule.id)));
        }
    }
    findings.extend(useless.into_iter().map(|(span, message)| {
        let mut finding = Finding::new(rules::UNUSED_SUPPRESSION, span, None, message);
        let written = project.source(span).text.as_ref().map_or("", |text| text.slice(span.range()));
        finding.detail(&excerpt(written)).help("correct it or remove it, so that it hides no later mistake");
        finding
    }));
}

fn named_rules(text: &Text, comment: Span) -> Vec<(Span, Result<&'static Rule, String>)> {
    let whole = text.slice(comment.range()).to_ascii_lowercase();
    let span_of = |rest: &str, length: usize| {
        Span::new(comment.file(), comment.end() - rest.len()..comment.end() - rest.len() + length)
    };
    let command = whole.split_once(MARK).map_or("", |(_, command)| command).trim_start();
    let Some(mut rest) = command.strip_prefix("ignore ").map(str::trim_start) else {
        return vec![(
            span_of(command, command.trim_end().len()),
            Err(format!("expected `{MARK} ignore RULE[,RULE] reason`")),
        )];
    };
    let mut named = Vec::new();
    loop {
        let length =
            rest.find(|character: char| !character.is_ascii_alphanumeric() && character != '-').unwrap_or(rest.len());
        named.push((span_of(rest, length), rules::find(&rest[..length])));
        match rest[length..].strip_prefix(',') {
            Some(more) => rest = more.trim_start(),
            None => return named,
        }
    }
}

/// The statement that the comment is in or on the last line of, or else all up to the end of the next one.
fn reach(text: &Text, member: &Member, comment: Span) -> Range<usize> {
    let line = text.position(comment.start()).line;
    let line_start = text.line_range(line).start;
    let next = member.statements.get(member.statements.partition_point(|statement| statement.end() <= line_start));
    match next {
        Some(statement) => {
            statement.start().min(line_start)..text.line_range(text.position(statement.end()).line.max(line)).end
        }
        None => line_start..text.line_range(line + 1).end,
    }
}
