//! Every metric, as tables from which both the exposition and the reference are made.
//!
//! One family is built, encoded and dropped at a time: keeping them all costs several times the memory.

mod broker;
mod ims;
mod mq;
mod own;
mod smf;
mod structures;

use anyhow::Result;
use jiff::Timestamp;
use prometheus::TextEncoder;
use prometheus::proto::{Counter, Gauge, LabelPair, Metric, MetricFamily, MetricType};

use crate::merge::View;
use crate::observation::SourceState;
pub(crate) use own::Reload;

/// A family's name, its HELP text, and the function that gives its value. A name that ends in `_total` is a counter.
struct Family<F>(&'static str, &'static str, F);

/// Families that share their labels.
struct Table<F: 'static> {
    labels: &'static [&'static str],
    families: &'static [Family<F>],
}

struct Samples {
    labels: &'static [&'static str],
    /// With the samples that are not yet written.
    family: [MetricFamily; 1],
    text: String,
    has_heading: bool,
    written: prometheus::Result<()>,
}

impl Samples {
    /// A sample takes ten times more memory before it is written than after.
    const BATCH: usize = 128;

    fn write_batch(&mut self) {
        if self.family[0].get_metric().is_empty() || self.written.is_err() {
            return;
        }
        let start = self.text.len();
        self.written = TextEncoder::new().encode_utf8(&self.family, &mut self.text);
        if std::mem::replace(&mut self.has_heading, true) {
            let heading: usize = self.text[start..].split_inclusive('\n').take(2).map(str::len).sum();
            self.text.drain(start..start + heading);
        }
        self.family[0].mut_metric().clear();
    }

    /// Missing is not zero: `None` adds nothing.
    fn add(&mut self, label_values: &[&str], value: Option<f64>) {
        let Some(value) = value else { return };
        let pair = |(name, value): (&&str, &&str)| {
            let mut pair = LabelPair::default();
            pair.set_name((*name).to_owned());
            pair.set_value((*value).to_owned());
            pair
        };
        let mut metric = Metric::from_label(self.labels.iter().zip(label_values).map(pair).collect());
        if self.family[0].get_field_type() == MetricType::COUNTER {
            let mut counter = Counter::default();
            counter.set_value(value);
            metric.set_counter(counter);
        } else {
            let mut gauge = Gauge::default();
            gauge.set_value(value);
            metric.set_gauge(gauge);
        }
        self.family[0].mut_metric().push(metric);
        if self.family[0].get_metric().len() == Self::BATCH {
            self.write_batch();
        }
    }
}

impl<F> Table<F> {
    fn describe(&self) -> Described {
        self.families.iter().map(|Family(name, help, _)| (*name, self.labels, *help)).collect()
    }

    /// `fill` adds the samples of the family whose function it is given.
    fn encode(&self, text: &mut String, mut fill: impl FnMut(&F, &mut Samples)) -> Result<()> {
        for Family(name, help, function) in self.families {
            let mut family = MetricFamily::default();
            family.set_name((*name).to_owned());
            family.set_help((*help).to_owned());
            family.set_field_type(if name.ends_with("_total") { MetricType::COUNTER } else { MetricType::GAUGE });
            let mut samples = Samples {
                labels: self.labels,
                family: [family],
                text: std::mem::take(text),
                has_heading: false,
                written: Ok(()),
            };
            fill(function, &mut samples);
            samples.write_batch();
            *text = samples.text;
            samples.written?;
        }
        Ok(())
    }
}

fn count(number: Option<u64>) -> Option<f64> {
    number.map(|number| number as f64)
}

fn flag(flag: Option<bool>) -> Option<f64> {
    flag.map(f64::from)
}

fn bytes(size: Option<sysplex_model::Size>) -> Option<f64> {
    size.map(|size| size.bytes() as f64)
}

fn seconds(time: Option<Timestamp>) -> Option<f64> {
    time.map(|time| time.as_millisecond() as f64 / 1e3)
}

/// The metrics of what is watched.
pub(crate) fn encode_data(states: &[SourceState], now: Timestamp) -> Result<String> {
    let (view, mut text) = (View::of(states, now), String::with_capacity(crate::memory::RETURNED_WHEN_FREED));
    for encode in [structures::encode, ims::encode, mq::encode, smf::encode, broker::encode] {
        encode(&view, &mut text)?;
    }
    Ok(text)
}

/// The exporter's own metrics, which change with every poll.
pub(crate) fn encode_own(states: &[SourceState], reload: Option<Reload>) -> Result<String> {
    let mut text = String::new();
    own::encode(states, reload, &mut text)?;
    Ok(text)
}

/// Each family's name, labels and HELP text.
type Described = Vec<(&'static str, &'static [&'static str], &'static str)>;

pub(crate) fn reference() -> String {
    let sections: [(&str, Described); 6] = [
        ("Coupling facilities and structures", structures::describe()),
        ("IMS shared queues", ims::describe()),
        ("MQ, from its commands", mq::describe()),
        ("MQ, from SMF", smf::describe()),
        ("Workload Automation broker", broker::describe()),
        ("The exporter itself", own::describe()),
    ];
    let mut text = "# Metrics\n\n<!-- Generated by `sysplex-exporter metrics`. Edit the tables in exporter/src/metrics instead. -->\n\n\
        Metrics are gauges unless their names end in `_total`. A value that a reply does not give is absent, never zero.\n\
        All are cached: `sysplex_exporter_source_data_timestamp_seconds` says how old they are.\n\n\
        `role` is `primary` for the only or the old instance and `secondary` for the new one, so that a series outlasts the\n\
        start of duplexing. In MQ's metrics `structure` is the CFRM name, which joins them with the structures' own.\n"
        .to_owned();
    for (title, families) in sections {
        text.push_str(&format!("\n## {title}\n\n| Metric | Labels | Meaning |\n|---|---|---|\n"));
        text.extend(
            families.into_iter().map(|(name, labels, help)| format!("| `{name}` | {} | {help} |\n", labels.join(", "))),
        );
    }
    text
}
