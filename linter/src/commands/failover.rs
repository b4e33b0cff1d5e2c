//! `failover`: what moves where when a CF or a machine is lost.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use sysplex_model::cfrm::{Failover, Fate, Load, Move, Policy, Scenario};
use sysplex_model::{Setting, Size};

use super::table::{Table, bar};
use super::write_json;
use crate::Outcome;
use crate::cli::DataFormat;
use crate::discover::discover;
use crate::observed::Observed;
use crate::printable::{counted, listed, printable};
use crate::project::Project;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Policies, or folders that hold them
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: DataFormat,
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Only the policy of this name
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// A D CF capture for the CFs' storage, or an IXC360I for real placement and sizes
    #[arg(long, value_name = "CAPTURE")]
    observed: Vec<PathBuf>,
}

const LIMITS: &str = "This is a model. A structure starts in the first CF of its PREFLIST that its exclusions allow, \
    unless a capture shows otherwise, and moves to the first survivor that has room for it, in the order of RECPRTY. \
    z/OS also weighs connectivity, volatility, CF level and failure isolation, rounds sizes up, and may allocate less \
    than INITSIZE; and not every exploiter can rebuild.";

struct Analysis<'a> {
    name: &'a str,
    path: &'a str,
    skipped: Vec<&'a str>,
    /// What else the figures leave out.
    warnings: Vec<String>,
    /// All is well in the first.
    scenarios: Vec<Scenario<'a>>,
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    let observed = Observed::read(&arguments.observed)?;
    let discovery = discover(&arguments.paths, arguments.config.as_deref())?;
    let (project, unreadable) = Project::read(discovery.candidates, false);
    discovery.failures.into_iter().chain(unreadable).try_for_each(Err)?;
    let sites = project.sites();
    let (mut analyses, mut seen) = (Vec::new(), foldhash::HashSet::default());
    for (linked, policy) in
        sites.iter().flat_map(|linked| linked.site.policies().iter().map(move |policy| (linked, policy.definition)))
    {
        let name = policy.name().unwrap_or("(fragment)");
        if !policy.facilities().is_empty()
            && arguments.policy.as_deref().is_none_or(|wanted| name.eq_ignore_ascii_case(wanted))
            && seen.insert(policy.span())
        {
            let failover = observed.failover(policy, linked.facts);
            let scenarios = [failover.normal()].into_iter().chain(failover.losses()).collect();
            ensure!(
                policy.facilities().len() <= Failover::MAX_FACILITIES,
                "{name} has more than {} CFs",
                Failover::MAX_FACILITIES
            );
            analyses.push(Analysis {
                name,
                path: &project.source(policy.span()).candidate.shown,
                skipped: failover.skipped().to_vec(),
                warnings: warnings(policy, &observed),
                scenarios,
            });
        }
    }
    ensure!(
        !analyses.is_empty(),
        "found no CFRM policy with CF statements{}",
        arguments.policy.as_ref().map(|name| format!(" named {name}")).unwrap_or_default()
    );

    if arguments.format == DataFormat::Json {
        let policies = analyses.iter().map(|it| {
            let scenarios: Value = it.scenarios.iter().map(|scenario| as_json(scenario, it)).collect();
            json!({
                "policy": it.name,
                "path": it.path,
                "skipped": it.skipped,
                "warnings": it.warnings,
                "scenarios": scenarios,
            })
        });
        write_json(output, &json!({"version": 1, "policies": policies.collect::<Value>(), "limits": LIMITS}))?;
    } else {
        analyses.iter().try_for_each(|analysis| write_text(analysis, output))?;
        writeln!(output, "{}", textwrap::fill(LIMITS, 100))?;
    }
    Ok(if analyses.iter().flat_map(|analysis| &analysis.scenarios).all(fits) {
        Outcome::Clean
    } else {
        Outcome::Findings
    })
}

fn warnings(policy: &Policy, observed: &Observed) -> Vec<String> {
    let mut warnings = Vec::new();
    if policy.header().is_some() && !policy.is_whole() {
        warnings.push("part of the policy was not read, and is not counted; `sysplex-lint check` says why".to_owned());
    }
    for facility in policy.facilities().iter().filter(|facility| facility.size("DUMPSPACE") == Setting::Unknown) {
        warnings.push(format!("the DUMPSPACE of {} is not known, and is not counted", facility.label()));
    }
    let strays = observed.strays(policy);
    if !strays.is_empty() {
        warnings.push(format!("allocated, but not in the policy, and not counted: {}", listed(strays)));
    }
    warnings
}

fn is_homeless(moved: &Move<'_>) -> bool {
    matches!(moved.fate, Fate::NoRoom | Fate::NoCandidate)
}

fn fits(scenario: &Scenario<'_>) -> bool {
    !scenario.moves.iter().any(is_homeless) && !scenario.loads.iter().any(Load::is_overcommitted)
}

/// Its name in JSON, the CF concerned, and its words before that CF.
fn describe<'a>(fate: Fate<'a>) -> (&'static str, Option<&'a str>, &'static str) {
    match fate {
        Fate::Rebuilt(cf) => ("rebuilt", Some(cf), "is rebuilt in "),
        Fate::Simplex(cf) => ("simplex", Some(cf), "goes on without a second copy, in "),
        Fate::Reduplexed(cf) => ("reduplexed", Some(cf), "goes on, with a new second copy in "),
        Fate::NoRoom => ("no-room", None, "HAS NOWHERE TO GO: no CF of its PREFLIST has room"),
        _ => ("no-candidate", None, "HAS NOWHERE TO GO: no CF of its PREFLIST is left"),
    }
}

fn as_json(scenario: &Scenario<'_>, analysis: &Analysis<'_>) -> Value {
    let cfs = scenario.loads.iter().map(|load| {
        json!({
            "cf": load.cf,
            "storage_bytes": load.storage.map(Size::bytes),
            "initsize_bytes": load.initial.bytes(),
            "size_bytes": load.max.bytes(),
            "structures": load.structures,
        })
    });
    let moves = scenario.moves.iter().map(|moved| {
        let (outcome, cf, _) = describe(moved.fate);
        json!({"structure": moved.structure, "bytes": moved.size.bytes(), "outcome": outcome, "cf": cf})
    });
    // With a CF of unknown size, or with something left out, nothing proves that the structures fit.
    let is_all_known = scenario.loads.iter().all(|load| load.storage.is_some())
        && analysis.skipped.is_empty()
        && analysis.warnings.is_empty();
    let verdict = Some(fits(scenario)).filter(|fits| !fits || is_all_known);
    json!({"lost": scenario.lost, "fits": verdict, "cfs": cfs.collect::<Value>(), "moves": moves.collect::<Value>()})
}

fn write_text(analysis: &Analysis<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "{}", printable(&format!("Policy {} ({})", analysis.name, analysis.path)))?;
    analysis.warnings.iter().try_for_each(|warning| writeln!(output, "warning: {}", printable(warning)))?;
    if !analysis.skipped.is_empty() {
        writeln!(output, "Left out, for a size or a CF that is not known: {}", printable(&listed(&analysis.skipped)))?;
    }
    if analysis.scenarios.iter().flat_map(|scenario| &scenario.loads).any(|load| load.storage.is_none()) {
        writeln!(
            output,
            "A CF of unknown size is taken to have room. Give [cf.NAME] storage in sysplex-lint.toml, or a D CF capture with --observed."
        )?;
    }
    for scenario in &analysis.scenarios {
        let title = match &scenario.lost[..] {
            [] => "With every CF".to_owned(),
            [cf] => format!("Without {cf}"),
            machine => format!("Without the machine of {}", listed(machine)),
        };
        writeln!(output, "\n{}{}", printable(&title), if fits(scenario) { "" } else { ": DOES NOT FIT" })?;
        let mut loads = Table::default();
        loads.row(&[&"CF", &"Storage", &"At INITSIZE, with dump space", &"At SIZE", &""]);
        for load in &scenario.loads {
            let share = |size: Size| load.storage.map(|storage| size.bytes() as f64 / storage.bytes() as f64);
            let gauge = |size: Size| {
                format!(
                    "{}{}",
                    share(size).map(|share| format!("{} {:3.0}% ", bar(share), share * 100.0)).unwrap_or_default(),
                    size.rounded()
                )
            };
            loads.row(&[
                &load.cf,
                &load.storage.map_or_else(|| "?".to_owned(), Size::rounded),
                &gauge(load.initial),
                &gauge(load.max),
                &counted(load.structures, "structure"),
            ]);
        }
        loads.write("  ", output)?;
        let mut moves = Table::default();
        for moved in scenario
            .moves
            .iter()
            .filter(|moved| is_homeless(moved))
            .chain(scenario.moves.iter().filter(|moved| !is_homeless(moved)))
        {
            let (_, cf, words) = describe(moved.fate);
            moves.row(&[&moved.structure, &moved.size.rounded(), &format!("{words}{}", cf.unwrap_or_default())]);
        }
        moves.write("    ", output)?;
    }
    Ok(writeln!(output)?)
}
