//! Console text: logs, XCF displays, and the replies of IMS and MQ. Nothing may panic, or be more than full.

#![no_main]

use std::io::Write;

use sysplex_model::capture::{LogReader, ReadOptions, ReplyKind, unwrap_reply};
use sysplex_model::review::{Background, History, judge, shortfall};
use sysplex_model::text::{Refusal, Text};
use sysplex_model::xcf::{Contents, Displays};
use sysplex_model::{Member, ims, mq};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &String::from_utf8_lossy(bytes);
    for structure in Displays::read(text).structures {
        for instance in &structure.instances {
            assert!(structure.fullness(instance).is_none_or(|share| share <= 1.0));
        }
    }
    for usage in ims::Replies::read(text).usage.values().flatten() {
        assert!(usage.entries_used <= usage.entries_capacity);
    }
    mq::Replies::read(text, None);
    unwrap_reply(text);
    let (head, rest) = bytes.split_at(bytes.len() / 2);
    let mut options = ReadOptions::new(&[ReplyKind::Xcf, ReplyKind::Cqs, ReplyKind::Mq]);
    options.keeps_history = true;
    if let Ok(mut log) = LogReader::new(head, &options) {
        assert!(log.write_all(rest).is_ok());
        review(&log.finish().history);
    }
    Displays::has_ended(text);
    Refusal::find(text);
});

/// Judges one structure by each history, as a plain one and as an IMS queue.
fn review(history: &History) {
    let Ok(text) = Text::decode(b" STRUCTURE NAME(A) SIZE(64M) INITSIZE(32M) PREFLIST(CF01)\n".to_vec()) else {
        return;
    };
    let member = Member::read(0, &text);
    let structure = &member.policies[0].structures()[0];
    for (_, measured) in history.iter() {
        for contents in [Contents::Other, Contents::ImsQueues] {
            let mut background = Background::default();
            background.duty.contents = contents;
            let judgement = judge(structure, Some(measured), &background);
            assert!(judgement.peak.is_none_or(|peak| peak.share <= 1.0));
            assert!(judgement.proposed.is_none_or(|sizes| sizes.initial <= sizes.max));
            shortfall(structure, measured, &background.duty);
        }
    }
}
