//! For people: each finding with its source lines, what it leads to, and what to change.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Renderer, Snippet};
use anyhow::Result;
use sysplex_model::text::Span;

use super::Report;
use crate::finding::{Finding, Severity};
use crate::fix::usable_edits;
use crate::printable::{counted, listed, printable, without_secrets};

const WIDTH: usize = 100;

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let renderer = Renderer::styled().term_width(140);
    for finding in report.findings {
        writeln!(output, "{}\n", render(report, finding, &renderer))?;
    }
    summary(report, output)
}

fn render(report: &Report<'_>, finding: &Finding, renderer: &Renderer) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level.primary_title(printable(&finding.message)).id(finding.rule.id);
    let mut group = match snippet(report, finding.span, AnnotationKind::Primary, "") {
        Some(snippet) => title.element(snippet),
        None => title.element(Origin::path(printable(report.place(finding.span).path))),
    };
    group = group.elements(
        finding.related.iter().filter_map(|(span, label)| snippet(report, *span, AnnotationKind::Context, label)),
    );
    for (level, text) in [(Level::NOTE, finding.rule.effect), (Level::HELP, &finding.help)] {
        if !text.is_empty() {
            group = group.element(level.message(textwrap::fill(&printable(text), WIDTH)));
        }
    }
    renderer.render(&[group])
}

/// The first line of a span.
fn snippet<'a>(
    report: &Report<'a>,
    span: Span,
    kind: AnnotationKind,
    label: &'a str,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let text = report.project.source(span).text.as_ref()?;
    let place = report.place(span);
    let range = text.line_range(place.line);
    let line = without_secrets(text.slice(range.clone()).trim_end());
    let offset = |at: usize| at.saturating_sub(range.start).min(line.len());
    let (start, end) = (offset(span.start()), offset(span.end()));
    let [before, marked, after] =
        [0..start, start..end, end..line.len()].map(|part| printable(line.get(part).unwrap_or_default()));
    let annotation =
        kind.span(before.len()..before.len() + marked.len()).label((!label.is_empty()).then(|| printable(label)));
    Some(
        Snippet::source([before, marked, after].concat())
            .line_start(place.line)
            .path(printable(place.path))
            .annotation(annotation),
    )
}

fn summary(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    const MOST_POLICIES: usize = 20;
    let links = report.links();
    for ((path, name), members) in links.iter().take(MOST_POLICIES) {
        let policy = name.map_or_else(|| "The statements".to_owned(), |name| format!("Policy {name}"));
        writeln!(output, "{}", printable(&format!("{policy} in {path}: compared with {}.", listed(members))))?;
    }
    if links.len() > MOST_POLICIES {
        writeln!(
            output,
            "{} more policies were compared with members; --format json lists them.",
            links.len() - MOST_POLICIES
        )?;
    }

    let counts = [Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(|severity| {
        let count = report.findings.iter().filter(|finding| finding.severity == severity).count();
        (count > 0).then(|| counted(count, severity.as_str()))
    });
    let found = if report.findings.is_empty() { "no findings".to_owned() } else { listed(counts) };
    let hidden =
        if report.in_baseline > 0 { format!(" ({} in the baseline)", report.in_baseline) } else { String::new() };
    writeln!(output, "Checked {}: {found}{hidden}.", counted(report.project.members().count(), "file"))?;

    for (safe, flags) in
        [(true, "--fix"), (false, "--fix --unsafe-fixes, which changes meaning; preview it with --diff")]
    {
        let count = report
            .findings
            .iter()
            .filter(|finding| usable_edits(finding, report.project).any(|edit| edit.safe == safe))
            .count();
        if count > 0 {
            writeln!(output, "{count} can be mended with {flags}.")?;
        }
    }
    if let Some(first) = report.findings.first() {
        writeln!(output, "For the reasons behind a rule, try `sysplex-lint explain {}`.", first.rule.id)?;
    }
    Ok(())
}
