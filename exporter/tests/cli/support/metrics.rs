//! The exposition format, parsed.

use std::collections::BTreeMap;

pub(crate) struct Metrics(BTreeMap<String, f64>);

impl Metrics {
    /// Fails on a series that appears twice, which promtool lets through.
    pub(crate) fn parse(text: &str) -> Self {
        let mut series = BTreeMap::new();
        for (key, value) in
            text.lines().filter(|line| !line.starts_with('#')).map(|line| line.rsplit_once(' ').unwrap())
        {
            assert!(series.insert(key.to_owned(), value.parse().unwrap()).is_none(), "{key} appears twice");
        }
        Self(series)
    }

    /// A selector is a name and `label=value` pairs, one blank apart.
    pub(crate) fn values(&self, selector: &str) -> Vec<f64> {
        let mut parts = selector.split(' ');
        let name = parts.next().unwrap();
        let labels: Vec<_> = parts.map(|pair| pair.replacen('=', "=\"", 1).replace('~', " ") + "\"").collect();
        let matches = |key: &str| {
            key.split('{').next() == Some(name)
                && labels.iter().all(|label| key.contains(&format!("{{{label}")) || key.contains(&format!(",{label}")))
        };
        self.0.iter().filter(|(key, _)| matches(key)).map(|(_, value)| *value).collect()
    }

    /// In a selector's label value, `~` stands for a blank.
    #[track_caller]
    pub(crate) fn assert(&self, selector: &str, values: &[f64]) -> &Self {
        assert_eq!(self.values(selector), values, "{selector}");
        self
    }
}
