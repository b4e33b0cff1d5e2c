//! The answer of `size emhq` and `size msgq`, as text or as JSON.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::ims::QueueSizing;

use super::{Answer, Load};
use crate::diagnostic::counted;
use crate::report::{Table, bar, wrapped, write_json};

pub(super) fn write_text(answer: &Answer<'_>, output: &mut dyn Write) -> Result<()> {
    working(answer).write("", output)?;
    write_histogram(&answer.load.elements.histogram, answer.kind.item, output)?;
    let mut caveat = format!(
        "The sizes are estimates, which assume that {}. Give CFSizer the two counts, and use its answer. The log \
         stream's structure is simply given the queue's INITSIZE, so size that with CFSizer too.",
        assumption()
    );
    let Answer { sizing, statements, .. } = answer;
    if sizing.max_size > sizing.initial_size.plus(sizing.initial_size) {
        caveat += " The health check XCF_CF_STR_POLICYSIZE objects to a SIZE of more than twice INITSIZE.";
    }
    writeln!(output, "\n{}", wrapped(&caveat))?;
    write!(output, "\nFor the CFRM policy:\n\n{}", statements.cfrm)?;
    write!(output, "\nFor the Logger's policy, after DATA TYPE(LOGR):\n\n{}", statements.logr)?;
    write!(output, "\nFor CQSSGxxx. Allocate the two SRDS data sets as well:\n\n{}", statements.cqssg)?;
    for (server, statement) in &statements.cqssl {
        write!(output, "\nFor the CQSSLxxx of {server}. Allocate its checkpoint data set as well:\n\n{statement}")?;
    }
    write!(output, "\nFor each DFSSQxxx, or the SHARED_QUEUES section of each DFSDFxxx:\n\n{}", statements.dfssq)?;
    Ok(())
}

pub(super) fn write_as_json(answer: &Answer<'_>, output: &mut dyn Write) -> Result<()> {
    let Answer { load: Load { elements, .. }, sizing, largest, statements, .. } = answer;
    let cqssl: Vec<Value> =
        statements.cqssl.iter().map(|(server, text)| json!({"cqs": server, "text": text})).collect();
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
        "maximum": largest.map(|largest| json!({"messages": largest.messages, "data_elements": largest.data_elements})),
        "estimate": {
            "floor_bytes": sizing.floor.bytes(),
            "initsize_bytes": sizing.initial_size.bytes(),
            "size_bytes": sizing.max_size.bytes(),
            "assumption": assumption(),
        },
        "cfrm": statements.cfrm,
        "logr": statements.logr,
        "cqssg": statements.cqssg,
        "cqssl": cqssl,
        "dfssq": statements.dfssq,
    });
    write_json(output, &document)
}

/// A row for each figure, with where it comes from.
fn working(Answer { kind, load, sizing, largest, .. }: &Answer<'_>) -> Table {
    let elements = &load.elements;
    let average = format!("{:.2}", elements.traffic.elements_per_message());
    let ratio = sizing.elements_per_entry;
    let mut table = Table::default();
    table.row(&[&format!("{} (for CFSizer)", plural_title(kind.item)), &sizing.messages, &load.working]);
    table.row(&[&format!("Elements per {}", kind.item), &average, &elements.origin]);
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
    table.row(&[&"INITSIZE (estimate)", &sizing.initial_size, &"for the peak"]);
    let size_is = match largest {
        Some(QueueSizing { messages, data_elements, .. }) => {
            format!(
                "for the absolute maximum: {messages} messages, one from each terminal, in {data_elements} data elements"
            )
        }
        None => "twice INITSIZE".to_owned(),
    };
    table.row(&[&"SIZE (estimate)", &sizing.max_size, &size_is]);
    table
}

/// "Messages" for "message".
fn plural_title(item: &str) -> String {
    format!("{}{}s", item[..1].to_ascii_uppercase(), &item[1..])
}

fn write_histogram(histogram: &BTreeMap<u64, u64>, item: &str, output: &mut dyn Write) -> Result<()> {
    let total: u64 = histogram.values().sum();
    if total == 0 {
        return Ok(());
    }
    let mut table = Table::default();
    for (&elements, &messages) in histogram {
        let share = messages as f64 / total as f64;
        table.row(&[&counted(elements as usize, "element"), &bar(share), &format!("{:5.1}%", share * 100.0)]);
    }
    writeln!(output, "\n{} by the elements that they take:", plural_title(item))?;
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
