//! For an editor: where a file's statements stand, and what each may hold.

use crate::kind::Kind;
use crate::member::{member_name_of, outline_file};
use crate::mq::MqmrNames;
use crate::problem::Certainty;
pub use crate::problem::Written;
use crate::statement::grammar::{Form, Grammar, Keyword};
use crate::statement::value::{choices, expectation};
use crate::text::{FileId, Text};
use crate::{cfrm, ims, logr, mq};

/// The statements that [`Member::read_at`](crate::Member::read_at) meets with the same arguments, in order.
pub fn statements(file: FileId, path: &str, text: &Text, mqmr_names: &MqmrNames) -> Vec<Written> {
    outline_file(file, &member_name_of(path), text, mqmr_names)
}

/// One kind of statement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatementSyntax {
    /// Its [`Statement::kind`](crate::Statement::kind).
    pub head: &'static str,
    /// The keywords that we know.
    pub keywords: Vec<KeywordSyntax>,
}

/// What one keyword takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeywordSyntax {
    /// In upper case.
    pub name: &'static str,
    /// Words that complete "It takes ...". `None` if its value is not checked.
    pub takes: Option<String>,
    /// How sure we are of the limits in those words.
    pub limits: Certainty,
    /// The words that its value is made of, if there is a list of them.
    pub choices: Vec<&'static str>,
    /// `None` also where the default depends on other keywords.
    pub default: Option<String>,
    /// Whether every such statement must have it.
    pub is_required: bool,
}

/// The statements that a kind of text may have. Empty for the kinds of which we know only some keywords.
pub fn syntax(kind: Kind) -> Vec<StatementSyntax> {
    let grammars: Vec<&Grammar> = match kind {
        Kind::Cfrm | Kind::CfrmReport => cfrm::grammar::STATEMENTS.to_vec(),
        Kind::CfrmFormat => cfrm::FORMAT_STATEMENTS.to_vec(),
        Kind::Logr => logr::STATEMENTS.to_vec(),
        Kind::Mqsc => mq::grammar::COMMANDS.to_vec(),
        Kind::Zparm => mq::grammar::MACROS.to_vec(),
        other => ims::statements_of(other),
    };
    let mut statements = Vec::new();
    for grammar in grammars {
        statements
            .push(StatementSyntax { head: grammar.head, keywords: grammar.keywords.iter().map(describe).collect() });
    }
    statements
}

fn describe(keyword: &Keyword) -> KeywordSyntax {
    KeywordSyntax {
        name: keyword.name,
        takes: if matches!(keyword.form, Form::Anything) { None } else { Some(expectation(keyword.form)) },
        limits: keyword.limits,
        choices: choices(keyword.form),
        default: keyword.default.map(|default| default.to_string()),
        is_required: keyword.required.is_some(),
    }
}
