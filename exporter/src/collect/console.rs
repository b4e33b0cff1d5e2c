//! The fixed list of display commands, and the exchange in which they are sent.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use sysplex_model::text::Refusal;
use sysplex_model::xcf::Displays;
use sysplex_model::{ims, mq};

use super::Trace;
use crate::config::{HttpEndpoint, Kind, Source};
use crate::secret::quote;
use crate::transport::mqweb::Mqweb;
use crate::transport::zosmf::Zosmf;
use crate::transport::{Command, command};

pub(super) enum Console {
    Program(Vec<String>, PathBuf),
    Zosmf(Box<Zosmf>),
    Mqweb(Box<Mqweb>),
}

struct Step {
    /// Without the prefix: the `command` label.
    name: String,
    command: Command,
    /// The poll fails with it.
    is_main: bool,
    /// Says why a whole reply is of no use.
    check: fn(&str) -> Result<()>,
}

impl Console {
    pub(super) fn zosmf(source: &Source, endpoint: &HttpEndpoint) -> Self {
        Self::Zosmf(Box::new(Zosmf::new(source, endpoint)))
    }

    pub(super) fn mqweb(source: &Source, endpoint: &HttpEndpoint) -> Self {
        Self::Mqweb(Box::new(Mqweb::new(
            endpoint,
            source.settings.qmgr.as_deref().unwrap_or_default(),
            source.timeout(),
        )))
    }

    /// Returns the good replies as one text, each after its command, as a log would have them.
    pub(super) async fn converse(&mut self, source: &Source, trace: &mut Trace) -> Result<String> {
        let (mut main, mut side, mut failure) = (String::new(), String::new(), None);
        for step in steps(source, matches!(self, Self::Mqweb(_))) {
            let mut reply = String::new();
            let outcome =
                self.issue(source, &step.command, &mut reply).await.and_then(|()| judge(source, &step, &reply));
            let exchange = || [&step.command.text, "\n", &reply].concat();
            trace.keep("txt", || exchange() + "\n");
            match trace.note(&step.name, outcome) {
                Ok(()) if step.is_main => main = if main.is_empty() { exchange() } else { main + "\n" + &exchange() },
                Ok(()) => side.extend([exchange().as_str(), "\n"]),
                Err(error) if step.is_main => {
                    failure = Some(error);
                    break;
                }
                Err(_) => {}
            }
        }
        match self {
            Self::Zosmf(zosmf) => zosmf.disconnect(),
            Self::Mqweb(mqweb) => mqweb.disconnect(),
            Self::Program(..) => {}
        }
        // The main reply comes last, so that the readers can tell whether it stops in mid-line.
        main.insert_str(0, &side);
        failure.map_or(Ok(main), Err)
    }

    async fn issue(&mut self, source: &Source, command: &Command, reply: &mut String) -> Result<()> {
        match self {
            Self::Zosmf(zosmf) => return zosmf.issue(command, reply).await,
            Self::Mqweb(mqweb) => *reply = mqweb.issue(&command.text).await?,
            Self::Program(arguments, folder) => {
                *reply = command::run(source, arguments, folder, &format!("{}\n", command.text)).await?
            }
        }
        if let Some(lines) = reply.starts_with('{').then(|| mq::rest_reply_text(reply)).flatten() {
            *reply = lines;
        }
        Ok(())
    }
}

fn judge(source: &Source, step: &Step, reply: &str) -> Result<()> {
    let has_mark = step.command.has_ended.map(|has_ended| has_ended(reply));
    let verdict = (step.check)(reply);
    if let Some(refusal) = Refusal::find(reply).filter(|_| has_mark == Some(false) || verdict.is_err()) {
        bail!("{} ({})", remedy(source, &refusal, &step.name), refusal.text);
    }
    ensure!(!reply.trim().is_empty(), "the reply is empty");
    let opening =
        || quote(&reply[..reply.floor_char_boundary(4096)], &source.secrets()).chars().take(120).collect::<String>();
    verdict.map_err(|cause| anyhow::anyhow!("{cause}; the reply begins: {}", opening()))?;
    ensure!(
        has_mark != Some(false) || !step.command.needs_mark,
        "the reply stopped before its end mark; if this system never prints one, set require_end_mark: false"
    );
    Ok(())
}

fn remedy(source: &Source, refusal: &Refusal, command: &str) -> String {
    let permit = match source.kind() {
        Kind::Xcf if command == "D CF" => "READ on OPERCMDS MVS.DISPLAY.CF",
        Kind::Xcf => "READ on OPERCMDS MVS.DISPLAY.XCF",
        _ => "authority for this command",
    };
    match refusal.id {
        "IEE345I" | "ICH408I" => format!("the command was refused; the user needs {permit}"),
        "IEE618I" => "the system is not active in this sysplex; check zosmf.system".to_owned(),
        _ if source.kind() == Kind::Xcf => "z/OS does not accept this command; check structures".to_owned(),
        _ => "z/OS does not know this command; check prefix, and that the subsystem is up and takes console commands"
            .to_owned(),
    }
}

/// The main commands come first.
fn steps(source: &Source, is_rest: bool) -> Vec<Step> {
    let settings = &source.settings;
    let mut steps = match source.kind() {
        Kind::Cqs => cqs_steps(source),
        Kind::Mq => mq_steps(source, settings.prefix.as_deref().filter(|_| !is_rest)),
        _ => xcf_steps(&settings.structures),
    };
    // A narrow poll is meant to be cheap.
    steps.retain(|step| step.is_main || settings.side_commands.unwrap_or(settings.structures.is_empty()));
    steps.iter_mut().for_each(|step| step.command.needs_mark &= settings.require_end_mark.unwrap_or(true));
    steps
}

fn step(
    name: &str,
    text: String,
    is_main: bool,
    has_ended: Option<fn(&str) -> bool>,
    check: fn(&str) -> Result<()>,
) -> Step {
    Step {
        name: name.to_owned(),
        command: Command { text, has_ended, needs_mark: has_ended.is_some() },
        is_main,
        check,
    }
}

fn expect(found: bool, what: &str) -> Result<()> {
    ensure!(found, "expected {what}");
    Ok(())
}

fn xcf_steps(structures: &[String]) -> Vec<Step> {
    // Six names keep the command within the console's 126 characters.
    let mut lists: Vec<_> = structures
        .chunks(6)
        .map(|names| if let [only] = names { only.clone() } else { format!("({})", names.join(",")) })
        .collect();
    if structures.is_empty() || structures.iter().any(|pattern| pattern == "*") {
        lists = vec!["ALL".to_owned()];
    }
    let display = |list| {
        let text = format!("D XCF,STR,STRNAME={list}");
        step(&text.clone(), text, true, Some(Displays::has_ended), |reply| {
            expect(reply.contains("IXC360I") || reply.contains("STRNAME:"), "IXC360I")
        })
    };
    let side = |text: &str, check| step(text, text.to_owned(), false, None, check);
    let sides = [
        side("D CF", |reply| {
            expect(Displays::read(reply).facilities.iter().any(|facility| facility.failed.is_none()), "IXL150I")
        }),
        side("D XCF,CF,CFNAME=ALL", |reply| {
            expect(Displays::read(reply).facilities.iter().any(|facility| facility.failed.is_some()), "IXC362I")
        }),
        side("D XCF,POL,TYPE=CFRM", |reply| {
            expect(Displays::read(reply).policy.is_some(), "IXC364I with a policy's name")
        }),
    ];
    lists.into_iter().map(display).chain(sides).collect()
}

/// The names that `/CQQUERY` asks for, or `None` for ALL. IMS takes no patterns, so those are applied to the reply.
pub(super) fn cqs_names(source: &Source) -> Option<&[String]> {
    let names = &source.settings.structures;
    ((1..=5).contains(&names.len()) && !names.iter().any(|name| name.ends_with('*'))).then_some(names)
}

fn cqs_steps(source: &Source) -> Vec<Step> {
    let prefix = source.settings.prefix.as_deref().unwrap_or("/");
    let names = cqs_names(source).map_or_else(|| "ALL".to_owned(), |names| names.join(" "));
    let statistics = format!("CQQUERY STATISTICS STRUCTURE {names}");
    let ims = |name: &str, is_main, check| {
        step(&format!("/{name}"), format!("{prefix}{name}."), is_main, Some(ims::Replies::has_ended), check)
    };
    vec![
        ims(&statistics, true, |reply| expect(!ims::Replies::read(reply).usage.is_empty(), "rows under LEALLOC")),
        ims("DIS STRUCTURE ALL", false, |reply| {
            expect(!ims::Replies::read(reply).status.is_empty(), "rows of structure status")
        }),
    ]
}

fn mq_steps(source: &Source, prefix: Option<&str>) -> Vec<Step> {
    let fixed = [
        "CFSTATUS(*) TYPE(SUMMARY)",
        "CFSTATUS(*) TYPE(CONNECT)",
        "CFSTATUS(*) TYPE(BACKUP)",
        "CFSTATUS(*) TYPE(SMDS)",
        "CFSTRUCT(*) RECOVER",
        "USAGE TYPE(SMDS)",
        "LOG",
    ];
    let patterns: std::collections::BTreeSet<_> =
        source.settings.queues.clone().unwrap_or_else(|| vec!["*".to_owned()]).into_iter().collect();
    let queues = patterns.into_iter().flat_map(|pattern| {
        let name = if pattern.contains(char::is_lowercase) { format!("'{pattern}'") } else { pattern };
        [
            format!("QUEUE({name}) QSGDISP(SHARED) CURDEPTH MAXDEPTH CFSTRUCT"),
            format!("QSTATUS({name}) IPPROCS OPPROCS"),
        ]
    });
    let check = |reply: &str| match mq::Replies::read(reply, None) {
        mq::Replies { failure: Some(failure), .. } if failure.contains("CSQ9016E") => {
            bail!("MQ refused the command; the user needs READ on its MQCMDS profile, such as qmgr.DISPLAY.CFSTATUS")
        }
        mq::Replies { failure: Some(failure), .. } => bail!("the command failed with {failure}"),
        replies => expect(replies.complete.is_some(), "MQ's reply"),
    };
    let display = |(index, operands): (usize, String)| {
        let name = format!("DISPLAY {operands}");
        step(
            &name,
            prefix.map_or_else(|| name.clone(), |prefix| format!("{prefix} {name}")),
            index == 0,
            Some(mq::Replies::has_ended),
            check,
        )
    };
    fixed.into_iter().map(str::to_owned).chain(queues).enumerate().map(display).collect()
}
