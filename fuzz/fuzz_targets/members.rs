//! Decoding, JCL and every kind of member, then linking, comparing, placing and editing what was read.

#![no_main]

use sysplex_model::cfrm::{Failover, Policy, Side, diff};
use sysplex_model::mq::MqmrNames;
use sysplex_model::site::{File, Site, resolve_inputs};
use sysplex_model::text::Text;
use sysplex_model::{Member, Size, may_be_member, outline};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(head) = Text::decode_head(bytes) {
        may_be_member(&head, true);
    }
    let Ok(text) = Text::decode(bytes.to_vec()) else { return };
    let mut files = [File::new("a/MEMBER".to_owned(), Member::read(0, &text))];
    resolve_inputs(&mut files);
    let member = &files[0].member;

    check_spans(member, &text);
    for statement in outline::statements(0, "a/MEMBER", &text, &MqmrNames::default()) {
        for span in statement.keywords.iter().map(|(_, span)| *span).chain([statement.extent]) {
            assert!(text.as_str().get(span.range()).is_some(), "{span:?} is not a range of the text");
        }
    }
    text.apply(bytes, member.problems.iter().flat_map(|problem| &problem.edits).collect());
    for policy in &member.policies {
        check_policy(policy);
    }
    for dispatcher in &member.dispatchers {
        dispatcher.comparable_settings();
    }
    let mut sites = Site::by_sysplex(vec![&files[0]], &[], None);
    sites.push(Site::declared(vec![&files[0]], &[], None));
    for site in &sites {
        for (group, _) in site.mq_groups() {
            group.replication();
        }
        for need in site.needs() {
            need.link.lacking(&need.reference.name);
        }
    }
});

/// A report quotes the text at each span, so each must be a range of whole characters.
fn check_spans(member: &Member, text: &Text) {
    let problems = member.problems.iter().map(|problem| problem.span);
    let entries = member.extracts.iter().flat_map(|extract| &extract.entries).map(|entry| entry.span);
    for span in problems.chain(entries).chain(member.directives.iter().copied()) {
        assert!(text.as_str().get(span.range()).is_some(), "{span:?} is not a range of the text");
        text.position(span.end());
    }
}

/// A policy never differs from itself, and nothing that is worked out from it panics.
fn check_policy(policy: &Policy) {
    assert_eq!(diff(Side::Defined(policy), Side::Defined(policy)), []);
    policy.as_stored();
    Failover::new(policy, |_| Some(Size::from_bytes(1 << 30)), |_| None).losses();
}
