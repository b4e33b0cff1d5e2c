//! Makes sources of saved replies, by what the files hold.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sysplex_model::broker::{Phase, State, StateCounts};
use sysplex_model::mq::SmfReader;
use sysplex_model::text::Text;
use sysplex_model::{Kind as MemberKind, Member};

use crate::cli::Cli;
use crate::config::{Kind, Settings, Source};
use crate::files::{self, MOST_REPLY_BYTES, Watched};

/// Words that only one kind of reply has.
const SIGNS: [(Kind, &[&str]); 4] = [
    (Kind::Xcf, &["IXC360I", "STRNAME: ", "IXL150I", "IXC361I", "IXC362I", "IXC364I"]),
    (Kind::Cqs, &["LEALLOC", "STRUCTURE NAME    TYPE"]),
    (Kind::Rmf, &["CFAPSTRU", "CFOPNAM", "id=\"GPM"]),
    (Kind::Mq, &["CSQM201I", "CSQN205I", "CSQM440I", "CSQM401I", "CSQM441I", "CSQE280I", "CSQJ370I", "CSQX831I"]),
];

/// In a folder, other files are skipped. A named file that is not understood becomes a source that fails and says why.
pub(crate) fn sources(cli: &Cli, watched: &mut Watched) -> Result<Vec<Source>> {
    let (mut found, mut properties): (Vec<(Kind, PathBuf)>, _) = (Vec::new(), Vec::new());
    for named in &cli.capture {
        if !named.is_dir() {
            let kinds = kinds_of(named, &mut properties).unwrap_or_default();
            let guess = (kinds.is_empty() && !properties.contains(named)).then(|| likeliest_kind(named));
            found.extend(kinds.into_iter().chain(guess).map(|kind| (kind, named.clone())));
            continue;
        }
        watched.add(named);
        for path in files::below(named)? {
            // One that was only just created is looked at again once it is written.
            if path.metadata().is_ok_and(|file| file.len() == 0) {
                watched.add(&path);
            }
            // A folder's members, or its SMF files, make one source.
            let is_whole_folder = |kind| matches!(kind, Kind::Definitions | Kind::MqSmf);
            found.extend(
                kinds_of(&path, &mut properties)?
                    .into_iter()
                    .map(|kind| (kind, if is_whole_folder(kind) { named.clone() } else { path.clone() })),
            );
        }
    }
    found.sort();
    found.dedup();
    ensure!(!found.is_empty(), "found no reply that this program reads");

    let stem = |path: &Path| split_name(path).0;
    let source = |(kind, path): &(Kind, PathBuf)| {
        let is_ambiguous = found.iter().filter(|(_, other)| stem(other) == stem(path)).count() > 1;
        let name = if is_ambiguous { format!("{}:{}", kind.as_str(), path.display()) } else { stem(path) };
        let settings = Settings {
            name: name.replace(char::is_control, "?"),
            kind: *kind,
            sysplex: Some(cli.sysplex.clone()),
            qsg: cli.qsg.clone().filter(|_| matches!(kind, Kind::Mq | Kind::MqSmf)),
            properties: properties.first().filter(|_| *kind == Kind::Broker && properties.len() == 1).cloned(),
            file: Some(path.clone()),
            ..Settings::default()
        };
        Ok(Source { is_capture: true, ..Source::new(settings, Path::new(""), &mut Watched::default())? })
    };
    found.iter().map(source).collect()
}

/// A file's stem, and the kind in a name such as `plex1.kind-xcf.txt`, which `doctor --save` gives.
fn split_name(path: &Path) -> (String, Option<Kind>) {
    let stem = path.file_stem().map_or("capture".into(), |stem| stem.to_string_lossy());
    let saved = [Kind::Xcf, Kind::Rmf, Kind::Cqs, Kind::Mq, Kind::Broker].into_iter().find_map(|kind| {
        let name = stem.strip_suffix(kind.as_str())?.strip_suffix(".kind-")?;
        Some((name.to_owned(), Some(kind))).filter(|_| !name.is_empty())
    });
    saved.unwrap_or_else(|| (stem.into_owned(), None))
}

/// The kind whose reader will best say what is wrong with a file.
fn likeliest_kind(path: &Path) -> Kind {
    let mentions_states = |head: Text| {
        ["STATE", "EXECUTING"].iter().any(|word| head.as_str().to_ascii_uppercase().contains(word))
            && !head.as_str().contains("IXC")
    };
    if files::read_head(path).is_ok_and(|head| head.is_some_and(mentions_states)) { Kind::Broker } else { Kind::Xcf }
}

fn kinds_of(path: &Path, properties: &mut Vec<PathBuf>) -> Result<Vec<Kind>> {
    let Some(head) = files::read_head(path)? else { return Ok(Vec::new()) };
    let first_line = head.as_str().lines().next().unwrap_or_default();
    match SmfReader::default().start_file(first_line) {
        Ok(is_used) => return Ok(Vec::from_iter(is_used.then_some(Kind::MqSmf))),
        Err(_) if path.file_name().is_some_and(|name| name.to_string_lossy().contains("SMF-")) => {
            return Ok(vec![Kind::MqSmf]);
        }
        Err(_) => {}
    }
    let member_kinds = Member::read(0, &head).kinds;
    if !member_kinds.is_empty() {
        properties.extend(member_kinds.contains(&MemberKind::Dispatcher).then(|| path.to_owned()));
        let is_used = member_kinds
            .iter()
            .any(|kind| matches!(kind, MemberKind::Cfrm | MemberKind::CfrmReport | MemberKind::Cqssg));
        return Ok(Vec::from_iter(is_used.then_some(Kind::Definitions)));
    }
    // A log may have its displays anywhere. One past the limit is judged by its head, and then fails by name.
    let text = files::read_text(path, MOST_REPLY_BYTES).unwrap_or(head);
    let kinds: Vec<_> = SIGNS
        .iter()
        .filter(|(_, signs)| signs.iter().any(|sign| text.as_str().contains(sign)))
        .map(|(kind, _)| *kind)
        .collect();
    let by_name_or_rows = || split_name(path).1.or_else(|| holds_broker_rows(&text).then_some(Kind::Broker));
    Ok(if kinds.is_empty() { Vec::from_iter(by_name_or_rows()) } else { kinds })
}

/// Two columns of numbers could be anything, so a heading or a name must say that they are states.
fn holds_broker_rows(text: &Text) -> bool {
    let is_named = |counts: &StateCounts| {
        counts.jobs.keys().any(|state| matches!(state, State::Name(name) if Phase::of_name(name).is_some()))
    };
    let has_codes = |counts: &StateCounts| {
        counts.jobs.keys().all(|state| matches!(state, State::Code(_)))
            && text.as_str().to_ascii_uppercase().contains("STAT")
    };
    StateCounts::read(text.as_str()).is_ok_and(|counts| is_named(&counts) || has_codes(&counts))
}
