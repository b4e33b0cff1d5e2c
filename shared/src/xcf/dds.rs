//! The envelope of a report from RMF's Distributed Data Server, as XML or JSON.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use roxmltree::Node;
use serde_json::Value;

use crate::text::excerpt;

#[derive(Default)]
pub(super) struct Report {
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) captions: Vec<(String, String)>,
    pub(super) end: Option<Timestamp>,
    /// An id and its description.
    message: Option<(String, String)>,
}

/// Why an RMF reply gave no data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadReport(pub(super) String);

/// Messages that come with a usable report, as IBM's own client has it.
const TOLERATED: [&str; 7] = ["GPM0501I", "GPM0502I", "GPM0504I", "GPM0505I", "GPM0506I", "GPM0507I", "GPM0709I"];

pub(super) fn read(text: &str) -> Result<Report, BadReport> {
    let report = if text.trim_start().starts_with('{') { from_json(text) } else { from_xml(text) };
    let report = report.map_err(|cause| BadReport(format!("not a report of the Distributed Data Server: {cause}")))?;
    match &report.message {
        Some((id, description)) if !TOLERATED.contains(&id.as_str()) || report.rows.is_empty() => {
            Err(BadReport(format!("RMF answered {}: {}", excerpt(id), excerpt(description))))
        }
        _ => Ok(report),
    }
}

fn from_xml(text: &str) -> Result<Report, String> {
    // The parser recurses, and a real report is five levels deep.
    let mut depths = text.split('<').skip(1).scan(0_i64, |depth, tag| {
        let is_leaf = tag.starts_with(['?', '!'])
            || tag
                .split('>')
                .next()
                .is_some_and(|inside| inside.ends_with('/') && inside.matches('"').count() % 2 == 0);
        *depth = (*depth + if tag.starts_with('/') { -1 } else { i64::from(!is_leaf) }).max(0);
        Some(*depth)
    });
    if depths.any(|depth| depth > 200) {
        return Err("it is nested too deeply".to_owned());
    }
    let document = roxmltree::Document::parse(text.trim_start()).map_err(|error| excerpt(&error.to_string()))?;
    let root = document.root_element();
    let report = child(root, "report").or_else(|| child(root, "message").and(Some(root))).ok_or("it has no report")?;
    let cells = |row| children(row, "col").map(|cell| content(Some(cell))).collect();
    let variables = children(report, "caption").flat_map(|caption| children(caption, "var"));
    Ok(Report {
        columns: child(report, "column-headers").map(cells).unwrap_or_default(),
        rows: children(report, "row").map(cells).collect(),
        captions: variables
            .map(|variable| (content(child(variable, "name")), content(child(variable, "value"))))
            .collect(),
        end: child(report, "time-data").and_then(|time| utc(&content(child(time, "utc-end")))),
        message: child(report, "message").map(|message| {
            (message.attribute("id").unwrap_or_default().to_owned(), content(child(message, "description")))
        }),
    })
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> Option<Node<'a, 'i>> {
    children(node, name).next()
}

fn content(node: Option<Node<'_, '_>>) -> String {
    node.and_then(|node| node.text()).unwrap_or_default().trim().to_owned()
}

fn from_json(text: &str) -> Result<Report, String> {
    let document: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let report =
        document["report"].get(0).or(document.get("message").and(Some(&document))).ok_or("it has no report")?;
    let string = |value: &Value| {
        value.as_str().map_or_else(
            || value.as_number().map(ToString::to_string).unwrap_or_default(),
            |text| text.trim().to_owned(),
        )
    };
    fn items(value: &Value) -> impl Iterator<Item = &Value> {
        value.as_array().into_iter().flatten()
    }
    Ok(Report {
        columns: items(&report["columnHeaders"]["col"]).map(|column| string(&column["value"])).collect(),
        rows: items(&report["row"]).map(|row| items(&row["col"]).map(string).collect()).collect(),
        captions: items(&report["caption"]["var"])
            .map(|variable| (string(&variable["name"]), string(&variable["value"])))
            .collect(),
        end: utc(&string(&report["timeData"]["utcEnd"])),
        message: Some((string(&report["message"]["id"]), string(&report["message"]["description"])))
            .filter(|(id, _)| !id.is_empty()),
    })
}

fn utc(text: &str) -> Option<Timestamp> {
    jiff::tz::Offset::UTC.to_timestamp(DateTime::strptime("%Y%m%d%H%M%S", text).ok()?).ok()
}

impl fmt::Display for BadReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for BadReport {}
