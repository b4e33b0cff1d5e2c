//! Works out all that `diff` reports.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use sysplex_model::cfrm::{Policy, keys};
use sysplex_model::site::Role;

use super::Arguments;
use super::contents::Contents;
use super::definitions::{self, DefinitionChange};
use super::load::{MAX_WARNINGS, SideFiles};
use super::pairing::{Known, Pair, known_policies, pair_up};
use super::policy_change::{Difference, PolicyChange, PolicyName, differences};
use super::resized::resized;
use super::steps::Plan;
use crate::cli::backgrounds::Backgrounds;
use crate::cli::failover::{Outlook, Outlooks};
use crate::cli::findings::{FindingChanges, Findings, relative_path};
use crate::diagnostic::{Severity, slashed};
use crate::project::{Duties, Observed};
use crate::rules;

#[derive(Default)]
pub(super) struct Comparison {
    pub(super) title: String,
    /// Whether both sides are folders, so that all of their members are compared.
    pub(super) is_of_checkouts: bool,
    /// Of two checkouts, only those that differ.
    pub(super) policies: Vec<PolicyChange>,
    pub(super) definitions: Vec<DefinitionChange>,
    /// The members whose text differs in nothing that is compared.
    pub(super) other_members: Vec<String>,
    pub(super) findings: FindingChanges,
    /// How many errors `check` finds in the new policies that were compared, whether or not the old ones had them.
    pub(super) errors: usize,
    /// Whether a policy's job now names another couple data set.
    pub(super) moves_a_policy: bool,
    pub(super) warnings: Vec<String>,
    /// The files of the policies that were compared, by their positions in their projects.
    pub(super) old_files: BTreeSet<usize>,
    pub(super) new_files: BTreeSet<usize>,
    /// The members that a reported difference is in.
    explained: BTreeSet<String>,
}

#[derive(Clone, Copy)]
struct Sides<'s> {
    old: &'s SideFiles<'s>,
    new: &'s SideFiles<'s>,
}

impl Comparison {
    pub(super) fn new(
        old: &SideFiles<'_>,
        new: &SideFiles<'_>,
        arguments: &Arguments,
        mut observed: Observed,
    ) -> Result<Self> {
        let sides = Sides { old, new };
        let (old_sites, new_sites) = (old.project.sites(), new.project.sites());
        let (olds, news) = (known_policies(old, &old_sites), known_policies(new, &new_sites));
        let mut comparison = Self { is_of_checkouts: old.is_folder() && new.is_folder(), ..Self::default() };

        // Before any pair has told `observed` which sizes the change starts from.
        let old_findings = findings_before(sides, &olds, &observed);

        let [old_name, new_name] = arguments.wanted_policies();
        if comparison.is_of_checkouts && old_name.or(new_name).is_none() && olds.is_empty() == news.is_empty() {
            for pair in pair_up(&olds, &news) {
                if pair.old.is_some() && pair.new.is_some() {
                    comparison.add_pair(pair, sides, &mut observed)?;
                } else {
                    comparison.add_lone_policy(pair, sides, &observed)?;
                }
            }
        } else {
            let pair =
                Pair { old: find(&olds, old.one_policy(old_name)?), new: find(&news, new.one_policy(new_name)?) };
            comparison.add_pair(pair, sides, &mut observed)?;
        }

        comparison.title = format!("Changes from {} to {}", slashed(old.path), slashed(new.path));
        if comparison.is_of_checkouts {
            for side in [old, new] {
                ensure!(
                    side.project.members().next().is_some(),
                    "{} holds no CFRM policy, and no other member",
                    side.path.display()
                );
            }
            comparison.policies.retain(PolicyChange::differs);
            comparison.definitions = definitions::changes((old, &old_sites), (new, &new_sites));
            comparison.other_members = comparison.unexplained_members(sides);
        } else if let Some(only) = comparison.policies.first() {
            comparison.title = only.describe();
        }
        comparison.add_findings(old_findings, sides, &observed);
        Ok(comparison)
    }

    /// A side without a policy must be a live display.
    fn add_pair(&mut self, pair: Pair<'_, '_>, sides: Sides<'_>, observed: &mut Observed) -> Result<()> {
        let old = sides.old.contents(pair.old.map(|known| known.policy), &mut self.warnings)?;
        let new = sides.new.contents(pair.new.map(|known| known.policy), &mut self.warnings)?;
        let differences = differences(&old, &new, observed);
        let is_renamed = old.policy_name() != new.policy_name();
        let old_files = pair.old.map(|known| sides.old.files_of(known.policy)).unwrap_or_default();
        let new_files = pair.new.map(|known| sides.new.files_of(known.policy)).unwrap_or_default();
        if !differences.is_empty() || is_renamed {
            self.explain(sides.new, &new_files);
            self.explain(sides.old, &old_files);
        }
        if let (Some(old), Some(new)) = (pair.old, pair.new)
            && !sides.old.is_listing(old.policy)
            && !sides.new.is_listing(new.policy)
        {
            self.compare_jobs(old.policy, new.policy, &differences);
        }
        self.old_files.extend(old_files);
        self.new_files.extend(new_files);

        let mut role = pair.new.and_then(|known| known.role);
        if pair.old.is_some_and(|old| old.role == Some(Role::Active))
            && is_renamed
            && matches!(role, Some(Role::Backout | Role::Retired))
        {
            let name = new.policy_name().unwrap_or_default();
            self.warnings.push(format!("neither CFRMPOL nor the config makes {name} the active policy yet"));
            role = None;
        }
        let is_started = matches!(role, None | Some(Role::Active));
        if is_started && let Contents::Defined(policy) = &old {
            observed.start_from(policy);
        }
        // A single old file may be anywhere, so only the new side's site is sure to have the CFs' storage.
        let old_site = if self.is_of_checkouts { pair.old } else { pair.new.or(pair.old) };
        let outlooks = Outlooks {
            before: outlook(&old, old_site, role, observed),
            after: outlook(&new, pair.new, role, observed),
        };
        let resized = match (&new, pair.new) {
            (Contents::Defined(policy), Some(known)) if is_started => {
                resized(&old, policy, &Backgrounds::new(known.policy, known.linked, observed), observed)
            }
            _ => Vec::new(),
        };
        let no_duties = Duties::new();
        let duties = pair.new.map_or(&no_duties, |known| known.linked.site.duties());
        self.policies.push(PolicyChange {
            site: pair.new.and_then(|known| known.linked.name()).map(str::to_owned),
            role,
            old: Some(name_of(old.policy_name(), pair.old, sides.old)),
            new: Some(name_of(new.policy_name(), pair.new, sides.new)),
            resized,
            plan: if is_started {
                Plan::new(&differences, &old, &new, duties, observed)
            } else {
                Plan::to_store_only()
            },
            differences,
            outlooks,
        });
        Ok(())
    }

    /// Where and how the new policy is stored.
    fn compare_jobs(&mut self, old: &Policy, new: &Policy, differences: &[Difference]) {
        let Some(name) = new.name().filter(|_| old.name().is_some()) else { return };
        if old.data_set() != new.data_set() {
            let [before, after] = [old, new].map(|policy| policy.data_set().unwrap_or("the couple data set in use"));
            self.warnings.push(format!("{name} is stored in {after}, and no longer in {before}"));
            self.moves_a_policy = true;
        }
        let may_replace = new.header().is_none_or(|header| header.get(keys::REPLACE).value() != Some("NO"));
        if old.name() == new.name() && !differences.is_empty() && !may_replace {
            self.warnings.push(format!("IXCMIAPU needs REPLACE(YES) to store {name} over the old policy of that name"));
        }
    }

    /// A policy that only one of two checkouts has.
    fn add_lone_policy(&mut self, pair: Pair<'_, '_>, sides: Sides<'_>, observed: &Observed) -> Result<()> {
        let Some(known) = pair.new.or(pair.old) else { return Ok(()) };
        let mut after = Outlook::default();
        if pair.new.is_some() {
            let contents = sides.new.contents(Some(known.policy), &mut self.warnings)?;
            after = outlook(&contents, pair.new, known.role, observed);
            let files = sides.new.files_of(known.policy);
            self.explain(sides.new, &files);
            self.new_files.extend(files);
        } else {
            self.explain(sides.old, &sides.old.files_of(known.policy));
        }
        self.policies.push(PolicyChange {
            site: known.linked.name().map(str::to_owned),
            role: known.role,
            old: pair.old.map(|old| name_of(old.policy.name(), pair.old, sides.old)),
            new: pair.new.map(|new| name_of(new.policy.name(), pair.new, sides.new)),
            differences: Vec::new(),
            resized: Vec::new(),
            plan: Plan::default(),
            outlooks: Outlooks { before: Outlook::default(), after },
        });
        Ok(())
    }

    fn explain(&mut self, side: &SideFiles<'_>, files: &[usize]) {
        self.explained
            .extend(files.iter().map(|&position| relative_path(&side.project.inputs[position].origin, side.path)));
    }

    /// A member that was only moved is not among them.
    fn unexplained_members(&self, sides: Sides<'_>) -> Vec<String> {
        let (olds, news) = (texts_by_member(sides.old), texts_by_member(sides.new));
        let defining: BTreeSet<&str> = self.definitions.iter().map(|change| change.member.as_str()).collect();
        let mut members = BTreeSet::new();
        for (own, other) in [(&olds, &news), (&news, &olds)] {
            let other_texts: BTreeSet<&str> = other.values().copied().collect();
            for (member, text) in own {
                if !other_texts.contains(text)
                    && !self.explained.contains(member)
                    && !defining.contains(member.as_str())
                {
                    members.insert(member.clone());
                }
            }
        }
        members.into_iter().collect()
    }

    fn add_findings(&mut self, mut before: Findings, sides: Sides<'_>, observed: &Observed) {
        let mut after = Findings::of(&sides.new.project, observed, sides.new.path);
        if !self.is_of_checkouts {
            let files_before = if self.old_files.is_empty() { &self.new_files } else { &self.old_files };
            before.keep_files(|position| files_before.contains(&position));
            after.keep_files(|position| self.new_files.contains(&position));
        }
        // There is a warning of its own for data that ends early.
        let errors = after.open.iter().filter(|finding| {
            finding.severity == Severity::Error
                && finding.rule != rules::INSTREAM_DATA_CUT_SHORT.id
                && self.new_files.contains(&(finding.span.file() as usize))
        });
        self.errors = errors.clone().count();
        for error in errors.take(MAX_WARNINGS) {
            self.warnings
                .push(format!("{}: {}; fix this error before you activate the policy", error.place, error.message));
        }
        self.findings = FindingChanges::between(&before, after);
        let is_shrunk = |rule: &str| rule == rules::SIZE_BELOW_OBSERVED_NEED.id;
        for shrunk in self.findings.brought.iter().filter(|finding| is_shrunk(finding.rule)).take(MAX_WARNINGS) {
            self.warnings.push(format!("{}: {}", shrunk.place, shrunk.message));
        }
    }

    pub(super) fn differs(&self) -> bool {
        self.policies.iter().any(PolicyChange::differs) || !self.definitions.is_empty()
    }

    pub(super) fn removals(&self) -> BTreeSet<&str> {
        self.policies.iter().flat_map(PolicyChange::removals).collect()
    }
}

/// A live display has no members to check. The new side's findings stand in, so that only a lowered size counts as new.
fn findings_before(sides: Sides<'_>, olds: &[Known<'_>], observed: &Observed) -> Findings {
    if sides.old.is_folder() || !olds.is_empty() {
        return Findings::of(&sides.old.project, observed, sides.old.path);
    }
    let mut findings = Findings::of(&sides.new.project, observed, sides.new.path);
    findings.open.retain(|finding| finding.rule != rules::SIZE_BELOW_OBSERVED_NEED.id);
    findings
}

fn find<'k, 'a>(all: &'k [Known<'a>], policy: Option<&Policy>) -> Option<&'k Known<'a>> {
    let span = policy?.span();
    all.iter().find(|known| known.policy.span() == span)
}

fn name_of(name: Option<&str>, known: Option<&Known<'_>>, side: &SideFiles<'_>) -> PolicyName {
    let path = match known {
        Some(known) if side.is_folder() => side.project.origin(known.policy.span()).shown.clone(),
        _ => slashed(side.path),
    };
    PolicyName { name: name.map(str::to_owned), path }
}

fn outlook(contents: &Contents, site_of: Option<&Known<'_>>, role: Option<Role>, observed: &Observed) -> Outlook {
    match (contents, site_of) {
        (Contents::Defined(policy), Some(known)) => Outlook::of(policy, role, known.linked, observed),
        _ => Outlook::default(),
    }
}

fn texts_by_member<'s>(side: &'s SideFiles<'_>) -> BTreeMap<String, &'s str> {
    let inputs = side.project.inputs.iter();
    inputs.filter_map(|input| Some((relative_path(&input.origin, side.path), input.text.as_ref()?.as_str()))).collect()
}
