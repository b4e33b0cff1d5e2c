//! The differences in the other members of two checkouts: CQS, IMS, Logger, MQ and parmlib.

use std::collections::{BTreeMap, BTreeSet};

use sysplex_model::Kind;
use sysplex_model::site::{SettingChange, Settings};

use super::load::SideFiles;
use crate::cli::findings::relative_path;
use crate::project::LinkedSite;

pub(super) struct DefinitionChange {
    pub(super) kind: Kind,
    /// Its file's path within the new checkout, or within the old one if it is removed.
    pub(super) member: String,
    pub(super) statement: &'static str,
    pub(super) name: String,
    pub(super) change: SettingChange,
}

struct Definition<'a> {
    settings: Settings,
    member: String,
    site: Option<&'a str>,
}

/// What is defined, wherever that is. Members of one kind may well define the same thing.
type Subject = (Kind, &'static str, String);

/// The ways to find a definition again among those of the same subject. So a member can be moved or renamed, and a
/// statement can go to another member, without any difference.
#[derive(Clone, Copy)]
enum Match {
    SiteAndPath,
    SiteAndFileName,
    Path,
    Site,
}

impl Definition<'_> {
    fn identity(&self, by: Match) -> (Option<&str>, &str) {
        match by {
            Match::SiteAndPath => (self.site, &self.member),
            Match::Path => (None, &self.member),
            Match::SiteAndFileName => (self.site, self.member.rsplit('/').next().unwrap_or_default()),
            Match::Site => (self.site, ""),
        }
    }
}

/// In the order of the members.
pub(super) fn changes(
    old: (&SideFiles<'_>, &[LinkedSite<'_>]),
    new: (&SideFiles<'_>, &[LinkedSite<'_>]),
) -> Vec<DefinitionChange> {
    let mut olds = by_subject(old.0, old.1);
    let mut changes = Vec::new();
    for (subject, news) in by_subject(new.0, new.1) {
        compare(olds.remove(&subject).unwrap_or_default(), news, &mut changes);
    }
    for gone in olds.into_values() {
        compare(gone, Vec::new(), &mut changes);
    }
    changes.sort_by(|a, b| (a.kind, &a.member).cmp(&(b.kind, &b.member)));
    changes
}

fn by_subject<'a>(side: &SideFiles<'_>, sites: &'a [LinkedSite<'_>]) -> BTreeMap<Subject, Vec<Definition<'a>>> {
    let mut all: BTreeMap<Subject, Vec<Definition<'_>>> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for linked in sites {
        for settings in linked.site.settings() {
            if seen.insert((settings.span, settings.statement)) {
                let member = relative_path(side.project.origin(settings.span), side.path);
                let subject = (settings.kind, settings.statement, settings.name.clone());
                all.entry(subject).or_default().push(Definition { settings, member, site: linked.name() });
            }
        }
    }
    all
}

fn compare(olds: Vec<Definition<'_>>, news: Vec<Definition<'_>>, changes: &mut Vec<DefinitionChange>) {
    let mut unmatched_olds: Vec<&Definition<'_>> = olds.iter().collect();
    let mut unmatched_news: Vec<&Definition<'_>> = news.iter().collect();
    for by in [Match::SiteAndPath, Match::SiteAndFileName, Match::Path, Match::Site] {
        let mut by_identity: BTreeMap<_, Vec<&Definition<'_>>> = BTreeMap::new();
        for old in unmatched_olds.into_iter().rev() {
            by_identity.entry(old.identity(by)).or_default().push(old);
        }
        for new in std::mem::take(&mut unmatched_news) {
            match by_identity.get_mut(&new.identity(by)).and_then(Vec::pop) {
                Some(old) => add_changes(new, Settings::changes(Some(&old.settings), Some(&new.settings)), changes),
                None => unmatched_news.push(new),
            }
        }
        unmatched_olds = by_identity.into_values().flat_map(|same| same.into_iter().rev()).collect();
    }
    for old in unmatched_olds {
        add_changes(old, Settings::changes(Some(&old.settings), None), changes);
    }
    for new in unmatched_news {
        add_changes(new, Settings::changes(None, Some(&new.settings)), changes);
    }
}

fn add_changes(definition: &Definition<'_>, found: Vec<SettingChange>, changes: &mut Vec<DefinitionChange>) {
    let Settings { kind, statement, name, .. } = &definition.settings;
    for change in found {
        changes.push(DefinitionChange {
            kind: *kind,
            member: definition.member.clone(),
            statement,
            name: name.clone(),
            change,
        });
    }
}

impl DefinitionChange {
    /// `added`, `removed` or `changed`.
    pub(super) fn effect(&self) -> &'static str {
        match (self.change.keyword, &self.change.new) {
            (Some(_), _) => "changed",
            (None, Some(_)) => "added",
            (None, None) => "removed",
        }
    }
}
