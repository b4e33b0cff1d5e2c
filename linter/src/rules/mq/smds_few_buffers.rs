use sysplex_model::Size;
use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "smds-few-buffers",
    severity: Severity::Note,
    summary: "DSBUFS is below its default of 100.",
    effect: "requests wait for a buffer when large messages come together",
    background: "IBM measured up to five times the throughput from tuning DSBUFS and DSBLOCK.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) DSGROUP('MQ.*.APP1') DSBUFS(10)")],
        change: ("DSBUFS(10)", "DSBUFS(100)"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    const DEFAULT: u64 = 100;
    let altered = group.commands("SMDS").filter_map(|alter| Some((alter, *group.structures_of(alter).first()?)));
    for (command, structure) in super::level_5_structures(group).map(|structure| (structure, structure)).chain(altered)
    {
        let Some(buffers) = command
            .spelled("DSBUFS")
            .value()
            .and_then(|buffers| buffers.parse::<u64>().ok())
            .filter(|buffers| *buffers < DEFAULT)
        else {
            continue;
        };
        let cost = |buffers| {
            structure
                .number("DSBLOCK")
                .value()
                .map_or_else(|| "DSBUFS x DSBLOCK".to_owned(), |block| Size::from_bytes(block * buffers).rounded())
        };
        context
            .report(
                command.span_of("DSBUFS"),
                structure.label(),
                format!(
                    "{} has {buffers} SMDS buffers, which take {} in each queue manager",
                    structure.label(),
                    cost(buffers)
                ),
            )
            .help(format!("the default of {DEFAULT} takes {} of 64-bit storage", cost(DEFAULT)));
    }
}
