//! Divides a project's members into sites: the sets of files that are compared with each other.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashSet;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{File, Placed, Role, Site};
use sysplex_model::text::Span;
use sysplex_model::{Kind, StructureRef};

use super::{InputFile, Project};
use crate::config::{Scope, SiteConfig};

/// A site whose members are linked with their policies, and the settings that apply to it.
pub(crate) struct LinkedSite<'a> {
    pub(crate) site: Site<'a>,
    pub(crate) config: SiteConfig<'a>,
    /// That of its [scope](crate::config::Scope). Sites with different ones are never compared.
    pub(crate) boundary: Option<&'a Path>,
}

impl<'a> LinkedSite<'a> {
    /// That of its `[[site]]` table, or else of its sysplex.
    pub(crate) fn name(&self) -> Option<&str> {
        self.config.table.map(|table| table.name.as_str()).or(self.site.sysplex())
    }

    /// The policies that members may be linked with, and then the retired ones.
    pub(crate) fn policies_with_retired(&self) -> impl Iterator<Item = Placed<'a, Policy>> {
        let retired =
            self.site.own_policies().iter().filter(|one| self.site.role(one.definition) == Some(Role::Retired));
        self.site.policies().iter().chain(retired).copied()
    }
}

/// The role of each policy that has one. A member of one site may be linked with a policy that has its role in another.
pub(crate) fn roles_by_place(sites: &[LinkedSite<'_>]) -> BTreeMap<Span, Role> {
    let mut roles = BTreeMap::new();
    for site in sites.iter().map(|linked| &linked.site) {
        let own = site.own_policies().iter().map(|policy| policy.definition);
        roles.extend(own.filter_map(|policy| Some((policy.span(), site.role(policy)?))));
    }
    roles
}

impl Project {
    /// Each scope gives the sites that its config declares, and then those of the files that are in none of them: one
    /// for each sysplex that the members describe, and one for the rest.
    pub(crate) fn sites(&self) -> Vec<LinkedSite<'_>> {
        let mut members_by_scope: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (input, file) in self.members() {
            members_by_scope.entry(&input.scope.boundary).or_default().push((input, file));
        }
        let mut sites = Vec::new();
        for members in members_by_scope.values() {
            if let Some((first, _)) = members.first() {
                add_sites_of_scope(&first.scope, members, &mut sites);
            }
        }
        sites
    }
}

fn add_sites_of_scope<'a>(scope: &'a Scope, members: &[(&InputFile, &'a File)], sites: &mut Vec<LinkedSite<'a>>) {
    let (config, boundary) = (&scope.config, scope.boundary.as_deref());
    let mut files_by_table = vec![Vec::new(); config.file.site.len()];
    let mut undeclared = Vec::new();
    for &(input, file) in members {
        let tables = config.sites_of(&input.origin.absolute);
        if tables.is_empty() {
            undeclared.push(file);
        }
        for table in tables {
            files_by_table[table].push(file);
        }
    }

    leave_servers_to_their_own_sites(&mut files_by_table);

    let mut declared_policies = Vec::new();
    for (table, files) in config.file.site.iter().zip(files_by_table) {
        let site_config = SiteConfig { file: &config.file, table: Some(table) };
        let role_of = |policy: &str| table.roles.of(policy);
        let site = Site::declared_with_roles(files, &table.policies, &role_of, site_config.only_mq_group().as_deref());
        declared_policies.extend_from_slice(site.policies());
        sites.push(LinkedSite { site, config: site_config, boundary });
    }

    // These members may still be nearest to a policy of a declared site.
    let site_config = SiteConfig { file: &config.file, table: None };
    for site in Site::by_sysplex(undeclared, &declared_policies, site_config.only_mq_group().as_deref()) {
        sites.push(LinkedSite { site, config: site_config, boundary });
    }
}

/// Sites often share a library of procedures. A server in it is left out of those sites whose policies have none of its
/// structures, if it is in another whose policies have some.
fn leave_servers_to_their_own_sites<'a>(files_by_table: &mut [Vec<&'a File>]) {
    let is_server =
        |file: &File| matches!(file.member.kinds[..], [Kind::CicsServer | Kind::IrlmProcedure | Kind::Db2Zparm]);
    let mut at_home: Vec<HashSet<&'a str>> = Vec::new();
    for files in &*files_by_table {
        let policies = || files.iter().flat_map(|file| &file.member.policies);
        let is_defined =
            |reference: &StructureRef| policies().any(|policy| policy.structure(&reference.name).is_some());
        let servers =
            files.iter().filter(|file| is_server(file) && file.member.structure_refs().iter().any(is_defined));
        at_home.push(servers.map(|file| file.path.as_str()).collect());
    }
    let anywhere: HashSet<&str> = at_home.iter().flatten().copied().collect();
    for (files, here) in files_by_table.iter_mut().zip(&at_home) {
        files.retain(|file| here.contains(file.path.as_str()) || !anywhere.contains(file.path.as_str()));
    }
}
