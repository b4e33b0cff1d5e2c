use sysplex_model::broker::Dispatcher;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "password-encryption-off",
    severity: Severity::Warning,
    summary: "EnablePasswordEncryption is false.",
    effect: "the passwords in job definitions go to the agents in clear text",
    background: "",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "EnablePasswordEncryption=false")],
        change: ("false", "true"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    if let Some(property) = dispatcher
        .property("EnablePasswordEncryption")
        .filter(|property| property.value.trim().eq_ignore_ascii_case("false"))
    {
        context
            .report(property.span, &property.key, "job passwords are not encrypted".to_owned())
            .help("set EnablePasswordEncryption=true");
    }
}
