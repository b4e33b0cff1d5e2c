//! The files of one run, parsed and linked into sites. It is given bytes, and does no I/O.

mod capture;
mod edit;
mod input;
mod observed;
mod sites;

pub use capture::Capture;
pub(crate) use edit::replace_value;
pub(crate) use input::Unreadable;
pub use input::{Input, Origin, OriginKind};
pub(crate) use observed::Duties;
pub use observed::Observed;
use rayon::prelude::*;
pub(crate) use sites::{LinkedSite, roles_by_place};
use sysplex_model::site::{File, resolve_inputs};
use sysplex_model::text::{FileId, NotText, Span, Text};
use sysplex_model::{Kind, Member};

use crate::config::{Config, Scope};
use crate::diagnostic::slashed;

/// The files of one run. A [`Span`]'s file id is an index into both lists.
pub struct Project {
    /// Where each file comes from, and its text.
    pub(crate) inputs: Vec<InputFile>,
    /// What each file defines. The model wants these in a list of their own.
    pub(crate) files: Vec<File>,
}

/// An [`Input`] after parsing.
pub(crate) struct InputFile {
    pub(crate) origin: Origin,
    pub(crate) scope: Scope,
    /// `None` unless the file is a member, so that the rest of a repository takes no memory.
    pub(crate) text: Option<Text>,
    /// A member's bytes as stored. Kept only for [`Purpose::Fix`].
    pub(crate) bytes: Option<Vec<u8>>,
    /// It is a packed library, which may well hold members.
    pub(crate) is_xmit: bool,
    /// Why the file could not be read.
    pub(crate) failure: Option<anyhow::Error>,
}

/// What a project is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only the decoded text is kept.
    Check,
    /// The stored bytes are kept too, so that a fix can leave their encoding as it is.
    Fix,
}

impl Project {
    /// Parses the inputs, in parallel. Findings come in the order of these inputs.
    pub fn new(inputs: Vec<Input>, purpose: Purpose) -> Self {
        Self::parse(inputs.into_par_iter().map(Ok), purpose)
    }

    /// Like [`new`](Self::new), for inputs that are read as they are asked for, so that few are in memory at once.
    pub(crate) fn parse(
        inputs: impl IndexedParallelIterator<Item = Result<Input, Unreadable>>,
        purpose: Purpose,
    ) -> Self {
        let parsed = inputs.enumerate().map(|(id, input)| parse_if_readable(id as FileId, input, purpose));
        let (inputs, mut files): (Vec<InputFile>, Vec<File>) = parsed.collect();
        resolve_inputs(&mut files);
        Self { inputs, files }
    }

    /// Gives some files new content, with the same result as parsing all of them again.
    ///
    /// Returns false if none of those files is or was anything to us, so that the findings are still the same.
    #[cfg(feature = "server")]
    pub(crate) fn replace(&mut self, changes: Vec<(FileId, Result<Input, Unreadable>)>) -> bool {
        let mut matters = false;
        for (id, input) in changes {
            let at = id as usize;
            matters |= self.is_of_interest(at);
            (self.inputs[at], self.files[at]) = parse_if_readable(id, input, Purpose::Check);
            matters |= self.is_of_interest(at);
        }
        if !matters {
            return false;
        }
        // What the other files have added to these may no longer hold.
        self.files.par_iter_mut().zip(&self.inputs).enumerate().for_each(|(id, (file, input))| {
            if file.is_completed()
                && let Some(text) = &input.text
            {
                let member = Member::read_at(id as FileId, &file.path, text, &input.scope.config.mqmr_names());
                *file = File::new(file.path.clone(), member);
            }
        });
        resolve_inputs(&mut self.files);
        true
    }

    #[cfg(feature = "server")]
    fn is_of_interest(&self, at: usize) -> bool {
        let member = &self.files[at].member;
        !member.kinds.is_empty() || member.is_for_other_data || self.inputs[at].is_xmit
    }

    /// The readable files, parsed anew from the bytes that they hold after a fix.
    pub(crate) fn reparse(self) -> Self {
        let readable = self.inputs.into_iter().filter(|file| file.failure.is_none());
        let inputs = readable.map(|file| Input {
            origin: file.origin,
            bytes: file.bytes.unwrap_or_default(),
            scope: file.scope,
        });
        Self::new(inputs.collect(), Purpose::Fix)
    }

    /// Where the file that `span` is in comes from.
    pub fn origin(&self, span: Span) -> &Origin {
        &self.input(span).origin
    }

    /// The text of the file that `span` is in. `None` if that file is not a member.
    pub fn text(&self, span: Span) -> Option<&Text> {
        self.input(span).text.as_ref()
    }

    /// The line on which `span` starts, from 1.
    pub(crate) fn line(&self, span: Span) -> usize {
        self.text(span).map_or(1, |text| text.position(span.start()).line)
    }

    /// `path:line`.
    pub(crate) fn place(&self, span: Span) -> String {
        format!("{}:{}", self.origin(span).shown, self.line(span))
    }

    /// Whether `span` is in a listing or a punched library. Those are records of the past, and are never edited.
    pub(crate) fn is_in_printout(&self, span: Span) -> bool {
        let member = &self.file(span).member;
        member.kinds.contains(&Kind::CfrmReport) || member.is_punched
    }

    /// The config that governs the file that `span` is in.
    pub(crate) fn config(&self, span: Span) -> &Config {
        &self.input(span).scope.config
    }

    /// The definitions of the file that `span` is in.
    pub(crate) fn file(&self, span: Span) -> &File {
        &self.files[span.file() as usize]
    }

    pub(crate) fn input(&self, span: Span) -> &InputFile {
        &self.inputs[span.file() as usize]
    }

    /// The files that were recognised as members.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&InputFile, &File)> {
        self.inputs.iter().zip(&self.files).filter(|(_, file)| !file.member.kinds.is_empty())
    }

    /// Whether no file was found in a folder. Such a run may well see only part of a site.
    pub(crate) fn has_only_named_files(&self) -> bool {
        self.inputs.iter().all(|file| file.origin.kind != OriginKind::FoundInFolder)
    }
}

impl InputFile {
    /// Whether the user asked for this very file and it was read, so that it is owed an answer even if it is no member.
    pub(crate) fn is_named_and_readable(&self) -> bool {
        self.origin.is_named() && self.failure.is_none()
    }
}

fn parse_if_readable(id: FileId, input: Result<Input, Unreadable>, purpose: Purpose) -> (InputFile, File) {
    match input {
        Ok(input) => parse_input(id, input, purpose),
        Err(unreadable) => stand_in_for(unreadable),
    }
}

fn parse_input(id: FileId, Input { origin, bytes, scope }: Input, purpose: Purpose) -> (InputFile, File) {
    let stored_bytes = match purpose {
        Purpose::Check => None,
        Purpose::Fix => Some(bytes.clone()),
    };
    let mut input = InputFile { origin, scope, text: None, bytes: None, is_xmit: false, failure: None };
    let path = slashed(&input.origin.absolute);
    let mut member = Member::default();
    let decoded = Text::decode(bytes);
    input.is_xmit = matches!(decoded, Err(NotText::Xmit));
    // Bytes that are not text are one more kind of file that is no member.
    if let Ok(text) = decoded {
        member = Member::read_at(id, &path, &text, &input.scope.config.mqmr_names());
        if !member.kinds.is_empty() {
            input.text = Some(text);
        }
        // What a job reads must be known again when the project is parsed after a fix.
        if !member.kinds.is_empty() || member.is_for_other_data {
            input.bytes = stored_bytes;
        }
    }
    let file = File::new(path, member);
    (input, file)
}

/// An unreadable file keeps its place in the run, as one that defines nothing.
fn stand_in_for(Unreadable { origin, scope, error }: Unreadable) -> (InputFile, File) {
    let file = File::new(slashed(&origin.absolute), Member::default());
    (InputFile { origin, scope, text: None, bytes: None, is_xmit: false, failure: Some(error) }, file)
}
