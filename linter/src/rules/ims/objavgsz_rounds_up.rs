use sysplex_model::ims::{ELEMENT_BYTES, Ratio, objavgsz_for};
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "objavgsz-rounds-up",
    severity: Severity::Warning,
    summary: "OBJAVGSZ gives each entry more elements than the messages use.",
    effect: "the entries run out first, and since CQS watches only elements, the structure fills with no \
        overflow processing",
    background: "OBJAVGSZ n gives one entry to n / 512 elements, rounded up. The right ratio is the average number \
        of elements per message, rounded down. With a profile in the config, or `--observed` usage of at \
        least 1,000 entries, the rule compares the two. Without one it fires on a value above 1024 that \
        reads as an average size: one that is more than 64 below a multiple of 512. In the last 32 bytes \
        before a multiple the ratio may be one higher, and the rule fires only if it would for both.",
    example: Example { files: &[cqssg!("OBJAVGSZ=1280")], change: ("1280", "960") },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let Some(size) = queue.definition.number("OBJAVGSZ").value() else { return };
    let (name, ratio) = (queue.definition.label(), Ratio::of_objavgsz(size).least);
    let traffic = context.traffic(name);
    let right = match traffic {
        Some((traffic, _)) => traffic.elements_per_entry(),
        None if size > 1024 && size < objavgsz_for(ratio) => size / ELEMENT_BYTES,
        None => return,
    };
    if ratio <= right {
        return;
    }
    let advice = format!("set OBJAVGSZ={} for 1:{right}", objavgsz_for(right));
    let (message, help) = match traffic {
        Some((traffic, source)) => (
            format!(
                "OBJAVGSZ {size} gives {name} 1 entry to {ratio} elements, but a message takes {:.2} {source}",
                traffic.elements_per_message()
            ),
            advice,
        ),
        None => (
            format!(
                "OBJAVGSZ {size} of {name} is {:.2} elements, which CQS rounds up to 1 entry to {ratio}",
                size as f64 / ELEMENT_BYTES as f64
            ),
            format!(
                "{advice}, or {} if you mean 1:{ratio}; message-sizes under [ims.queue.{name}] in sysplex-lint.toml settles it either way",
                objavgsz_for(ratio)
            ),
        ),
    };
    let edit = context.set_number(queue.definition, "OBJAVGSZ", objavgsz_for(right));
    context.report_on(queue.definition, "OBJAVGSZ", message).help(help).edits(edit);
}
