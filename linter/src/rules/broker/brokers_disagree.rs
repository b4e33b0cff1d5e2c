//! The rule `brokers-disagree`.

use std::collections::BTreeSet;

use sysplex_model::broker::Dispatcher;
use sysplex_model::text::Span;

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "brokers-disagree",
    severity: Severity::Warning,
    summary: "Two dispatcher files of one site differ in their queue or cleanup settings.",
    effect: "the backup server behaves differently from the master after a switch",
    background: "The vendor advises identical settings. Files count as one site if a `[[site]]` holds both, or else \
        if they are in the same folder or in neighbouring ones. Give each environment its own `[[site]]` \
        or `sysplex-lint.toml` to keep them apart.",
    example: Example {
        files: &[
            member!("master/JobDispatcherConfig.properties": "Queue.size.1=30"),
            member!("backup/JobDispatcherConfig.properties": "Queue.size.1=20"),
        ],
        fix: Change { from: "=20", to: "=30" },
    },
    // The backup only spells out the default, and other settings are not compared.
    quiet: Quiet::Replace { from: "Queue.size.1=30", to: "FailQInterval=30" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for (dispatcher, partner) in context.site.dispatcher_pairs() {
        if !dispatcher.lists_are_whole() || !partner.lists_are_whole() {
            continue;
        }
        let differing = differing_keys(dispatcher, partner);
        let Some(first) = differing.first() else { continue };
        let message = format!("this broker differs from its partner in {}", listed(&differing));
        context
            .report(place_of(first, dispatcher), first, message)
            .detail(&differing.join(","))
            .related(place_of(first, partner), "the other broker")
            .help("give the master and its backups the same settings");
    }
}

/// In alphabetical order. A key whose value cannot be read in one of the files is not compared.
fn differing_keys(dispatcher: &Dispatcher, partner: &Dispatcher) -> Vec<String> {
    let ours = dispatcher.comparable_settings();
    let theirs = partner.comparable_settings();
    let all_keys: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
    let mut differing = Vec::new();
    for key in all_keys {
        let is_unreadable = ours.get(key).is_some_and(Option::is_none) || theirs.get(key).is_some_and(Option::is_none);
        if !is_unreadable && ours.get(key) != theirs.get(key) {
            differing.push(key.clone());
        }
    }
    differing
}

/// Where a file has the key, or else its first property.
fn place_of(key: &str, dispatcher: &Dispatcher) -> Span {
    match dispatcher.property(key) {
        Some(property) => property.span,
        None => dispatcher.span(),
    }
}
