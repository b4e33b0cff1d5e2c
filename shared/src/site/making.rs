//! The ways to make sites of files: by what the user declares, by what the members say, and by nearness alone.

use foldhash::{HashMap, HashSet};

use super::evidence::Evidence;
use super::link::Site;
use super::nearby::Placed;
use super::roles::{Role, Roles, couple_in_use, infer_roles};
use super::shares::{Shares, share_out};
use super::survey::Survey;
use super::sysplexes::{Sysplex, find_sysplexes, policies_of};
use super::{File, Linking};
use crate::cfrm::Policy;
use crate::text::Span;

/// What a site is made of.
pub(super) struct Draft<'a> {
    pub(super) linking: Linking,
    /// Nothing says which sysplex its members are of.
    pub(super) is_undecided: bool,
    pub(super) files: Vec<&'a File>,
    /// The definitions in those files that are the site's, by their places, and why. `None` if all are.
    pub(super) share: Option<HashMap<Span, Evidence>>,
    /// The policies and fragments that the site checks.
    pub(super) own_policies: Vec<Placed<'a, Policy>>,
    /// Those that members may be linked with, unless they are retired.
    pub(super) candidates: Vec<Placed<'a, Policy>>,
    pub(super) roles: Roles,
    /// The places of the policies that the user has named, with a role or without.
    pub(super) declared_policies: HashSet<Span>,
    /// Its CFRMPOLs that name a policy of no known sysplex.
    pub(super) unplaced_policies: Vec<String>,
    pub(super) sysplex: Option<String>,
    /// The CFRM couple data sets of the COUPLExx in use, and those of the sysplex's others.
    pub(super) data_sets_in_use: Vec<String>,
    pub(super) other_data_sets: Vec<String>,
    /// The survey's systems whose symbols count, in order. `None` for those nearest to each member.
    pub(super) systems: Option<Vec<usize>>,
}

impl<'a> Site<'a> {
    /// Links members with what is nearest to them. `outside` adds policies that other sites check.
    /// `mq_group` names the queue sharing group where no ZPARM job does.
    pub fn by_nearness(files: Vec<&'a File>, outside: &[Placed<'a, Policy>], mq_group: Option<&str>) -> Self {
        let survey = Survey::new(&files);
        let mut draft = Draft::of_all(files, Linking::ByNearness);
        draft.candidates.extend_from_slice(outside);
        Self::link(draft, &survey, mq_group)
    }

    /// One site for each sysplex whose COUPLExx leads to a policy. Then one [by nearness](Self::by_nearness) for the other
    /// policies and their members, and one for the members of which nothing says whose they are.
    pub fn by_sysplex(files: Vec<&'a File>, outside: &[Placed<'a, Policy>], mq_group: Option<&str>) -> Vec<Self> {
        let mut survey = Survey::new(&files);
        let mut all = Draft::of_all(files, Linking::ByNearness);
        let found = find_sysplexes(&all.files, &survey, &all.own_policies);
        let (sysplexes, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|one| !one.policies.is_empty());
        if sysplexes.is_empty() {
            all.candidates.extend_from_slice(outside);
            return vec![Self::link(all, &survey, mq_group)];
        }
        let drafts = sysplexes.iter().map(|sysplex| Draft::of_sysplex(sysplex, &mut survey)).collect();
        let Shares { drafts, mut rest, mut undecided } = share_out(&all, outside, drafts, &sysplexes, &others, &survey);

        rest.candidates.extend_from_slice(outside);
        let mut sites: Vec<Self> =
            drafts.into_iter().chain([rest]).map(|one| Self::link(one, &survey, mq_group)).collect();
        undecided.candidates.extend(sites.iter().flat_map(|site| site.policies()));
        sites.push(Self::link(undecided, &survey, mq_group));
        sites
    }

    /// Links members with every policy that has one of the names, or with all of the files' policies if none is named.
    pub fn declared(files: Vec<&'a File>, policy_names: &[String], mq_group: Option<&str>) -> Self {
        Self::declared_with_roles(files, policy_names, &|_| None, mq_group)
    }

    /// Like [`declared`](Self::declared), where `role_of` gives a policy's role by its name.
    ///
    /// If one policy is active, those without a role are retired. If none is, COUPLExx may give the others theirs.
    pub fn declared_with_roles(
        files: Vec<&'a File>,
        policy_names: &[String],
        role_of: &dyn Fn(&str) -> Option<Role>,
        mq_group: Option<&str>,
    ) -> Self {
        let mut survey = Survey::new(&files);
        let mut draft = Draft::of_all(files, Linking::Declared);
        let mut declared = Roles::default();
        for policy in draft.own_policies.iter().map(|policy| policy.definition) {
            let Some(name) = policy.name() else { continue };
            declared.extend(role_of(name).map(|role| (policy.span(), role)));
            if declared.contains_key(&policy.span()) || policy_names.iter().any(|one| one.eq_ignore_ascii_case(name)) {
                draft.declared_policies.insert(policy.span());
            }
        }
        let mut live = draft.own_policies.clone();
        live.retain(|policy| declared.get(&policy.definition.span()) != Some(&Role::Retired));
        live.retain(|policy| policy.definition.header().is_some());

        let mut sysplexes = find_sysplexes(&draft.files, &survey, &live);
        sysplexes.retain(|sysplex| !sysplex.policies.is_empty());
        let has_active = declared.values().any(|role| *role == Role::Active);
        if let [sysplex] = &sysplexes[..] {
            draft.describe(sysplex, &survey);
            // A policy that is not this sysplex's shows that the site has another one too.
            if !has_active && policy_names.is_empty() && sysplex.policies.len() == live.len() {
                draft.roles = infer_roles(sysplex, &mut survey);
            }
        }
        if !policy_names.is_empty() {
            draft.candidates.retain(|policy| draft.declared_policies.contains(&policy.definition.span()));
        } else if has_active {
            draft.roles = live.iter().map(|policy| (policy.definition.span(), Role::Retired)).collect();
        }
        draft.roles.extend(declared);
        Self::link(draft, &survey, mq_group)
    }
}

impl<'a> Draft<'a> {
    fn of_all(files: Vec<&'a File>, linking: Linking) -> Self {
        let own_policies = policies_of(&files);
        Self { files, share: None, ..Self::of_policies(own_policies, linking) }
    }

    pub(super) fn of_policies(own_policies: Vec<Placed<'a, Policy>>, linking: Linking) -> Self {
        Self {
            linking,
            is_undecided: false,
            files: Vec::new(),
            share: Some(HashMap::default()),
            candidates: own_policies.clone(),
            own_policies,
            roles: Roles::default(),
            declared_policies: HashSet::default(),
            unplaced_policies: Vec::new(),
            sysplex: None,
            data_sets_in_use: Vec::new(),
            other_data_sets: Vec::new(),
            systems: None,
        }
    }

    /// It has no members yet.
    fn of_sysplex(sysplex: &Sysplex<'a>, survey: &mut Survey<'a>) -> Self {
        let mut draft = Self::of_policies(sysplex.policies.clone(), Linking::BySysplex);
        draft.roles = infer_roles(sysplex, survey);
        draft.describe(sysplex, survey);
        draft
    }

    fn describe(&mut self, sysplex: &Sysplex<'a>, survey: &Survey<'a>) {
        self.sysplex.clone_from(&sysplex.name);
        self.data_sets_in_use = couple_in_use(sysplex, survey).map(|home| home.data_sets.clone()).unwrap_or_default();
        let all = sysplex.couples.iter().flat_map(|couple| &couple.data_sets);
        self.other_data_sets = all.filter(|name| !self.data_sets_in_use.contains(name)).cloned().collect();
    }

    /// Whether the definition at that place is this site's.
    pub(super) fn owns(&self, span: Span) -> bool {
        self.share.as_ref().is_none_or(|share| share.contains_key(&span))
    }

    /// Why the definition at that place goes with its policies.
    pub(super) fn evidence_of(&self, span: Span) -> Evidence {
        match self.linking {
            Linking::Declared => Evidence::Config,
            Linking::BySysplex => {
                self.share.as_ref().and_then(|share| share.get(&span).copied()).unwrap_or(Evidence::Folder)
            }
            Linking::ByNearness => Evidence::Folder,
        }
    }
}
