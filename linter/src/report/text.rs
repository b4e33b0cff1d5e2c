//! For people: each finding with its source lines, what it leads to, and what to change.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use anyhow::Result;
use foldhash::{HashMap, HashSet};
use sysplex_model::site::Role;
use sysplex_model::text::{Edit, Span};

use super::{Detail, Report, wrapped};
use crate::check::fix::usable_edits;
use crate::diagnostic::{Finding, Severity, counted, listed, printable, without_secrets};

/// Source lines are shortened to fit this many columns.
const SNIPPET_WIDTH: usize = 140;

/// From this many on, notes with the same rule and detail are shown as the first and a list of the others.
const MIN_NOTES_FOLDED: usize = 4;

pub(super) fn write(report: &Report<'_>, detail: Detail, output: &mut dyn Write) -> Result<()> {
    let renderer = Renderer::styled().term_width(SNIPPET_WIDTH);
    let mut alike: HashMap<(&str, &str), Vec<&Finding>> = HashMap::default();
    for note in report.findings.iter().filter(|finding| finding.severity == Severity::Note) {
        alike.entry((note.rule.id, &note.detail)).or_default().push(note);
    }
    alike.retain(|_, notes| detail == Detail::Brief && notes.len() >= MIN_NOTES_FOLDED);

    for finding in report.findings {
        let folded = alike.get(&(finding.rule.id, &finding.detail)).filter(|_| finding.severity == Severity::Note);
        match folded.and_then(|notes| notes.split_first()) {
            None => writeln!(output, "{}\n", render(report, finding, None, &renderer))?,
            Some((&first, others)) if std::ptr::eq(first, finding) => {
                writeln!(output, "{}\n", render(report, finding, Some(others_in_words(report, others)), &renderer))?;
            }
            Some(_) => {}
        }
    }
    if detail == Detail::Verbose {
        write_links(report, output)?;
    }
    write_roles(report, output)?;
    write_next_steps(report, output)?;
    write_totals(report, output)
}

/// What the notes that are not shown are about: their objects, or else their files.
fn others_in_words(report: &Report<'_>, others: &[&Finding]) -> String {
    let mut seen = HashSet::default();
    let subjects = others.iter().map(|note| note.object.as_deref().unwrap_or_else(|| report.path(note.span)));
    let subjects = listed(subjects.filter(|subject| seen.insert(*subject)));
    format!("{} more like this, about {subjects}; --verbose shows each", others.len())
}

/// One finding, in the manner of a compiler's message.
fn render(report: &Report<'_>, finding: &Finding, others: Option<String>, renderer: &Renderer) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(printable(&finding.message)).id(finding.rule.id);
    let mut group = match snippet(report, finding.span, AnnotationKind::Primary, "") {
        Some(snippet) => title.element(snippet),
        None => title.element(Origin::path(printable(report.path(finding.span)))),
    };
    for related in &finding.related {
        if let Some(snippet) = snippet(report, related.span, AnnotationKind::Context, &related.message) {
            group = group.element(snippet);
        }
    }
    let others = others.unwrap_or_default();
    for (level, text) in [(Level::NOTE, finding.rule.effect), (Level::HELP, &finding.help), (Level::NOTE, &others)] {
        if !text.is_empty() {
            group = group.element(level.message(wrapped(&printable(text))));
        }
    }
    renderer.render(&[group])
}

/// The first line of a span, with the span underlined. `None` if the file's text was not kept.
fn snippet<'a>(
    report: &Report<'a>,
    span: Span,
    kind: AnnotationKind,
    label: &'a str,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let text = report.project.text(span)?;
    let place = report.place(span);
    let line_range = text.line_range(place.line);
    let line = without_secrets(text.slice(line_range.clone()).trim_end());
    let start = span.start().saturating_sub(line_range.start).min(line.len());
    let end = span.end().saturating_sub(line_range.start).min(line.len());

    // Making text printable can change its length, so the three parts are converted apart and measured afterwards.
    let before = printable(line.get(..start).unwrap_or_default());
    let marked = printable(line.get(start..end).unwrap_or_default());
    let after = printable(line.get(end..).unwrap_or_default());
    let mut annotation = kind.span(before.len()..before.len() + marked.len());
    if !label.is_empty() {
        annotation = annotation.label(printable(label));
    }
    let source = [before, marked, after].concat();
    Some(Snippet::source(source).line_start(place.line).path(printable(place.path)).annotation(annotation))
}

/// Which members each policy was compared with.
fn write_links(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    for (policy, members) in report.links() {
        let subject = match policy.name {
            Some(name) => format!("Policy {name}"),
            None => "The statements".to_owned(),
        };
        let members: Vec<&str> = members.into_keys().collect();
        let line = format!("{subject} in {}: compared with {}.", policy.path, members.join(", "));
        writeln!(output, "{}", printable(&line))?;
    }
    Ok(())
}

/// "Policies of PLEX1: POL2 (active), POL1 (backout) and 9 retired." A wrong inference would hide findings, so it is shown.
fn write_roles(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    const MAX_SITES: usize = 8;
    let mut lines = Vec::new();
    for linked in report.sites {
        let policies = linked.site.own_policies().iter().map(|policy| policy.definition);
        let mut roles: Vec<_> =
            policies.filter_map(|policy| Some((linked.site.role(policy)?, policy.name()?))).collect();
        roles.sort_unstable();
        roles.dedup();
        let (in_use, retired) = roles.split_at(roles.partition_point(|(role, _)| *role != Role::Retired));
        let mut parts: Vec<String> = in_use.iter().map(|(role, name)| format!("{name} ({})", role.as_str())).collect();
        if !retired.is_empty() {
            parts.push(format!("{} retired", retired.len()));
        }
        if !parts.is_empty() {
            lines.push(format!("Policies of {}: {}.", linked.name().unwrap_or("a sysplex"), listed(parts)));
        }
    }
    if lines.len() > MAX_SITES {
        lines = vec![format!("Policies of {} sysplexes: `sysplex-lint map` shows their roles.", lines.len())];
    }
    for line in lines {
        writeln!(output, "{}", printable(&line))?;
    }
    Ok(())
}

/// "Checked 3 files: 1 error and 2 notes."
fn write_totals(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let mut counts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let count = report.findings.iter().filter(|finding| finding.severity == severity).count();
        if count > 0 {
            counts.push(counted(count, severity.as_str()));
        }
    }
    let found = if counts.is_empty() { "no findings".to_owned() } else { listed(counts) };
    write!(output, "Checked {}: {found}", counted(report.project.members().count(), "file"))?;
    if report.in_baseline > 0 {
        write!(output, " ({} in the baseline)", report.in_baseline)?;
    }
    writeln!(output, ".")?;
    Ok(())
}

/// Points to `--fix` and `explain`, where they would help.
fn write_next_steps(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let with_safe_fix = count_with_edit(report, |edit| edit.safe);
    if with_safe_fix > 0 {
        writeln!(output, "{with_safe_fix} can be fixed with --fix.")?;
    }
    let with_unsafe_fix = count_with_edit(report, |edit| !edit.safe);
    if with_unsafe_fix > 0 {
        writeln!(
            output,
            "{with_unsafe_fix} can be fixed with --fix --unsafe-fixes, which changes meaning; preview it with --diff."
        )?;
    }
    if let Some(first) = report.findings.iter().rev().max_by_key(|finding| finding.severity) {
        writeln!(output, "For the reasons behind a rule, try `sysplex-lint explain {}`.", first.rule.id)?;
    }
    Ok(())
}

/// How many findings have a usable edit that passes `test`.
fn count_with_edit(report: &Report<'_>, test: fn(&Edit) -> bool) -> usize {
    report.findings.iter().filter(|finding| usable_edits(finding, report.project).any(test)).count()
}
