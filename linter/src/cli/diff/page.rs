//! A comparison for people: for a change request, a pull request or a change board.

use sysplex_model::Size;
use sysplex_model::cfrm::Effect;
use sysplex_model::site::Role;

use super::comparison::Comparison;
use super::definitions::DefinitionChange;
use super::policy_change::{Difference, PolicyChange};
use super::resized::Resized;
use super::verdict::{Risk, Verdict};
use crate::report::page::{Bar, Cell, Grid, Page, Tone};

pub(super) fn build(comparison: &Comparison, verdict: &Verdict) -> Page {
    let mut page = Page::new(&comparison.title);
    page.verdict(verdict.risk.tone(), &verdict.headline, verdict.points.clone());
    page.warnings(&comparison.warnings);
    let policies: Vec<&PolicyChange> = comparison.policies.iter().filter(|policy| policy.differs()).collect();
    for policy in &policies {
        add_policy(policy, comparison, &mut page);
    }
    add_definitions(comparison, &mut page);
    if comparison.differs() || !comparison.findings.brought.is_empty() {
        comparison.findings.add_to(&mut page);
    }
    for policy in policies.iter().filter(|policy| !policy.plan.activate.is_empty()) {
        let name = policy.new.as_ref().and_then(|new| new.name.as_deref()).unwrap_or("the policy");
        page.heading(format!("Steps for {name}"));
        if verdict.risk == Risk::NotReady {
            page.warnings(&["do not take these steps until the faults in the verdict are fixed".to_owned()]);
        }
        for step in policy.plan.activate.iter().chain(&policy.plan.back_out) {
            step.add_to(&mut page);
        }
    }
    page
}

fn add_policy(policy: &PolicyChange, comparison: &Comparison, page: &mut Page) {
    if comparison.is_of_checkouts {
        let role = match policy.role {
            Some(Role::Dr) => "recovery ".to_owned(),
            Some(role) => format!("{} ", role.as_str()),
            None => String::new(),
        };
        let site = policy.site.as_ref().map(|site| format!(" of {site}")).unwrap_or_default();
        page.heading(format!("The {role}policy{site}"));
        page.paragraph(format!("{}.", policy.describe()));
    }
    for differences in policy.by_effect() {
        page.subheading(heading(differences[0].change.effect));
        let mut grid = Grid::new(&["Statement", "Name", "Change", "Remark"]).without_headings_in_text();
        for difference in differences {
            let change = &difference.change;
            let values = change.keyword.map(|keyword| from_to(keyword, change.old.as_deref(), change.new.as_deref()));
            let tone = if change.effect == Effect::Removed && difference.allocated == Some(true) {
                Tone::Bad
            } else {
                Tone::Plain
            };
            grid.row(vec![
                Cell::text(change.statement),
                Cell::code(&change.object),
                Cell::code(values.or(difference.definition.clone()).unwrap_or_default()),
                Cell::Toned(tone, remark(difference).to_owned()),
            ]);
        }
        page.grid(grid);
    }
    add_peaks(&policy.resized, page);
    policy.outlooks.add_to(page);
}

fn add_peaks(resized: &[Resized], page: &mut Page) {
    if resized.iter().all(|one| one.needed.is_none()) {
        return;
    }
    page.subheading("The measured peak of each resized structure, which is a lower bound");
    let mut grid = Grid::new(&["Structure", "Peak", "Of", "Before", "After"]);
    for Resized { structure, before, after, needed, .. } in resized {
        let Some(needed) = needed else { continue };
        let share_of = |size: Size| {
            let share = needed.share_of(size);
            let tone = if share >= 1.0 { Tone::Bad } else { Tone::Plain };
            Cell::Bar(Bar { share, limit: None, tone, label: format!("{:3}% of {size}", (share * 100.0).floor()) })
        };
        let shows_size = before.initial == after.initial || (before.initial, after.initial) == (before.max, after.max);
        let (keyword, from, to) =
            if shows_size { ("SIZE", before.max, after.max) } else { ("INITSIZE", before.initial, after.initial) };
        grid.row(vec![
            Cell::code(structure),
            Cell::text(needed.rounded()),
            Cell::text(keyword),
            share_of(from),
            share_of(to),
        ]);
    }
    page.grid(grid);
}

fn add_definitions(comparison: &Comparison, page: &mut Page) {
    if !comparison.definitions.is_empty() {
        page.heading("Other members");
        if comparison.policies.iter().any(|policy| !policy.plan.back_out.is_empty()) {
            page.paragraph("Start the new policy before a member that names a new structure is used. To back out, restore these members first.");
        }
    }
    for same_member in comparison.definitions.chunk_by(|a, b| a.member == b.member) {
        page.subheading(&same_member[0].member);
        // Most changes to one member need the same, which is then said once.
        let mut needs: Vec<&str> = same_member.iter().map(|one| one.change.needs).collect();
        needs.sort_unstable();
        needs.dedup();
        for need in needs {
            let mut grid = Grid::new(&["Statement", "Name", "Change"]).without_headings_in_text();
            for definition in same_member.iter().filter(|one| one.change.needs == need) {
                grid.row(vec![
                    Cell::text(definition.statement),
                    Cell::code(&definition.name),
                    Cell::code(describe(definition)),
                ]);
            }
            page.grid(grid);
            page.remark(format!("Needs {need}."));
        }
    }
    if !comparison.other_members.is_empty() {
        page.paragraph(format!(
            "These members differ too, but only in comments, layout or keywords that are not compared, or they hold a \
             retired policy: {}.",
            comparison.other_members.join(", ")
        ));
    }
}

fn describe(definition: &DefinitionChange) -> String {
    let change = &definition.change;
    match change.keyword {
        Some(keyword) => from_to(keyword, change.old.as_deref(), change.new.as_deref()),
        None => {
            format!("{} {}", definition.effect(), change.new.as_deref().or(change.old.as_deref()).unwrap_or_default())
        }
    }
}

fn from_to(keyword: &str, old: Option<&str>, new: Option<&str>) -> String {
    format!("{keyword} {} -> {}", old.unwrap_or("(none)"), new.unwrap_or("(none)"))
}

fn heading(effect: Effect) -> &'static str {
    match effect {
        Effect::Removed => "REMOVED: a policy is replaced whole, so what is left out is dropped",
        Effect::Added => "Added",
        Effect::Pending => "Pending until the structure is rebuilt",
        Effect::Immediate => "In effect at once",
        // The model's enum is non-exhaustive. A new effect must not pass for one of the above.
        other => other.as_str(),
    }
}

/// What the difference means for the running system, where there is more to say than its heading does.
fn remark(Difference { change, allocated, .. }: &Difference) -> &'static str {
    match (change.effect, allocated) {
        (Effect::Removed, Some(true)) => "ALLOCATED NOW: once it is freed, it cannot be allocated again",
        (Effect::Removed, Some(false)) => "not allocated now",
        (Effect::Pending, Some(false)) => "not allocated, so no rebuild is needed",
        (Effect::Pending, _) if change.statement == "CF" => "may wait until the CF is out of use",
        _ => "",
    }
}
