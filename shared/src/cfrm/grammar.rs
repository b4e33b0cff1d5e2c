//! The keywords of IXCMIAPU's CFRM statements, as of z/OS 3.1.

use super::keys;
use crate::statement::grammar::{Form, Grammar, YES_NO, keyword};

/// The percentage at which z/OS takes a structure to be full where FULLTHRESHOLD is left out.
pub const DEFAULT_FULLTHRESHOLD: u64 = 80;

/// The most frequent first, since the parser tries them in order.
pub(crate) static STATEMENTS: [&Grammar; 5] = [&STRUCTURE, &CF, &DEFINE_POLICY, &DELETE_POLICY, &DATA];

static DATA: Grammar = Grammar {
    head: "DATA",
    complete: true,
    keywords: &[
        keyword(keys::TYPE, Form::Choice(&["ARM", "CFRM", "LOGR", "SFM"])).required(),
        keyword(keys::DSN, Form::Text(44)),
        keyword(keys::VOLSER, Form::Text(6)).recalled_limits(),
        keyword(keys::REPORT, YES_NO).default_word("YES"),
    ],
};

pub(super) static DEFINE_POLICY: Grammar = Grammar {
    head: "DEFINE POLICY",
    complete: true,
    keywords: &[
        keyword(keys::NAME, Form::Name(8)).naming().recalled_limits().required(),
        // YES, NO, or the stored policy's time stamp, whose form is not documented.
        keyword(keys::REPLACE, Form::Anything).default_word("NO"),
    ],
};

pub(super) static DELETE_POLICY: Grammar = Grammar {
    head: "DELETE POLICY",
    complete: true,
    keywords: &[keyword(keys::NAME, Form::Name(8)).naming().recalled_limits().recalled_required()],
};

pub(crate) static CF: Grammar = Grammar {
    head: "CF",
    complete: true,
    keywords: &[
        keyword(keys::NAME, Form::Name(8)).naming().recalled_limits().required(),
        keyword(keys::TYPE, Form::Padded(6)).required(),
        keyword(keys::MFG, Form::Text(3)).required(),
        keyword(keys::PLANT, Form::Padded(2)).required(),
        keyword(keys::SEQUENCE, Form::Padded(12)).required(),
        keyword(keys::PARTITION, Form::Partition).required(),
        keyword(keys::SIDE, Form::Number(0, 1)),
        keyword(keys::CPCID, Form::Padded(2)).default_word("00"),
        keyword(keys::DUMPSPACE, Form::Size),
        keyword(keys::SITE, Form::Choice(&["SITE1", "SITE2"])),
    ],
};

const DELAY: Form = Form::Number(0, 1_000_000);

/// INITSIZE and MINSIZE default from other keywords; see [`Structure`](super::Structure).
pub(crate) static STRUCTURE: Grammar = Grammar {
    head: "STRUCTURE",
    complete: true,
    keywords: &[
        keyword(keys::NAME, Form::Name(16)).naming().required(),
        keyword(keys::SIZE, Form::Size).required(),
        keyword(keys::INITSIZE, Form::Size),
        keyword(keys::MINSIZE, Form::Size),
        keyword(keys::FULLTHRESHOLD, Form::Number(0, 100)).recalled_limits().default_number(DEFAULT_FULLTHRESHOLD),
        keyword(keys::ALLOWAUTOALT, YES_NO).default_word("NO"),
        keyword(keys::PREFLIST, Form::List(8)).required(),
        keyword(keys::EXCLLIST, Form::List(8)),
        keyword(keys::DUPLEX, Form::Duplex).default_word("DISABLED"),
        keyword(keys::REBUILDPERCENT, Form::Number(1, 100)).default_number(1),
        keyword(keys::ENFORCEORDER, YES_NO).default_word("NO"),
        keyword(keys::ALLOWREALLOCATE, YES_NO).default_word("YES"),
        keyword(keys::RECPRTY, Form::Number(1, 4)).default_number(3),
        keyword(keys::SCMMAXSIZE, Form::Size),
        keyword(keys::SCMALGORITHM, Form::Choice(&["KEYPRIORITY1"])).recalled_limits(),
        keyword(keys::SUBNOTIFYDELAY, DELAY).recalled_limits().default_number(5000),
        keyword(keys::LISTNOTIFYDELAY, DELAY).recalled_limits().default_number(0),
        keyword(keys::KEYRNOTIFYDELAY, DELAY).recalled_limits().default_number(0),
        keyword(keys::ENCRYPT, YES_NO).default_word("NO"),
    ],
};
