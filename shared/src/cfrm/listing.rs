//! Recovers policies from IXCMIAPU's `REPORT(YES)` listing. No real listing was at hand, so this is best effort:
//! what does not parse is our failing, and never reported as the site's mistake.

use super::{Policy, read};
use crate::number::integer;
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::statement::lexer::Dialect;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;

/// Printed lines are wider than cards.
const DIALECT: Dialect = Dialect { comment_cards: false, drops_overhang: None };

const FORM_FEED: char = '\x0C';

pub(crate) fn policies(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Vec<Policy> {
    let report = report_cards(cards);
    let mut unreported = Diagnostics::default();
    let mut policies = read::policies(&report, DIALECT, Symbols::default(), &mut unreported);
    diagnostics.take_places_from(&mut unreported);

    if let Some(first) = unreported.problems.iter().find(|problem| problem.kind != ProblemKind::DuplicateName) {
        let message = format!("some of this listing was not understood: {}", first.message);
        let help = "the layout of listings is not fully known; check the policy's source as well, if you have it";
        let problem = Problem::new(ProblemKind::NotChecked, first.span, message, help);
        diagnostics.report(problem.certainty(Certainty::Possible));
    }
    for &card in &report {
        check_structure_count(card, &mut policies, diagnostics);
    }
    policies
}

pub(super) fn is_page_header(line: &str) -> bool {
    line.trim_start_matches(['1', ' ', FORM_FEED]).starts_with("ADMINISTRATIVE DATA UTILITY")
}

/// The REPORT pages from the first policy on, without page headers, rules and carriage control.
///
/// Carriage control is a first column that only steers a printer. A `1` there starts a page.
fn report_cards<'a>(cards: &[Card<'a>]) -> Vec<Card<'a>> {
    let mut report = Vec::new();
    let mut is_report_page = false;
    let mut has_carriage_control = false;
    for &card in cards {
        if is_page_header(card.text) {
            is_report_page = !card.text.contains("INPUT") && !card.text.contains("MESSAGES");
            has_carriage_control = card.text.starts_with('1');
            continue;
        }
        let starts_with_control = has_carriage_control && card.text.starts_with(['0', '-', '+', '1']);
        let card = if starts_with_control { card.skip(1) } else { card };
        let text = card.text.trim_start_matches([' ', FORM_FEED, '+']);
        let is_rule = text.starts_with("__");
        let has_begun = !report.is_empty() || text.starts_with("DEFINE POLICY");
        if is_report_page && has_begun && !is_rule {
            report.push(card);
        }
    }
    report
}

/// If the card says how many structures its policy has, and we read another number, marks the policy as incomplete.
fn check_structure_count(card: Card<'_>, policies: &mut [Policy], diagnostics: &mut Diagnostics) {
    let Some(stated) = stated_structure_count(card.text) else { return };
    let begun = policies.partition_point(|policy| policy.span().start() < card.span.start());
    let Some(policy) = policies.get_mut(begun.saturating_sub(1)) else { return };
    let found = policy.structures.len();
    if found as u64 != stated {
        policy.has_gaps = true;
        let message = format!("the listing counts {stated} structures here, but {found} were read");
        let help = "save the whole SYSPRINT again; this copy may be cut short";
        diagnostics.report(Problem::new(ProblemKind::NotChecked, card.trimmed().span, message, help));
    }
}

/// The number in a line like `/* 55 Structures defined in this policy */`.
fn stated_structure_count(line: &str) -> Option<u64> {
    let (count, rest) = line.trim_start().strip_prefix("/*")?.trim_start().split_once(' ')?;
    if rest.trim_start().to_ascii_lowercase().starts_with("structures defined") { integer(count) } else { None }
}
