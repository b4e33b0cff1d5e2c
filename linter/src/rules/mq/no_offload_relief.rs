use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "no-offload-relief",
    severity: Severity::Warning,
    summary: "All three offload rules of a structure are turned off with 64K.",
    effect: "nothing is offloaded as the structure fills, so it holds far fewer messages than it could",
    background: "That is deliberate with storage-class memory, so the rule is silent where the policy gives the \
        structure an SCMMAXSIZE.",
    example: Example {
        files: &[member!("CSQ4INYG":
            "DEFINE CFSTRUCT(APP1) CFLEVEL(5) DSGROUP('MQ.*.APP1') +",
            "  OFFLD1SZ(64K) OFFLD2SZ(64K) OFFLD3SZ(64K)"
        )],
        change: ("OFFLD3SZ(64K)", "OFFLD3SZ(0K)"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for (group, link) in context.site.mq_groups() {
        for structure in
            super::level_5_structures(group).filter(|structure| structure.word("OFFLOAD").value() != Some("DB2"))
        {
            let is_off = |keyword| structure.number(keyword).value() == Some(64 << 10);
            let cfrm_name = sysplex_model::mq::cfrm_name(group.name().unwrap_or_default(), structure.label());
            if ["OFFLD1SZ", "OFFLD2SZ", "OFFLD3SZ"].into_iter().all(is_off)
                && link.defining(&cfrm_name).all(|(_, defined)| defined.size("SCMMAXSIZE").is_absent())
            {
                context
                    .report_on(structure, "OFFLD3SZ", format!("every offload rule of {} is off", structure.label()))
                    .help("set at least the last rule, as in OFFLD3TH(90) OFFLD3SZ(0K)");
            }
        }
    }
}
