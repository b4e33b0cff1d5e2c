//! The JSON in which Prometheus, Mimir, Thanos and VictoriaMetrics answer a query.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::diagnostic::listed;

#[derive(Deserialize)]
pub(super) struct Answer {
    status: String,
    error: Option<String>,
    #[serde(default)]
    warnings: Vec<String>,
    /// VictoriaMetrics says this in place of a warning.
    #[serde(default, rename = "isPartial")]
    is_partial: bool,
    data: Option<Data>,
}

#[derive(Deserialize)]
struct Data {
    result: Vec<Series>,
}

#[derive(Deserialize)]
pub(super) struct Series {
    metric: BTreeMap<String, String>,
    /// In the answer to a query for one time.
    value: Option<Point>,
    #[serde(default)]
    values: Vec<Point>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "(f64, &str)")]
pub(super) struct Point {
    /// In seconds since 1970.
    pub(super) time: i64,
    pub(super) value: f64,
}

impl TryFrom<(f64, &str)> for Point {
    type Error = &'static str;

    fn try_from((time, value): (f64, &str)) -> Result<Self, Self::Error> {
        Ok(Self { time: time as i64, value: value.parse().map_err(|_| "a value is not a number")? })
    }
}

impl Answer {
    /// The series, unless the server says that it failed or that some may be missing.
    pub(super) fn into_series(self) -> Result<Vec<Series>> {
        if self.status != "success" {
            bail!("it refused a query: {}", shortened(&self.error.unwrap_or(self.status)));
        }
        if self.is_partial || !self.warnings.is_empty() {
            let warnings = listed(self.warnings.iter().map(|warning| shortened(warning)));
            let cause = if warnings.is_empty() { "isPartial" } else { &warnings };
            bail!("it answered only in part ({cause}), and the missing data may hold a peak; try again later");
        }
        match self.data {
            Some(data) => Ok(data.result),
            None => bail!("its answer has no data"),
        }
    }
}

/// By whole words, so that a secret in it stays whole and can be hidden.
fn shortened(message: &str) -> String {
    const MAX_WORDS: usize = 60;
    message.split_inclusive(' ').take(MAX_WORDS).collect()
}

impl Series {
    /// Empty if it has no such label.
    pub(super) fn label(&self, name: &str) -> &str {
        self.metric.get(name).map_or("", String::as_str)
    }

    /// Those that are counts or shares. The exporter serves nothing negative, infinite or undefined.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.value.iter().chain(&self.values).copied().filter(|point| point.value.is_finite() && point.value >= 0.0)
    }

    /// The answer to a query for one time.
    pub(super) fn value(&self) -> Option<f64> {
        self.points().next().map(|point| point.value)
    }
}
