//! Finds the odd ones out among members that should all have the same value.

use foldhash::HashMap;
use sysplex_model::text::Span;

use super::Context;
use crate::diagnostic::Finding;

/// One member's value, and where it has it.
#[derive(Clone)]
pub(super) struct Stated {
    pub(super) value: String,
    pub(super) span: Span,
}

/// A value that is not the usual one.
pub(super) struct Disagreement {
    pub(super) odd: Stated,
    pub(super) usual: Stated,
}

impl Stated {
    /// An empty value is shown as "nothing".
    pub(super) fn new(value: &str, span: Span) -> Self {
        Self { value: if value.is_empty() { "nothing" } else { value }.to_owned(), span }
    }
}

impl Disagreement {
    /// Reports that `keyword` differs from that of `other`, such as "another CQS". `label` goes with that one's value.
    pub(super) fn report<'c>(
        &self,
        keyword: &str,
        other: &str,
        label: &str,
        context: &'c mut Context<'_>,
    ) -> &'c mut Finding {
        let Self { odd, usual } = self;
        let message = format!("{keyword} is {} here, but {} for {other}", odd.value, usual.value);
        context
            .report(odd.span, &odd.value, message)
            .detail(keyword)
            .related(usual.span, label)
            .help(format!("give them all the same {keyword}"))
    }
}

/// The usual value is the most frequent one, and of equally frequent ones the first.
pub(super) fn disagreements(values: impl IntoIterator<Item = Stated>) -> Vec<Disagreement> {
    let values: Vec<Stated> = values.into_iter().collect();
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for stated in &values {
        *counts.entry(&stated.value).or_default() += 1;
    }
    let Some(usual) = values.iter().rev().max_by_key(|stated| counts[stated.value.as_str()]) else { return Vec::new() };
    let odd = values.iter().filter(|stated| stated.value != usual.value);
    odd.map(|odd| Disagreement { odd: odd.clone(), usual: usual.clone() }).collect()
}
