//! Decoding, JCL and every kind of member, then linking, comparing, placing and editing what was read.

#![no_main]

use sysplex_model::cfrm::{Failover, Side, diff};
use sysplex_model::site::{File, Site, resolve_inputs};
use sysplex_model::text::Text;
use sysplex_model::{Member, Size, may_be_member};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Text::decode_head(bytes).map(|head| may_be_member(&head, true));
    let Ok(text) = Text::decode(bytes.to_vec()) else { return };
    let mut files = [File::new("a/MEMBER".to_owned(), Member::read(0, &text))];
    resolve_inputs(&mut files);
    let member = &files[0].member;
    for span in member.problems.iter().map(|problem| problem.span).chain(member.directives.iter().copied()) {
        assert!(text.as_str().get(span.range()).is_some(), "{span:?} is not a range of the text");
        text.position(span.end());
    }
    text.apply(bytes, member.problems.iter().flat_map(|problem| &problem.edits).collect());
    for policy in &member.policies {
        assert_eq!(diff(Side::Defined(policy), Side::Defined(policy)), []);
        policy.as_stored();
        Failover::new(policy, |_| Some(Size::from_bytes(1 << 30)), |_| None).losses();
    }
    member.dispatchers.iter().for_each(|dispatcher| drop(dispatcher.comparable_settings()));
    Site::by_nearness(vec![&files[0]], &[], None).mq_groups().for_each(|(group, _)| drop(group.replication()));
});
