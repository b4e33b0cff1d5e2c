//! The exposition format, parsed.

use std::collections::BTreeMap;

pub(crate) struct Metrics(BTreeMap<String, f64>);

impl Metrics {
    /// Fails on a series that appears twice, which promtool lets through.
    pub(crate) fn parse(text: &str) -> Self {
        let mut series = BTreeMap::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let (key, value) = line.rsplit_once(' ').unwrap();
            let earlier = series.insert(key.to_owned(), value.parse().unwrap());
            assert!(earlier.is_none(), "{key} appears twice");
        }
        Self(series)
    }

    /// The values of the series that `selector` picks, in the order of their labels.
    ///
    /// A selector is a name and `label=value` pairs, one blank apart. In a value, `~` stands for a blank.
    pub(crate) fn values(&self, selector: &str) -> Vec<f64> {
        let mut parts = selector.split(' ');
        let name = parts.next().unwrap();
        let wanted: Vec<&str> = parts.collect();
        let mut values = Vec::new();
        for (series, value) in &self.0 {
            if series.split('{').next() == Some(name) && wanted.iter().all(|pair| has_label(series, pair)) {
                values.push(*value);
            }
        }
        values
    }

    #[track_caller]
    pub(crate) fn assert(&self, selector: &str, values: &[f64]) -> &Self {
        assert_eq!(self.values(selector), values, "{selector}");
        self
    }
}

fn has_label(series: &str, pair: &str) -> bool {
    let (label, value) = pair.split_once('=').unwrap();
    let written = format!("{label}=\"{}\"", value.replace('~', " "));
    series.contains(&format!("{{{written}")) || series.contains(&format!(",{written}"))
}
