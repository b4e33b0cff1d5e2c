//! The rule `password-encryption-off`.

use sysplex_model::broker::Dispatcher;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "password-encryption-off",
    severity: Severity::Warning,
    summary: "EnablePasswordEncryption is false.",
    effect: "the passwords in job definitions go to the agents in clear text",
    background: "",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "EnablePasswordEncryption=false")],
        fix: Change { from: "false", to: "true" },
    },
    // Java takes the last.
    quiet: Quiet::Replace { from: "=false", to: "=false\nEnablePasswordEncryption=true" },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let Some(property) = dispatcher.property("EnablePasswordEncryption") else { return };
    if property.value.trim().eq_ignore_ascii_case("false") {
        context
            .report(property.span, &property.key, "job passwords are not encrypted".to_owned())
            .help("set EnablePasswordEncryption=true");
    }
}
