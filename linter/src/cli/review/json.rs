//! A review as JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::Size;
use sysplex_model::cfrm::Sizes;

use super::LIMITS;
use super::result::{Review, Row};
use crate::report::write_json;

pub(super) fn write(review: &Review, output: &mut dyn Write) -> Result<()> {
    let document = json!({
        "version": 1,
        "policy": review.policy.name(),
        "path": review.path,
        "source": review.source.describe(),
        "structures": review.rows.iter().map(|row| row_as_json(row, review)).collect::<Value>(),
        "cfs": review.outlooks.cfs_as_json(),
        "failover": review.outlooks.failover_as_json(),
        "findings": review.findings.as_json(),
        "warnings": review.warnings,
        "limits": LIMITS,
    });
    write_json(output, &document)
}

fn row_as_json(row: &Row, review: &Review) -> Value {
    let judgement = &row.judgement;
    json!({
        "name": row.name,
        "verdict": judgement.verdict.as_str(),
        "reason": judgement.reason,
        "samples": row.samples,
        "days": row.days,
        "first_sample": review.exact_time(row.first),
        "last_sample": review.exact_time(row.last),
        "peak_fullness": judgement.peak.map(|peak| peak.share),
        "peak_pool": judgement.peak.and_then(|peak| peak.pool).map(|pool| pool.as_str()),
        "peak_time": review.exact_time(judgement.peak.and_then(|peak| peak.at)),
        "overflowed": row.has_overflowed,
        "threshold": judgement.threshold,
        "current": row.sizes.map(sizes_as_json),
        "proposed": judgement.proposed.map(sizes_as_json),
        "proposed_objavgsz": judgement.objavgsz,
        "working": judgement.working,
    })
}

fn sizes_as_json(sizes: Sizes) -> Value {
    json!({"size_bytes": sizes.max.bytes(), "initsize_bytes": sizes.initial.bytes(), "minsize_bytes": sizes.min.map(Size::bytes)})
}
