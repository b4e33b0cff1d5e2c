//! The rule `structure-too-small`.

use sysplex_model::Size;
use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "structure-too-small",
    severity: Severity::Warning,
    summary: "A SIZE is far too small to be meant, as `SIZE(130)` for 130M is.",
    effect: "a size without a unit is in kilobytes; IXCMIAPU accepts it, and the mistake shows only when the \
        structure is next allocated",
    background: "It fires below 1M, the step in which a CF gives out storage, and where another policy of the \
        sysplex has the same structure a hundred times as large. For a pool of CICS named counters, which can be \
        that small, it is a note.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(ISGLOCK) SIZE(130) PREFLIST(CF01,CF02)")],
        fix: Change { from: "SIZE(130)", to: "SIZE(130M)" },
    },
    quiet: Quiet::Replace { from: "SIZE(130)", to: "SIZE(1024)" },
    check: Check::Structure(check),
};

const SMALLEST: Size = Size::from_bytes(1 << 20);
/// A recovery site may have smaller structures, but not by this factor. A forgotten M makes it 1,024.
const IMPLAUSIBLE_FACTOR: u64 = 100;

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some(size) = structure.max_size().value() else { return };
    if context.is_retired(policy) {
        return;
    }
    let larger = much_larger_namesake(policy, structure, context);
    // `initsize-above-size` reports that.
    let is_below_initsize = || structure.initial_size().value().is_some_and(|initial| initial > size);
    if (size >= SMALLEST && larger.is_none()) || is_below_initsize() {
        return;
    }
    let name = structure.label();
    let finding = context
        .report_on(structure, keys::SIZE, format!("{name} has a SIZE of only {size}"))
        .help(format!("if {}M is meant, write the M", size.bytes() / 1024));
    match larger {
        Some(larger) => finding.related(larger.span_of(keys::SIZE.name()), "another policy has this"),
        None if name.starts_with("DFHNCLS_") => finding.at_most(Severity::Note),
        None => finding,
    };
}

fn much_larger_namesake<'a>(policy: &Policy, structure: &Structure, context: &Context<'a>) -> Option<&'a Structure> {
    // Without a role, the site's other policies may be other sysplexes'.
    context.site.role(policy)?;
    let least = structure.max_size().value()?.bytes().saturating_mul(IMPLAUSIBLE_FACTOR);
    let name = structure.name()?;
    let mut namesakes = context.site.policies().iter().filter_map(|other| other.definition.structure(name));
    namesakes.find(|other| other.max_size().value().is_some_and(|size| size.bytes() >= least))
}
