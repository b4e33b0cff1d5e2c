//! For people: each finding with its source lines, what it leads to, and what to change.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use anyhow::Result;
use sysplex_model::text::{Edit, Span};

use super::{Report, wrapped};
use crate::check::fix::usable_edits;
use crate::diagnostic::{Finding, Severity, counted, listed, printable, without_secrets};

/// Source lines are shortened to fit this many columns.
const SNIPPET_WIDTH: usize = 140;

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let renderer = Renderer::styled().term_width(SNIPPET_WIDTH);
    for finding in report.findings {
        writeln!(output, "{}\n", render(report, finding, &renderer))?;
    }
    write_links(report, output)?;
    write_totals(report, output)?;
    write_next_steps(report, output)
}

/// One finding, in the manner of a compiler's message.
fn render(report: &Report<'_>, finding: &Finding, renderer: &Renderer) -> String {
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
    for (level, text) in [(Level::NOTE, finding.rule.effect), (Level::HELP, &finding.help)] {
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
    const MAX_POLICIES: usize = 20;
    let links = report.links();
    for (policy, members) in links.iter().take(MAX_POLICIES) {
        let subject = match policy.name {
            Some(name) => format!("Policy {name}"),
            None => "The statements".to_owned(),
        };
        let line = format!("{subject} in {}: compared with {}.", policy.path, listed(members));
        writeln!(output, "{}", printable(&line))?;
    }
    if links.len() > MAX_POLICIES {
        let left_out = links.len() - MAX_POLICIES;
        writeln!(output, "{left_out} more policies were compared with members; --format json lists them.")?;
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
    if let Some(first) = report.findings.first() {
        writeln!(output, "For the reasons behind a rule, try `sysplex-lint explain {}`.", first.rule.id)?;
    }
    Ok(())
}

/// How many findings have a usable edit that passes `test`.
fn count_with_edit(report: &Report<'_>, test: fn(&Edit) -> bool) -> usize {
    report.findings.iter().filter(|finding| usable_edits(finding, report.project).any(test)).count()
}
