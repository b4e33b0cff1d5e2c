//! Follows each system's IPL through parmlib: from LOADxx to IEASYMxx, to IEASYSxx, and to the members that those pick.

use foldhash::{HashMap, HashSet};

use super::catalog::Catalog;
use super::evidence::Usage;
use super::nearby::Placed;
use super::places::only;
use crate::kind::Kind;
use crate::member::stored_name;
use crate::statement::{Entry, Extract, Key};
use crate::text::Span;
use crate::zos::symbols::SystemSymbols;
use crate::zos::{keys, sysdef};

/// A member, placed in its library.
type Member<'a> = Placed<'a, Extract>;

/// Longer than any real list of suffixes or of libraries.
const MAX_LIST_LENGTH: usize = 40;

/// One z/OS system on one machine, as its IPL would find it.
#[derive(Debug)]
pub(super) struct System<'a> {
    /// That of the first member that it reads.
    pub(super) library: &'a str,
    pub(super) symbols: SystemSymbols,
    /// Its symbols are from one of several IEASYMxx members, and no LOADxx says which count.
    pub(super) has_doubtful_symbols: bool,
    /// The members that it reads.
    pub(super) members: Vec<Member<'a>>,
    /// How many IEASYSxx members override IEASYS00.
    pub(super) overrides: usize,
    /// The IEASYSxx member whose GRS counts.
    grs_from: Option<Span>,
    /// Whether the run says which IEASYSxx members it reads.
    is_known: bool,
}

impl<'a> System<'a> {
    pub(super) fn couple(&self) -> Option<Member<'a>> {
        self.members.iter().copied().find(|member| member.definition.kind == Kind::Couple)
    }

    /// The CFRMPOL of its COUPLExx, or empty.
    pub(super) fn policy(&self) -> String {
        let written = self.couple().and_then(|couple| couple.definition.get(keys::CFRMPOL));
        written.map(|policy| self.symbols.replace(&policy.text)).unwrap_or_default()
    }

    /// Whether the structures that a member needs count on this system.
    pub(super) fn uses(&self, member: &Extract) -> bool {
        if member.kind == Kind::Ieasys {
            return self.grs_from == Some(member.span);
        }
        self.members.iter().any(|read| read.definition.span == member.span)
    }
}

impl Member<'_> {
    pub(super) fn name(&self) -> String {
        stored_name(self.definition.stored_as.as_deref(), self.path)
    }
}

/// Every system that the members describe.
pub(super) fn find_systems<'a>(extracts: &[Member<'a>]) -> Vec<System<'a>> {
    let parmlibs = Parmlibs::new(extracts);
    let mut systems = Vec::new();
    for load in of_kind(extracts, Kind::Load) {
        // Parts of it are for different machines. We do not tell those apart, and start from each IEASYMxx instead.
        if load.definition.get(keys::IEASYM).is_some() && single(load, keys::IEASYM).is_none() {
            continue;
        }
        let wanted = suffixes(single(load, keys::IEASYM).unwrap_or_default());
        let ieasyms: Vec<_> =
            wanted.iter().filter_map(|suffix| parmlibs.picked_by_load(load, "IEASYM", suffix)).collect();
        let is_known = ieasyms.len() == wanted.len();
        parmlibs.add_systems(&Start { first: load, load: Some(load), ieasyms, is_known }, &mut systems);
    }

    let read = libraries_read(&systems);
    for ieasym in of_kind(extracts, Kind::Ieasym).filter(|ieasym| !read.contains(&(ieasym.folder, Kind::Ieasym))) {
        let start = Start { first: ieasym, load: None, ieasyms: vec![ieasym], is_known: true };
        parmlibs.add_systems(&start, &mut systems);
    }

    let read = libraries_read(&systems);
    for ieasys in of_kind(extracts, Kind::Ieasys).filter(|ieasys| !read.contains(&(ieasys.folder, Kind::Ieasys))) {
        if ieasys.name() == "IEASYS00" {
            let is_known = parmlibs.count(ieasys.folder, Kind::Ieasys) == 1;
            parmlibs.add_systems(&Start { first: ieasys, load: None, ieasyms: Vec::new(), is_known }, &mut systems);
        }
    }
    systems
}

/// The usage of each IEASYSxx, COUPLExx and IGDSMSxx member. Of any other, nothing can be said.
pub(super) fn usage_of_members(extracts: &[Member<'_>], systems: &[System<'_>]) -> HashMap<Span, Usage> {
    let mut usage: HashMap<Span, Usage> = HashMap::default();
    let mut is_known_by_library: HashMap<&str, bool> = HashMap::default();
    for system in systems {
        for member in &system.members {
            *is_known_by_library.entry(member.folder).or_insert(true) &= system.is_known;
            if system.uses(member.definition) {
                let known = usage.entry(member.definition.span).or_insert(Usage::Possible);
                *known = if system.is_known { Usage::Picked } else { *known };
            }
        }
    }
    // The operator may ask for any IEASYSxx at an IPL, and so for whatever that picks.
    let mut named = HashSet::default();
    for ieasys in of_kind(extracts, Kind::Ieasys) {
        for (key, prefix) in PICKS {
            if let Some(suffix) = ieasys.definition.get(key) {
                named.insert((ieasys.folder, format!("{prefix}{}", suffix.known().unwrap_or("*"))));
            }
        }
    }
    let read = libraries_read(systems);
    let with_ieasys: HashSet<&str> = of_kind(extracts, Kind::Ieasys).map(|ieasys| ieasys.folder).collect();
    for member in extracts {
        let is_known = is_known_by_library.get(member.folder);
        let is_spare = match member.definition.kind {
            Kind::Ieasys => is_known == Some(&true),
            Kind::Couple | Kind::Igdsms => {
                let name = member.name();
                let any_suffix = format!("{}*", name.get(..6).unwrap_or_default());
                // A template may have any name. Beside a member that is picked, another name is that of a copy.
                let has_real_name = PICKS.iter().any(|(_, prefix)| name.starts_with(prefix))
                    || read.contains(&(member.folder, member.definition.kind));
                let is_named = named.contains(&(member.folder, name)) || named.contains(&(member.folder, any_suffix));
                is_known.is_some() && with_ieasys.contains(member.folder) && has_real_name && !is_named
            }
            _ => false,
        };
        if is_spare {
            usage.entry(member.definition.span).or_insert(Usage::Spare);
        }
    }
    usage
}

/// The keywords of IEASYSxx that pick a member by its suffix, which is 00 unless they say otherwise.
const PICKS: [(Key<str>, &str); 2] = [(keys::COUPLE, "COUPLE"), (keys::SMS, "IGDSMS")];

fn of_kind<'a>(extracts: &[Member<'a>], kind: Kind) -> impl Iterator<Item = Member<'a>> {
    extracts.iter().copied().filter(move |member| member.definition.kind == kind)
}

/// The libraries from which some system reads a member of some kind.
fn libraries_read<'a>(systems: &[System<'a>]) -> HashSet<(&'a str, Kind)> {
    systems.iter().flat_map(|system| &system.members).map(|member| (member.folder, member.definition.kind)).collect()
}

/// A keyword's value, if it is the same wherever the member has it.
fn single<'a>(member: Member<'a>, key: Key<str>) -> Option<&'a str> {
    only(member.definition.all(key).map(|entry| entry.text.as_str()))
}

/// The suffixes in a list such as `00,P1,L`, where the `L` only asks for a listing.
fn suffixes(list: &str) -> Vec<&str> {
    list.split([',', ' ']).filter(|suffix| suffix.len() > 1).take(MAX_LIST_LENGTH).collect()
}

/// The members that an IPL begins with.
struct Start<'a> {
    first: Member<'a>,
    load: Option<Member<'a>>,
    ieasyms: Vec<Member<'a>>,
    /// No member that might pick another IEASYSxx is missing.
    is_known: bool,
}

struct Parmlibs<'a> {
    catalog: Catalog<'a, Extract>,
    counts: HashMap<(&'a str, Kind), usize>,
}

impl<'a> Parmlibs<'a> {
    fn new(extracts: &[Member<'a>]) -> Self {
        let mut counts: HashMap<_, usize> = HashMap::default();
        let mut named = Vec::new();
        for &member in extracts {
            if matches!(member.definition.kind, Kind::Ieasym | Kind::Ieasys | Kind::Couple | Kind::Igdsms) {
                *counts.entry((member.folder, member.definition.kind)).or_default() += 1;
                named.push((member.name(), member));
            }
        }
        Self { catalog: Catalog::new(named), counts }
    }

    fn count(&self, library: &str, kind: Kind) -> usize {
        self.counts.get(&(library, kind)).copied().unwrap_or_default()
    }

    fn add_systems(&self, start: &Start<'a>, systems: &mut Vec<System<'a>>) {
        let ieasyms: Vec<&Extract> = start.ieasyms.iter().map(|ieasym| ieasym.definition).collect();
        for settings in sysdef::systems(&ieasyms) {
            systems.push(self.follow(start, &settings));
        }
    }

    /// `settings` are the values of IEASYMxx that apply to the system.
    fn follow(&self, start: &Start<'a>, settings: &[&Entry]) -> System<'a> {
        let of_ieasym = settings.iter().rfind(|entry| entry.keyword == keys::SYSPARM.name());
        let of_load = start.load.and_then(|load| single(load, keys::SYSPARM));
        let list = of_ieasym.map(|entry| entry.text.as_str()).or(of_load).unwrap_or_default();
        let list = symbols(start.load, settings, None).replace(list);
        let mut overrides = suffixes(&list);
        overrides.retain(|suffix| *suffix != "00");

        // IEASYS00 is always read first, and each later one overrides it keyword by keyword.
        let mut members = start.ieasyms.clone();
        let mut is_known = start.is_known;
        for suffix in ["00"].iter().chain(&overrides) {
            let found = self.picked(start, &members, "IEASYS", suffix);
            is_known &= found.is_some();
            members.extend(found);
        }
        let effective = |key| members.iter().rev().find_map(|member| Some((*member, member.definition.get(key)?)));
        let is_ieasys = |(member, _): &(Member<'_>, &Entry)| member.definition.kind == Kind::Ieasys;
        let symbols = symbols(start.load, settings, effective(keys::SYSNAME).filter(is_ieasys).map(|(_, name)| name));
        let grs_from = effective(keys::GRS).map(|(member, _)| member.definition.span);
        let picks = PICKS.map(|(key, prefix)| {
            let suffix = symbols.replace(effective(key).map_or("00", |(_, suffix)| &suffix.text));
            self.picked(start, &members, prefix, &suffix)
        });
        members.extend(picks.into_iter().flatten().chain(start.load));
        let has_doubtful_symbols = start.load.is_none() && self.count(start.first.folder, Kind::Ieasym) > 1;
        let library = members.first().unwrap_or(&start.first).folder;
        System { library, symbols, has_doubtful_symbols, members, overrides: overrides.len(), grs_from, is_known }
    }

    /// Looks in the libraries that LOADxx names, and then in those of the members that have been `read`.
    fn picked(&self, start: &Start<'a>, read: &[Member<'a>], prefix: &str, suffix: &str) -> Option<Member<'a>> {
        let name = format!("{prefix}{suffix}");
        if let Some(found) = start.load.and_then(|load| self.in_downloads(load, &name)) {
            return Some(found);
        }
        let mut libraries = read.iter().chain([&start.first]).map(|member| member.folder);
        let beside = libraries.find_map(|library| self.catalog.in_library(library, &name).first().copied());
        // LOADxx is often in a library of its own.
        beside.or_else(|| self.picked_by_load(start.load.filter(|_| read.is_empty())?, prefix, suffix))
    }

    fn in_downloads(&self, load: Member<'a>, name: &str) -> Option<Member<'a>> {
        for library in load.definition.all(keys::PARMLIB).take(MAX_LIST_LENGTH) {
            let found = self.catalog.find(&library.text, name, load.folder);
            if let [member] = found.members[..]
                && found.fit.is_download
            {
                return Some(member);
            }
        }
        None
    }

    /// The member in a library that LOADxx names, or else the one that is nearest to it.
    fn picked_by_load(&self, load: Member<'a>, prefix: &str, suffix: &str) -> Option<Member<'a>> {
        let name = format!("{prefix}{suffix}");
        self.in_downloads(load, &name).or_else(|| {
            let library = load.definition.all(keys::PARMLIB).next().map_or("", |library| &library.text);
            let [member] = self.catalog.find(library, &name, load.folder).members[..] else { return None };
            // A parmlib that is in the run, but lacks the member, must not be made up for with another sysplex's.
            let has_own_parmlib = self.count(load.folder, Kind::Ieasys) > 0;
            if has_own_parmlib && member.folder != load.folder { None } else { Some(member) }
        })
    }
}

/// `system_name` is that of IEASYSxx, which outranks that of IEASYMxx.
fn symbols(load: Option<Member<'_>>, settings: &[&Entry], system_name: Option<&Entry>) -> SystemSymbols {
    let mut definitions = Vec::new();
    for entry in settings.iter().copied().chain(system_name) {
        if entry.keyword == keys::SYMDEF.name() {
            definitions.extend(entry.text.split_once('='));
        } else if entry.keyword == keys::SYSNAME.name() || entry.keyword == keys::SYSCLONE.name() {
            definitions.push((entry.keyword, entry.text.as_str()));
        }
    }
    definitions.extend(load.and_then(|load| single(load, keys::SYSPLEX)).map(|name| (keys::SYSPLEX.name(), name)));
    SystemSymbols::new(&definitions)
}
