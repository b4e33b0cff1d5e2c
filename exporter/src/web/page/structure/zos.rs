//! What z/OS shows of a structure: its instances, its connectors and its policy.

use maud::{Markup, html};
use sysplex_model::cfrm::keys;
use sysplex_model::xcf::{ConnectorState, Instance, LivePolicy};

use crate::status::words::{count, percent};
use crate::status::{Kind, Object, Severity, Standing};
use crate::view::{Drift, Structure};
use crate::web::page::Context;
use crate::web::page::parts::{Mark, if_old, link, maybe, section, table};

pub(super) fn sections(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let Some(structure) = standing.known.structure else { return html! {} };
    let rows = structure.instances().iter().map(|it| instance_row(it, structure, standing, context)).collect();
    let instances = table(["CF", "Role", "Size", "Maximum", "Full", "Requests a second", "Sync time"], 2, rows);
    // A display may be old while RMF still gives new counts.
    let dated = |content: Markup, seen| {
        let old = if_old(seen, context.now());
        html! { @if !content.0.is_empty() { @if !old.0.is_empty() { p { (old) } } (content) } }
    };
    html! {
        (section("instances", "Instances", dated(instances, Some(structure.seen))))
        (section("connectors", "Connectors", dated(connectors(structure), structure.displayed_seen)))
        (section("policy", "Policy", dated(policy(structure, standing), structure.displayed_seen)))
    }
}

fn instance_row(
    instance: &Instance,
    structure: &Structure<'_>,
    standing: &Standing<'_>,
    context: &Context<'_>,
) -> [Markup; 7] {
    let activity = structure.activity(instance);
    let rate =
        activity.and_then(|it| [it.sync_rate, it.async_rate].into_iter().flatten().reduce(|sum, rate| sum + rate));
    [
        link(&Object::new(Kind::Facility, standing.sysplex.name, &instance.cf), context),
        html! {
            (instance.role.as_str())
            @if structure.has_failed(instance) == Some(true) { " " (worded(Severity::Critical, "failed")) }
        },
        maybe(instance.size.map(|size| size.rounded())),
        maybe(instance.max_size.map(|size| size.rounded())),
        maybe(structure.fullness(instance).map(percent)),
        maybe(rate.map(|rate| count(rate.round() as u64))),
        maybe(activity.and_then(|it| it.sync_service_time).map(|seconds| format!("{:.0} µs", seconds * 1e6))),
    ]
}

/// A severity's colour and sign, with other words.
pub(super) fn worded(severity: Severity, word: &'static str) -> Markup {
    Mark { word, ..Mark::of_severity(severity) }.render()
}

fn connectors(structure: &Structure<'_>) -> Markup {
    let Some(connectors) = structure.connectors() else { return html! {} };
    if connectors.is_empty() {
        return html! { p { "No program is connected to it." } };
    }
    let mut rows = Vec::new();
    for connector in connectors {
        let state = match connector.state() {
            ConnectorState::LostConnectivity => worded(Severity::Critical, "lost connectivity"),
            ConnectorState::FailedPersistent => worded(Severity::Warning, "failed-persistent"),
            ConnectorState::Failing => worded(Severity::Warning, "failing"),
            other => html! { (other.as_str()) },
        };
        rows.push([html! { (connector.name()) }, state, html! { (connector.system()) }, html! { (connector.job()) }]);
    }
    table(["Connection", "State", "System", "Job"], 2, rows)
}

fn policy(structure: &Structure<'_>, standing: &Standing<'_>) -> Markup {
    let Some(displayed) = structure.displayed else { return html! {} };
    let value = |policy: &Option<LivePolicy>, keyword| policy.as_ref()?.showing(keyword)?.effective(keyword).value();
    let keywords = structure.policy_showing(keys::SIZE).into_iter().flat_map(|statement| statement.keywords());
    let mut rows = Vec::new();
    for keyword in keywords {
        let in_effect = value(&displayed.policy, keyword);
        let pending = value(&displayed.pending_policy, keyword).filter(|pending| Some(pending) != in_effect.as_ref());
        let drift = standing.known.drift.iter().find(|drift| drift.keyword == keyword && keyword != Drift::WHOLE);
        if in_effect.is_some() || pending.is_some() || drift.is_some() {
            rows.push([
                html! { (keyword) },
                maybe(in_effect),
                maybe(pending.map(|pending| html! { strong { (pending) } })),
                maybe(drift.map(|drift| html! { strong { (drift.defined.as_deref().unwrap_or("none")) } })),
            ]);
        }
    }
    html! {
        @if let Some(policy) = standing.sysplex.policy { p { "The active policy is " (policy.name) "." } }
        @if displayed.is_pending_delete {
            p { "It is no longer in the active policy, and goes once it is deallocated." }
        }
        (table(["Keyword", "In effect", "Pending", "But in the definitions"], 2, rows))
    }
}
