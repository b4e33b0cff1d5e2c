//! Works out all that `review` reports.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use jiff::SignedDuration;
use jiff::civil::DateTime;
use sysplex_model::cfrm::{Policy, Sizes, Structure};
use sysplex_model::review::{Judgement, Measured, judge};

use crate::cli::backgrounds::Backgrounds;
use crate::cli::failover::{Outlook, Outlooks, shown_name};
use crate::cli::findings::{FindingChanges, Findings};
use crate::cli::observed::Source;
use crate::diagnostic::{Notice, listed};
use crate::project::{LinkedSite, Observed, Project};

pub(super) struct Review {
    /// As it is now.
    pub(super) policy: Policy,
    pub(super) path: String,
    pub(super) source: Source,
    /// One for each of the policy's structures, in its order.
    pub(super) rows: Vec<Row>,
    /// With the present sizes, and with the proposed ones.
    pub(super) outlooks: Outlooks,
    pub(super) findings: FindingChanges,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Row {
    pub(super) name: String,
    pub(super) sizes: Option<Sizes>,
    pub(super) samples: u64,
    pub(super) days: usize,
    pub(super) first: Option<DateTime>,
    pub(super) last: Option<DateTime>,
    /// CQS put it into overflow mode, or its overflow structure was allocated.
    pub(super) has_overflowed: bool,
    pub(super) judgement: Judgement,
}

impl Review {
    /// The project comes back with its texts as they were, but with the proposed sizes in its parsed policy.
    pub(super) fn new(
        mut project: Project,
        policy: Policy,
        observed: &Observed,
        source: Source,
    ) -> Result<(Self, Project)> {
        let seen_names = || listed(observed.history.iter().map(|(name, _)| name));
        ensure!(!observed.history.is_empty(), "the captures show no structure; give replies to D XCF,STR,STRNAME=ALL");
        ensure!(
            policy.structures().iter().any(|structure| observed.history.get(structure.label()).is_some()),
            "none of the structures of {} was measured; the data has {}",
            shown_name(&policy),
            seen_names()
        );

        let sites = project.sites();
        let owns_policy = |linked: &&LinkedSite<'_>| {
            linked.site.own_policies().iter().any(|own| own.definition.span() == policy.span())
        };
        let linked = sites.iter().find(owns_policy).context("the policy is in no site")?;
        let rows = judge_structures(&policy, linked, observed);
        let proposals: HashMap<_, _> = policy
            .structures()
            .iter()
            .zip(&rows)
            .filter_map(|(structure, row)| Some((structure.span(), row.judgement.proposed?)))
            .collect();
        let resized = policy.resized(|structure| proposals.get(&structure.span()).copied());
        let role = linked.site.role(&policy);
        let outlooks = Outlooks {
            before: Outlook::of(&policy, role, linked, observed),
            after: Outlook::of(&resized, role, linked, observed),
        };
        let site_files: BTreeSet<String> = linked.site.files().iter().map(|file| file.path.clone()).collect();
        drop(sites);

        let findings_of_site = |project: &Project| {
            let mut findings = Findings::of(project, observed, Path::new(""));
            findings.keep_files(|position| site_files.contains(&project.files[position].path));
            findings
        };
        let before = findings_of_site(&project);
        for parsed in project.files.iter_mut().flat_map(|file| &mut file.member.policies) {
            if parsed.span() == policy.span() {
                parsed.clone_from(&resized);
            }
        }
        let findings = FindingChanges::between(&before, findings_of_site(&project));

        let path = project.origin(policy.span()).shown.clone();
        let mut review = Self { policy, path, source, rows, outlooks, findings, warnings: Vec::new() };
        review.warnings = review.doubts(observed);
        Ok((review, project))
    }

    pub(super) fn proposals(&self) -> impl Iterator<Item = (&Structure, Sizes)> {
        let pairs = self.policy.structures().iter().zip(&self.rows);
        pairs.filter_map(|(structure, row)| Some((structure, row.judgement.proposed?)))
    }

    /// The first and the last time at which any of its structures was seen.
    pub(super) fn span(&self) -> Option<(DateTime, DateTime)> {
        self.rows.iter().filter_map(|row| row.first).min().zip(self.rows.iter().filter_map(|row| row.last).max())
    }

    /// For JSON and CSV. A log does not say its time zone.
    pub(super) fn exact_time(&self, time: Option<DateTime>) -> Option<String> {
        let zone = if matches!(self.source, Source::Prometheus { .. }) { "Z" } else { "" };
        time.map(|time| format!("{}{zone}", time.strftime("%FT%T")))
    }

    /// What may make the review less than it seems.
    fn doubts(&self, observed: &Observed) -> Vec<String> {
        let mut doubts = Vec::new();
        let policy = &self.policy;
        if policy.header().is_some() && !policy.is_whole() {
            doubts
                .push("part of the policy was not read, and is not reviewed; `sysplex-lint check` says why".to_owned());
        }
        let mut foreign_cfs = BTreeSet::new();
        let mut strays = Vec::new();
        for (name, measured) in observed.history.iter() {
            if policy.structure(name).is_some() {
                foreign_cfs.extend(measured.facilities.iter().filter(|cf| policy.facility(cf).is_none()));
            } else if measured.was_allocated {
                strays.push(name);
            }
        }
        if !foreign_cfs.is_empty() && !policy.facilities().is_empty() {
            let cfs = listed(foreign_cfs);
            doubts.push(format!(
                "structures were seen in {cfs}, which the policy lacks; make sure that all data is from its sysplex"
            ));
        }
        if !strays.is_empty() && policy.is_whole() {
            doubts.push(format!("allocated, but not in the policy, and not counted: {}", listed(strays)));
        }
        match &self.source {
            Source::Captures { notices, .. } => {
                let paths: BTreeSet<&String> = notices.iter().filter_map(Notice::capture).collect();
                if !paths.is_empty() {
                    doubts.push(format!(
                        "parts of {} were skipped or cut short, and may have held a peak",
                        listed(paths)
                    ));
                }
            }
            Source::Prometheus { start, end, .. } => {
                let is_far = |from: DateTime, to: DateTime| to.duration_since(from) > SignedDuration::from_hours(24);
                if let (Some((first, last)), Some(start), Some(end)) = (self.span(), *start, *end)
                    && (is_far(start, first) || is_far(last, end))
                {
                    let (first, last, start, end) = (first.date(), last.date(), start.date(), end.date());
                    doubts.push(format!(
                        "the server has data only from {first} to {last}, and the range is from {start} to {end}"
                    ));
                }
            }
        }
        doubts
    }
}

fn judge_structures(policy: &Policy, linked: &LinkedSite<'_>, observed: &Observed) -> Vec<Row> {
    let backgrounds = Backgrounds::new(policy, linked, observed);
    let mut rows = Vec::new();
    for structure in policy.structures() {
        let name = structure.label();
        let measured = observed.history.get(name);
        let background = backgrounds.of(name);
        rows.push(Row {
            name: name.to_owned(),
            sizes: structure.sizes(),
            samples: measured.map_or(0, |measured| measured.samples),
            days: measured.map_or(0, Measured::days),
            first: measured.and_then(|measured| measured.first),
            last: measured.and_then(|measured| measured.last),
            has_overflowed: background.has_used_overflow || measured.is_some_and(|measured| measured.has_overflowed),
            judgement: judge(structure, measured, &background),
        });
    }
    rows
}
