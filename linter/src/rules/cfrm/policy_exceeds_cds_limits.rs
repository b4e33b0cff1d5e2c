use sysplex_model::Setting;
use sysplex_model::cfrm::{CdsFormat, Policy};

use crate::finding::Severity;
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "policy-exceeds-cds-limits",
    severity: Severity::Warning,
    summary: "A policy has more CFs or structures than its couple data set can hold.",
    effect: "IXCMIAPU cannot store the policy",
    background: "The limits come from the nearest IXCL1DSU format jobs, of which the most generous counts. Without \
        one they are 16 CFs and 2,048 structures, the largest that z/OS 2.1 can format.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
            member!("FORMAT":
                " DEFINEDS SYSPLEX(PLEX1) DSN(SYS1.CFRM.CDS01)",
                "   DATA TYPE(CFRM)",
                "     ITEM NAME(CF) NUMBER(1)"
            ),
        ],
        change: ("NUMBER(1)", "NUMBER(8)"),
    },
    check: Check::Policy(check),
};

type LimitOf = fn(&CdsFormat) -> Setting<u64>;

fn check(policy: &Policy, context: &mut Context<'_>) {
    let Some(name) = policy.name() else { return };
    let formats = context.site.formats_near(context.path(policy.span()));
    let kinds: [(_, _, _, LimitOf, _); 2] = [
        ("CF", "CFs", policy.facilities().len(), CdsFormat::facilities, CdsFormat::MAX_FACILITIES),
        ("STR", "structures", policy.structures().len(), CdsFormat::structures, CdsFormat::MAX_STRUCTURES),
    ];
    for (item, plural, count, limit_of, most) in kinds {
        let limits = formats.iter().map(|format| (limit_of(format.definition), format.definition.span()));
        let formatted = limits
            .max_by_key(|(limit, _)| limit.value().unwrap_or(u64::MAX))
            .filter(|(limit, _)| *limit != Setting::Unknown);
        let limit = formatted.and_then(|(limit, _)| limit.value()).unwrap_or(most);
        if count as u64 > limit {
            let finding = context
                .report(
                    policy.span(),
                    name,
                    format!("{name} has {count} {plural}, and its couple data set holds {limit}"),
                )
                .detail(item);
            match formatted {
                Some((limit, span)) => finding
                    .related(
                        limit.written().map_or(span, |(_, span)| span),
                        format!("formatted with this limit{}", if_default(&limit)),
                    )
                    .help(format!(
                        "format new couple data sets with a larger ITEM NAME({item}), and switch to them first"
                    )),
                None => finding.help(format!("remove the {plural} that are no longer used")),
            };
        }
    }
}
