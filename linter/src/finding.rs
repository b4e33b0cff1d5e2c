//! What a rule found. It knows no output format.

use serde::Serialize;
use sysplex_model::text::{Edit, Span};

use crate::rules::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

pub(crate) struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) severity: Severity,
    pub(crate) span: Span,
    pub(crate) object: Option<String>,
    /// Tells it from the rule's other findings on the same object. It goes into fingerprints, so it holds no line number.
    pub(crate) detail: String,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) edits: Vec<Edit>,
}

impl Finding {
    pub(crate) fn new(rule: &'static Rule, span: Span, object: Option<&str>, message: String) -> Self {
        Self {
            rule,
            severity: rule.severity,
            span,
            object: object.map(sysplex_model::text::excerpt),
            detail: String::new(),
            message,
            help: String::new(),
            related: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub(crate) fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = help.into();
        self
    }

    pub(crate) fn detail(&mut self, detail: &str) -> &mut Self {
        detail.clone_into(&mut self.detail);
        self
    }

    pub(crate) fn related(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push((span, message.into()));
        self
    }

    /// Lowers the rule's severity where the case is a mild one.
    pub(crate) fn at_most(&mut self, severity: Severity, applies: bool) -> &mut Self {
        if applies {
            self.severity = self.severity.min(severity);
        }
        self
    }

    pub(crate) fn edits(&mut self, edits: impl IntoIterator<Item = Edit>) -> &mut Self {
        self.edits.extend(edits);
        self
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Span> {
        std::iter::once(self.span).chain(self.related.iter().map(|(span, _)| *span))
    }
}

/// Puts findings in file order. One mistake that several members or sites lead to becomes one finding.
pub(crate) fn sort_and_merge(findings: &mut Vec<Finding>) {
    const MOST_RELATED: usize = 5;
    fn identity(finding: &Finding) -> (Span, &str, &Option<String>, &String) {
        (finding.span, finding.rule.id, &finding.object, &finding.detail)
    }
    findings.sort_by(|a, b| identity(a).cmp(&identity(b)).then(b.severity.cmp(&a.severity)));
    findings.dedup_by(|later, kept| {
        let same = identity(later) == identity(kept);
        for related in later.related.extract_if(.., |_| same) {
            if kept.related.len() < MOST_RELATED && !kept.related.contains(&related) {
                kept.related.push(related);
            }
        }
        same
    });
}
