//! What a site's members define besides policies, in one form, so that two versions of a site can be compared.

use std::collections::{BTreeMap, BTreeSet};

use super::link::Site;
use super::restarts::{Step, needs};
use crate::ims;
use crate::kind::Kind;
use crate::statement::{Extract, Setting, Statement};
use crate::text::Span;

/// The effective values of one statement, one MQ object, or one member that we read only in part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The kind of member that has it.
    pub kind: Kind,
    /// Such as `STRUCTURE` or `QLOCAL`. Empty for a member's own keywords.
    pub statement: &'static str,
    /// The name of what it defines. Empty for a member's own keywords.
    pub name: String,
    /// Where it is written.
    pub span: Span,
    values: BTreeMap<&'static str, Setting<String>>,
}

/// One keyword that differs, or a whole [`Settings`] that only one side has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingChange {
    /// `None` for the whole.
    pub keyword: Option<&'static str>,
    /// The old value, if there was one. For the whole, all that was written in it.
    pub old: Option<String>,
    /// The new value, likewise.
    pub new: Option<String>,
    /// What must be done on z/OS before the change counts, in words that follow "needs".
    pub needs: &'static str,
    /// Whether that throws data away, as a cold start does.
    pub is_drastic: bool,
}

impl SettingChange {
    fn new(keyword: Option<&'static str>, old: Option<String>, new: Option<String>, of: &Settings) -> Self {
        let step = needs(of, keyword, new.is_none());
        let (Step::Routine(needs) | Step::Drastic(needs)) = step;
        Self { keyword, old, new, needs, is_drastic: matches!(step, Step::Drastic(_)) }
    }
}

impl Site<'_> {
    /// Those of its IMS, Logger and MQ members, and of its parmlib. Two sites may have a member in common.
    pub fn settings(&self) -> Vec<Settings> {
        let mut all = Vec::new();
        for linked in self.ims_members() {
            let member = linked.member.definition;
            if let Some(own) = &member.settings {
                all.push(Settings {
                    statement: "",
                    name: String::new(),
                    ..Settings::of_statement(member.kind, own, None)
                });
            }
            all.extend(member.groups.iter().map(|group| Settings::of_named(member.kind, group)));
        }
        for linked in self.logr_members() {
            let definitions = linked.member.definition;
            let statements = definitions.structures.iter().chain(&definitions.log_streams);
            all.extend(statements.map(|statement| Settings::of_named(Kind::Logr, statement)));
        }
        for (group, _) in self.mq_groups() {
            let objects = group.structures().chain(group.shared_queues());
            let commands = ["QMGR", "SMDS", "BACKUP CFSTRUCT"].into_iter().flat_map(|kind| group.commands(kind));
            all.extend(objects.chain(commands).map(|statement| Settings::of_named(Kind::Mqsc, statement)));
        }
        for member in self.files.iter().map(|file| &file.member) {
            all.extend(member.zparm.iter().map(|call| Settings::of_named(Kind::Zparm, call)));
            all.extend(member.extracts.iter().map(Settings::of_extract));
        }
        all
    }
}

impl Settings {
    fn of_named(kind: Kind, statement: &Statement) -> Self {
        let naming = statement.grammar.keywords.iter().find(|keyword| keyword.is_name);
        Self::of_statement(kind, statement, naming.map(|keyword| keyword.name))
    }

    /// `name_keyword` gives the name, and is left out of the values.
    fn of_statement(kind: Kind, statement: &Statement, name_keyword: Option<&str>) -> Self {
        let keywords = statement.keywords().filter(|&keyword| Some(keyword) != name_keyword && keyword != "LIKE");
        let has_name = name_keyword.is_some_and(|keyword| statement.operand(keyword).is_some());
        Self {
            kind,
            statement: statement.kind().trim_start_matches("DEFINE ").trim_start_matches("UPDATE "),
            name: if has_name { statement.label().to_owned() } else { String::new() },
            span: statement.span(),
            values: keywords.map(|keyword| (keyword, statement.spelled(keyword))).collect(),
        }
    }

    fn of_extract(extract: &Extract) -> Self {
        let mut lists: BTreeMap<&'static str, Vec<&str>> = BTreeMap::new();
        for entry in &extract.entries {
            lists.entry(entry.keyword).or_default().push(&entry.text);
        }
        // DBRC's commands give an extract for each area.
        let area = lists.remove(ims::keys::AREA.name()).unwrap_or_default().concat();
        Self {
            kind: extract.kind,
            statement: if area.is_empty() { "" } else { ims::keys::AREA.name() },
            name: area,
            span: extract.span,
            values: lists
                .into_iter()
                .map(|(keyword, list)| (keyword, Setting::Written(list.join(","), extract.span)))
                .collect(),
        }
    }

    /// What differs between two versions, either of which may not exist. An unknown value is not compared.
    pub fn changes(old: Option<&Self>, new: Option<&Self>) -> Vec<SettingChange> {
        let Some(either) = new.or(old) else { return Vec::new() };
        let (Some(old), Some(new)) = (old, new) else {
            return vec![SettingChange::new(None, old.map(Self::written), new.map(Self::written), either)];
        };
        let keywords: BTreeSet<&'static str> = old.values.keys().chain(new.values.keys()).copied().collect();
        let mut changes = Vec::new();
        for keyword in keywords {
            let [before, after] = [old, new].map(|side| side.values.get(keyword).cloned().unwrap_or(Setting::Absent));
            if before == Setting::Unknown || after == Setting::Unknown {
                continue;
            }
            let (before, after) = (before.value(), after.value());
            if before != after {
                changes.push(SettingChange::new(Some(keyword), before, after, either));
            }
        }
        changes
    }

    /// Such as `OBJAVGSZ=960 OVFLWMAX=75`.
    fn written(&self) -> String {
        let written = self.values.iter().filter_map(|(keyword, value)| Some((keyword, value.clone().written()?.0)));
        written.map(|(keyword, value)| format!("{keyword}={value}")).collect::<Vec<_>>().join(" ")
    }
}
