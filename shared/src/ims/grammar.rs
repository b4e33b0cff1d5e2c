//! The keywords of the shared queues PROCLIB members, as of IMS 15.5.

use super::keys;
use crate::statement::grammar::{ANY_NUMBER, Form, Grammar, Keyword, YES_NO, keyword};
use crate::statement::proclib::Syntax;
use crate::statement::{Key, KeyType};

/// The percentage at which CQS starts overflow processing where OVFLWMAX is left out.
pub const DEFAULT_OVFLWMAX: u64 = 70;

// The words that open a group of keywords.
pub(super) const STRUCTURE: &str = "STRUCTURE";
pub(super) const RSRCSTRUCTURE: &str = "RSRCSTRUCTURE";
pub(super) const IMSPLEX: &str = "IMSPLEX";

const Y_N: Form = Form::Choice(&["Y", "N"]);

/// A keyword whose limits are from memory of the manuals.
const fn recalled<T: KeyType + ?Sized>(key: Key<T>, form: Form) -> Keyword {
    keyword(key, form).recalled_limits()
}

const STRNAME: Keyword = recalled(keys::STRNAME, Form::Name(16)).naming().recalled_required();

/// The global structure definitions, which every CQS of a group must agree on.
pub(super) static CQSSG: Syntax = Syntax {
    loose: None,
    groups: &[
        &Grammar {
            head: STRUCTURE,
            complete: true,
            keywords: &[
                STRNAME,
                recalled(keys::OVFLWSTR, Form::Name(16)),
                recalled(keys::OVFLWMAX, Form::Percent(50, 100)).default_number(DEFAULT_OVFLWMAX),
                recalled(keys::OBJAVGSZ, Form::Bytes(128, 61312)).recalled_required(),
                recalled(keys::STRMIN, Form::Number(0, 524_288)).default_number(0),
                recalled(keys::LOGNAME, Form::Text(26)),
                recalled(keys::SRDSDSN1, Form::Text(44)),
                recalled(keys::SRDSDSN2, Form::Text(44)),
                keyword(keys::RECOVERABLE, YES_NO).default_word("YES"),
                keyword(keys::CHKNEARFULL, YES_NO).default_word("NO"),
            ],
        },
        &Grammar {
            head: RSRCSTRUCTURE,
            complete: true,
            keywords: &[
                STRNAME,
                recalled(keys::ENTRY, Form::Number(1, 65535)).default_number(1),
                recalled(keys::ELEMENT, Form::Number(1, 65535)).default_number(1),
            ],
        },
    ],
};

/// The local structure definitions of one CQS.
pub(super) static CQSSL: Syntax = Syntax {
    loose: None,
    groups: &[&Grammar {
        head: STRUCTURE,
        complete: true,
        keywords: &[
            STRNAME,
            recalled(keys::CHKPTDSN, Form::Text(44)).recalled_required(),
            recalled(keys::SYSCHKPT, Form::Number(200, 2_147_483_647)),
            recalled(keys::STRCHKPT, Form::Anything),
            keyword(keys::BATCHDEL, YES_NO).default_word("YES"),
        ],
    }],
};

/// The initialization parameters of one CQS. Nothing is required here, since the start procedure can supply it.
pub(super) static CQSIP: Syntax = Syntax {
    loose: Some(&Grammar {
        head: "CQSIP",
        complete: true,
        keywords: &[
            keyword(keys::ARMRST, Y_N).default_word("Y"),
            recalled(keys::CQSGROUP, Form::Text(5)),
            recalled(keys::SSN, Form::Text(4)).naming(),
            recalled(keys::STRDEFG, Form::Text(3)).default_word("000"),
            recalled(keys::STRDEFL, Form::Text(3)).default_word("000"),
            keyword(keys::NUMTASKSPUT, ANY_NUMBER).default_number(2),
            keyword(keys::NUMTASKSREAD, ANY_NUMBER).default_number(2),
            keyword(keys::NUMTASKSOTHER, ANY_NUMBER).default_number(2),
        ],
    }),
    groups: &[&Grammar { head: IMSPLEX, complete: true, keywords: &[recalled(keys::NAME, Form::Text(5)).naming()] }],
};

/// The shared queues settings of one IMS system. The SHARED_QUEUES section of DFSDFxxx has the same.
pub(super) static DFSSQ: Syntax = Syntax {
    loose: Some(&Grammar {
        head: "DFSSQ",
        complete: true,
        keywords: &[
            keyword(keys::CQS, Form::Text(8)).default_word("CQS"),
            recalled(keys::CQSSSN, Form::Text(4)).recalled_required(),
            recalled(keys::MSGQ, Form::Name(16)).required(),
            recalled(keys::EMHQ, Form::Name(16)),
            recalled(keys::SQGROUP, Form::Text(5)).recalled_required(),
            keyword(keys::WAITRBLD, Y_N).default_word("N"),
        ],
    }),
    groups: &[],
};
