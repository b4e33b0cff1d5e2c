//! CQSSGxxx, CQSSLxxx, CQSIPxxx, DFSSQxxx, and the SHARED_QUEUES section of DFSDFxxx.

use super::{grammar, keys};
use crate::problem::Diagnostics;
use crate::statement::builder::{report_duplicates, report_missing, require};
use crate::statement::lexer::{self, Dialect};
use crate::statement::proclib;
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::early_end::ends_in_comment;
use crate::text::placeholder::Symbols;
use crate::{Certainty, Kind, ProblemKind, Statement, StructureRef};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProclibMember {
    pub kind: Kind,
    /// The name that a job stores it under, if it came as in-stream data.
    pub(crate) stored_as: Option<String>,
    /// The keywords of a CQSIP, DFSSQ or DFSDF member.
    pub settings: Option<Statement>,
    /// Its `STRUCTURE`, `RSRCSTRUCTURE` and `IMSPLEX` groups.
    pub groups: Vec<Statement>,
    /// A name or a group could not be read.
    pub has_gaps: bool,
    /// A template chooses between its lines, so two of them may be alternatives.
    pub has_branches: bool,
}

impl ProclibMember {
    pub fn span(&self) -> Span {
        self.settings.iter().chain(&self.groups).next().map(Statement::span).unwrap_or_default()
    }

    /// The `STRUCTURE` groups: one for each primary queue structure.
    pub fn queues(&self) -> impl Iterator<Item = &Statement> {
        self.groups.iter().filter(|group| group.kind() == "STRUCTURE")
    }

    /// Every CFRM structure that it names: the keyword, the name and where.
    pub fn structure_names(&self) -> impl Iterator<Item = (&'static str, &str, Span)> {
        self.settings.iter().chain(&self.groups).flat_map(|statement| {
            [keys::STRNAME, keys::OVFLWSTR, keys::MSGQ, keys::EMHQ]
                .into_iter()
                .filter_map(|key| statement.get(key).written().map(|(name, span)| (key.name(), name, span)))
        })
    }

    pub(crate) fn structure_refs(&self) -> Vec<StructureRef> {
        self.structure_names().map(|(_, name, span)| StructureRef::new(name, span, self.kind)).collect()
    }
}

pub(crate) const DIALECT: Dialect = Dialect { comment_cards: true, drops_overhang: Some(Certainty::Recalled) };

pub(crate) fn read(
    kind: Kind,
    cards: &[Card<'_>],
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> ProclibMember {
    let documented = Dialect { drops_overhang: Some(Certainty::Confirmed), ..DIALECT };
    let (syntax, dialect, cards) = match kind {
        Kind::Cqssg => (&grammar::CQSSG, DIALECT, cards),
        Kind::Cqssl => (&grammar::CQSSL, documented, cards),
        Kind::Cqsip => (&grammar::CQSIP, documented, cards),
        Kind::Dfsdf => (&grammar::DFSSQ, DIALECT, shared_queues_section(cards).unwrap_or_default()),
        _ => (&grammar::DFSSQ, documented, cards),
    };
    let mut tokens = lexer::tokens(cards, dialect, diagnostics);
    if kind == Kind::Dfsdf {
        // The section's own heading is `<SECTION`, `=` and `SHARED_QUEUES>`.
        let heading = tokens.iter().position(|token| token.text.ends_with('>')).map_or(0, |last| last + 1);
        tokens.drain(..heading);
    }
    let parsed = proclib::parse(&tokens, syntax, symbols, diagnostics);

    let earlier_problems = diagnostics.problems.len();
    for statement in parsed.loose.iter().chain(&parsed.groups) {
        report_missing(statement, diagnostics);
        if kind == Kind::Cqssg && statement.flag("RECOVERABLE").value() == Some(true) {
            require(statement, "LOGNAME", Certainty::Confirmed, diagnostics);
            require(statement, "SRDSDSN1", Certainty::Recalled, diagnostics);
            require(statement, "SRDSDSN2", Certainty::Recalled, diagnostics);
        }
    }
    if kind == Kind::Dfsdf {
        // DFSSQxxx may supply what the section leaves out.
        for problem in diagnostics
            .problems
            .iter_mut()
            .skip(earlier_problems)
            .filter(|problem| problem.kind == ProblemKind::MissingKeyword)
        {
            problem.certainty = Certainty::Possible;
        }
    }
    report_duplicates(parsed.groups.iter(), diagnostics);

    let has_gaps = parsed.partial || parsed.groups.iter().any(|group| group.name().is_none());
    ProclibMember {
        kind,
        stored_as: None,
        settings: parsed.loose,
        groups: parsed.groups,
        has_gaps: has_gaps || diagnostics.has_branches && kind != Kind::Cqssg,
        has_branches: diagnostics.has_branches,
    }
}

/// From the section's heading up to the next one.
pub(crate) fn shared_queues_section<'c, 'a>(cards: &'c [Card<'a>]) -> Option<&'c [Card<'a>]> {
    let mut in_comment = false;
    let mut headings = cards.iter().enumerate().filter_map(|(index, card)| {
        if !in_comment && card.text.starts_with(['*', '#']) {
            return None;
        }
        let name = section_name(card.text).filter(|_| !in_comment);
        in_comment = ends_in_comment(card.text, in_comment);
        Some((index, name?))
    });
    let (start, _) = headings.find(|(_, name)| name.eq_ignore_ascii_case("SHARED_QUEUES"))?;
    cards.get(start..headings.next().map_or(cards.len(), |(end, _)| end))
}

pub(crate) fn section_name(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start().strip_prefix('<')?.split_once('=')?;
    word.trim().eq_ignore_ascii_case("SECTION").then(|| rest.split('>').next().unwrap_or_default().trim())
}
