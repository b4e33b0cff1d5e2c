use sysplex_model::broker::Dispatcher;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cleanup-keeps-too-much",
    severity: Severity::Note,
    summary: "Cleanup runs less often than the age at which it should archive jobs.",
    effect: "finished jobs stay in the live table well past that age, and each cleanup has more to move at once",
    background: "The frequency is in minutes and the ages are in hours. The defaults differ between releases, so \
        only written values are compared.",
    example: Example {
        files: &[
            member!("JobDispatcherConfig.properties": "MoveHistoryDataFrequencyInMins=2880", "SuccessfulJobsMaxAge=24"),
        ],
        change: ("2880", "60"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    const FREQUENCY: &str = "MoveHistoryDataFrequencyInMins";
    let ages = ["SuccessfulJobsMaxAge", "UnsuccessfulJobsMaxAge"]
        .into_iter()
        .filter_map(|key| dispatcher.number(key).written());
    if let (Some((minutes, span)), Some((hours @ 1.., age_span))) = (dispatcher.number(FREQUENCY).written(), ages.min())
        && minutes > hours.saturating_mul(60)
    {
        context
            .report(
                span,
                FREQUENCY,
                format!("cleanup runs every {minutes} minutes, but jobs are due after {hours} hours"),
            )
            .related(age_span, "in hours")
            .help(format!("set {FREQUENCY} to {} or less", hours * 60));
    }
}
