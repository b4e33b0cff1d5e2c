//! The rule `policy-exceeds-cds-limits`.

use sysplex_model::Setting;
use sysplex_model::cfrm::{CdsFormat, Policy};
use sysplex_model::site::Placed;

use crate::diagnostic::Severity;
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "policy-exceeds-cds-limits",
    severity: Severity::Warning,
    summary: "A policy has more CFs or structures than its couple data set can hold.",
    effect: "IXCMIAPU cannot store the policy",
    background: "The limits come from the IXCL1DSU job that formats the data set which the policy's job or COUPLExx \
        names, or else from the most generous of the nearest such jobs. Without one \
        they are 16 CFs and 2,048 structures, the largest that z/OS 2.1 can format.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
            member!("FORMAT":
                " DEFINEDS SYSPLEX(PLEX1) DSN(SYS1.CFRM.CDS01)",
                "   DATA TYPE(CFRM)",
                "     ITEM NAME(CF) NUMBER(1)"
            ),
        ],
        fix: Change { from: "NUMBER(1)", to: "NUMBER(8)" },
    },
    quiet: Quiet::Replace { from: "NUMBER(1)", to: "NUMBER(2)" },
    check: Check::Policy(check),
};

/// Something that a couple data set is formatted to hold a certain number of.
struct Item {
    /// As in the format job's `ITEM NAME(...)`.
    name: &'static str,
    /// For messages.
    plural: &'static str,
    count_in: fn(&Policy) -> usize,
    limit_in: fn(&CdsFormat) -> Setting<u64>,
    /// The most that any couple data set holds.
    max: u64,
}

const ITEMS: [Item; 2] = [
    Item {
        name: "CF",
        plural: "CFs",
        count_in: |policy| policy.facilities().len(),
        limit_in: CdsFormat::facilities,
        max: CdsFormat::MAX_FACILITIES,
    },
    Item {
        name: "STR",
        plural: "structures",
        count_in: |policy| policy.structures().len(),
        limit_in: CdsFormat::structures,
        max: CdsFormat::MAX_STRUCTURES,
    },
];

fn check(policy: &Policy, context: &mut Context<'_>) {
    let Some(name) = policy.name() else { return };
    if context.is_retired(policy) {
        return;
    }
    let formats = context.site.formats_of(policy, context.path(policy.span()));
    for item in &ITEMS {
        let format = most_generous(&formats, item);
        let limit = format.and_then(|format| (item.limit_in)(format).value()).unwrap_or(item.max);
        let count = (item.count_in)(policy);
        if count as u64 <= limit {
            continue;
        }
        let message = format!("{name} has {count} {}, and its couple data set holds {limit}", item.plural);
        let finding =
            context.report(policy.span(), name, message).detail(item.name).amount(count as u64 - limit, "too many");
        if let Some(format) = format {
            let setting = (item.limit_in)(format);
            let span = setting.written().map_or(format.span(), |(_, span)| span);
            let help =
                format!("format new couple data sets with a larger ITEM NAME({}), and switch to them first", item.name);
            finding.related(span, format!("formatted with this limit{}", if_default(&setting))).help(help);
        } else {
            finding.help(format!("remove the {} that are no longer used", item.plural));
        }
    }
}

/// The format job with the highest limit. `None` if there is no job, or if one has a limit that we cannot read.
fn most_generous<'a>(formats: &[Placed<'a, CdsFormat>], item: &Item) -> Option<&'a CdsFormat> {
    let formats = formats.iter().map(|format| format.definition);
    let highest = formats.max_by_key(|format| (item.limit_in)(format).value().unwrap_or(u64::MAX))?;
    if (item.limit_in)(highest) == Setting::Unknown { None } else { Some(highest) }
}
