//! `show`: a member as it was understood.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use sysplex_model::broker::Dispatcher;
use sysplex_model::mq::Group;
use sysplex_model::text::{Span, Text};
use sysplex_model::{Member, Setting, Statement};

use super::table::Table;
use super::write_json;
use crate::cli::DataFormat;
use crate::printable::{counted, printable, without_secrets};
use crate::source;

#[derive(Serialize)]
struct Shown {
    version: u32,
    path: String,
    kinds: Vec<&'static str>,
    statements: Vec<ShownStatement>,
    /// How many findings `check` would have about the text itself.
    problems: usize,
}

#[derive(Serialize)]
struct ShownStatement {
    statement: &'static str,
    name: Option<String>,
    /// The policy that a CF or STRUCTURE belongs to.
    policy: Option<String>,
    line: usize,
    keywords: Vec<ShownKeyword>,
}

#[derive(Serialize)]
struct ShownKeyword {
    keyword: String,
    value: Option<String>,
    /// `written`, `default` or `unknown`.
    origin: &'static str,
}

pub(super) fn run(path: &Path, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let text = source::read_named(path)?;
    let member = Member::read(0, &text);
    ensure!(!member.kinds.is_empty(), "{} is not a member that this program reads", path.display());
    let kinds = member.kinds.iter().map(|kind| kind.as_str()).collect();
    let shown = Shown {
        version: 1,
        path: source::slashed(path),
        kinds,
        statements: statements(&member, &text),
        problems: member.problems.len(),
    };
    if format == DataFormat::Json {
        return write_json(output, &shown);
    }
    writeln!(output, "{} ({})", printable(&shown.path), shown.kinds.join(", "))?;
    for statement in &shown.statements {
        let name = statement.name.as_ref().map(|name| format!(" {}", printable(name))).unwrap_or_default();
        writeln!(output, "\n{}{name}, line {}", statement.statement, statement.line)?;
        let mut table = Table::default();
        for ShownKeyword { keyword, value, origin } in &statement.keywords {
            table.row(&[keyword, &value.as_deref().unwrap_or("?"), if *origin == "written" { &"" } else { origin }]);
        }
        table.write("  ", output)?;
    }
    if shown.problems > 0 {
        writeln!(output, "\nThe text has {}; `sysplex-lint check` lists them.", counted(shown.problems, "problem"))?;
    }
    Ok(())
}

fn statements(member: &Member, text: &Text) -> Vec<ShownStatement> {
    let line = |span: Span| text.position(span.start()).line;
    let show = |statement: &Statement, policy: Option<&str>, value: &dyn Fn(&str) -> Setting<String>| ShownStatement {
        statement: statement.kind(),
        name: statement.name().map(str::to_owned),
        policy: policy.map(str::to_owned),
        line: line(statement.span()),
        keywords: statement.keywords().filter_map(|keyword| shown_keyword(keyword, value(keyword))).collect(),
    };
    let plain = |statement: &Statement, policy| show(statement, policy, &|keyword| statement.spelled(keyword));

    let mut shown = Vec::new();
    for policy in &member.policies {
        shown.extend(policy.header().map(|header| plain(header, None)));
        shown.extend(policy.facilities().iter().map(|facility| plain(facility, policy.name())));
        shown.extend(
            policy
                .structures()
                .iter()
                .map(|structure| show(structure, policy.name(), &|keyword| structure.effective(keyword))),
        );
    }
    let formats = member.formats.iter().flat_map(|format| format.items());
    let logr = member.logr.iter().flat_map(|logr| logr.structures.iter().chain(&logr.log_streams));
    let ims = member.ims.iter().flat_map(|ims| ims.settings.iter().chain(&ims.groups));
    shown.extend(formats.chain(logr).chain(ims).map(|statement| plain(statement, None)));
    let group = Group::of_scripts(&member.mqsc);
    let commands = ["BACKUP CFSTRUCT", "SMDS", "QMGR"].into_iter().flat_map(|kind| group.commands(kind));
    shown.extend(
        group
            .structures()
            .chain(group.queues())
            .chain(commands)
            .chain(&member.zparm)
            .map(|statement| plain(statement, None)),
    );
    shown.extend(member.mqmr.iter().map(|route| {
        let keywords = Vec::from_iter(shown_keyword("target", Setting::Written(route.target.clone(), route.span)));
        ShownStatement {
            statement: "MQMR",
            name: Some(route.source.clone()),
            policy: None,
            line: line(route.span),
            keywords,
        }
    }));
    shown.sort_by_key(|statement| statement.line);
    shown.extend(
        member.dispatchers.iter().flat_map(|dispatcher| dispatcher_statements(dispatcher, line(dispatcher.span()))),
    );
    shown
}

fn dispatcher_statements(dispatcher: &Dispatcher, line: usize) -> Vec<ShownStatement> {
    let statement = |statement, name, keywords| ShownStatement { statement, name, policy: None, line, keywords };
    let written = dispatcher.properties().filter_map(|property| {
        let pair = format!("{}={}", property.key, property.value);
        let value = without_secrets(&pair).get(property.key.len() + 1..)?.to_owned();
        shown_keyword(&property.key, Setting::Written(value, property.span))
    });
    let queues = dispatcher.queues().into_iter().map(|queue| {
        let names = queue.actions.iter().map(|action| action.name).collect::<Vec<_>>().join(",");
        let list = queue.actions.iter().find_map(|action| action.written);
        let actions = list.map_or(Setting::Default(names.clone()), |list| Setting::Written(names, list.span));
        let threads =
            if queue.threads.is_absent() { Setting::Unknown } else { queue.threads.map(|threads| threads.to_string()) };
        statement(
            "QUEUE",
            Some(queue.number.to_string()),
            [shown_keyword("actions", actions), shown_keyword("threads", threads)].into_iter().flatten().collect(),
        )
    });
    std::iter::once(statement("PROPERTIES", None, written.collect())).chain(queues).collect()
}

fn shown_keyword(keyword: &str, setting: Setting<String>) -> Option<ShownKeyword> {
    let origin = match setting {
        Setting::Written(..) => "written",
        Setting::Default(_) => "default",
        Setting::Unknown => "unknown",
        Setting::Absent => return None,
    };
    Some(ShownKeyword { keyword: keyword.to_owned(), value: setting.value(), origin })
}
