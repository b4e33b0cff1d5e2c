//! What is this text? Members have no extension and templates have any, so only the content can say.

use crate::broker::dispatcher::is_dispatcher;
use crate::cfrm::listing;
use crate::ims::member::{section_name, shared_queues_section};
use crate::kind::Kind;
use crate::mq::MqmrNames;
use crate::mq::mqmr::is_mqmr;
use crate::mq::mqsc::is_mqsc;
use crate::mq::zparm::is_zparm;
use crate::problem::Diagnostics;
use crate::statement::lexer::{self, Dialect, Token, TokenKind};
use crate::text::cards::{self, Card};
use crate::text::{Text, closest, jcl};

/// Whether a long file is worth reading whole, judged by its first few dozen kilobytes.
///
/// A head of nothing but JCL or comments leaves it open, and the answer is then `if_in_doubt`.
pub fn may_be_member(head: &Text, if_in_doubt: bool) -> bool {
    let mut cards = cards::cards(0, head.as_str());
    crate::text::placeholder::drop_template_comments(&mut cards, |_| {});
    let opening = Opening::of(&cards);
    if jcl::is_jcl(&cards)
        || head.as_str().starts_with("./ ")
        || opening.tokens.is_empty()
        || opening.starts_section(&cards)
    {
        return if_in_doubt || !crate::Member::read(0, head).kinds.is_empty();
    }
    recognise(&cards).is_some() || is_mqmr(&cards, &MqmrNames::default())
}

/// The kind of text that is not JCL.
pub(crate) fn recognise(cards: &[Card<'_>]) -> Option<Kind> {
    // A whole spool file has the job log before the listing.
    if let Some(header) = cards.iter().take(400).find(|card| listing::is_page_header(card.text)) {
        return (!["LOGR", "ARM", "SFM"].iter().any(|other| header.text.contains(other))).then_some(Kind::CfrmReport);
    }
    let opening = Opening::of(cards);
    if opening.starts_section(cards) {
        shared_queues_section(cards).map(|_| Kind::Dfsdf)
    } else if is_dispatcher(cards) {
        Some(Kind::Dispatcher)
    } else if is_zparm(cards) {
        Some(Kind::Zparm)
    } else {
        let known = if opening.is_prose() { None } else { opening.utility_kind().or_else(|| opening.proclib_kind()) };
        known.or_else(|| is_mqsc(cards).then_some(Kind::Mqsc))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PolicyType {
    Cfrm,
    Logr,
    /// ARM or SFM.
    Other,
}

/// What IXCMIAPU input is for. Its `DATA` statement may be in another data set, or have a placeholder.
pub(crate) fn policy_type(cards: &[Card<'_>]) -> Option<PolicyType> {
    let opening = Opening::of(cards);
    let has_any = |calls: &[&[&str]]| calls.iter().any(|words| opening.has_call(words));
    match opening.data_types().next().as_deref() {
        Some("CFRM") => Some(PolicyType::Cfrm),
        Some("LOGR") => Some(PolicyType::Logr),
        Some("ARM" | "SFM") => Some(PolicyType::Other),
        _ if has_any(&[
            &["LOGSTREAM", "NAME"],
            &["LOGSNUM"],
            &["DELETE", "STRUCTURE", "NAME"],
            &["LIST", "STRUCTURE", "NAME"],
        ]) =>
        {
            Some(PolicyType::Logr)
        }
        _ if has_any(&[&["RESTART_GROUP"], &["ELEMENT_NAME"], &["SYSTEM", "NAME"], &["CONNFAIL"]]) => {
            Some(PolicyType::Other)
        }
        _ => None,
    }
}

/// The first tokens of a text, without comments.
struct Opening<'a> {
    tokens: Vec<Token<'a>>,
    has_heading: bool,
}

impl<'a> Opening<'a> {
    const TOKENS: usize = 400;

    fn of(cards: &[Card<'a>]) -> Self {
        let dialect = Dialect { comment_cards: true, drops_overhang: None };
        let mut tokens = lexer::first_tokens(cards, dialect, &mut Diagnostics::default(), Self::TOKENS);
        tokens.retain(|token| !token.text.is_empty());
        let has_heading = cards
            .first()
            .is_some_and(|card| card.text.trim_start_matches('#').starts_with(' ') && card.text.starts_with('#'));
        Self { tokens, has_heading }
    }

    fn starts_section(&self, cards: &[Card<'_>]) -> bool {
        self.tokens.first().is_some_and(|first| first.text.starts_with('<'))
            && cards.iter().any(|card| section_name(card.text).is_some())
    }

    fn is_prose(&self) -> bool {
        let lines = || self.tokens.chunk_by(|_, next| !next.starts_line);
        let is_sentence = |line: &&[Token<'_>]| {
            let is_plain_word = |token: &Token<'_>| {
                token.kind == TokenKind::Word && token.text.contains(|letter: char| letter.is_lowercase())
            };
            line.windows(4).any(|words| words.iter().all(is_plain_word))
        };
        let sentences = lines().filter(is_sentence).count();
        self.tokens.iter().any(|token| token.text.starts_with("```"))
            || self.has_heading && sentences > 0
            || sentences >= 2 && sentences * 5 >= lines().count()
    }

    fn first_word_is_near(&self, words: &[&'static str]) -> bool {
        let first = self.tokens.iter().find(|token| token.kind != TokenKind::Template);
        first.is_some_and(|first| closest(first.text, words.iter().copied()).is_some())
    }

    /// Whether these words occur in a row, followed by `(`.
    fn has_call(&self, words: &[&str]) -> bool {
        self.tokens.windows(words.len() + 1).any(|window| {
            window.last().is_some_and(|last| last.kind == TokenKind::Open)
                && words.iter().zip(window).all(|(word, token)| token.is(word))
        })
    }

    fn data_types(&self) -> impl Iterator<Item = String> {
        self.tokens
            .windows(4)
            .filter(|window| window[0].is("DATA") && window[1].is("TYPE") && window[3].kind == TokenKind::Word)
            .map(|window| window[3].text.to_ascii_uppercase())
    }

    fn utility_kind(&self) -> Option<Kind> {
        if !self.first_word_is_near(&["DATA", "DEFINE", "DELETE", "UPDATE", "LIST", "CF", "STRUCTURE", "DEFINEDS"]) {
            return None;
        }
        let defines_cfrm = self.has_call(&["PREFLIST"])
            || self.has_call(&["CF", "NAME"])
            || self.has_call(&["STRUCTURE", "NAME"]) && self.has_call(&["SIZE"]);
        let defines_logr = self.has_call(&["DEFINE", "LOGSTREAM", "NAME"]) || self.has_call(&["LOGSNUM"]);
        if self.has_call(&["ITEM", "NAME"])
            || self.has_call(&["SYSPLEX"]) && self.tokens.iter().any(|token| token.is("DEFINEDS"))
        {
            // One job often formats every type of data set, so the CFRM part may come later.
            let may_hold_cfrm = self.tokens.len() >= Self::TOKENS || self.data_types().any(|kind| kind == "CFRM");
            return may_hold_cfrm.then_some(Kind::CfrmFormat);
        } else if self.has_call(&["PCOUPLE"]) {
            return None;
        }
        match self.data_types().next().as_deref() {
            Some("CFRM") => Some(Kind::Cfrm),
            Some("LOGR") => Some(Kind::Logr),
            Some("ARM" | "SFM") => None,
            _ if defines_logr => Some(Kind::Logr),
            _ => defines_cfrm.then_some(Kind::Cfrm),
        }
    }

    fn count_keys(&self, keys: &[&str]) -> usize {
        let is_key = |pair: &[Token<'_>], key: &str| {
            pair[0].is(key) && matches!(pair[1].kind, TokenKind::Equals | TokenKind::Open)
        };
        keys.iter().filter(|key| self.tokens.windows(2).any(|pair| is_key(pair, key))).count()
    }

    fn proclib_kind(&self) -> Option<Kind> {
        const GLOBAL: [&str; 7] =
            ["OBJAVGSZ", "LOGNAME", "SRDSDSN1", "SRDSDSN2", "OVFLWSTR", "OVFLWMAX", "RSRCSTRUCTURE"];
        const LOCAL: [&str; 4] = ["CHKPTDSN", "SYSCHKPT", "STRCHKPT", "BATCHDEL"];
        const INITIALIZATION: [&str; 9] = [
            "CQSGROUP",
            "STRDEFG",
            "STRDEFL",
            "SSN",
            "ARMRST",
            "IMSPLEX",
            "NUMTASKSPUT",
            "NUMTASKSREAD",
            "NUMTASKSOTHER",
        ];
        const SHARED_QUEUES: [&str; 6] = ["MSGQ", "EMHQ", "SQGROUP", "CQSSSN", "CQS", "WAITRBLD"];

        if self.first_word_is_near(&["STRUCTURE", "RSRCSTRUCTURE"]) {
            let (global, local) = (self.count_keys(&GLOBAL), self.count_keys(&LOCAL));
            let is_member = self.count_keys(&["STRNAME"]) > 0 || global.max(local) > 1;
            return is_member.then_some(if local > global { Kind::Cqssl } else { Kind::Cqssg });
        }
        // The first three keys of each list occur in no other PROCLIB member; the rest do.
        // Scripts and parameter files set the same names among many of their own.
        let assignments = self.tokens.iter().filter(|token| token.kind == TokenKind::Equals).count();
        let is = |keys: &[&'static str]| {
            let known = self.count_keys(keys);
            self.first_word_is_near(keys) && self.count_keys(&keys[..3]) > 0 && known > 1 && known * 3 > assignments
        };
        is(&INITIALIZATION).then_some(Kind::Cqsip).or_else(|| is(&SHARED_QUEUES).then_some(Kind::Dfssq))
    }
}
