//! Where one structure is, and how z/OS picks a CF for a copy of it.

use foldhash::HashMap;

use crate::cfrm::{DuplexMode, Policy, Structure, keys};
use crate::size::Size;
use crate::xcf::Duty;

/// A CF's position in its policy.
pub(super) type CfIndex = usize;

/// The CFs that each structure has a copy in so far, by the structure's name.
pub(super) type Whereabouts<'a> = HashMap<&'a str, Vec<CfIndex>>;

#[derive(Debug)]
pub(super) struct Placement<'a> {
    pub(super) structure: &'a Structure,
    /// The structure's position in its policy.
    pub(super) position: usize,
    /// Its PREFLIST.
    pub(super) preferred: Vec<CfIndex>,
    /// Where it is before anything is lost, the primary first.
    pub(super) copies: Vec<CfIndex>,
    /// INITSIZE, or the size that it was seen with.
    pub(super) initial: Size,
    pub(super) max: Size,
    pub(super) duty: Duty,
    /// Whether a capture shows that it is allocated. Otherwise that is only assumed.
    pub(super) was_seen: bool,
}

impl Placement<'_> {
    /// The first usable CF of the PREFLIST that holds nothing that the structure excludes, or else the first usable one.
    pub(super) fn choose_cf(
        &self,
        whereabouts: &Whereabouts<'_>,
        is_usable: impl Fn(CfIndex) -> bool,
    ) -> Option<CfIndex> {
        let mut usable = self.preferred.iter().copied().filter(|&cf| is_usable(cf));
        // With ENFORCEORDER, z/OS ignores the exclusions.
        if self.structure.get(keys::ENFORCEORDER).value() == Some(true) {
            return usable.next();
        }
        usable.clone().find(|&cf| !self.excludes_something_in(cf, whereabouts)).or_else(|| usable.next())
    }

    fn excludes_something_in(&self, cf: CfIndex, whereabouts: &Whereabouts<'_>) -> bool {
        let excluded = self.structure.exclusions();
        excluded.iter().filter_map(|other| whereabouts.get(other.name())).any(|copies| copies.contains(&cf))
    }

    /// The CF for a second copy beside the one in `primary`. Only DUPLEX(ENABLED) makes one by itself.
    pub(super) fn choose_second_cf(
        &self,
        primary: CfIndex,
        policy: &Policy,
        whereabouts: &Whereabouts<'_>,
        is_usable: impl Fn(CfIndex) -> bool,
    ) -> Option<CfIndex> {
        let duplex = self.structure.duplex().value()?;
        if duplex.mode != DuplexMode::Enabled {
            return None;
        }
        if let Some(option) = duplex.site {
            let wants_same_site = option != "CROSSSITE";
            let at_wanted_site = self.choose_cf(whereabouts, |cf| {
                cf != primary && is_usable(cf) && are_at_one_site(cf, primary, policy) == wants_same_site
            });
            // The other site options are only preferences.
            if at_wanted_site.is_some() || option == "SAMESITEONLY" {
                return at_wanted_site;
            }
        }
        self.choose_cf(whereabouts, |cf| cf != primary && is_usable(cf))
    }
}

/// Two CFs without SITE count as being at one site.
fn are_at_one_site(one: CfIndex, other: CfIndex, policy: &Policy) -> bool {
    let facilities = policy.facilities();
    facilities[one].get(keys::SITE).value() == facilities[other].get(keys::SITE).value()
}
