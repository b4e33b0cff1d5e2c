//! The page's table of structures.

use maud::{Markup, html};
use sysplex_model::xcf::{ConnectorState, Instance, Role};

use super::parts::{bar, table};
use crate::view::{Structure, Sysplex, View};

const MAX_ROWS: usize = 300;

/// One instance of a structure.
struct Row<'a> {
    sysplex: &'a Sysplex<'a>,
    structure: &'a Structure<'a>,
    instance: &'a Instance,
    fullness: Option<f64>,
}

pub(super) fn section(view: &View<'_>) -> Markup {
    let mut rows = Vec::new();
    let mut without_instance = 0;
    for sysplex in &view.sysplexes {
        for structure in &sysplex.structures {
            if structure.instances().is_empty() {
                without_instance += 1;
            }
            for instance in structure.instances() {
                rows.push(Row { sysplex, structure, instance, fullness: structure.fullness(instance) });
            }
        }
    }
    // The fullest first, and those of unknown fullness last.
    rows.sort_by(|one, other| other.fullness.unwrap_or(-1.0).total_cmp(&one.fullness.unwrap_or(-1.0)));

    let shown: Vec<_> = rows.iter().take(MAX_ROWS).map(Row::render).collect();
    let headings = ["Sysplex", "Structure", "CF", "Size", "Fullness, with FULLTHRESHOLD", ""];
    html! {
        (table("Structures, fullest first", &headings, &shown))
        @if rows.len() > MAX_ROWS { p .quiet { (rows.len() - MAX_ROWS) " emptier ones are in the metrics." } }
        @if without_instance > 0 {
            p .quiet { "Not allocated, or displayed without usage: " (without_instance) " more." }
        }
    }
}

impl Row<'_> {
    fn render(&self) -> Markup {
        let Self { sysplex, structure, instance, fullness } = self;
        let cf_has_failed = sysplex.facilities.get(instance.cf.as_str()).is_some_and(|cf| cf.live.failed == Some(true));
        html! {
            td { (sysplex.name) }
            td {
                (structure.name)
                @if structure.has_failed(instance) == Some(true) { span .bad { " failed" } }
            }
            td {
                (instance.cf)
                @if cf_has_failed { span .bad { " failed" } }
                @if instance.role == Role::Secondary { span .quiet { " secondary" } }
            }
            td { @if let Some(size) = instance.size { (size.rounded()) } }
            td { (bar(*fullness, structure.full_threshold())) }
            td .warn { (self.remarks().join(", ")) }
        }
    }

    fn remarks(&self) -> Vec<&'static str> {
        let mut remarks = Vec::new();
        if let Some(displayed) = self.structure.displayed {
            if displayed.connectors.iter().flatten().any(|state| *state != ConnectorState::Active) {
                remarks.push("a connector is not active");
            }
            if displayed.policy_change_pending == Some(true) {
                remarks.push("policy change pending");
            }
        }
        if self.sysplex.drift.iter().flatten().any(|drift| drift.structure == self.structure.name) {
            remarks.push("differs from the definitions");
        }
        remarks
    }
}
