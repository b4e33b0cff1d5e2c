//! Each CF's storage and the loss of each CF, before and after a change. `review` and `diff` report them.

use serde_json::{Value, json};
use sysplex_model::Size;
use sysplex_model::cfrm::{Failover, Policy};
use sysplex_model::site::Role;

use super::analysis::Analysis;
use super::wording::{Summary, UNKNOWN_STORAGE, gauge, headline};
use crate::project::{LinkedSite, Observed};
use crate::report::page::{Cell, Grid, Page, Tone};

/// How one policy fills its CFs. The default is for a side that has no policy.
#[derive(Default)]
pub(in crate::cli) struct Outlook {
    totals: Vec<Total>,
    summaries: Vec<Summary>,
}

struct Total {
    cf: String,
    storage: Option<Size>,
    initial: Size,
    max: Size,
}

pub(in crate::cli) struct Outlooks {
    pub(in crate::cli) before: Outlook,
    pub(in crate::cli) after: Outlook,
}

impl Outlook {
    /// It goes by the policy's sizes and PREFLISTs alone, since a capture shows only the time before the change.
    pub(in crate::cli) fn of(
        policy: &Policy,
        role: Option<Role>,
        linked: &LinkedSite<'_>,
        observed: &Observed,
    ) -> Self {
        if !(1..=Failover::MAX_FACILITIES).contains(&policy.facilities().len()) {
            return Self::default();
        }
        let failover =
            Failover::new(policy, |cf| observed.storage(cf, linked.config), |_| None).with_duties(linked.site.duties());
        let analysis = Analysis::new(policy, role, &failover);
        let loads = analysis.scenarios.first().into_iter().flat_map(|with_every_cf| &with_every_cf.loads);
        Self {
            totals: loads
                .map(|load| Total {
                    cf: load.cf.to_owned(),
                    storage: load.storage,
                    initial: load.initial,
                    max: load.max,
                })
                .collect(),
            summaries: analysis.scenarios.iter().map(|scenario| Summary::of(scenario, &analysis)).collect(),
        }
    }

    fn total(&self, cf: &str) -> Option<&Total> {
        self.totals.iter().find(|total| total.cf == cf)
    }

    fn summary(&self, lost: &[String]) -> Option<&Summary> {
        self.summaries.iter().find(|summary| summary.lost == lost)
    }

    /// As in the JSON of `failover`, for all scenarios together.
    fn fits(&self) -> Option<bool> {
        if self.summaries.iter().any(|summary| summary.fits == Some(false)) {
            return Some(false);
        }
        let is_proven = !self.summaries.is_empty() && self.summaries.iter().all(|summary| summary.fits == Some(true));
        if is_proven { Some(true) } else { None }
    }
}

impl Outlooks {
    /// A sentence on the time after the change, if the policy has CFs.
    pub(in crate::cli) fn headline(&self) -> Option<String> {
        if self.after.summaries.is_empty() {
            return None;
        }
        let (tone, sentence) = headline(&self.after.summaries);
        let is_old_news = tone >= Tone::Caution && headline(&self.before.summaries).1 == sentence;
        Some(if is_old_news { sentence + " That was so before, too." } else { sentence })
    }

    /// The tone of the worst scenario that the change makes worse.
    pub(in crate::cli) fn harm(&self) -> Tone {
        let mut harm = Tone::Plain;
        for after in &self.after.summaries {
            let before = self.before.summary(&after.lost).map_or(Tone::Good, Summary::tone);
            if after.tone() >= Tone::Caution && after.tone() > before {
                harm = harm.max(after.tone());
            }
        }
        harm
    }

    /// The CFs of either side, each once.
    fn cfs(&self) -> impl Iterator<Item = &Total> {
        let gone = self.before.totals.iter().filter(|total| self.after.total(&total.cf).is_none());
        self.after.totals.iter().chain(gone)
    }

    pub(in crate::cli) fn add_to(&self, page: &mut Page) {
        if self.after.totals.is_empty() {
            return;
        }
        page.subheading("Storage of each CF, with dump space, if every structure is allocated");
        let mut grid = Grid::new(&["CF", "Storage", "When", "At INITSIZE", "At SIZE"]);
        for Total { cf, storage, .. } in self.cfs() {
            let mut names = vec![Cell::code(cf), Cell::text(storage.map_or_else(|| "?".to_owned(), Size::rounded))];
            for (when, outlook) in [("before", &self.before), ("after", &self.after)] {
                let Some(total) = outlook.total(cf) else { continue };
                let mut row = std::mem::replace(&mut names, vec![Cell::text(""), Cell::text("")]);
                row.extend([Cell::text(when), gauge(total.initial, total.storage), gauge(total.max, total.storage)]);
                grid.row(row);
            }
        }
        page.grid(grid);

        page.subheading("Whether the structures fit");
        let mut grid = Grid::new(&["Case", "Before", "After", "Why"]);
        for after in &self.after.summaries {
            let before = self.before.summary(&after.lost).map_or_else(|| Cell::text(""), Summary::verdict);
            let why = [&after.faults[..], &after.cautions].concat().join("; ");
            grid.row(vec![Cell::text(&after.title), before, after.verdict(), Cell::text(why)]);
        }
        page.grid(grid);
        if self.after.totals.iter().any(|total| total.storage.is_none()) {
            page.paragraph(UNKNOWN_STORAGE);
        }
    }

    pub(in crate::cli) fn cfs_as_json(&self) -> Value {
        let sizes = |total: &Total| json!({"initsize_bytes": total.initial.bytes(), "size_bytes": total.max.bytes()});
        self.cfs()
            .map(|Total { cf, storage, .. }| {
                json!({
                    "cf": cf,
                    "storage_bytes": storage.map(Size::bytes),
                    "before": self.before.total(cf).map(sizes),
                    "after": self.after.total(cf).map(sizes),
                })
            })
            .collect()
    }

    pub(in crate::cli) fn failover_as_json(&self) -> Value {
        let scenarios = self.after.summaries.iter().map(|after| {
            json!({
                "lost": after.lost,
                "fits_before": self.before.summary(&after.lost).and_then(|before| before.fits),
                "fits": after.fits,
                "faults": after.faults,
                "cautions": after.cautions,
            })
        });
        json!({"fits_before": self.before.fits(), "fits": self.after.fits(), "scenarios": scenarios.collect::<Value>()})
    }
}
