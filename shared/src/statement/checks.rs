//! Checks on statements that have been read whole.

use foldhash::{HashMap, HashMapExt};

use super::Statement;
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::excerpt;

/// Reports the keywords that its grammar requires and a statement lacks.
pub(crate) fn report_missing(statement: &Statement, diagnostics: &mut Diagnostics) {
    for keyword in statement.grammar.keywords {
        if let Some(certainty) = keyword.required
            && !statement.operands.iter().any(|operand| std::ptr::eq(operand.keyword, keyword))
        {
            require(statement, keyword.name, certainty, diagnostics);
        }
    }
}

/// Reports one keyword if the statement is known to lack it.
pub(crate) fn require(statement: &Statement, keyword: &str, certainty: Certainty, diagnostics: &mut Diagnostics) {
    if statement.partial || statement.operand(keyword).is_some() {
        return;
    }
    let message = match statement.written_name() {
        Some(name) => format!("{} {} has no {keyword}", statement.kind(), excerpt(name)),
        None => format!("this {} has no {keyword}", statement.kind()),
    };
    let problem = Problem::new(ProblemKind::MissingKeyword, statement.span(), message, format!("add {keyword}"));
    diagnostics.report(problem.certainty(certainty).keyword(keyword));
}

/// Reports each statement that has the name of an earlier one.
pub(crate) fn report_duplicates<'a>(statements: impl Iterator<Item = &'a Statement>, diagnostics: &mut Diagnostics) {
    if diagnostics.has_branches {
        return;
    }
    let (expected_count, _) = statements.size_hint();
    let mut first_places = HashMap::with_capacity(expected_count);
    for statement in statements {
        let Some(name) = statement.name() else { continue };
        let first = *first_places.entry(name).or_insert(statement.span());
        if first != statement.span() {
            let message = format!("{} {name} is defined twice", statement.kind());
            let help = "remove or rename one of them";
            diagnostics
                .report(Problem::new(ProblemKind::DuplicateName, statement.span(), message, help).earlier(first));
        }
    }
}
