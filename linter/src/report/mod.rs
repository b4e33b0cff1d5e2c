//! One module for each output format.

mod github;
mod gitlab;
mod json;
mod junit;
mod sarif;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use foldhash::HashMap;
use sha2::{Digest, Sha256};
use sysplex_model::text::Span;

use crate::finding::Finding;
use crate::project::{LinkedSite, Project};
use crate::source;

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// JUnit XML, for Jenkins and others
    Junit,
}

pub(crate) struct Report<'a> {
    pub(crate) project: &'a Project,
    pub(crate) sites: &'a [LinkedSite<'a>],
    pub(crate) findings: &'a [Finding],
    pub(crate) in_baseline: usize,
}

pub(crate) fn write(report: &Report<'_>, format: Format, output: &mut dyn Write) -> Result<()> {
    match format {
        Format::Text => text::write(report, output),
        Format::Json => json::write(report, output),
        Format::Sarif => sarif::write(report, output),
        Format::Github => github::write(report, output),
        Format::Gitlab => gitlab::write(report, output),
        Format::Junit => junit::write(report, output),
    }
}

/// Lines and columns count from 1. The end column is one past the last character.
struct Place<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl<'a> Report<'a> {
    fn place(&self, span: Span) -> Place<'a> {
        let source = self.project.source(span);
        let at = |offset| {
            source
                .text
                .as_ref()
                .map(|text| text.position(offset))
                .map_or((1, 1), |position| (position.line, position.column))
        };
        let ((line, column), (end_line, end_column)) = (at(span.start()), at(span.end()));
        Place { path: &source.candidate.shown, line, column, end_line, end_column }
    }

    /// The path from the root of the checkout, which is what CI systems attach findings to.
    fn repository_path(&self, span: Span, root: &Path) -> String {
        let candidate = &self.project.source(span).candidate;
        candidate.absolute.strip_prefix(root).map_or_else(|_| candidate.shown.clone(), source::slashed)
    }

    /// The message, the other places and the help in one line, for formats that have room for no more.
    fn in_one_line(&self, finding: &Finding) -> String {
        let related = finding.related.iter().map(|(span, message)| {
            let Place { path, line, .. } = self.place(*span);
            format!(" ({path}:{line}: {message})")
        });
        crate::printable::printable(&format!(
            "{}{}. Help: {}",
            finding.message,
            related.collect::<String>(),
            finding.help
        ))
        .into_owned()
    }

    /// One for each finding: unique, and free of line numbers and wording.
    fn fingerprints(&self, root: &Path) -> Vec<String> {
        let mut occurrences = HashMap::<String, usize>::default();
        let fingerprint = |finding: &Finding| {
            let identity = [
                finding.rule.id,
                &self.repository_path(finding.span, root),
                finding.object.as_deref().unwrap_or_default(),
                &finding.detail,
            ]
            .join("\0");
            let occurrence = occurrences.entry(identity.clone()).or_default();
            *occurrence += 1;
            Sha256::digest(format!("{identity}\0{occurrence}"))
                .iter()
                .take(16)
                .map(|byte| format!("{byte:02x}"))
                .collect()
        };
        self.findings.iter().map(fingerprint).collect()
    }

    /// For each policy (its path and name), the members that were checked against it.
    fn links(&self) -> BTreeMap<(&'a str, Option<&'a str>), BTreeSet<&'a str>> {
        let shown = |span| self.project.source(span).candidate.shown.as_str();
        let mut links: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (member, link) in self.sites.iter().flat_map(|linked| linked.site.links()) {
            for policy in link.policies().map(|placed| placed.definition) {
                links.entry((shown(policy.span()), policy.name())).or_default().insert(shown(member));
            }
        }
        links
    }
}

/// The folder that a CI system names in `variable`, or else the current one.
fn checkout_root(variable: &str) -> Result<std::path::PathBuf> {
    let named = std::env::var_os(variable).and_then(|root| Path::new(&root).canonicalize().ok());
    Ok(named.map_or_else(|| Path::new(".").canonicalize(), Ok)?)
}
