use std::collections::BTreeSet;
use sysplex_model::broker::Dispatcher;

use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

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
        change: ("=20", "=30"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for (dispatcher, model) in context.site.dispatcher_pairs() {
        let (ours, theirs) = (dispatcher.comparable_settings(), model.comparable_settings());
        let differs = |key: &&String| {
            ours.get(*key) != theirs.get(*key)
                && [&ours, &theirs].iter().all(|settings| settings.get(*key) != Some(&None))
        };
        let keys: BTreeSet<_> = ours.keys().chain(theirs.keys()).filter(differs).collect();
        if let Some(first) = keys.first().filter(|_| dispatcher.lists_are_whole() && model.lists_are_whole()) {
            let place = |file: &Dispatcher| file.property(first).map_or_else(|| file.span(), |property| property.span);
            context
                .report(place(dispatcher), first, format!("this broker differs from its partner in {}", listed(&keys)))
                .detail(&keys.iter().map(|key| key.as_str()).collect::<Vec<_>>().join(","))
                .related(place(model), "the other broker")
                .help("give the master and its backups the same settings");
        }
    }
}
