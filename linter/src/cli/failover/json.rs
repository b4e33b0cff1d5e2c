//! The answer of `failover` as JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::Size;
use sysplex_model::cfrm::{Load, Move, Scenario};
use sysplex_model::site::Role;

use super::analysis::{Analysis, shown_name};
use super::wording::{FateWording, Summary};
use super::{Answer, LIMITS};
use crate::report::write_json;

pub(super) fn write(answers: &[Answer<'_>], output: &mut dyn Write) -> Result<()> {
    let policies: Value = answers.iter().map(policy_as_json).collect();
    write_json(output, &json!({"version": 1, "policies": policies, "limits": LIMITS}))
}

fn policy_as_json(Answer { analysis, path, drain }: &Answer<'_>) -> Value {
    let scenarios: Value = analysis.scenarios.iter().map(|scenario| scenario_as_json(scenario, analysis)).collect();
    let mut policy = json!({
        "policy": shown_name(analysis.policy),
        "path": path,
        "role": analysis.role.map(Role::as_str),
        "skipped": analysis.skipped,
        "warnings": analysis.warnings,
        "scenarios": scenarios,
    });
    if let Some(drain) = drain {
        policy["drain"] = scenario_as_json(&drain.scenario, analysis);
        policy["drain"]["cf"] = json!(drain.cf);
        policy["drain"]["by_hand"] = json!(drain.by_hand);
        policy["drain"]["steps"] = json!(drain.steps);
    }
    policy
}

fn scenario_as_json(scenario: &Scenario<'_>, analysis: &Analysis<'_>) -> Value {
    let summary = Summary::of(scenario, analysis);
    json!({
        "lost": summary.lost,
        "fits": summary.fits,
        "cautions": summary.cautions,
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
