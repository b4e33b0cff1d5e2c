//! Reads the input of IXCMIAPU, the policy utility, into policies.

use super::{Facility, Policy, Structure, grammar, keys};
use crate::problem::Diagnostics;
use crate::statement::checks::{report_duplicates, report_missing};
use crate::statement::lexer::{self, Dialect};
use crate::statement::{Statement, utility};
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;

/// Each `DEFINE POLICY` starts a policy. Statements before the first make a fragment.
pub(crate) fn policies(
    cards: &[Card<'_>],
    dialect: Dialect,
    symbols: Symbols<'_>,
    diagnostics: &mut Diagnostics,
) -> Vec<Policy> {
    let parsed =
        utility::parse(&lexer::tokens(cards, dialect, diagnostics), &grammar::STATEMENTS, symbols, diagnostics);
    let mut policies = Vec::new();
    let mut deletes_a_policy = false;
    let mut data_set = None;
    for statement in parsed.statements {
        if statement.is(&grammar::STRUCTURE) || statement.is(&grammar::CF) {
            add_to_last_policy(statement, &mut policies, diagnostics);
            continue;
        }
        report_missing(&statement, diagnostics);
        if statement.is(&grammar::DEFINE_POLICY) {
            policies.push(Policy::with_header(statement, data_set.clone()));
        } else if statement.is(&grammar::DELETE_POLICY) {
            deletes_a_policy = true;
        } else {
            data_set = statement.get(keys::DSN).value().map(str::to_owned);
        }
    }
    for gap in parsed.gaps {
        mark_gap(gap, &mut policies);
    }
    for policy in &policies {
        report_repeated_names(policy, diagnostics);
    }
    // A name may be defined again once it has been deleted.
    if !deletes_a_policy {
        report_duplicates(policies.iter().filter_map(Policy::header), diagnostics);
    }
    policies
}

/// Reports the CFs and the structures that a policy defines twice.
pub(crate) fn report_repeated_names(policy: &Policy, diagnostics: &mut Diagnostics) {
    report_duplicates(policy.facilities.iter().map(|facility| &facility.0), diagnostics);
    if policy.repeats_a_structure() {
        report_duplicates(policy.structures.iter().map(|structure| &structure.0), diagnostics);
    }
}

/// Adds a `CF` or `STRUCTURE` statement. If there is no policy yet, it starts a fragment.
fn add_to_last_policy(statement: Statement, policies: &mut Vec<Policy>, diagnostics: &mut Diagnostics) {
    let policy = match policies.last_mut() {
        Some(last) => last,
        None => policies.push_mut(Policy::default()),
    };
    // A fragment may be an excerpt that shows only some keywords.
    if policy.header.is_some() {
        report_missing(&statement, diagnostics);
    }
    policy.has_gaps |= statement.name().is_none();
    if statement.is(&grammar::CF) {
        policy.facilities.push(Facility(statement));
    } else {
        policy.structures.push(Structure(statement));
    }
}

/// Marks the policy that skipped text is in, or the first policy if the text comes before all of them.
fn mark_gap(gap: Span, policies: &mut [Policy]) {
    let begun = policies.partition_point(|policy| policy.span().start() <= gap.start());
    if let Some(policy) = policies.get_mut(begun.saturating_sub(1)) {
        policy.has_gaps = true;
    }
}
