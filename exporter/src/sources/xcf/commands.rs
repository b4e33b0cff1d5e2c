//! The z/OS display commands that an `xcf` source sends.

use anyhow::{Result, ensure};
use sysplex_model::xcf::Displays;

use super::Settings;
use crate::sources::console::{Advice, Script, Step};
use crate::transport::{Command, EndMark};

/// Six names keep a command within the console's 126 characters.
const MAX_NAMES_PER_COMMAND: usize = 6;

const XCF_ADVICE: Advice = Advice {
    permit: "READ on OPERCMDS MVS.DISPLAY.XCF",
    if_invalid: "z/OS does not accept this command; check structures",
};
const CF_ADVICE: Advice = Advice { permit: "READ on OPERCMDS MVS.DISPLAY.CF", ..XCF_ADVICE };

pub(super) fn script(settings: &Settings) -> Script {
    let end_mark = settings.console.end_mark(Displays::has_ended);
    let mut main = Vec::new();
    for names in name_lists(&settings.structures.filter.patterns) {
        main.push(step(&format!("D XCF,STR,STRNAME={names}"), end_mark, check_structures, XCF_ADVICE));
    }
    let side = vec![
        step("D CF", EndMark::None, check_facility_storage, CF_ADVICE),
        step("D XCF,CF,CFNAME=ALL", EndMark::None, check_facility_status, XCF_ADVICE),
        step("D XCF,POL,TYPE=CFRM", EndMark::None, check_policy, XCF_ADVICE),
    ];
    Script { main, side, options: settings.console, queue_manager: None }
}

fn step(text: &str, end_mark: EndMark, check: fn(&str) -> Result<()>, advice: Advice) -> Step {
    Step { name: text.to_owned(), command: Command { text: text.to_owned(), end_mark }, check, advice }
}

/// The values of `STRNAME=`, one for each command.
fn name_lists(patterns: &[String]) -> Vec<String> {
    if patterns.is_empty() || patterns.iter().any(|pattern| pattern == "*") {
        return vec!["ALL".to_owned()];
    }
    let mut lists = Vec::new();
    for names in patterns.chunks(MAX_NAMES_PER_COMMAND) {
        match names {
            [only] => lists.push(only.clone()),
            several => lists.push(format!("({})", several.join(","))),
        }
    }
    lists
}

fn check_structures(reply: &str) -> Result<()> {
    ensure!(reply.contains("IXC360I") || reply.contains("STRNAME:"), "expected IXC360I");
    Ok(())
}

/// Of the two displays of coupling facilities, this is the one that does not say whether they have failed.
fn check_facility_storage(reply: &str) -> Result<()> {
    let facilities = Displays::read(reply).facilities;
    ensure!(facilities.iter().any(|facility| facility.failed.is_none()), "expected IXL150I");
    Ok(())
}

fn check_facility_status(reply: &str) -> Result<()> {
    let facilities = Displays::read(reply).facilities;
    ensure!(facilities.iter().any(|facility| facility.failed.is_some()), "expected IXC362I");
    Ok(())
}

fn check_policy(reply: &str) -> Result<()> {
    ensure!(Displays::read(reply).policy.is_some(), "expected IXC364I with a policy's name");
    Ok(())
}
