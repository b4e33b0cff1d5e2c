//! The Logger's statements, with the keywords that we model. Other keywords are accepted and ignored.

use super::keys;
use crate::statement::grammar::{ANY_NUMBER, Form, Grammar, Keyword, YES_NO, keyword};

pub(crate) static STATEMENTS: [&Grammar; 11] = [
    &grammar("DEFINE LOGSTREAM", LOG_STREAM_KEYWORDS),
    &DEFINE_STRUCTURE,
    &grammar("UPDATE LOGSTREAM", LOG_STREAM_KEYWORDS),
    &grammar("UPDATE STRUCTURE", ONLY_NAME),
    &grammar("DELETE LOGSTREAM", ONLY_NAME),
    &grammar("DELETE STRUCTURE", ONLY_NAME),
    &grammar("LIST LOGSTREAM", ONLY_NAME),
    &grammar("LIST STRUCTURE", ONLY_NAME),
    &grammar("CONTINUE", &[]),
    &grammar("CHECK LOGSTREAM", ONLY_NAME),
    &grammar("DATA", &[]),
];

pub(super) static DEFINE_STRUCTURE: Grammar = grammar(
    "DEFINE STRUCTURE",
    &[
        keyword(keys::NAME, Form::Name(16)).naming().recalled_limits(),
        keyword(keys::LOGSNUM, ANY_NUMBER),
        keyword(keys::AVGBUFSIZE, ANY_NUMBER),
        keyword(keys::MAXBUFSIZE, ANY_NUMBER),
    ],
);

const LOG_STREAM_KEYWORDS: &[Keyword] = &[
    keyword(keys::NAME, Form::Text(26)).naming().recalled_limits(),
    keyword(keys::STRUCTNAME, Form::Anything),
    keyword(keys::LIKE, Form::Anything),
    keyword(keys::MODEL, YES_NO).recalled_limits(),
    keyword(keys::DASDONLY, YES_NO).recalled_limits(),
    keyword(keys::AUTODELETE, YES_NO).recalled_limits(),
    keyword(keys::RETPD, ANY_NUMBER),
    keyword(keys::MAXBUFSIZE, ANY_NUMBER),
    // No rule judges these. They are read so that a change to one can be shown.
    keyword(keys::HIGHOFFLOAD, Form::Anything),
    keyword(keys::LOWOFFLOAD, Form::Anything),
    keyword(keys::STG_DUPLEX, Form::Anything),
    keyword(keys::DUPLEXMODE, Form::Anything),
    keyword(keys::LOGGERDUPLEX, Form::Anything),
    keyword(keys::STG_SIZE, Form::Anything),
    keyword(keys::LS_SIZE, Form::Anything),
    keyword(keys::WARNPRIMARY, Form::Anything),
];

const ONLY_NAME: &[Keyword] = &[keyword(keys::NAME, Form::Anything).naming()];

const fn grammar(head: &'static str, keywords: &'static [Keyword]) -> Grammar {
    Grammar { head, keywords, complete: false }
}
