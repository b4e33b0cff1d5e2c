//! What is this text? Members have no extension and templates have any, so only the content can say.

use super::extracts::EXTRACTS;
use super::kinds::KINDS;
use super::{Member, library};
use crate::kind::Kind;
use crate::mq::MqmrNames;
use crate::statement::opening::{DataType, Opening, Phrase, Utility};
use crate::text::cards::{self, Card};
use crate::text::{Text, closest, jcl, placeholder};
use crate::{cfrm, ims, logr};

/// Whether a long file is worth reading whole, judged by its first few dozen kilobytes.
///
/// A head of nothing but JCL or comments leaves it open, and the answer is then `if_in_doubt`.
pub fn may_be_member(head: &Text, if_in_doubt: bool) -> bool {
    let mut cards: Vec<Card<'_>> = cards::cards(0, head.as_str()).collect();
    placeholder::drop_template_comments(&mut cards, |_| {});
    let mqmr_names = MqmrNames::default();
    let candidate = Candidate::new(&cards, "", &mqmr_names);
    // In each of these, what we look for may start after the head.
    let is_open = jcl::is_jcl(&cards)
        || library::is_library(&cards)
        || library::has_control_column(head.as_str())
        || candidate.opening.first_token().is_none()
        || candidate.has_sections();
    if is_open {
        return if_in_doubt || !Member::read(0, head).kinds.is_empty();
    }
    candidate.kind().is_some()
}

/// Text that is not JCL, as the recognisers see it.
pub(super) struct Candidate<'a> {
    pub(super) cards: &'a [Card<'a>],
    pub(super) opening: Opening<'a>,
    /// Its member name, or empty.
    pub(super) name: &'a str,
    pub(super) mqmr_names: &'a MqmrNames,
}

/// The overall shape of a text, which rules out most kinds whatever keywords it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// What IXCMIAPU prints, which repeats the statements of its input.
    Listing,
    /// Divided by `<SECTION=...>` headings.
    Sections,
    /// Sentences, as in a document.
    Prose,
    /// Anything else.
    Statements,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(cards: &'a [Card<'a>], name: &'a str, mqmr_names: &'a MqmrNames) -> Self {
        Self { cards, opening: Opening::of(cards), name, mqmr_names }
    }

    /// The first kind in the tables that it matches.
    pub(super) fn kind(&self) -> Option<Kind> {
        let layout = self.layout();
        if let Some(row) = KINDS.iter().find(|row| row.layouts.contains(&layout) && (row.matches)(self)) {
            return Some(row.kind);
        }
        for row in EXTRACTS {
            let is_named_so = row.name_prefix.is_some_and(|prefix| self.name.starts_with(prefix));
            let fits_layout = layout == Layout::Statements || (layout == Layout::Prose && is_named_so);
            if fits_layout && (row.matches)(self) {
                return Some(row.kind);
            }
        }
        None
    }

    fn layout(&self) -> Layout {
        if cfrm::recognise::first_page_header(self.cards).is_some() {
            Layout::Listing
        } else if self.has_sections() {
            Layout::Sections
        } else if self.opening.is_prose() {
            Layout::Prose
        } else {
            Layout::Statements
        }
    }

    fn has_sections(&self) -> bool {
        self.opening.first_token().is_some_and(|first| first.text.starts_with('<'))
            && self.cards.iter().any(|card| ims::sections::section_name(card.text).is_some())
    }
}

/// What only ARM and SFM policies have.
const ARM_OR_SFM_PHRASES: &[Phrase] = &[&["RESTART_GROUP"], &["ELEMENT_NAME"], &["SYSTEM", "NAME"], &["CONNFAIL"]];

/// Whether text that is of no kind that we read is the input or listing of a couple data set utility all the same.
pub(super) fn is_for_other_data(cards: &[Card<'_>]) -> bool {
    if cfrm::recognise::first_page_header(cards).is_some() {
        return true;
    }
    let opening = Opening::of(cards);
    if opening.is_prose() {
        return false;
    }
    if opening.utility() == Some(Utility::Format) {
        // A misspelt CFRM is no other type of data.
        return opening.data_type_words().next().is_some()
            && !opening.data_type_words().any(|word| closest(word.text, ["CFRM"]).is_some());
    }
    policy_type(&opening).is_some_and(|data_type| data_type != DataType::Cfrm)
}

/// What a piece of IXCMIAPU input is for, if it shows that.
pub(super) fn policy_type(opening: &Opening<'_>) -> Option<DataType> {
    if let Some(stated) = opening.data_type() {
        return Some(stated);
    }
    // The DATA statement is in another data set, or has a placeholder.
    if opening.has_any_phrase(logr::recognise::NEVER_IN_CFRM) {
        Some(DataType::Logr)
    } else if opening.has_any_phrase(ARM_OR_SFM_PHRASES) {
        Some(DataType::ArmOrSfm)
    } else {
        None
    }
}
