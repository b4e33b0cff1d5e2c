//! What a file is, and everything that it defines.
//!
//! `recognise` tells a text's kind by the tables in `kinds` and `extracts`, which also have each kind's reader.
//! `reader` and `job` find the members inside jobs and unloaded libraries.

mod csqutil;
mod extracts;
mod job;
mod kinds;
mod library;
mod limits;
mod parts;
mod reader;
mod recognise;

pub(crate) use csqutil::CommandDataSet;
pub(crate) use job::{DataSet, Piece, Sysin};
pub(crate) use library::{file_name_of, library_name, member_name, member_name_of, stored_name};
pub(crate) use parts::Definition;
pub(crate) use reader::outline_file;
pub use recognise::may_be_member;

use crate::broker::Dispatcher;
use crate::cfrm::{CdsFormat, Policy};
use crate::ims::ProclibMember;
use crate::kind::Kind;
use crate::logr;
use crate::mq::{MqmrNames, Route, Script};
use crate::problem::Problem;
use crate::statement::{Extract, Statement};
use crate::structure_ref::StructureRef;
use crate::text::{FileId, Span, Text};

/// The definitions in one file: a member, or a job with any number of them in its steps.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Member {
    /// Each kind of text that the file has, once and in order. Empty if the file is nothing that we read.
    pub kinds: Vec<Kind>,
    /// CFRM policies and fragments of policies, from the utility's input or from its listing.
    pub policies: Vec<Policy>,
    /// The CFRM couple data sets that it formats.
    pub formats: Vec<CdsFormat>,
    /// System Logger definitions. Job steps that are sure to run one after another add up to one entry.
    pub logr: Vec<logr::Definitions>,
    /// The members of IMS shared queues and CQS.
    pub ims: Vec<ProclibMember>,
    /// Scripts of MQ commands.
    pub mqsc: Vec<Script>,
    /// CSQ6SYSP and CSQ6LOGP calls.
    pub zparm: Vec<Statement>,
    /// The routes from queue to queue that an MQ Message Replication IniFile sets up.
    pub mqmr: Vec<Route>,
    /// The broker dispatcher's settings, if the file is those.
    pub dispatchers: Vec<Dispatcher>,
    /// What was read of the parmlib members, start procedures and others of which we know only some keywords.
    pub extracts: Vec<Extract>,
    /// What the readers could not accept.
    pub problems: Vec<Problem>,
    /// The comments that contain `sysplex-lint:`.
    pub directives: Vec<Span>,
    /// The extent of each statement, in order. Filled only if there are directives, since it serves to place them.
    pub statements: Vec<Span>,
    /// It has a policy, a format job or a listing for a part of z/OS that we do not model, such as ARM or SFM.
    pub is_for_other_data: bool,
    /// It is IEBPTPCH's copy of a library, which nobody edits.
    pub is_punched: bool,
    /// It is a whole library, in the form of IEBUPDTE or of IEBPTPCH.
    pub is_library: bool,
    /// The inputs of its IXCMIAPU steps that only the other files of a run can complete.
    pub(crate) inputs: Vec<Sysin>,
    /// The names that its jobs store in-stream members under.
    pub(crate) stored_member_names: Vec<String>,
    /// For each of its ZPARM calls that is in a stored member, in order: the call's place, and that member's name.
    zparm_names: Vec<(Span, String)>,
    /// The data sets from which its CSQUTIL steps read commands.
    pub(crate) command_data_sets: Vec<CommandDataSet>,
}

impl Member {
    /// Recognises the text and reads it. Every span in the result names `file`.
    pub fn read(file: FileId, text: &Text) -> Self {
        Self::read_with(file, text, &MqmrNames::default())
    }

    /// Like [`read`](Self::read), with a site's own names for the parts of an MQMR IniFile.
    pub fn read_with(file: FileId, text: &Text, mqmr_names: &MqmrNames) -> Self {
        Self::read_at(file, "", text, mqmr_names)
    }

    /// Like [`read_with`](Self::read_with), for the file at `path`. Its name decides only where its text fits two kinds.
    pub fn read_at(file: FileId, path: &str, text: &Text, mqmr_names: &MqmrNames) -> Self {
        reader::read_file(file, &member_name_of(path), text, mqmr_names)
    }

    /// The name of the stored member that one of its ZPARM calls is in.
    pub(crate) fn zparm_name(&self, call: &Statement) -> Option<&str> {
        let index = self.zparm_names.binary_search_by_key(&call.span(), |(span, _)| *span).ok()?;
        Some(&self.zparm_names[index].1)
    }

    /// The CF structures that it needs. Those of MQSC scripts are not among them, since their names start with that of
    /// the queue sharing group: see [`Group::structure_refs`](crate::mq::Group::structure_refs).
    pub fn structure_refs(&self) -> Vec<StructureRef> {
        self.parts().into_iter().flat_map(|part| part.refs).collect()
    }
}
