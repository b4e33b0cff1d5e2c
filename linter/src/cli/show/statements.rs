//! Turns the definitions of every product into one shape: statements with keywords and values.

use serde::Serialize;
use sysplex_model::broker::{DispatchQueue, Dispatcher};
use sysplex_model::cfrm::Policy;
use sysplex_model::mq::{Group, Route};
use sysplex_model::text::Text;
use sysplex_model::{Extract, Member, Setting, Statement};

use crate::diagnostic::without_secrets;

#[derive(Serialize)]
pub(super) struct ShownStatement {
    pub(super) statement: &'static str,
    pub(super) name: Option<String>,
    /// The policy that a CF or STRUCTURE belongs to.
    policy: Option<String>,
    pub(super) line: usize,
    pub(super) keywords: Vec<ShownKeyword>,
}

#[derive(Serialize)]
pub(super) struct ShownKeyword {
    pub(super) keyword: String,
    pub(super) value: Option<String>,
    pub(super) origin: ValueOrigin,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ValueOrigin {
    Written,
    Default,
    Unknown,
}

/// All that a member defines, in the order of its lines. The broker's settings come last.
pub(super) fn shown_statements(member: &Member, text: &Text) -> Vec<ShownStatement> {
    let mut shown = Vec::new();
    for policy in &member.policies {
        add_policy(policy, text, &mut shown);
    }
    let mq_group = Group::of_scripts(&member.mqsc);
    for statement in other_statements(member, &mq_group) {
        shown.push(ShownStatement::as_spelled(statement, text));
    }
    for route in &member.mqmr {
        shown.push(shown_route(route, text));
    }
    for extract in &member.extracts {
        shown.push(shown_extract(extract, text));
    }
    shown.sort_by_key(|statement| statement.line);
    for dispatcher in &member.dispatchers {
        add_dispatcher(dispatcher, text, &mut shown);
    }
    shown
}

fn add_policy(policy: &Policy, text: &Text, shown: &mut Vec<ShownStatement>) {
    if let Some(header) = policy.header() {
        shown.push(ShownStatement::as_spelled(header, text));
    }
    for facility in policy.facilities() {
        shown.push(ShownStatement::as_spelled(facility, text).in_policy(policy));
    }
    for structure in policy.structures() {
        // Some of a structure's defaults depend on its other keywords, which `effective` takes into account.
        shown.push(
            ShownStatement::with_values(structure, text, |keyword| structure.effective(keyword)).in_policy(policy),
        );
    }
}

/// The statements of format jobs, the Logger, IMS and MQ.
fn other_statements<'a>(member: &'a Member, mq_group: &'a Group) -> Vec<&'a Statement> {
    let mut statements = Vec::new();
    for format in &member.formats {
        statements.extend(format.items());
    }
    for logr in &member.logr {
        statements.extend(&logr.structures);
        statements.extend(&logr.log_streams);
    }
    for ims in &member.ims {
        statements.extend(&ims.settings);
        statements.extend(&ims.groups);
    }
    statements.extend(mq_group.structures());
    statements.extend(mq_group.queues());
    for kind in ["BACKUP CFSTRUCT", "SMDS", "QMGR"] {
        statements.extend(mq_group.commands(kind));
    }
    statements.extend(&member.zparm);
    statements
}

/// Only the keywords that are read, and then the structures that follow from them.
fn shown_extract(extract: &Extract, text: &Text) -> ShownStatement {
    let mut shown = ShownStatement::new(extract.kind.as_str(), None, text.position(extract.span.start()).line);
    for entry in &extract.entries {
        shown.add_keyword(entry.keyword, Setting::Written(entry.text.clone(), entry.span));
    }
    let mut names: Vec<String> = extract.structure_refs().into_iter().map(|reference| reference.name).collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        shown.add_keyword("needs", Setting::Written(name, extract.span));
    }
    shown
}

fn shown_route(route: &Route, text: &Text) -> ShownStatement {
    let mut shown = ShownStatement::new("MQMR", Some(route.source.clone()), text.position(route.span.start()).line);
    shown.add_keyword("target", Setting::Written(route.target.clone(), route.span));
    shown
}

/// The properties as written, then the thread queues that result from them.
fn add_dispatcher(dispatcher: &Dispatcher, text: &Text, shown: &mut Vec<ShownStatement>) {
    let line = text.position(dispatcher.span().start()).line;
    let mut properties = ShownStatement::new("PROPERTIES", None, line);
    for property in dispatcher.properties() {
        // It is the key that marks a value as a secret, so the two are masked together.
        let pair = format!("{}={}", property.key, property.value);
        if let Some(value) = without_secrets(&pair).get(property.key.len() + 1..) {
            properties.add_keyword(&property.key, Setting::Written(value.to_owned(), property.span));
        }
    }
    shown.push(properties);
    for queue in dispatcher.queues() {
        shown.push(shown_queue(&queue, line));
    }
}

fn shown_queue(queue: &DispatchQueue<'_>, line: usize) -> ShownStatement {
    let names = queue.actions.iter().map(|action| action.name).collect::<Vec<_>>().join(",");
    let actions = match queue.actions.iter().find_map(|action| action.written) {
        Some(list) => Setting::Written(names, list.span),
        None => Setting::Default(names),
    };
    // Every queue has some number of threads, even where neither the file nor the vendor says how many.
    let threads =
        if queue.threads.is_absent() { Setting::Unknown } else { queue.threads.map(|count| count.to_string()) };

    let mut shown = ShownStatement::new("QUEUE", Some(queue.number.to_string()), line);
    shown.add_keyword("actions", actions);
    shown.add_keyword("threads", threads);
    shown
}

impl ShownStatement {
    fn new(statement: &'static str, name: Option<String>, line: usize) -> Self {
        Self { statement, name, policy: None, line, keywords: Vec::new() }
    }

    /// A statement with its written values and fixed defaults.
    fn as_spelled(statement: &Statement, text: &Text) -> Self {
        Self::with_values(statement, text, |keyword| statement.spelled(keyword))
    }

    fn with_values(statement: &Statement, text: &Text, value_of: impl Fn(&str) -> Setting<String>) -> Self {
        let line = text.position(statement.span().start()).line;
        let mut shown = Self::new(statement.kind(), statement.name().map(str::to_owned), line);
        for keyword in statement.keywords() {
            shown.add_keyword(keyword, value_of(keyword));
        }
        shown
    }

    fn in_policy(self, policy: &Policy) -> Self {
        Self { policy: policy.name().map(str::to_owned), ..self }
    }

    /// Adds nothing for a keyword that is left out and has no default.
    fn add_keyword(&mut self, keyword: &str, setting: Setting<String>) {
        let origin = match setting {
            Setting::Written(..) => ValueOrigin::Written,
            Setting::Default(_) => ValueOrigin::Default,
            Setting::Unknown => ValueOrigin::Unknown,
            Setting::Absent => return,
        };
        self.keywords.push(ShownKeyword { keyword: keyword.to_owned(), value: setting.value(), origin });
    }
}
