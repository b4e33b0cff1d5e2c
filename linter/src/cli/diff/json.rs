//! A comparison as JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::site::Role;

use super::comparison::Comparison;
use super::definitions::DefinitionChange;
use super::policy_change::{Difference, PolicyChange, PolicyName};
use super::verdict::Verdict;
use crate::report::write_json;

pub(super) fn write(comparison: &Comparison, verdict: &Verdict, output: &mut dyn Write) -> Result<()> {
    let mut changes = Vec::new();
    for policy in &comparison.policies {
        changes.extend(policy.differences.iter().map(|difference| difference_as_json(difference, policy)));
    }
    let document = json!({
        "version": 1,
        "verdict": verdict.risk.as_str(),
        "summary": verdict.headline,
        "changes": changes,
        "policies": comparison.policies.iter().map(policy_as_json).collect::<Value>(),
        "definitions": comparison.definitions.iter().map(definition_as_json).collect::<Value>(),
        "other_members": comparison.other_members,
        "findings": comparison.findings.as_json(),
        "warnings": comparison.warnings,
    });
    write_json(output, &document)
}

fn difference_as_json(Difference { change, allocated, definition }: &Difference, policy: &PolicyChange) -> Value {
    json!({
        "object": change.object,
        "keyword": change.keyword,
        "old": change.old,
        "new": change.new,
        "effect": change.effect.as_str(),
        "statement": change.statement,
        "allocated": allocated,
        "definition": definition,
        "policy": policy.new.as_ref().and_then(|new| new.name.as_deref()),
        "role": policy.role.map(Role::as_str),
    })
}

fn policy_as_json(policy: &PolicyChange) -> Value {
    let side = |side: &PolicyName| json!({"name": side.name, "path": side.path});
    json!({
        "site": policy.site,
        "role": policy.role.map(Role::as_str),
        "old": policy.old.as_ref().map(side),
        "new": policy.new.as_ref().map(side),
        "cfs": policy.outlooks.cfs_as_json(),
        "failover": policy.outlooks.failover_as_json(),
        "steps": policy.plan,
    })
}

fn definition_as_json(definition: &DefinitionChange) -> Value {
    json!({
        "kind": definition.kind.as_str(),
        "member": definition.member,
        "statement": definition.statement,
        "object": definition.name,
        "keyword": definition.change.keyword,
        "old": definition.change.old,
        "new": definition.change.new,
        "effect": definition.effect(),
        "needs": definition.change.needs,
    })
}
