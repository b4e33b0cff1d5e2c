//! Reads a script's commands, and reports what is wrong with how they are written.

use foldhash::HashMap;

use super::commands::{self, CommandText};
use super::parameters::{self, Parameter, Parameters};
use super::statement::ObjectCommand;
use super::{Command, Script, Verb};
use crate::mq::{grammar, keys};
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::statement::Statement;
use crate::statement::grammar::Grammar;
use crate::statement::lexer::report_overhang;
use crate::text::cards::{Card, first_span};
use crate::text::placeholder::Symbols;
use crate::text::{Span, excerpt};

/// Where a script was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// In a job or an unloaded library, so it is for z/OS.
    Job,
    /// In a file of its own, which may be for MQ on any platform.
    OwnFile,
}

/// Reads cards that are known to be MQSC.
pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, origin: Origin, diagnostics: &mut Diagnostics) -> Script {
    let is_for_z_os = origin == Origin::Job || cards.iter().any(|card| has_z_os_attribute(card.text));
    let mut script = Script { is_for_z_os, span: first_span(cards), ..Script::default() };
    let mut definitions = Definitions::default();
    for text in commands::join(cards, diagnostics) {
        let Parameters { list, unclosed } = parameters::split(&text);
        let Some((first, parameters)) = list.split_first() else { continue };
        if first.is_template {
            script.has_gaps = true;
        }
        let Some(command) = ObjectCommand::of(&first.key, parameters, unclosed) else { continue };
        let Some(verb) = Verb::read(first, diagnostics) else { continue };

        report_syntax(&text, unclosed, diagnostics);
        // Other platforms allow long lines, and their scripts lie in the same repositories.
        if is_for_z_os {
            report_long_cards(&text, diagnostics);
        }
        let statement = command.to_statement(text.span(0..text.text.len()), symbols, diagnostics);
        report_repeated_attributes(statement.grammar, parameters, diagnostics);
        if statement.is(&grammar::CFSTRUCT) && statement.name().is_none() {
            script.has_gaps = true;
        }
        match verb {
            Verb::Define => definitions.define(&statement, parameters, diagnostics),
            Verb::Delete => definitions.delete(&statement),
            Verb::Alter | Verb::Backup => {}
        }
        script.commands.push(Command { verb, statement });
    }
    script
}

fn has_z_os_attribute(line: &str) -> bool {
    const ONLY_ON_Z_OS: [&str; 5] =
        [keys::QSGDISP.name(), keys::CFSTRUCT.name(), "STGCLASS", keys::INDXTYPE.name(), keys::CMDSCOPE.name()];
    let line = line.to_ascii_uppercase();
    ONLY_ON_Z_OS.iter().any(|attribute| line.contains(attribute))
}

/// Reports missing and stray continuation signs, and a quote or parenthesis that is not closed.
fn report_syntax(text: &CommandText<'_>, unclosed: Option<Span>, diagnostics: &mut Diagnostics) {
    for &span in &text.lacking_sign {
        let message = "the command ends at this line, but more of its attributes follow";
        diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, "end the line with ` +`"));
    }
    if let Some(span) = text.stray_sign {
        let message = "this sign joins the next command to this one";
        diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, "remove it"));
    }
    if let Some(span) = unclosed {
        let message = "a quote or parenthesis here has no partner";
        let help = "close it; inside quotes, write a quote twice";
        diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, help));
    }
}

fn report_long_cards(text: &CommandText<'_>, diagnostics: &mut Diagnostics) {
    for &card in &text.cards {
        report_overhang(card, card.span.end(), Certainty::Confirmed, diagnostics);
    }
}

/// Reports repeats among the attributes that we do not model. The others are checked as the statement is built.
fn report_repeated_attributes(grammar: &Grammar, parameters: &[Parameter], diagnostics: &mut Diagnostics) {
    if diagnostics.has_branches {
        return;
    }
    let mut seen = HashMap::default();
    for Parameter { key, span, is_template, .. } in parameters {
        if *is_template || grammar.keyword(key).is_some() {
            continue;
        }
        // SHARE and NOSHARE are one attribute.
        let name = key.strip_prefix("NO").unwrap_or(key);
        let Some(earlier) = seen.insert(name, *span) else { continue };
        let message = format!("{} is given twice in one command", excerpt(name));
        let problem = Problem::new(ProblemKind::DuplicateKeyword, *span, message, "keep the one that you mean");
        diagnostics.report(problem.keyword(name).earlier(earlier));
    }
}

/// The objects that the script has defined and not deleted so far, each with its last definition.
#[derive(Default)]
struct Definitions(HashMap<ObjectId, Span>);

/// Objects of one kind and name are still different if their dispositions or their commands' scopes are.
#[derive(PartialEq, Eq, Hash)]
struct ObjectId {
    kind: &'static str,
    name: String,
    disposition: Option<String>,
    scope: Option<String>,
}

impl ObjectId {
    /// `None` if the name is not known.
    fn of(statement: &Statement) -> Option<Self> {
        Some(Self {
            kind: statement.kind(),
            name: statement.name()?.to_owned(),
            disposition: statement.get(keys::QSGDISP).value().map(str::to_owned),
            scope: statement.get(keys::CMDSCOPE).value().map(str::to_owned),
        })
    }
}

impl Definitions {
    /// Records a DEFINE, and reports it if it will fail because the object exists.
    fn define(&mut self, statement: &Statement, parameters: &[Parameter], diagnostics: &mut Diagnostics) {
        let Some(id) = ObjectId::of(statement) else { return };
        let Some(earlier) = self.0.insert(id, statement.span()) else { return };
        let may_replace = parameters.iter().any(|parameter| parameter.key == "REPLACE" || parameter.is_template);
        if may_replace || diagnostics.has_branches {
            return;
        }
        let message = format!(
            "{} {} is defined twice, and without REPLACE the second command fails",
            statement.kind(),
            excerpt(statement.label())
        );
        let help = "remove or rename one of them, or use ALTER";
        diagnostics.report(Problem::new(ProblemKind::DuplicateName, statement.span(), message, help).earlier(earlier));
    }

    fn delete(&mut self, statement: &Statement) {
        if let Some(id) = ObjectId::of(statement) {
            self.0.remove(&id);
        }
    }
}
