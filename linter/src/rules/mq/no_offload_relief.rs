//! The rule `no-offload-relief`.

use sysplex_model::mq::{cfrm_name, keys};
use sysplex_model::{Key, cfrm};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "OFFLD3SZ(64K)", to: "OFFLD3SZ(0K)" },
    },
    quiet: Quiet::Replace { from: "OFFLD3SZ(64K)", to: "OFFLD3SZ(63K)" },
    check: Check::Site(check),
};

const OFFLOAD_SIZES: [Key<u64>; 3] = [keys::OFFLD1SZ, keys::OFFLD2SZ, keys::OFFLD3SZ];
/// The size that turns an offload rule off.
const OFF: u64 = 64 << 10;

fn check(context: &mut Context<'_>) {
    for (group, link) in context.site.mq_groups() {
        for structure in super::level_5_structures(group) {
            let are_all_off = OFFLOAD_SIZES.into_iter().all(|key| structure.get(key).value() == Some(OFF));
            if !are_all_off || structure.get(keys::OFFLOAD).value() == Some("DB2") {
                continue;
            }
            let mut in_policies = link.defining(&cfrm_name(group.name().unwrap_or_default(), structure.label()));
            if in_policies.all(|(_, defined)| defined.get(cfrm::keys::SCMMAXSIZE).is_absent()) {
                context
                    .report_on(structure, keys::OFFLD3SZ, format!("every offload rule of {} is off", structure.label()))
                    .help("set at least the last rule, as in OFFLD3TH(90) OFFLD3SZ(0K)");
            }
        }
    }
}
