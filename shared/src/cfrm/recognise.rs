//! What CFRM text is known by.

use super::listing::is_page_header;
use crate::statement::opening::{DataType, Opening, Phrase, Utility};
use crate::text::cards::Card;

/// Each of these is enough to mark a fragment of a policy.
const OWN_PHRASES: &[Phrase] = &[&["PREFLIST"], &["CF", "NAME"]];

/// The other types of data that the policy utility prints listings of.
const OTHER_LISTINGS: [&str; 3] = ["LOGR", "ARM", "SFM"];

/// A whole spool file has the job's log before the listing.
const MAX_LINES_BEFORE_LISTING: usize = 400;

/// Whether it is a policy, or a fragment of one.
pub(crate) fn is_policy(opening: &Opening<'_>) -> bool {
    if opening.utility() != Some(Utility::Policy) {
        return false;
    }
    if let Some(stated) = opening.data_type() {
        return stated == DataType::Cfrm;
    }
    opening.has_any_phrase(OWN_PHRASES) || (opening.has_phrase(&["STRUCTURE", "NAME"]) && opening.has_phrase(&["SIZE"]))
}

/// Whether it formats couple data sets, of which one may be CFRM's.
pub(crate) fn is_format(opening: &Opening<'_>) -> bool {
    // One job often formats every type of data set, so the CFRM part may come later.
    opening.utility() == Some(Utility::Format)
        && (opening.may_have_more() || opening.data_type_words().any(|word| word.is("CFRM")))
}

/// Whether it is the policy utility's listing, and is not about another type of data.
pub(crate) fn is_listing(cards: &[Card<'_>]) -> bool {
    first_page_header(cards).is_some_and(|header| !OTHER_LISTINGS.iter().any(|other| header.contains(other)))
}

/// The line that heads a listing's first page, whatever type of data it is about.
pub(crate) fn first_page_header<'a>(cards: &[Card<'a>]) -> Option<&'a str> {
    cards.iter().take(MAX_LINES_BEFORE_LISTING).map(|card| card.text).find(|line| is_page_header(line))
}
