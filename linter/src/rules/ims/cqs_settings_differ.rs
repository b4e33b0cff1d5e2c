//! The rule `cqs-settings-differ`.

use sysplex_model::Setting;
use sysplex_model::ims::keys;
use sysplex_model::site::CqsServer;
use sysplex_model::text::Span;

use super::{Connector, connectors_by_structure};
use crate::diagnostic::Severity;
use crate::rules::agreement::{Disagreement, Stated, disagreements};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-settings-differ",
    severity: Severity::Warning,
    summary: "The CQSs of one structure differ in a value of CQSSG, in CQSGROUP or in their IMSplex.",
    effect: "the first CQS to start sets the values, and one that has others is refused the structure or cannot work \
        with the rest",
    background: "A CQS is known by its procedure or its CQSIP member. One that no procedure starts, in a library \
        where procedures start others, is left out unless an IMS names it.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("CQSIP001": "SSN=CQS1,CQSGROUP=PLX1,STRDEFG=000"),
            member!("CQSIP002": "SSN=CQS2,CQSGROUP=PLX0,STRDEFG=000"),
        ],
        fix: Change { from: "PLX0", to: "PLX1" },
    },
    // Two ways to start one CQS.
    quiet: Quiet::Replace { from: "SSN=CQS2", to: "SSN=CQS1" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for connectors in connectors_by_structure(context.site) {
        compare_definitions(&connectors, context);
        compare_servers(&connectors, keys::CQSGROUP.name(), |server| server.setting(keys::CQSGROUP), context);
        compare_servers(&connectors, "IMSPLEX", |server| server.imsplex(), context);
    }
}

/// Compares effective values, so a default equals the same value written out.
fn compare_definitions(connectors: &[Connector<'_>], context: &mut Context<'_>) {
    let Some(first) = connectors.first() else { return };
    let structure = first.definition.label();
    for keyword in first.definition.keywords() {
        let mut values = Vec::new();
        for Connector { definition, .. } in connectors {
            let setting = definition.spelled(keyword);
            if setting != Setting::Unknown {
                values.push(Stated::new(&setting.value().unwrap_or_default(), definition.span_of(keyword)));
            }
        }
        for Disagreement { odd, usual } in disagreements(values) {
            let message =
                format!("{keyword} of {structure} is {} here, but {} for another CQS", odd.value, usual.value);
            context
                .report(odd.span, structure, message)
                .detail(keyword)
                .related(usual.span, "the other CQS's value")
                .help("let every CQS start with the same CQSSG member");
        }
    }
}

fn compare_servers<'a>(
    connectors: &[Connector<'a>],
    keyword: &str,
    value_of: fn(&CqsServer<'a>) -> Option<(&'a str, Span)>,
    context: &mut Context<'_>,
) {
    let values = connectors.iter().filter_map(|connector| value_of(connector.server));
    for disagreement in disagreements(values.map(|(value, span)| Stated::new(value, span))) {
        disagreement.report(keyword, "another CQS of the same structures", "the other CQS's value", context);
    }
}
