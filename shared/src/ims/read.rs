//! Reads the PROCLIB members of shared queues.

use super::sections::shared_queues_section;
use super::{ProclibMember, grammar, keys};
use crate::kind::Kind;
use crate::problem::{Certainty, Diagnostics, ProblemKind};
use crate::statement::checks::{report_duplicates, report_missing, require};
use crate::statement::grammar::Grammar;
use crate::statement::lexer::{self, Dialect, Token};
use crate::statement::proclib::{self, Syntax};
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;

/// How one kind of member is written.
struct Format {
    kind: Kind,
    syntax: &'static Syntax,
    /// How sure we are that text past column 72 is dropped. The manuals say so for only some of the members.
    drops_overhang: Certainty,
}

static FORMATS: [Format; 5] = [
    Format { kind: Kind::Cqssg, syntax: &grammar::CQSSG, drops_overhang: Certainty::Recalled },
    Format { kind: Kind::Cqssl, syntax: &grammar::CQSSL, drops_overhang: Certainty::Confirmed },
    Format { kind: Kind::Cqsip, syntax: &grammar::CQSIP, drops_overhang: Certainty::Confirmed },
    Format { kind: Kind::Dfssq, syntax: &grammar::DFSSQ, drops_overhang: Certainty::Confirmed },
    Format { kind: Kind::Dfsdf, syntax: &grammar::DFSSQ, drops_overhang: Certainty::Recalled },
];

/// Empty if `kind` is not one of IMS's.
pub(crate) fn statements_of(kind: Kind) -> Vec<&'static Grammar> {
    let Some(format) = FORMATS.iter().find(|format| format.kind == kind) else { return Vec::new() };
    format.syntax.loose.iter().chain(format.syntax.groups).copied().collect()
}

/// `None` if `kind` is not one of IMS's.
pub(crate) fn read(
    kind: Kind,
    cards: &[Card<'_>],
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<ProclibMember> {
    let format = FORMATS.iter().find(|format| format.kind == kind)?;
    let dialect = Dialect { comment_cards: true, drops_overhang: Some(format.drops_overhang) };
    let tokens = if kind == Kind::Dfsdf {
        section_tokens(cards, dialect, diagnostics)
    } else {
        lexer::tokens(cards, dialect, diagnostics)
    };
    let parsed = proclib::parse(&tokens, format.syntax, symbols, diagnostics);

    // A template's branches are all read. In CQSSG that only adds to the structures that others may name, but in the
    // other members it mixes alternatives.
    let has_gaps = parsed.partial
        || parsed.groups.iter().any(|group| group.name().is_none())
        || (diagnostics.has_branches && kind != Kind::Cqssg);
    let member = ProclibMember {
        kind,
        stored_as: None,
        settings: parsed.loose,
        groups: parsed.groups,
        has_gaps,
        has_branches: diagnostics.has_branches,
    };
    report_missing_keywords(&member, diagnostics);
    report_duplicates(member.groups.iter(), diagnostics);
    Some(member)
}

/// The tokens of the SHARED_QUEUES section, after its heading.
fn section_tokens<'a>(cards: &[Card<'a>], dialect: Dialect, diagnostics: &mut Diagnostics) -> Vec<Token<'a>> {
    let section = shared_queues_section(cards).unwrap_or_default();
    let mut tokens = lexer::tokens(section, dialect, diagnostics);
    // The heading's tokens are `<SECTION`, `=` and `SHARED_QUEUES>`.
    if let Some(heading_end) = tokens.iter().position(|token| token.text.ends_with('>')) {
        tokens.drain(..=heading_end);
    }
    tokens
}

fn report_missing_keywords(member: &ProclibMember, diagnostics: &mut Diagnostics) {
    let earlier_problems = diagnostics.problems.len();
    for statement in member.statements() {
        report_missing(statement, diagnostics);
        // Recovery needs a log, and two data sets for the checkpoints.
        if member.kind == Kind::Cqssg && statement.get(keys::RECOVERABLE).value() == Some(true) {
            require(statement, keys::LOGNAME.name(), Certainty::Confirmed, diagnostics);
            require(statement, keys::SRDSDSN1.name(), Certainty::Recalled, diagnostics);
            require(statement, keys::SRDSDSN2.name(), Certainty::Recalled, diagnostics);
        }
    }
    // A DFSSQxxx member may supply what the section leaves out.
    if member.kind == Kind::Dfsdf {
        for problem in diagnostics.problems.iter_mut().skip(earlier_problems) {
            if problem.kind == ProblemKind::MissingKeyword {
                problem.certainty = Certainty::Possible;
            }
        }
    }
}
