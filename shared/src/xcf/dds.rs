//! Unpacks a report's table from the XML or JSON that RMF's Distributed Data Server (DDS) sends.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use roxmltree::Node;
use serde_json::Value;

use crate::text::excerpt;

/// Any report of the DDS, as a table of text.
pub(super) struct Report {
    /// The id of each column.
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) captions: Vec<Caption>,
    /// The end of the interval that it covers.
    pub(super) end: Option<Timestamp>,
    message: Option<ServerMessage>,
}

impl Report {
    pub(super) fn has_column(&self, id: &str) -> bool {
        self.columns.iter().any(|column| column == id)
    }
}

/// A value that stands above the table.
pub(super) struct Caption {
    pub(super) id: String,
    pub(super) value: String,
}

/// An error or a warning, which the DDS sends inside an ordinary report.
struct ServerMessage {
    id: String,
    description: String,
}

/// Why an RMF reply gave no data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadReport(pub(super) String);

/// The messages that come with a usable report. IBM's own client tolerates the same ones.
const WARNINGS: [&str; 7] = ["GPM0501I", "GPM0502I", "GPM0504I", "GPM0505I", "GPM0506I", "GPM0507I", "GPM0709I"];

/// The XML parser recurses, so deep nesting would overflow the stack. A real report is five levels deep.
const MAX_XML_DEPTH: usize = 200;

/// Reads a reply in either format. It fails if the server sent a message in place of data.
pub(super) fn read(text: &str) -> Result<Report, BadReport> {
    let parsed = if text.trim_start().starts_with('{') { from_json(text) } else { from_xml(text) };
    let report = parsed.map_err(|cause| BadReport(format!("not a report of the Distributed Data Server: {cause}")))?;
    if let Some(ServerMessage { id, description }) = &report.message
        && (report.rows.is_empty() || !WARNINGS.contains(&id.as_str()))
    {
        return Err(BadReport(format!("RMF answered {}: {}", excerpt(id), excerpt(description))));
    }
    Ok(report)
}

fn from_xml(text: &str) -> Result<Report, String> {
    if is_nested_too_deeply(text) {
        return Err("it is nested too deeply".to_owned());
    }
    let document = roxmltree::Document::parse(text.trim_start()).map_err(|error| excerpt(&error.to_string()))?;
    let root = document.root_element();
    let report = match child(root, "report") {
        Some(report) => report,
        None if child(root, "message").is_some() => root,
        None => return Err("it has no report".to_owned()),
    };
    let variables = children(report, "caption").flat_map(|caption| children(caption, "var"));
    Ok(Report {
        columns: child(report, "column-headers").map(xml_cells).unwrap_or_default(),
        rows: children(report, "row").map(xml_cells).collect(),
        captions: variables.map(xml_caption).collect(),
        end: child(report, "time-data").and_then(|times| utc_time(&child_text(times, "utc-end"))),
        message: child(report, "message").map(xml_message),
    })
}

/// Counts opening and closing tags, without parsing.
fn is_nested_too_deeply(xml: &str) -> bool {
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !closes_itself(tag) {
            depth += 1;
        }
        if depth > MAX_XML_DEPTH {
            return true;
        }
    }
    false
}

/// Whether the text after a `<` is a tag like `col/>`. A `/>` inside an attribute's quotes does not count.
fn closes_itself(tag: &str) -> bool {
    let inside = tag.split('>').next().unwrap_or_default();
    inside.ends_with('/') && inside.matches('"').count().is_multiple_of(2)
}

fn xml_cells(row: Node<'_, '_>) -> Vec<String> {
    children(row, "col").map(node_text).collect()
}

fn xml_caption(variable: Node<'_, '_>) -> Caption {
    Caption { id: child_text(variable, "name"), value: child_text(variable, "value") }
}

fn xml_message(message: Node<'_, '_>) -> ServerMessage {
    ServerMessage {
        id: message.attribute("id").unwrap_or_default().to_owned(),
        description: child_text(message, "description"),
    }
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn child<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> Option<Node<'a, 'i>> {
    children(node, name).next()
}

fn child_text(node: Node<'_, '_>, name: &'static str) -> String {
    child(node, name).map(node_text).unwrap_or_default()
}

fn node_text(node: Node<'_, '_>) -> String {
    node.text().unwrap_or_default().trim().to_owned()
}

fn from_json(text: &str) -> Result<Report, String> {
    let document: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let report = match document["report"].get(0) {
        Some(report) => report,
        None if document.get("message").is_some() => &document,
        None => return Err("it has no report".to_owned()),
    };
    Ok(Report {
        columns: json_items(&report["columnHeaders"]["col"]).map(|column| json_text(&column["value"])).collect(),
        rows: json_items(&report["row"]).map(json_cells).collect(),
        captions: json_items(&report["caption"]["var"]).map(json_caption).collect(),
        end: utc_time(&json_text(&report["timeData"]["utcEnd"])),
        message: json_message(&report["message"]),
    })
}

fn json_cells(row: &Value) -> Vec<String> {
    json_items(&row["col"]).map(json_text).collect()
}

fn json_caption(variable: &Value) -> Caption {
    Caption { id: json_text(&variable["name"]), value: json_text(&variable["value"]) }
}

fn json_message(message: &Value) -> Option<ServerMessage> {
    let id = json_text(&message["id"]);
    if id.is_empty() {
        return None;
    }
    Some(ServerMessage { id, description: json_text(&message["description"]) })
}

/// The items of an array. Any other value has none.
fn json_items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// A string or a number as text. Any other value is empty.
fn json_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn utc_time(text: &str) -> Option<Timestamp> {
    let time = DateTime::strptime("%Y%m%d%H%M%S", text).ok()?;
    Offset::UTC.to_timestamp(time).ok()
}

impl fmt::Display for BadReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for BadReport {}
