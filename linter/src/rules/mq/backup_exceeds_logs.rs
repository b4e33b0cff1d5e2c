use sysplex_model::Size;
use sysplex_model::mq::recoverable_bytes;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "backup-exceeds-logs",
    severity: Severity::Warning,
    summary: "A recoverable structure and its data sets can hold more than the logs can.",
    effect: "a backup goes to the log, and one that is larger than the logs that the BSDS remembers cannot be \
        recovered",
    background: "The logs hold log size x (active logs + MAXARCH), by IBM's report MP16. The rule assumes that the \
        structure is full of persistent messages. It needs `log-size` and `active-logs` under \
        `[mq.group.NAME]`; MAXARCH comes from there or from CSQ6LOGP.",
    example: Example {
        files: &[
            member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) RECOVER(YES) DSGROUP('MQ.*.APP1')"),
            member!("sysplex-lint.toml":
                "[mq.group.QSG1]",
                "log-size = \"4G\"",
                "active-logs = 10",
                "maxarch = 100",
                "smds-size = { APP1 = \"500G\" }"
            ),
        ],
        change: ("maxarch = 100", "maxarch = 500"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for (group, link) in context.site.mq_groups() {
        let (Some(name), facts) = (group.name(), context.facts) else { continue };
        let logs = || group.system_parameters().iter().filter(|call| call.kind() == "CSQ6LOGP");
        let archives = match logs().any(|call| call.flag("OFFLOAD").value() == Some(false)) {
            true => Some(0),
            false => facts
                .of_mq_group(name, |it| it.maxarch)
                .or(logs().filter_map(|call| call.number("MAXARCH").value()).min()),
        };
        let (Some(log_size), Some(active), Some(archives)) =
            (facts.of_mq_group(name, |it| it.log_size), facts.of_mq_group(name, |it| it.active_logs), archives)
        else {
            continue;
        };
        let recoverable = recoverable_bytes(log_size.0, active.get(), archives);
        for structure in group.structures().filter(|structure| structure.flag("RECOVER").value() == Some(true)) {
            let in_cf = link
                .defining(&sysplex_model::mq::cfrm_name(name, structure.label()))
                .filter_map(|(_, defined)| defined.max_size().written())
                .max();
            let offloaded = facts.of_mq_group(name, |it| it.smds_size(structure.label()));
            let data = in_cf.map(|(size, _)| size).into_iter().chain(offloaded).sum::<Size>();
            if data > recoverable {
                let message = format!(
                    "{} can hold {}, and the logs only {} ({} x ({active} + {archives}))",
                    structure.label(),
                    data.rounded(),
                    recoverable.rounded(),
                    log_size.0.rounded()
                );
                let finding = context
                    .report_on(structure, "RECOVER", message)
                    .help("raise MAXARCH or add active logs; `sysplex-lint size backup` shows the headroom");
                finding.related.extend(in_cf.map(|(_, span)| (span, "its size in the CF".to_owned())));
            }
        }
    }
}
