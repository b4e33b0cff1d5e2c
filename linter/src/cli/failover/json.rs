//! The answer of `failover` as JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::Size;
use sysplex_model::cfrm::{Load, Move, Scenario};

use super::LIMITS;
use super::analysis::{Analysis, FateWording};
use crate::report::write_json;

pub(super) fn write(analyses: &[Analysis<'_>], output: &mut dyn Write) -> Result<()> {
    let policies: Value = analyses.iter().map(policy_as_json).collect();
    write_json(output, &json!({"version": 1, "policies": policies, "limits": LIMITS}))
}

fn policy_as_json(analysis: &Analysis<'_>) -> Value {
    let scenarios: Value = analysis.scenarios.iter().map(|scenario| scenario_as_json(scenario, analysis)).collect();
    json!({
        "policy": analysis.name,
        "path": analysis.path,
        "skipped": analysis.skipped,
        "warnings": analysis.warnings,
        "scenarios": scenarios,
    })
}

fn scenario_as_json(scenario: &Scenario<'_>, analysis: &Analysis<'_>) -> Value {
    json!({
        "lost": scenario.lost,
        "fits": analysis.verdict(scenario),
        "cfs": scenario.loads.iter().map(load_as_json).collect::<Value>(),
        "moves": scenario.moves.iter().map(move_as_json).collect::<Value>(),
    })
}

fn load_as_json(load: &Load<'_>) -> Value {
    json!({
        "cf": load.cf,
        "storage_bytes": load.storage.map(Size::bytes),
        "initsize_bytes": load.initial.bytes(),
        "size_bytes": load.max.bytes(),
        "structures": load.structures,
    })
}

fn move_as_json(moved: &Move<'_>) -> Value {
    let fate = FateWording::of(moved.fate);
    json!({"structure": moved.structure, "bytes": moved.size.bytes(), "outcome": fate.json_name, "cf": fate.cf})
}
