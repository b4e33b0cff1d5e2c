//! A review as one row for each structure.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::result::Review;
use crate::diagnostic::printable;

/// The fields' names are the headings.
#[derive(Serialize)]
struct Record {
    name: String,
    verdict: &'static str,
    peak_fullness: Option<String>,
    peak_pool: Option<&'static str>,
    peak_time: Option<String>,
    samples: u64,
    days: usize,
    first_sample: Option<String>,
    last_sample: Option<String>,
    initsize_bytes: Option<u64>,
    size_bytes: Option<u64>,
    proposed_initsize_bytes: Option<u64>,
    proposed_size_bytes: Option<u64>,
    proposed_objavgsz: Option<u64>,
    reason: String,
}

pub(super) fn write(review: &Review, output: &mut dyn Write) -> Result<()> {
    let mut writer = ::csv::Writer::from_writer(output);
    for row in &review.rows {
        let judgement = &row.judgement;
        writer.serialize(Record {
            name: as_text(&row.name),
            verdict: judgement.verdict.as_str(),
            peak_fullness: judgement.peak.map(|peak| format!("{:.4}", peak.share)),
            peak_pool: judgement.peak.and_then(|peak| peak.pool).map(|pool| pool.as_str()),
            peak_time: review.exact_time(judgement.peak.and_then(|peak| peak.at)),
            samples: row.samples,
            days: row.days,
            first_sample: review.exact_time(row.first),
            last_sample: review.exact_time(row.last),
            initsize_bytes: row.sizes.map(|sizes| sizes.initial.bytes()),
            size_bytes: row.sizes.map(|sizes| sizes.max.bytes()),
            proposed_initsize_bytes: judgement.proposed.map(|sizes| sizes.initial.bytes()),
            proposed_size_bytes: judgement.proposed.map(|sizes| sizes.max.bytes()),
            proposed_objavgsz: judgement.objavgsz,
            reason: as_text(&judgement.reason),
        })?;
    }
    Ok(writer.flush()?)
}

/// Text that no spreadsheet takes for a formula. Many split cells at a semicolon too, whatever the quotes say.
fn as_text(text: &str) -> String {
    let text = printable(text).replace(';', ",");
    if text.starts_with(|first: char| first.is_ascii_alphanumeric()) { text } else { format!("'{text}") }
}
