//! `--capture`: makes sources of saved replies and members, by what the files hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;

use anyhow::{Result, ensure};
use sysplex_model::capture::{self, ReadOptions, ReplyKind};
use sysplex_model::text::is_unprintable;
use sysplex_model::{Kind, Member};

use super::console_text::{ConsoleText, head_of_long_log};
use super::{FileLayout, Source};
use crate::config::{SourceEntry, SourceKind};
use crate::files::{self, MAX_REPLY_BYTES, Watched};

/// The command line's `--capture`, `--sysplex` and `--qsg`.
pub(crate) struct Captures<'a> {
    pub(crate) paths: &'a [PathBuf],
    pub(crate) sysplex: &'a str,
    pub(crate) qsg: Option<&'a str>,
}

/// In a folder, other files are skipped. A named file that is not understood becomes a source that fails and says why.
pub(crate) fn sources(captures: &Captures<'_>, watched: &mut Watched) -> Result<Vec<Source>> {
    let mut found = Found::default();
    for path in captures.paths {
        if path.is_dir() {
            found.add_folder(path, watched)?;
        } else {
            found.add_named_file(path);
        }
    }
    ensure!(!found.inputs.is_empty(), "found no reply that this program reads");

    let mut uses_of_name: BTreeMap<String, usize> = BTreeMap::new();
    for input in &found.inputs {
        *uses_of_name.entry(short_name(&input.path)).or_default() += 1;
    }
    let mut sources = Vec::new();
    for Input { kind, path } in &found.inputs {
        let mut name = short_name(path);
        if uses_of_name.get(&name) != Some(&1) {
            name = format!("{}:{}", kind.name(), path.display());
        }
        let mut entry = SourceEntry {
            name: name.replace(is_unprintable, "?"),
            kind: *kind,
            sysplex: Some(captures.sysplex.to_owned()),
            file: Some(path.clone()),
            ..SourceEntry::default()
        };
        if kind.info().keys.contains(&"qsg") {
            entry.qsg = captures.qsg.map(str::to_owned);
        }
        // With several properties files, nothing says which belongs to which broker.
        if kind.info().keys.contains(&"properties")
            && let [only] = &found.properties[..]
        {
            entry.properties = Some(only.clone());
        }
        let mut source = Source::new(entry, Path::new(""), &mut Watched::default())?;
        source.is_capture = true;
        sources.push(source);
    }
    Ok(sources)
}

#[derive(Default)]
struct Found {
    inputs: BTreeSet<Input>,
    /// The broker dispatchers' properties files.
    properties: Vec<PathBuf>,
}

/// What becomes one source.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Input {
    kind: SourceKind,
    path: PathBuf,
}

impl Found {
    fn add_folder(&mut self, folder: &Path, watched: &mut Watched) -> Result<()> {
        watched.add(folder);
        for file in files::below(folder)? {
            // A file that was only just created is looked at again once it is written.
            if file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
                watched.add(&file);
            }
            for kind in self.look_at(&file)? {
                let path = match kind.info().files {
                    FileLayout::OneFile | FileLayout::Followed => file.clone(),
                    FileLayout::Folder | FileLayout::LargeFolder => folder.to_owned(),
                };
                self.inputs.insert(Input { kind, path });
            }
        }
        Ok(())
    }

    fn add_named_file(&mut self, path: &Path) {
        // If it cannot be read, its source will say so at the first poll.
        let mut kinds = self.look_at(path).unwrap_or_default();
        if kinds.is_empty() && !self.properties.iter().any(|known| known == path) {
            let head = files::read_head(path).ok().flatten();
            kinds = readers_of(&[capture::likeliest_kind(head.as_ref().map_or("", |head| head.as_str()))]);
        }
        for kind in kinds {
            self.inputs.insert(Input { kind, path: path.to_owned() });
        }
    }

    /// Returns the kinds of source that can use a file, and notes it if it is a dispatcher's properties.
    fn look_at(&mut self, path: &Path) -> Result<Vec<SourceKind>> {
        let Some(head) = files::read_head(path)? else { return Ok(Vec::new()) };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(kind) = capture::recognise_by_head(&name, head.as_str()) {
            return Ok(readers_of(&[kind]));
        }

        let member_kinds = Member::read(0, &head).kinds;
        if member_kinds.contains(&Kind::Dispatcher) {
            self.properties.push(path.to_owned());
        }
        if member_kinds.iter().any(|kind| [Kind::Cfrm, Kind::CfrmReport, Kind::Cqssg].contains(kind)) {
            return Ok(vec![SourceKind::Definitions]);
        }
        if !member_kinds.is_empty() {
            return Ok(Vec::new());
        }

        // A log may have its displays anywhere.
        if head_of_long_log(path)?.is_some() {
            let options = ReadOptions::new(&[ReplyKind::Xcf, ReplyKind::Cqs, ReplyKind::Mq]);
            let kinds = ConsoleText::log(path, &head, &AtomicU64::default()).read(&options)?.kinds();
            if !kinds.is_empty() {
                return Ok(readers_of(&kinds));
            }
        }
        // Any other file past the size limit is judged by its head, and its source will then name the limit.
        let text = files::read_text(path, MAX_REPLY_BYTES).unwrap_or(head);
        let unwrapped = capture::unwrap_reply(text.as_str());
        Ok(readers_of(&capture::recognise(&name, unwrapped.as_deref().unwrap_or(text.as_str()))))
    }
}

/// The kinds of source that read any of these replies.
fn readers_of(replies: &[ReplyKind]) -> Vec<SourceKind> {
    let reads_one = |kind: &SourceKind| kind.info().reads.is_some_and(|reply| replies.contains(&reply));
    SourceKind::ALL.into_iter().filter(reads_one).collect()
}

/// A file's name without its ending, and without the `.kind-xcf` that `doctor --save` adds.
fn short_name(path: &Path) -> String {
    let Some(stem) = path.file_stem() else { return "capture".to_owned() };
    let stem = stem.to_string_lossy();
    // `doctor` saves only the kinds that read one file.
    if let Some((name, kind)) = stem.rsplit_once(".kind-")
        && !name.is_empty()
        && SourceKind::ALL.iter().any(|known| known.name() == kind && known.info().files == FileLayout::OneFile)
    {
        return name.to_owned();
    }
    stem.into_owned()
}
