//! Reads the rules and their cases. monitoring/generate/promtool_tests.py describes the format of a case.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use regex::Regex;
use serde_json::Value;

/// A case's times count from 0, and its sizes are a few bytes. Replies have dates and whole kilobytes.
const EPOCH_SECONDS: i64 = 1_767_225_600;
const BYTES_FOR_ONE: f64 = 1024.0 * 1024.0;
/// For so many minutes, Prometheus takes a series' last sample to hold.
const LOOKBACK: usize = 5;

pub(super) fn time(minute: i64) -> Timestamp {
    Timestamp::from_second(EPOCH_SECONDS).unwrap() + SignedDuration::from_mins(minute)
}

pub(super) struct Rule {
    pub(super) severity: String,
    pub(super) keeps_firing_for: SignedDuration,
}

fn read(path: &str) -> Value {
    let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    crate::config::from_yaml(&text).unwrap()
}

pub(super) fn rules() -> BTreeMap<String, Rule> {
    let mut rules = BTreeMap::new();
    for group in read("../examples/prometheus/alerts.yml")["groups"].as_array().unwrap() {
        for rule in group["rules"].as_array().unwrap() {
            let severity = rule["labels"]["severity"].as_str().unwrap().to_owned();
            let keeps_firing_for = rule["keep_firing_for"].as_str().unwrap_or("0m").parse().unwrap();
            rules.insert(rule["alert"].as_str().unwrap().to_owned(), Rule { severity, keeps_firing_for });
        }
    }
    rules
}

pub(super) struct Case {
    pub(super) alert: String,
    pub(super) title: String,
    pub(super) minute: i64,
    pub(super) fires: bool,
    /// By a metric's name and the labels that the case gives it.
    series: BTreeMap<String, Vec<Sample>>,
}

#[derive(Clone, Copy)]
enum Sample {
    Value(f64),
    Missing,
    Stale,
}

pub(super) fn load(group: &str) -> Vec<Case> {
    let mut cases = Vec::new();
    for (alert, spec) in read(&format!("monitoring/cases/{group}.yml")).as_object().unwrap() {
        for (title, case) in spec["cases"].as_object().unwrap() {
            let minute = case["at"].as_i64().unwrap_or(40);
            let mut written = spec["given"].as_object().cloned().unwrap_or_default();
            written.extend(case["with"].as_object().cloned().unwrap_or_default());
            let mut series = BTreeMap::new();
            for (key, value) in written {
                match value {
                    Value::Null => None,
                    Value::String(text) => series.insert(key, samples(&text)),
                    constant => series.insert(key, samples(&format!("{constant}x{minute}"))),
                };
            }
            cases.push(Case {
                alert: alert.clone(),
                title: title.clone(),
                minute,
                fires: case["fires"].is_string(),
                series,
            });
        }
    }
    cases
}

/// In promtool's notation, such as `0x4 1+2x9 _x3 stale`.
fn samples(text: &str) -> Vec<Sample> {
    let run = Regex::new(r"^(-?[\d.]+)([-+][\d.]+)?(?:x(\d+))?$").unwrap();
    let mut samples = Vec::new();
    for word in text.split(' ') {
        if word == "stale" {
            samples.push(Sample::Stale);
        } else if let Some(count) = word.strip_prefix("_x") {
            samples.extend(vec![Sample::Missing; count.parse().unwrap()]);
        } else {
            let parts = run.captures(word).unwrap();
            let number = |index| parts.get(index).map_or(0.0, |part| part.as_str().parse::<f64>().unwrap());
            samples.extend((0..=number(3) as u32).map(|step| Sample::Value(number(1) + number(2) * f64::from(step))));
        }
    }
    samples
}

impl Case {
    /// Only Prometheus sees several exporters, or remembers what was before a restart.
    pub(super) fn is_of_one_exporter(&self) -> bool {
        !self.title.contains("across a restart")
            && !self.series.keys().any(|key| key.contains(" job=") || key.contains(" instance="))
    }

    /// Whether it has a series at any time whose name starts so.
    pub(super) fn has(&self, start: &str) -> bool {
        self.series.keys().any(|key| key.starts_with(start))
    }

    pub(super) fn values(&self, minute: i64) -> Values {
        let mut values = BTreeMap::new();
        for (key, samples) in &self.series {
            let recent = (0..=minute as usize).rev().take(LOOKBACK + 1).filter_map(|minute| samples.get(minute));
            if let Some(Sample::Value(value)) = recent.into_iter().find(|sample| !matches!(sample, Sample::Missing)) {
                let value = if key.contains("_timestamp_seconds") {
                    value + EPOCH_SECONDS as f64
                } else if key.contains("_bytes") {
                    value * BYTES_FOR_ONE
                } else {
                    *value
                };
                values.insert(key.clone(), value);
            }
        }
        Values(values)
    }
}

/// A case's series at one minute.
#[derive(PartialEq)]
pub(super) struct Values(BTreeMap<String, f64>);

pub(super) struct Series<'a> {
    key: &'a str,
    pub(super) value: f64,
}

impl<'a> Series<'a> {
    pub(super) fn label(&self, name: &str, default: &'a str) -> &'a str {
        self.key.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or(default)
    }

    pub(super) fn time(&self) -> Timestamp {
        Timestamp::from_second(self.value as i64).unwrap()
    }
}

impl Values {
    pub(super) fn all(&self, metric: &str) -> Vec<Series<'_>> {
        let of_metric = self.0.iter().filter(|(key, _)| key.split(' ').next() == Some(metric));
        of_metric.map(|(key, value)| Series { key, value: *value }).collect()
    }

    /// The first series of that metric.
    pub(super) fn get(&self, metric: &str) -> Option<f64> {
        Some(self.all(metric).first()?.value)
    }

    pub(super) fn time(&self, metric: &str) -> Option<Timestamp> {
        Some(self.all(metric).first()?.time())
    }

    pub(super) fn is_set(&self, metric: &str) -> bool {
        self.get(metric) == Some(1.0)
    }

    /// Each series but `except` must be among the `served` metrics, with its labels and its value.
    pub(super) fn check_against(&self, except: Option<&str>, served: &str) -> Result<(), String> {
        for (key, wanted) in &self.0 {
            let mut words = key.split(' ');
            let name = format!("sysplex_{}", words.next().unwrap());
            // A structure of MQ has its group's name in front, whatever the case calls it.
            let labels: Vec<_> = words.filter(|pair| !pair.starts_with("structure=")).collect();
            let is_it = |line: &str| {
                let Some((series, value)) = line.rsplit_once(' ') else { return false };
                series.split('{').next() == Some(&name)
                    && labels
                        .iter()
                        .all(|pair| series.contains(&(pair.replacen('=', "=\"", 1).replace('~', " ") + "\"")))
                    && (value.parse::<f64>().unwrap() - wanted).abs() < 1e-4
            };
            if !served.lines().any(is_it) && Some(key.as_str()) != except {
                return Err(format!("the replies do not give {key} the value {wanted}"));
            }
        }
        Ok(())
    }
}
