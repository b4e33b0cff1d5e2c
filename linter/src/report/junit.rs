//! JUnit XML: a suite for each file and a case for each finding. A note is a skipped case, so that it fails nothing.

use std::io::{self, Write};

use anyhow::Result;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Place, Report};
use crate::diagnostic::{Finding, Severity, printable};

type Xml<'a> = quick_xml::Writer<&'a mut dyn Write>;

const PROGRAM: &str = "sysplex-lint";

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let mut xml = Xml::new_with_indent(output, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_counted(&mut xml, "testsuites", PROGRAM, report.findings, |xml| write_suites(xml, report))?;
    writeln!(xml.into_inner())?;
    Ok(())
}

fn write_suites(xml: &mut Xml<'_>, report: &Report<'_>) -> io::Result<()> {
    if report.findings.is_empty() {
        return write_counted(xml, "testsuite", PROGRAM, &[], write_passing_case);
    }
    for findings in report.findings.chunk_by(|a, b| a.span.file() == b.span.file()) {
        let path = printable(report.path(findings[0].span));
        write_counted(xml, "testsuite", &path, findings, |xml| write_cases(xml, findings, report))?;
    }
    Ok(())
}

/// Writes an element whose attributes count `findings`, around what `write_content` writes.
fn write_counted<'a>(
    xml: &mut Xml<'a>,
    element: &str,
    name: &str,
    findings: &[Finding],
    write_content: impl FnOnce(&mut Xml<'a>) -> io::Result<()>,
) -> io::Result<()> {
    let notes = findings.iter().filter(|finding| finding.severity == Severity::Note).count();
    // Without findings there is one case, which passes.
    let cases = findings.len().max(1);
    xml.create_element(element)
        .with_attribute(("name", name))
        .with_attribute(("tests", cases.to_string().as_str()))
        .with_attribute(("failures", (findings.len() - notes).to_string().as_str()))
        .with_attribute(("errors", "0"))
        .with_attribute(("skipped", notes.to_string().as_str()))
        .write_inner_content(write_content)?;
    Ok(())
}

fn write_passing_case(xml: &mut Xml<'_>) -> io::Result<()> {
    xml.create_element("testcase").with_attributes([("name", "no findings"), ("classname", PROGRAM)]).write_empty()?;
    Ok(())
}

/// The cases of one file.
fn write_cases(xml: &mut Xml<'_>, findings: &[Finding], report: &Report<'_>) -> io::Result<()> {
    let mut previous_name = String::new();
    let mut occurrence = 0;
    for finding in findings {
        let Place { line, column, .. } = report.place(finding.span);
        let name = format!("{} at {line}:{column}", finding.rule.id);
        // GitLab drops cases that share a name, so the repeats are numbered.
        if name == previous_name {
            occurrence += 1;
            write_case(xml, &format!("{name} ({occurrence})"), finding, report)?;
        } else {
            occurrence = 1;
            write_case(xml, &name, finding, report)?;
            previous_name = name;
        }
    }
    Ok(())
}

fn write_case(xml: &mut Xml<'_>, name: &str, finding: &Finding, report: &Report<'_>) -> io::Result<()> {
    let Place { path, line, column, .. } = report.place(finding.span);
    let path = printable(path);
    let verdict = if finding.severity == Severity::Note { "skipped" } else { "failure" };
    let body = format!("{path}:{line}:{column}: {}", report.in_one_line(finding));
    xml.create_element("testcase")
        .with_attributes([("name", name), ("classname", &path), ("file", &path), ("line", &line.to_string())])
        .write_inner_content(|xml| {
            xml.create_element(verdict)
                .with_attributes([("type", finding.severity.as_str()), ("message", &printable(&finding.message))])
                .write_text_content(BytesText::new(&body))?;
            Ok(())
        })?;
    Ok(())
}
