//! The answer of `size emhq`, as text or as JSON.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::ims::QueueSizing;

use super::Answer;
use crate::diagnostic::counted;
use crate::report::{Table, bar, wrapped, write_json};

pub(super) fn write_text(answer: &Answer, output: &mut dyn Write) -> Result<()> {
    working(answer).write("", output)?;
    write_histogram(&answer.elements.histogram, output)?;
    let caveat = format!(
        "The sizes are estimates, which assume that {}. Give CFSizer the two counts, and use its answer.",
        assumption()
    );
    writeln!(output, "\n{}", wrapped(&caveat))?;
    write!(output, "\nFor the CFRM policy:\n\n{}", answer.statements.cfrm)?;
    write!(output, "\nFor CQSSGxxx, with your own data set and log stream names:\n\n{}", answer.statements.cqssg)?;
    Ok(())
}

pub(super) fn write_as_json(answer: &Answer, output: &mut dyn Write) -> Result<()> {
    let Answer { elements, sizing, statements, .. } = answer;
    let histogram: Vec<Value> = elements
        .histogram
        .iter()
        .map(|(elements, messages)| json!({"elements": elements, "messages": messages}))
        .collect();
    let document = json!({
        "version": 1,
        "messages": sizing.messages,
        "data_elements": sizing.data_elements,
        "elements_per_message": elements.traffic.elements_per_message(),
        "elements_per_entry": sizing.elements_per_entry,
        "objavgsz": sizing.objavgsz,
        "histogram": histogram,
        "estimate": {
            "floor_bytes": sizing.floor.bytes(),
            "initsize_bytes": sizing.initial_size.bytes(),
            "size_bytes": sizing.max_size.bytes(),
            "assumption": assumption(),
        },
        "cfrm": statements.cfrm,
        "cqssg": statements.cqssg,
    });
    write_json(output, &document)
}

/// A row for each figure, with where it comes from.
fn working(Answer { messages, elements, sizing, .. }: &Answer) -> Table {
    let average = format!("{:.2}", elements.traffic.elements_per_message());
    let ratio = sizing.elements_per_entry;
    let mut table = Table::default();
    table.row(&[&"Messages (for CFSizer)", &sizing.messages, &messages.working]);
    table.row(&[&"Elements per message", &average, &elements.origin]);
    table.row(&[&"Data elements (for CFSizer)", &sizing.data_elements, &format!("{} x {average}", sizing.messages)]);
    table.row(&[
        &"Entries to elements",
        &format!("1:{ratio}"),
        &"rounded down, since CQS does not notice entries running out",
    ]);
    table.row(&[
        &"OBJAVGSZ",
        &sizing.objavgsz,
        &format!("512 x {ratio} - 64, which gives that ratio with or without the CQS prefix"),
    ]);
    table.row(&[&"Floor", &sizing.floor.rounded(), &"512 bytes for each element and 64 for each entry"]);
    table.row(&[&"INITSIZE (estimate)", &sizing.initial_size, &""]);
    table.row(&[&"SIZE (estimate)", &sizing.max_size, &"twice INITSIZE"]);
    table
}

fn write_histogram(histogram: &BTreeMap<u64, u64>, output: &mut dyn Write) -> Result<()> {
    let total: u64 = histogram.values().sum();
    if total == 0 {
        return Ok(());
    }
    let mut table = Table::default();
    for (&elements, &messages) in histogram {
        let share = messages as f64 / total as f64;
        table.row(&[&counted(elements as usize, "element"), &bar(share), &format!("{:5.1}%", share * 100.0)]);
    }
    writeln!(output, "\nMessages by the elements that they take:")?;
    Ok(table.write("  ", output)?)
}

/// What the estimated sizes rest on, to follow the words "assume that".
fn assumption() -> String {
    format!(
        "the coupling facility needs {} times the floor plus {}, and that the messages should fill INITSIZE only to {}%",
        QueueSizing::OVERHEAD_FACTOR,
        QueueSizing::FIXED_OVERHEAD,
        QueueSizing::FULLTHRESHOLD
    )
}
