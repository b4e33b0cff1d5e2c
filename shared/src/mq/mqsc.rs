//! MQSC as z/OS reads it. Commands for objects that we do not model pass without a word.

use foldhash::HashMap;

use super::grammar;
use super::mqsc_text::{self, CommandText, Parameter, starts_with_verb};
use crate::problem::Diagnostics;
use crate::statement::Operand;
use crate::statement::builder::Builder;
use crate::statement::grammar::Grammar;
use crate::statement::lexer::report_overhang;
use crate::statement::value::{Item, Value};
use crate::text::cards::Card;
use crate::text::placeholder::{self, Symbols};
use crate::text::{Span, closest, excerpt};
use crate::{Certainty, Problem, ProblemKind, Statement};

/// The commands of one script that concern queues and structures, in order.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(super) commands: Vec<(Verb, Statement)>,
    /// A command or a structure's name could not be read.
    pub(super) has_gaps: bool,
    /// It is in a job, or has attributes that only z/OS has.
    pub(crate) is_for_z_os: bool,
    /// The one that a CSQUTIL step names, or empty.
    pub(crate) queue_manager: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Define,
    Alter,
    Delete,
    Backup,
}

impl Script {
    pub(crate) fn defines_structures(&self) -> bool {
        self.commands.iter().any(|(verb, statement)| *verb == Verb::Define && statement.kind() == "CFSTRUCT")
    }
}

pub(crate) fn is_mqsc(cards: &[Card<'_>]) -> bool {
    const OBJECTS: [&str; 27] = [
        "QLOCAL", "QL", "QMODEL", "QM", "QALIAS", "QA", "QREMOTE", "QR", "CFSTRUCT", "SMDS", "QMGR", "CHANNEL", "CHL",
        "CHLAUTH", "PROCESS", "PRO", "NAMELIST", "NL", "STGCLASS", "STC", "TOPIC", "SUB", "AUTHINFO", "AUTHREC",
        "LISTENER", "BUFFPOOL", "PSID",
    ];
    let is_skipped = |line: &str| {
        line.is_empty()
            || line.starts_with('*')
            || line.starts_with("/*")
            || placeholder::is_control_line(line)
            || placeholder::length(line) == Some(line.len())
    };
    let lines = || cards.iter().map(|card| card.text.trim_start()).filter(|line| !is_skipped(line)).take(200);
    let names_object = |line: &str| {
        let word = |part: &str| {
            part.trim().trim_end_matches(['+', '-']).rsplit([' ', ')', ',']).next().map(str::to_ascii_uppercase)
        };
        line.split(['(', '=']).rev().skip(1).filter_map(word).any(|word| OBJECTS.contains(&word.as_str()))
            || line.split_whitespace().nth(1).is_some_and(|second| second.eq_ignore_ascii_case("QMGR"))
    };
    let is_sentence = |line: &&str| {
        !line.contains(['(', '\'', '=', '+'])
            && line.split(' ').filter(|word| word.contains(char::is_lowercase)).count() > 3
    };
    let starts_like_a_command = |line: &str| {
        starts_with_verb(line)
            || line.split(' ').next().is_some_and(|word| word.len() > 3 && closest(word, ["DEFINE", "ALTER"]).is_some())
                && names_object(line)
    };
    // CICS and IDCAMS also DEFINE things, and PROCESS is one of them.
    let is_foreign = |line: &str| {
        line.contains(" GROUP(") && !line.contains("QL") || line.split_whitespace().nth(1) == Some("CLUSTER")
    };
    lines().next().is_some_and(|first| starts_like_a_command(first) && !is_sentence(&first) && !is_foreign(first))
        && lines().any(names_object)
        && lines().filter(is_sentence).count() * 5 < lines().count().max(5)
}

pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, in_job: bool, diagnostics: &mut Diagnostics) -> Script {
    // Other platforms allow long lines, and their scripts lie in the same repositories.
    let is_for_z_os = in_job
        || cards.iter().any(|card| {
            ["QSGDISP", "CFSTRUCT", "STGCLASS", "INDXTYPE", "CMDSCOPE"]
                .iter()
                .any(|word| card.text.to_ascii_uppercase().contains(word))
        });
    let mut script = Script { is_for_z_os, ..Script::default() };
    let mut defined = HashMap::default();
    for command in mqsc_text::commands(cards, diagnostics) {
        let (parameters, unclosed) = mqsc_text::parameters(&command);
        let Some((first, rest)) = parameters.split_first() else { continue };
        script.has_gaps |= first.is_template;
        let Some((grammar, object)) = object_of(&first.key, rest, unclosed.is_some()) else { continue };
        let Some(verb) = verb_of(first, diagnostics) else { continue };
        report_layout(&command, unclosed, is_for_z_os, diagnostics);
        let statement = statement(grammar, &command, rest, object, symbols, unclosed.is_some(), diagnostics);
        report_repeats(grammar, rest, diagnostics);
        script.has_gaps |= grammar.head == "CFSTRUCT" && statement.name().is_none();

        let scope = ["QSGDISP", "CMDSCOPE"].map(|keyword| statement.spelled(keyword).value());
        let key = (grammar.head, statement.name().map(str::to_owned), scope);
        if verb == Verb::Delete {
            defined.remove(&key);
        } else if verb == Verb::Define
            && statement.name().is_some()
            && let Some(earlier) = defined.insert(key, statement.span())
            && !diagnostics.has_branches
            && !rest.iter().any(|parameter| parameter.key == "REPLACE" || parameter.is_template)
        {
            let message = format!(
                "{} {} is defined twice, and without REPLACE the second command fails",
                grammar.head,
                excerpt(statement.label())
            );
            diagnostics.report(
                Problem::new(
                    ProblemKind::DuplicateName,
                    statement.span(),
                    message,
                    "remove or rename one of them, or use ALTER",
                )
                .earlier(earlier),
            );
        }
        script.commands.push((verb, statement));
    }
    script
}

/// The grammar, and which parameter names the object. On z/OS that need not be the first.
fn object_of(verb: &str, parameters: &[Parameter], is_cut: bool) -> Option<(&'static Grammar, usize)> {
    let position = |keys: &[&str]| {
        parameters.iter().position(|parameter| keys.contains(&parameter.key.as_str()) && parameter.value.is_some())
    };
    let queues = [
        (["QLOCAL", "QL"], &grammar::QLOCAL),
        (["QMODEL", "QM"], &grammar::QMODEL),
        (["QALIAS", "QA"], &grammar::QALIAS),
        (["QREMOTE", "QR"], &grammar::QREMOTE),
    ];
    if let Some(queue) = queues.into_iter().find_map(|(keys, grammar)| Some((grammar, position(&keys)?))) {
        return Some(queue);
    }
    match parameters.first().map(|first| first.key.as_str()) {
        _ if verb == "BACKUP" => Some((&grammar::BACKUP, position(&["CFSTRUCT"])?)),
        // The name itself is what is not closed, so the command may have defined any structure.
        None if is_cut => Some((&grammar::CFSTRUCT, usize::MAX)),
        Some("QMGR") => Some((&grammar::QMGR, 0)),
        Some("SMDS") => Some((&grammar::SMDS, 0)),
        Some(key)
            if ["CFSTRUCT", "REPLACE", "NOREPLACE", "DESCR"].contains(&key)
                || grammar::CFSTRUCT.keyword(key).is_some() =>
        {
            Some((&grammar::CFSTRUCT, position(&["CFSTRUCT"])?))
        }
        _ => None,
    }
}

fn verb_of(first: &Parameter, diagnostics: &mut Diagnostics) -> Option<Verb> {
    match first.key.as_str() {
        "DEFINE" | "DEF" => Some(Verb::Define),
        "ALTER" | "ALT" => Some(Verb::Alter),
        "DELETE" | "DEL" => Some(Verb::Delete),
        "BACKUP" => Some(Verb::Backup),
        other if starts_with_verb(other) || first.is_template => None,
        other => {
            let verbs =
                [("DEFINE", Verb::Define), ("ALTER", Verb::Alter), ("DELETE", Verb::Delete), ("BACKUP", Verb::Backup)];
            let meant =
                verbs.into_iter().find(|(name, _)| name.starts_with(other) || closest(other, [*name]).is_some());
            let help = meant.map_or_else(
                || "start the command with a verb such as DEFINE, or with * for a comment".to_owned(),
                |(name, _)| format!("did you mean {name}?"),
            );
            diagnostics.report(
                Problem::new(
                    ProblemKind::UnknownKeyword,
                    first.span,
                    format!("`{}` is not an MQSC command", excerpt(other)),
                    help,
                )
                .keyword(other),
            );
            meant.map(|(_, verb)| verb)
        }
    }
}

/// Those that we model are checked as they are read.
fn report_repeats(grammar: &Grammar, parameters: &[Parameter], diagnostics: &mut Diagnostics) {
    let mut seen = HashMap::default();
    for Parameter { key, span, .. } in
        parameters.iter().filter(|parameter| !parameter.is_template && grammar.keyword(&parameter.key).is_none())
    {
        let name = key.strip_prefix("NO").unwrap_or(key);
        if let Some(earlier) = seen.insert(name, *span).filter(|_| !diagnostics.has_branches) {
            let message = format!("{} is given twice in one command", excerpt(name));
            diagnostics.report(
                Problem::new(ProblemKind::DuplicateKeyword, *span, message, "keep the one that you mean")
                    .keyword(name)
                    .earlier(earlier),
            );
        }
    }
}

fn report_layout(command: &CommandText<'_>, unclosed: Option<Span>, is_for_z_os: bool, diagnostics: &mut Diagnostics) {
    let mut syntax =
        |span, message: &str, help: &str| diagnostics.report(Problem::new(ProblemKind::Syntax, span, message, help));
    for &span in &command.lacking_sign {
        syntax(span, "the command ends at this line, but more of its attributes follow", "end the line with ` +`");
    }
    if let Some(span) = command.stray_sign {
        syntax(span, "this sign joins the next command to this one", "remove it");
    }
    if let Some(span) = unclosed {
        syntax(span, "a quote or parenthesis here has no partner", "close it; inside quotes, write a quote twice");
    }
    for &card in command.cards.iter().filter(|_| is_for_z_os) {
        report_overhang(card, card.span.end(), Certainty::Confirmed, diagnostics);
    }
}

fn statement(
    grammar: &'static Grammar,
    command: &CommandText<'_>,
    parameters: &[Parameter],
    object: usize,
    symbols: Symbols<'_>,
    is_cut: bool,
    diagnostics: &mut Diagnostics,
) -> Statement {
    let whole = command.span(0..command.text.len());
    let mut builder = Builder::new(grammar, whole, symbols);
    builder.statement.partial = is_cut;
    for (index, Parameter { key, value, is_template, span }) in parameters.iter().enumerate() {
        let keyword = grammar.keyword(if index == object { "NAME" } else { key }).filter(|_| key != "NAME");
        let value =
            value.as_deref().map(|value| if *is_template { symbols.substitute(value) } else { value.to_owned() });
        match (keyword, value) {
            (Some(keyword), Some(value)) if placeholder::occurs_in(&value) => {
                diagnostics.placeholder(*span);
                builder.add(Operand::new(keyword, Value::Unread(value.into()), *span), diagnostics);
            }
            (Some(keyword), value) => {
                let text =
                    value.map(|value| if value == "1M" { "1024K".to_owned() } else { value }).unwrap_or_default();
                let item = (!text.is_empty()).then(|| Item { text: text.into(), span: *span });
                builder.values(keyword, item.as_slice(), *span, diagnostics);
            }
            (None, _) if placeholder::occurs_in(key) => {
                diagnostics.placeholder(*span);
                builder.gap(*span);
            }
            // A structure's attributes are few and all known, so a near miss is a slip.
            (None, Some(_)) if grammar.head == "CFSTRUCT" => {
                if let Some(meant) = grammar.closest_keyword(key) {
                    let message = format!("`{}` is not an attribute of CFSTRUCT", excerpt(key));
                    diagnostics.report(
                        Problem::new(
                            ProblemKind::UnknownKeyword,
                            *span,
                            message,
                            format!("did you mean {}?", meant.name),
                        )
                        .keyword(key),
                    );
                    builder.statement.set(Operand::new(meant, Value::Unread("".into()), *span));
                }
            }
            (None, _) => {}
        }
    }
    builder.finish(diagnostics)
}
