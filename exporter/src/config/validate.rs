//! Checks a source's settings. Whatever goes into a command, a URL or a query is checked here first.

use anyhow::{Result, bail, ensure};
use regex::Regex;
use sysplex_model::text::{closest, excerpt};

use super::file::{Database, Kind, Settings};

/// Also puts names in upper case.
pub(super) fn settings(settings: &mut Settings) -> Result<()> {
    for (key, label) in [("name", Some(&settings.name)), ("sysplex", settings.sysplex.as_ref())] {
        ensure!(
            label.is_none_or(|label| !label.is_empty() && !label.contains(char::is_control)),
            "{key} must be one line of text"
        );
    }
    transport(settings)?;
    keys_fit_kind(settings)?;

    let names = settings
        .structures
        .iter_mut()
        .chain(&mut settings.qsg)
        .chain(&mut settings.qmgr)
        .chain(&mut settings.policy)
        .chain(settings.states.values_mut());
    names.for_each(|name| name.make_ascii_uppercase());
    let zosmf = settings.zosmf.as_ref();
    const STRUCTURE: &str = r"^([A-Z][A-Z0-9$@#_]{0,15}\*?|\*)$";
    each("structures", &settings.structures, STRUCTURE, "a structure name, or the start of one and *")?;
    each(
        "exploiters",
        settings.exploiters.keys(),
        STRUCTURE,
        "a structure name in upper case, or the start of one and *",
    )?;
    each("exploiters", settings.exploiters.values(), r"^[a-z][a-z0-9_]{0,31}$", "a word in lower case, such as ims")?;
    each(
        "prefix",
        &settings.prefix,
        r"^[A-Za-z0-9$@#/+%!?<>=.:|&*\[\]_-]{1,8}$",
        "a command prefix of 1 to 8 characters without blanks",
    )?;
    each("qsg", &settings.qsg, r"^[A-Z][A-Z0-9$@#]{0,3}$", "a group name of 1 to 4 characters")?;
    each("qmgr", &settings.qmgr, r"^[A-Z][A-Z0-9$@#]{0,3}$", "a queue manager name of 1 to 4 characters")?;
    each(
        "queues",
        settings.queues.iter().flatten().chain(&settings.exclude_queues),
        r"^([A-Za-z0-9._/%]{1,48}\*?|\*)$",
        "a queue name, or the start of one and *",
    )?;
    each(
        "console",
        zosmf.and_then(|http| http.console.as_ref()),
        r"^[A-Za-z$@#][A-Za-z0-9$@#]{1,7}$",
        "a console name of 2 to 8 characters",
    )?;
    each("system", zosmf.and_then(|http| http.system.as_ref()), r"^[A-Za-z0-9$@#]{1,8}$", "a system name")?;
    each("states", settings.states.values(), r"^[A-Z][A-Z0-9_]{1,63}$", "a state name, such as EXECUTING")?;
    for name in settings.states.values() {
        // Another name may be a later release's state; a near miss would only silence an alert.
        if let Some(meant) =
            closest(name, sysplex_model::broker::STATES.iter().map(|(known, _)| *known)).filter(|meant| meant != name)
        {
            bail!("states: {name} is not a broker state; did you mean {meant}?");
        }
    }
    ensure!(
        zosmf.is_none_or(|http| http.console.is_some()),
        "zosmf needs a console name, which no other program in the sysplex uses"
    );
    ensure!(
        [&settings.dds, &settings.mqweb]
            .into_iter()
            .flatten()
            .all(|http| http.console.is_none() && http.system.is_none()),
        "console and system are for zosmf"
    );
    ensure!(
        settings.command.as_ref().is_none_or(|arguments| !arguments.is_empty()),
        "command needs at least a program"
    );
    ensure!(settings.log_size.is_some() == settings.active_logs.is_some(), "log_size and active_logs go together");
    ensure!(
        settings.active_logs.is_none_or(|logs| (2..=310).contains(&logs)),
        "active_logs is from 2 to 310, for one copy"
    );
    if settings.kind == Kind::Mq && settings.file.is_none() {
        ensure!(settings.qsg.is_some() && settings.qmgr.is_some(), "kind mq needs qsg and qmgr");
        ensure!(
            zosmf.is_none() || settings.prefix.is_some(),
            "kind mq over zosmf needs the queue manager's command prefix"
        );
    }
    settings.database.as_ref().map_or(Ok(()), database)
}

fn each<'a>(key: &str, values: impl IntoIterator<Item = &'a String>, pattern: &str, expected: &str) -> Result<()> {
    let mut values = values.into_iter().peekable();
    if values.peek().is_some() {
        let pattern = Regex::new(pattern)?;
        if let Some(bad) = values.find(|value| !pattern.is_match(value)) {
            bail!("{key}: `{}` is not {expected}", excerpt(bad));
        }
    }
    Ok(())
}

fn transport(settings: &Settings) -> Result<()> {
    let given = [
        ("file", settings.file.is_some()),
        ("command", settings.command.is_some()),
        ("zosmf", settings.zosmf.is_some()),
        ("dds", settings.dds.is_some()),
        ("mqweb", settings.mqweb.is_some()),
        ("database", settings.database.is_some()),
    ];
    let allowed: &[&str] = match settings.kind {
        Kind::Xcf | Kind::Cqs => &["zosmf", "command", "file"],
        Kind::Rmf => &["dds", "file"],
        Kind::Definitions | Kind::MqSmf => &["file"],
        Kind::Mq => &["mqweb", "zosmf", "command", "file"],
        Kind::Broker => &["database", "command", "file"],
    };
    let given: Vec<_> = given.iter().filter(|(_, is_given)| *is_given).collect();
    ensure!(
        matches!(given[..], [(key, _)] if allowed.contains(key)),
        "kind {} needs exactly one of these transports: {}",
        settings.kind.as_str(),
        allowed.join(", ")
    );
    Ok(())
}

/// A key that would be ignored is a mistake.
fn keys_fit_kind(settings: &Settings) -> Result<()> {
    use Kind::*;
    let keys: [(&str, bool, &[Kind]); 12] = [
        ("require_end_mark", settings.require_end_mark.is_some(), &[Xcf, Cqs, Mq, Broker]),
        ("structures", !settings.structures.is_empty(), &[Xcf, Cqs, Rmf, Definitions]),
        ("exploiters", !settings.exploiters.is_empty(), &[Xcf, Rmf]),
        ("side_commands", settings.side_commands.is_some(), &[Xcf, Cqs, Rmf, Mq]),
        ("prefix", settings.prefix.is_some(), &[Cqs, Mq]),
        ("policy", settings.policy.is_some(), &[Definitions]),
        ("qsg", settings.qsg.is_some(), &[Mq, MqSmf]),
        ("qmgr", settings.qmgr.is_some(), &[Mq, MqSmf]),
        ("log_size", settings.log_size.is_some(), &[Mq]),
        (
            "a queue filter",
            settings.queues.is_some() || !settings.exclude_queues.is_empty() || settings.max_queues.is_some(),
            &[Mq, MqSmf],
        ),
        ("properties", settings.properties.is_some(), &[Broker]),
        ("states", !settings.states.is_empty(), &[Broker]),
    ];
    match keys.iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&settings.kind)) {
        Some((key, ..)) => bail!("{key} does not apply to kind {}", settings.kind.as_str()),
        None => Ok(()),
    }
}

/// A name that can stand in SQL without quotes.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.len() <= 128
        && name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn database(database: &Database) -> Result<()> {
    ensure!(database.library.is_none() || database.odbc.is_some(), "database: library is for odbc");
    let columns = &database.columns;
    let schema = database.schema.as_ref().filter(|schema| !schema.is_empty());
    let names = || {
        [&database.table, &columns.state, &columns.submit_time, &columns.start_time, &columns.end_time]
            .into_iter()
            .flatten()
            .chain(schema)
    };
    for name in names() {
        ensure!(
            is_identifier(name),
            "database: `{}` is not a plain identifier of letters, digits and _",
            excerpt(name)
        );
        ensure!(
            !name.to_ascii_uppercase().contains("JSDL"),
            "database: {name} holds job definitions, which may hold passwords"
        );
    }
    let Some(query) = &database.query else { return Ok(()) };
    ensure!(names().next().is_none(), "database: query replaces schema, table and columns");
    let outside_strings =
        query.trim().trim_end_matches(';').to_ascii_uppercase().split('\'').step_by(2).collect::<Vec<_>>().join(" ");
    let mut words = outside_strings
        .split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty());
    const WRITING: [&str; 10] =
        ["INSERT", "UPDATE", "DELETE", "MERGE", "INTO", "CALL", "DROP", "ALTER", "TRUNCATE", "EXEC"];
    let only_reads = matches!(words.next(), Some("SELECT" | "WITH"))
        && words.all(|word| !WRITING.contains(&word) && !word.contains("JSDL"));
    ensure!(
        only_reads && !outside_strings.contains(';'),
        "database: query must be one SELECT that changes nothing and leaves the job definitions alone"
    );
    Ok(())
}
