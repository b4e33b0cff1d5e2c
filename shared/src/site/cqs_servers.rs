//! Puts each CQS together from its procedure and the three members that it starts with.

use foldhash::HashSet;

use super::catalog::{BestFits, Catalog, Matches};
use super::evidence::Usage;
use super::nearby::Placed;
use crate::ims::{ProclibMember, keys};
use crate::kind::Kind;
use crate::statement::{Extract, Key, Setting};
use crate::text::Span;

/// One Common Queue Server. It has a procedure, a CQSIPxxx member, or both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CqsServer<'a> {
    /// The JCL that starts it.
    pub procedure: Option<Placed<'a, Extract>>,
    /// Its parameters.
    pub cqsip: Option<Placed<'a, ProclibMember>>,
    /// Its global structure definitions.
    pub cqssg: Option<Placed<'a, ProclibMember>>,
    /// Its local ones.
    pub cqssl: Option<Placed<'a, ProclibMember>>,
    /// The members that it names, and that its libraries lack.
    pub missing: Vec<MissingMember>,
    /// Whether it is ever started.
    pub usage: Usage,
}

/// A member that a CQS names, and that is not in its library although others of that kind are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MissingMember {
    /// Such as `CQSSG001`.
    pub name: String,
    /// Where its suffix is given.
    pub span: Span,
    /// Whether the run is known to have all of the libraries in which CQS would look.
    pub is_certain: bool,
}

impl<'a> CqsServer<'a> {
    /// A keyword of CQSIPxxx, which the procedure may override. `None` if it is left out or has a placeholder.
    pub fn setting(&self, key: Key<str>) -> Option<(&'a str, Span)> {
        self.written(key).written()
    }

    fn written(&self, key: Key<str>) -> Setting<&'a str> {
        if let Some(entry) = self.procedure.and_then(|procedure| procedure.definition.get(key)) {
            return entry.known().map_or(Setting::Unknown, |value| Setting::Written(value, entry.span));
        }
        let settings = self.cqsip.and_then(|cqsip| cqsip.definition.settings.as_ref());
        settings.map_or(Setting::Unknown, |settings| settings.get(key))
    }

    /// The name of its IMSplex.
    pub fn imsplex(&self) -> Option<(&'a str, Span)> {
        self.cqsip?.definition.groups.first()?.get(keys::NAME).written()
    }

    pub(super) fn cqsip_span(&self) -> Option<Span> {
        self.cqsip.map(|cqsip| cqsip.definition.span())
    }

    /// The places of its procedure and its members.
    pub(super) fn parts(&self) -> impl Iterator<Item = Span> {
        let members = [self.cqsip, self.cqssg, self.cqssl].into_iter().flatten();
        members.map(|member| member.definition.span()).chain(self.procedure.map(|procedure| procedure.definition.span))
    }
}

/// One for each procedure, and one for each CQSIPxxx member that no procedure starts with. They are in the order of
/// those members.
pub(super) fn find_servers<'a>(
    extracts: &[Placed<'a, Extract>],
    members: &[Placed<'a, ProclibMember>],
) -> Vec<CqsServer<'a>> {
    let procedures: Vec<_> = extracts.iter().filter(|found| found.definition.kind == Kind::CqsProcedure).collect();
    if procedures.is_empty() && members.iter().all(|member| member.definition.kind != Kind::Cqsip) {
        return Vec::new();
    }
    let proclibs = Proclibs::new(members);
    let searches: Vec<_> = procedures.iter().map(|procedure| proclibs.search(procedure)).collect();
    let fits = searches.iter().flatten().flat_map(|found| found.members.iter().map(|one| (one.folder, found.fit)));
    let best_fits = BestFits::new(fits);

    let mut servers = Vec::new();
    for (&&procedure, search) in procedures.iter().zip(&searches) {
        let mut server = CqsServer::new(Some(procedure), None);
        proclibs.complete(&mut server, &Libraries::of(search, &best_fits));
        servers.push(server);
    }

    let started: HashSet<Span> = servers.iter().filter_map(CqsServer::cqsip_span).collect();
    let libraries_of_started: HashSet<&str> = servers.iter().filter_map(|server| Some(server.cqsip?.folder)).collect();
    let waited_for = subsystems_without_procedure(members, &servers);
    for &cqsip in members.iter().filter(|member| member.definition.kind == Kind::Cqsip) {
        if started.contains(&cqsip.definition.span()) {
            continue;
        }
        let mut server = CqsServer::new(None, Some(cqsip));
        let is_waited_for = server.setting(keys::SSN).is_some_and(|(name, _)| waited_for.contains(name));
        if libraries_of_started.contains(cqsip.folder) && !is_waited_for {
            server.usage = Usage::Spare;
        }
        proclibs.complete(&mut server, &Libraries { folders: vec![cqsip.folder], are_all: false });
        servers.push(server);
    }
    servers.sort_by_key(CqsServer::cqsip_span);
    servers
}

/// The CQSs that IMS systems connect to, other than those `started`. One procedure often serves several, since START
/// can give it another suffix.
fn subsystems_without_procedure<'a>(
    members: &[Placed<'a, ProclibMember>],
    started: &[CqsServer<'a>],
) -> HashSet<&'a str> {
    let settings = members.iter().filter_map(|member| member.definition.settings.as_ref());
    let mut names: HashSet<&str> = settings.filter_map(|settings| settings.get(keys::CQSSSN).value()).collect();
    for (name, _) in started.iter().filter_map(|server| server.setting(keys::SSN)) {
        names.remove(name);
    }
    names
}

impl<'a> CqsServer<'a> {
    fn new(procedure: Option<Placed<'a, Extract>>, cqsip: Option<Placed<'a, ProclibMember>>) -> Self {
        let usage = if procedure.is_some() { Usage::Picked } else { Usage::Possible };
        Self { procedure, cqsip, cqssg: None, cqssl: None, missing: Vec::new(), usage }
    }
}

/// The folders in which a CQS looks for its members, in order.
struct Libraries<'a> {
    folders: Vec<&'a str>,
    /// None is missing from the run, as far as can be told.
    are_all: bool,
}

impl<'a> Libraries<'a> {
    /// `search` has what was found for each data set of a procedure's PROCLIB.
    fn of(search: &[Matches<'a, ProclibMember>], best_fits: &BestFits<&'a str>) -> Self {
        // In a download, the names of the folders show which libraries were left behind.
        let is_download = search.iter().any(|found| found.fit.is_download);
        let mut libraries = Self { folders: Vec::new(), are_all: true };
        for found in search {
            if is_download && !found.fit.is_download {
                libraries.are_all = false;
                continue;
            }
            let folders = found.members.iter().map(|member| member.folder);
            libraries.folders.extend(folders.filter(|folder| best_fits.accepts(folder, found.fit)));
        }
        libraries
    }
}

/// The CQS members of a run that have the names which CQS looks for.
struct Proclibs<'a> {
    by_name: Catalog<'a, ProclibMember>,
    /// One member of each library, under an empty name.
    libraries: Catalog<'a, ProclibMember>,
    /// The prefixes of the names that each library has.
    prefixes: HashSet<(&'a str, &'static str)>,
}

/// How the names of the members start. A suffix of three characters follows.
const PREFIXES: [&str; 3] = ["CQSIP", "CQSSG", "CQSSL"];

impl<'a> Proclibs<'a> {
    fn new(members: &[Placed<'a, ProclibMember>]) -> Self {
        let (mut named, mut libraries) = (Vec::new(), Vec::new());
        let (mut prefixes, mut folders) = (HashSet::default(), HashSet::default());
        for &member in members {
            let name = member.member_name();
            let Some(prefix) = PREFIXES.into_iter().find(|prefix| name.starts_with(prefix)) else { continue };
            prefixes.insert((member.folder, prefix));
            if folders.insert(member.folder) {
                libraries.push((String::new(), member));
            }
            named.push((name, member));
        }
        Self { by_name: Catalog::new(named), libraries: Catalog::new(libraries), prefixes }
    }

    fn search(&self, procedure: &Placed<'a, Extract>) -> Vec<Matches<'a, ProclibMember>> {
        let data_sets = procedure.definition.all(keys::PROCLIB);
        data_sets.map(|library| self.libraries.find(&library.text, "", procedure.folder)).collect()
    }

    fn complete(&self, server: &mut CqsServer<'a>, libraries: &Libraries<'a>) {
        if server.cqsip.is_none() {
            server.cqsip = self.find("CQSIP", keys::CQSINIT, server, libraries);
        }
        server.cqssg = self.find("CQSSG", keys::STRDEFG, server, libraries);
        server.cqssl = self.find("CQSSL", keys::STRDEFL, server, libraries);
    }

    /// The member whose suffix is the value of `key`. If there is none, the server is told that it is missing.
    fn find(
        &self,
        prefix: &'static str,
        key: Key<str>,
        server: &mut CqsServer<'a>,
        libraries: &Libraries<'a>,
    ) -> Option<Placed<'a, ProclibMember>> {
        let (suffix, written) = match server.written(key) {
            Setting::Written(suffix, span) => (suffix, Some(span)),
            // A suffix that CQSIPxxx leaves out may be given by a procedure that we do not have.
            Setting::Default(suffix) if server.procedure.is_some() => (suffix, None),
            Setting::Default(_) | Setting::Absent | Setting::Unknown => return None,
        };
        let name = format!("{prefix}{suffix}");
        let found = libraries.folders.iter().find_map(|folder| self.by_name.in_library(folder, &name).first());
        let has_others = libraries.folders.iter().any(|&folder| self.prefixes.contains(&(folder, prefix)));
        if let Some(span) = written
            && found.is_none()
            && has_others
        {
            server.missing.push(MissingMember { name, span, is_certain: libraries.are_all });
        }
        found.copied()
    }
}

/// Which CQSSGxxx and CQSSLxxx members some CQS starts with.
pub(super) struct UsageOfMembers<'a> {
    used: HashSet<Span>,
    /// The libraries from which a procedure is known to take a member of some kind.
    settled: HashSet<(&'a str, Kind)>,
}

impl<'a> UsageOfMembers<'a> {
    pub(super) fn new(servers: &[CqsServer<'a>]) -> Self {
        let mut usage = Self { used: HashSet::default(), settled: HashSet::default() };
        for server in servers.iter().filter(|server| server.usage != Usage::Spare) {
            for member in [server.cqssg, server.cqssl].into_iter().flatten() {
                usage.used.insert(member.definition.span());
                if server.usage == Usage::Picked {
                    usage.settled.insert((member.folder, member.definition.kind));
                }
            }
        }
        usage
    }

    pub(super) fn of(&self, member: &ProclibMember, library: &str) -> Usage {
        let is_passed_over = self.settled.contains(&(library, member.kind)) && !self.used.contains(&member.span());
        if is_passed_over { Usage::Spare } else { Usage::Possible }
    }
}
