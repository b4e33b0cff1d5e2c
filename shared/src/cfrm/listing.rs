//! Recovers policies from IXCMIAPU's `REPORT(YES)` listing. No real listing was at hand, so this is best effort:
//! what does not parse is our failing, and never reported as the site's mistake.

use super::{Policy, read};
use crate::number::integer;
use crate::problem::Diagnostics;
use crate::statement::lexer::Dialect;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;
use crate::{Certainty, Problem, ProblemKind};

pub(crate) fn is_page_header(line: &str) -> bool {
    line.trim_start_matches(['1', ' ', '\x0C']).starts_with("ADMINISTRATIVE DATA UTILITY")
}

pub(crate) fn policies(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Vec<Policy> {
    let report = report_cards(cards);
    let mut scratch = Diagnostics::default();
    let dialect = Dialect { comment_cards: false, drops_overhang: None };
    let mut policies = read::policies(&report, dialect, Symbols::default(), &mut scratch);
    diagnostics.directives.append(&mut scratch.directives);
    diagnostics.statements.append(&mut scratch.statements);

    let help = "the layout of listings is not fully known; check the policy's source as well, if you have it";
    if let Some(first) = scratch.problems.iter().find(|problem| problem.kind != ProblemKind::DuplicateName) {
        let message = format!("some of this listing was not understood: {}", first.message);
        diagnostics
            .report(Problem::new(ProblemKind::NotChecked, first.span, message, help).certainty(Certainty::Possible));
    }
    for card in &report {
        let Some(stated) = stated_structure_count(card.text) else { continue };
        let index = policies.partition_point(|policy| policy.span().start() < card.span.start());
        if let Some(policy) =
            policies.get_mut(index.saturating_sub(1)).filter(|policy| policy.structures.len() as u64 != stated)
        {
            policy.has_gaps = true;
            let message =
                format!("the listing counts {stated} structures here, but {} were read", policy.structures.len());
            let help = "save the whole SYSPRINT again; this copy may be cut short";
            diagnostics.report(Problem::new(ProblemKind::NotChecked, card.trimmed().span, message, help));
        }
    }
    policies
}

/// The REPORT pages from the first policy on, without headers and carriage control.
fn report_cards<'a>(cards: &[Card<'a>]) -> Vec<Card<'a>> {
    let (mut report, mut in_report, mut carriage_control) = (Vec::new(), false, false);
    for &card in cards {
        if is_page_header(card.text) {
            in_report = !card.text.contains("INPUT") && !card.text.contains("MESSAGES");
            carriage_control = card.text.starts_with('1');
            continue;
        }
        let card = card.skip(usize::from(carriage_control && card.text.starts_with(['0', '-', '+', '1'])));
        let text = card.text.trim_start_matches([' ', '\x0C', '+']);
        if in_report && !text.starts_with("__") && (!report.is_empty() || text.starts_with("DEFINE POLICY")) {
            report.push(card);
        }
    }
    report
}

fn stated_structure_count(line: &str) -> Option<u64> {
    let (count, rest) = line.trim_start().strip_prefix("/*")?.trim_start().split_once(' ')?;
    rest.trim_start().to_ascii_lowercase().starts_with("structures defined").then(|| integer(count))?
}
