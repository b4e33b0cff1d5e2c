//! Formats results: one module for each format of `check`, and the pieces that the other commands share.
//!
//! It writes to the writer that it is given, and never to a stream of its own choosing.

mod checkout;
mod fix_preview;
mod format;
mod github;
mod gitlab;
mod json;
mod junit;
pub(crate) mod page;
mod recognise;
mod sarif;
mod table;
mod text;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
pub(crate) use fix_preview::write_fix_preview;
pub(crate) use format::{DataFormat, DocumentFormat, Format, code_cell, code_span, wrapped, write_json};
pub(crate) use recognise::is_report;
use sysplex_model::site::{Evidence, Role};
use sysplex_model::text::Span;
pub(crate) use table::{Table, bar};

use crate::check::Checked;
use crate::diagnostic::{Finding, printable};
use crate::project::{LinkedSite, Project, roles_by_place};

/// What `check` reports.
pub(crate) struct Report<'a> {
    project: &'a Project,
    sites: &'a [LinkedSite<'a>],
    findings: &'a [Finding],
    in_baseline: usize,
}

/// How much the text format says. The others always say all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Brief,
    /// Every note, and which members each policy was compared with.
    Verbose,
}

/// A span as people count: lines and columns from 1. The end column is one past the last character.
struct Place<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

/// A policy that members were compared with.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LinkedPolicy<'a> {
    path: &'a str,
    /// `None` for statements without a DEFINE POLICY.
    name: Option<&'a str>,
    role: Option<Role>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(project: &'a Project, checked: &'a Checked<'a>) -> Self {
        Self { project, sites: &checked.sites, findings: &checked.findings, in_baseline: checked.in_baseline }
    }

    pub(crate) fn write(&self, format: Format, detail: Detail, output: &mut dyn Write) -> Result<()> {
        match format {
            Format::Text => text::write(self, detail, output),
            Format::Json => json::write(self, output),
            Format::Sarif => sarif::write(self, output),
            Format::Github => github::write(self, output),
            Format::Gitlab => gitlab::write(self, output),
            Format::Junit => junit::write(self, output),
        }
    }

    /// The shown path of the file that `span` is in.
    fn path(&self, span: Span) -> &'a str {
        &self.project.origin(span).shown
    }

    fn place(&self, span: Span) -> Place<'a> {
        let path = self.path(span);
        let Some(text) = self.project.text(span) else {
            // The finding is about a whole file that was not understood.
            return Place { path, line: 1, column: 1, end_line: 1, end_column: 1 };
        };
        let start = text.position(span.start());
        let end = text.position(span.end());
        Place { path, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }

    /// The message, the other places and the help in one line, for formats that have room for no more.
    fn in_one_line(&self, finding: &Finding) -> String {
        let mut line = finding.message.clone();
        for related in &finding.related {
            let place = self.place(related.span);
            line += &format!(" ({}:{}: {})", place.path, place.line, related.message);
        }
        line += ". Help: ";
        line += &finding.help;
        printable(&line).into_owned()
    }

    /// For each policy, the paths of the members that were checked against it, each with its strongest evidence.
    fn links(&self) -> BTreeMap<LinkedPolicy<'a>, BTreeMap<&'a str, Evidence>> {
        let mut links: BTreeMap<_, BTreeMap<_, Evidence>> = BTreeMap::new();
        let roles = roles_by_place(self.sites);
        for (member, link) in self.sites.iter().flat_map(|linked| linked.site.links()) {
            for policy in link.policies().map(|placed| placed.definition) {
                let role = roles.get(&policy.span()).copied();
                let policy = LinkedPolicy { path: self.path(policy.span()), name: policy.name(), role };
                let evidence = links.entry(policy).or_default().entry(self.path(member)).or_insert(link.evidence());
                *evidence = link.evidence().min(*evidence);
            }
        }
        links
    }
}
