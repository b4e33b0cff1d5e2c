//! Reads IXCMIAPU input into policies.

use super::grammar::STATEMENTS;
use super::{Facility, Policy, Structure};
use crate::problem::Diagnostics;
use crate::statement::builder::{report_duplicates, report_missing};
use crate::statement::lexer::{self, Dialect};
use crate::statement::utility;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;
use crate::{Certainty, Statement};

/// That the utility stops at column 72 is only recalled, and one IBM sample runs past it.
pub(crate) const DIALECT: Dialect = Dialect { comment_cards: false, drops_overhang: Some(Certainty::Recalled) };

pub(crate) fn policies(
    cards: &[Card<'_>],
    dialect: Dialect,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Vec<Policy> {
    let parsed = utility::parse(&lexer::tokens(cards, dialect, diagnostics), &STATEMENTS, symbols, diagnostics);
    let mut policies: Vec<Policy> = Vec::new();
    let mut deletes = false;
    for statement in parsed.statements {
        match statement.kind() {
            "DEFINE POLICY" => {
                report_missing(&statement, diagnostics);
                policies.push(Policy::default());
                add(statement, &mut policies, diagnostics);
            }
            "CF" | "STRUCTURE" => add(statement, &mut policies, diagnostics),
            other => {
                deletes |= other == "DELETE POLICY";
                report_missing(&statement, diagnostics);
            }
        }
    }
    for gap in parsed.gaps {
        let after = policies.partition_point(|policy| policy.span().start() <= gap.start());
        if let Some(policy) = policies.get_mut(after.saturating_sub(1)) {
            policy.has_gaps = true;
        }
    }
    for policy in &policies {
        report_repeated_names(policy, diagnostics);
    }
    if !deletes {
        report_duplicates(policies.iter().filter_map(Policy::header).collect::<Vec<_>>().into_iter(), diagnostics);
    }
    policies
}

pub(crate) fn report_repeated_names(policy: &Policy, diagnostics: &mut Diagnostics) {
    report_duplicates(policy.facilities.iter().map(|facility| &facility.0), diagnostics);
    report_duplicates(policy.structures.iter().map(|structure| &structure.0), diagnostics);
}

fn add(statement: Statement, policies: &mut Vec<Policy>, diagnostics: &mut Diagnostics) {
    if policies.is_empty() {
        policies.push(Policy::default());
    }
    let Some(policy) = policies.last_mut() else { return };
    if statement.kind() == "DEFINE POLICY" {
        policy.header = Some(statement);
        return;
    }
    if policy.header.is_some() {
        report_missing(&statement, diagnostics);
    }
    policy.has_gaps |= statement.name().is_none();
    if statement.kind() == "CF" {
        policy.facilities.push(Facility(statement));
    } else {
        policy.structures.push(Structure(statement));
    }
}
