//! `size emhq`: the method of IBM's CFSizer help for the Fast Path queue structure.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;
use sysplex_model::ims::{QueueSizing, Traffic, backlog_messages};

use super::elements::{self, Elements};
use crate::cli::DataFormat;
use crate::commands::table::{Table, bar};
use crate::commands::write_json;
use crate::config::values::positive_duration;
use crate::printable::counted;

#[derive(Args)]
pub(super) struct Arguments {
    /// Fast Path transactions a second, at the peak
    #[arg(long, value_name = "N", value_parser = super::rate, requires = "backlog")]
    peak_rate: Option<f64>,
    /// How long to hold the peak with nothing being processed, such as 15s
    #[arg(long, value_name = "TIME", value_parser = positive_duration, requires = "peak_rate")]
    backlog: Option<Duration>,
    /// Terminals that can enter Fast Path transactions. Each has at most one message queued
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    terminals: Option<u64>,
    /// Fast Path serves only DEDBs, so the structure stays unused
    #[arg(long, conflicts_with_all = ["peak_rate", "terminals", "elements", "routing", "global_share"])]
    dedb_only: bool,
    /// The sysplex processing code that DBFHAGU0 sets [default: global-only]
    #[arg(long, value_enum)]
    routing: Option<Routing>,
    /// The share of messages that is queued globally, such as 30%; needed for local-first
    #[arg(long, value_name = "SHARE", value_parser = share)]
    global_share: Option<f64>,
    /// The structure's name, in the statements and in a capture [default: IMSEMHQ01]
    #[arg(long, value_name = "NAME", value_parser = |text: &str| name(text, 16))]
    structure: Option<String>,
    /// The CFs for the statements
    #[arg(long, value_name = "CFS", value_delimiter = ',', default_value = "CF01,CF02", value_parser = |text: &str| name(text, 8))]
    preflist: Vec<String>,
    #[command(flatten)]
    elements: elements::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Routing {
    LocalOnly,
    LocalFirst,
    GlobalOnly,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or_else(|| text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0% to 100%, or 0 to 1")
}

fn name(text: &str, longest: usize) -> Result<String, String> {
    let is_name = text.len() <= longest
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || "$@#_".contains(it));
    is_name
        .then(|| text.to_ascii_uppercase())
        .ok_or_else(|| format!("expected 1 to {longest} of A-Z 0-9 $ @ # _, the first a letter"))
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let cfs: std::collections::BTreeSet<_> = arguments.preflist.iter().collect();
    ensure!(cfs.len() <= 8 && cfs.len() == arguments.preflist.len(), "a PREFLIST has at most 8 CFs, each once");
    let (messages, working) = messages(arguments)?;
    let elements = match messages {
        Some(_) => arguments.elements.measure(arguments.structure.as_deref())?,
        None => Elements {
            traffic: Traffic::from_counts(1, 1).context("no traffic")?,
            histogram: BTreeMap::new(),
            origin: working.clone(),
            structure: None,
        },
    };
    let sizing = QueueSizing::new(messages.unwrap_or(1), elements.traffic);
    ensure!(
        sizing.max_size.bytes() <= 1 << 40,
        "{} messages would need a structure of more than 1T; check the rate and the backlog",
        sizing.messages
    );
    let structure = arguments.structure.as_deref().or(elements.structure.as_deref()).unwrap_or("IMSEMHQ01");
    // A structure that holds a message from every terminal, or is never used, cannot overflow.
    let overflow = messages
        .filter(|_| arguments.terminals.is_none_or(|terminals| sizing.messages < terminals))
        .map(|_| format!("{structure:.12}OFLW").replace("OFLWOFLW", "OFLWOVFL"));
    let (cfrm, cqssg) = statements(&sizing, structure, overflow.as_deref(), &arguments.preflist);

    if format == DataFormat::Json {
        let histogram: Vec<_> = elements
            .histogram
            .iter()
            .map(|(elements, messages)| json!({"elements": elements, "messages": messages}))
            .collect();
        let estimate = json!({
            "floor_bytes": sizing.floor.bytes(),
            "initsize_bytes": sizing.initial_size.bytes(),
            "size_bytes": sizing.max_size.bytes(),
            "assumption": assumption(),
        });
        let answer = json!({
            "version": 1,
            "messages": sizing.messages,
            "data_elements": sizing.data_elements,
            "elements_per_message": elements.traffic.elements_per_message(),
            "elements_per_entry": sizing.elements_per_entry,
            "objavgsz": sizing.objavgsz,
            "histogram": histogram,
            "estimate": estimate,
            "cfrm": cfrm,
            "cqssg": cqssg,
        });
        return write_json(output, &answer);
    }
    write_working(&sizing, &elements, &working, output)?;
    writeln!(
        output,
        "\n{}",
        textwrap::fill(
            &format!(
                "The sizes are estimates, which assume that {}. Give CFSizer the two counts, and use its answer.",
                assumption()
            ),
            100
        )
    )?;
    Ok(write!(
        output,
        "\nFor the CFRM policy:\n\n{cfrm}\nFor CQSSGxxx, with your own data set and log stream names:\n\n{cqssg}"
    )?)
}

/// The count, or `None` for a structure that is never used, and how it comes about.
fn messages(arguments: &Arguments) -> Result<(Option<u64>, String)> {
    let share = match (arguments.routing, arguments.global_share) {
        _ if arguments.dedb_only => {
            return Ok((None, "Fast Path serves only DEDBs, so the structure is unused".to_owned()));
        }
        (Some(Routing::LocalOnly), None) => 0.0,
        (Some(Routing::LocalFirst), None) => {
            bail!("with local-first, give --global-share: how often more than six messages are queued locally")
        }
        (Some(Routing::LocalOnly | Routing::GlobalOnly), Some(_)) => {
            bail!("--global-share goes with local-first; the other codes queue none or all globally")
        }
        (_, share) => share.unwrap_or(1.0),
    };
    if share == 0.0 {
        return Ok((None, "no message is queued globally, so the structure is unused".to_owned()));
    }
    let of_share =
        if share < 1.0 { format!(" x {}% queued globally", (share * 1e4).round() / 100.0) } else { String::new() };
    let (messages, working) = match (arguments.peak_rate.zip(arguments.backlog), arguments.terminals) {
        (Some((rate, backlog)), _) => (
            backlog_messages(rate * share, backlog),
            format!("{rate} a second x {} s{of_share}", backlog.as_secs_f64()),
        ),
        (None, Some(terminals)) => (
            backlog_messages(terminals as f64 * share, Duration::from_secs(1)),
            format!("one from each of {terminals} terminals{of_share}"),
        ),
        (None, None) => {
            bail!("say how many messages to hold, with --peak-rate and --backlog, --terminals, or --dedb-only")
        }
    };
    Ok(match arguments.terminals.filter(|terminals| *terminals < messages) {
        Some(terminals) => {
            (Some(terminals), format!("{working} is {messages}, but each of {terminals} terminals has at most one"))
        }
        None => (Some(messages.max(1)), working),
    })
}

fn assumption() -> String {
    let (factor, fixed, threshold) =
        (QueueSizing::OVERHEAD_FACTOR, QueueSizing::FIXED_OVERHEAD, QueueSizing::FULLTHRESHOLD);
    format!(
        "the coupling facility needs {factor} times the floor plus {fixed}, and that the messages should fill INITSIZE only to {threshold}%"
    )
}

fn write_working(sizing: &QueueSizing, elements: &Elements, working: &str, output: &mut dyn Write) -> Result<()> {
    let average = format!("{:.2}", elements.traffic.elements_per_message());
    let mut table = Table::default();
    table.row(&[&"Messages (for CFSizer)", &sizing.messages, &working]);
    table.row(&[&"Elements per message", &average, &elements.origin]);
    table.row(&[&"Data elements (for CFSizer)", &sizing.data_elements, &format!("{} x {average}", sizing.messages)]);
    table.row(&[
        &"Entries to elements",
        &format!("1:{}", sizing.elements_per_entry),
        &"rounded down, since CQS does not notice entries running out",
    ]);
    table.row(&[
        &"OBJAVGSZ",
        &sizing.objavgsz,
        &format!("512 x {} - 64, which gives that ratio with or without the CQS prefix", sizing.elements_per_entry),
    ]);
    table.row(&[&"Floor", &sizing.floor.rounded(), &"512 bytes for each element and 64 for each entry"]);
    table.row(&[&"INITSIZE (estimate)", &sizing.initial_size]);
    table.row(&[&"SIZE (estimate)", &sizing.max_size, &"twice INITSIZE"]);
    table.write("", output)?;

    let total: u64 = elements.histogram.values().sum();
    let mut histogram = Table::default();
    for (&elements, &count) in &elements.histogram {
        let share = count as f64 / total as f64;
        histogram.row(&[&counted(elements as usize, "element"), &bar(share), &format!("{:5.1}%", share * 100.0)]);
    }
    if total > 0 {
        writeln!(output, "\nMessages by the elements that they take:")?;
    }
    Ok(histogram.write("  ", output)?)
}

fn statements(sizing: &QueueSizing, structure: &str, overflow: Option<&str>, preflist: &[String]) -> (String, String) {
    let QueueSizing { initial_size, max_size, objavgsz, .. } = sizing;
    let (threshold, maximum) = (QueueSizing::FULLTHRESHOLD, QueueSizing::OVFLWMAX);
    let list = |cfs: &[String]| cfs.chunks(4).map(|line| line.join(",")).collect::<Vec<_>>().join(",\n             ");
    let mut cfrm = format!(
        " STRUCTURE NAME({structure})\n    SIZE({max_size}) INITSIZE({initial_size}) MINSIZE({initial_size})\n    ALLOWAUTOALT(YES) FULLTHRESHOLD({threshold})\n    PREFLIST({})\n",
        list(preflist)
    );
    let mut cqssg = format!("STRUCTURE(\n  STRNAME={structure},\n");
    if let Some(overflow) = overflow {
        let mut elsewhere = preflist.to_vec();
        elsewhere.rotate_left(1.min(preflist.len()));
        cfrm.push_str(&format!(
            " STRUCTURE NAME({overflow})\n    SIZE({max_size})\n    PREFLIST({})\n",
            list(&elsewhere)
        ));
        cqssg.push_str(&format!("  OVFLWSTR={overflow},\n"));
    }
    cqssg.push_str(&format!("  OVFLWMAX={maximum},\n  SRDSDSN1=IMS.EMHQ.SRDS1,\n  SRDSDSN2=IMS.EMHQ.SRDS2,\n  LOGNAME=IMS.EMHQ.LOG,\n  OBJAVGSZ={objavgsz})\n"));
    (cfrm, cqssg)
}
