//! Reads one structure's part of an IXC360I message, a line at a time.
//!
//! That part has a few lines of its own, such as STATUS and TYPE. Sections follow for the policy, for each instance
//! and for the connectors. What a label means depends on the section that it is in.

use super::display_line::{DisplayLine, LineError};
use super::names::is_facility_name;
use super::usage::{PoolKind, Table};
use super::{Connector, Instance, LivePolicy, LiveStructure, Role, StructureType, exploiter, usage};
use crate::cfrm::keys;
use crate::number::integer;

pub(super) struct StructureReader {
    structure: LiveStructure,
    /// The indentation of the `STRNAME:` line.
    name_indent: usize,
    /// Whether a line was indented further than that. None is if the text has lost its indentation.
    is_indented: bool,
    section: Section,
    table: Table,
    /// The keyword of the list on the line before, which may go on in this line.
    open_list: Option<&'static str>,
    /// The lines of STATUS, joined by blanks.
    status: Option<String>,
    duplexing_headings: usize,
    /// The number after `# CONNECTIONS`.
    stated_connections: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// The structure's first lines.
    Head,
    /// STATUS, which is among the first lines and may take several.
    Status,
    Policy,
    PendingPolicy,
    Instance,
    /// An instance that is being deallocated, repeats a role, or is of a kind that we do not know.
    IgnoredInstance,
    Connectors,
}

impl Section {
    fn is_in_head(self) -> bool {
        matches!(self, Self::Head | Self::Status)
    }
}

/// How much of a structure's part the text holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// The next structure or the end of the display follows it.
    Whole,
    /// The text stops within it.
    CutShort,
}

impl StructureReader {
    pub(super) fn new(name: &str, name_indent: usize) -> Self {
        Self {
            structure: LiveStructure { name: name.to_owned(), ..LiveStructure::default() },
            name_indent,
            is_indented: false,
            section: Section::Head,
            table: Table::None,
            open_list: None,
            status: None,
            duplexing_headings: 0,
            stated_connections: None,
        }
    }

    /// Whether an `EVENT MANAGEMENT` line is the trailer that ends the display.
    ///
    /// Each structure has a line with that label too, indented and among its first lines.
    pub(super) fn is_trailer(&self, line: DisplayLine<'_>) -> bool {
        if line.value.contains("MANAGER SYSTEM NAME") {
            return true;
        }
        line.indent <= self.name_indent && (self.is_indented || !self.section.is_in_head())
    }

    /// Takes the structure's next line, or says why it was skipped.
    pub(super) fn read_line(&mut self, line: DisplayLine<'_>) -> Result<(), LineError> {
        if line.may_be_cut && !shows_when_cut(line) && !is_ignored(line) {
            return Err(LineError::MayBeCut);
        }
        if line.indent > self.name_indent {
            self.is_indented = true;
        }
        let open_list = self.open_list.take();
        if let Some(section) = self.read_heading(line) {
            self.section = section;
            return Ok(());
        }
        let result = match self.section {
            Section::Status if LivePolicy::keyword_of(line.label).is_none() => {
                let status = self.status.get_or_insert_default();
                status.push(' ');
                status.push_str(line.text);
                Ok(())
            }
            // Old releases print the policy without a heading.
            Section::Head | Section::Status | Section::Policy | Section::PendingPolicy => {
                self.read_policy_line(line, open_list)
            }
            Section::Instance => self.read_instance_line(line),
            Section::IgnoredInstance => Ok(()),
            Section::Connectors => self.read_connector_row(line),
        };
        if result == Err(LineError::NotUnderstood) && is_ignored(line) {
            return Ok(());
        }
        result
    }

    /// Reads a line that opens a section or is part of the head, and returns the section that follows it.
    fn read_heading(&mut self, line: DisplayLine<'_>) -> Option<Section> {
        let is_in_head = self.section.is_in_head();
        match line.label {
            "STATUS" if is_in_head => {
                self.status = Some(line.value.to_owned());
                Some(Section::Status)
            }
            "TYPE" if is_in_head => {
                self.structure.structure_type = StructureType::from_word(line.value);
                Some(Section::Head)
            }
            "EVENT MANAGEMENT" if is_in_head => Some(Section::Head),
            "POLICY INFORMATION" => Some(Section::Policy),
            "PENDING POLICY INFORMATION" => {
                self.structure.pending_policy = Some(LivePolicy::new());
                Some(Section::PendingPolicy)
            }
            heading if heading.starts_with("CONNECTION NAME") => {
                self.structure.connectors.get_or_insert_default();
                Some(Section::Connectors)
            }
            "ACTIVE STRUCTURE" => Some(self.open_instance(Role::Primary)),
            heading if heading.ends_with("REBUILD OLD STRUCTURE") => {
                Some(self.open_rebuild_instance(heading, Role::Primary))
            }
            heading if heading.ends_with("REBUILD NEW STRUCTURE") => {
                Some(self.open_rebuild_instance(heading, Role::Secondary))
            }
            heading if !is_in_head && is_departing_instance(heading) => Some(Section::IgnoredInstance),
            _ => None,
        }
    }

    fn open_rebuild_instance(&mut self, heading: &str, role: Role) -> Section {
        if heading.starts_with("DUPLEXING") {
            self.duplexing_headings += 1;
        }
        self.open_instance(role)
    }

    /// Starts an instance, unless there is one with that role already.
    fn open_instance(&mut self, role: Role) -> Section {
        self.table = Table::None;
        if self.structure.instances.iter().any(|instance| instance.role == role) {
            return Section::IgnoredInstance;
        }
        // Most structures have one instance, and `push` alone would make room for four.
        self.structure.instances.reserve_exact(1);
        self.structure.instances.push(Instance { role, failed: Some(false), ..Instance::default() });
        Section::Instance
    }

    /// Reads a keyword of the policy, or the rest of `open_list`.
    fn read_policy_line(&mut self, line: DisplayLine<'_>, open_list: Option<&'static str>) -> Result<(), LineError> {
        match line.label {
            "EXCLUSION LIST IS EMPTY" => return self.read_policy_value(keys::EXCLLIST.name(), LivePolicy::NOT_SET),
            // This belongs to an instance under a heading that we do not know, so what follows is not policy.
            "CFNAME" | "ALLOCATION TIME" => {
                self.section = Section::IgnoredInstance;
                return Err(LineError::UnknownInstance);
            }
            _ => {}
        }
        if let Some(keyword) = LivePolicy::keyword_of(line.label) {
            return self.read_policy_value(keyword, line.value);
        }
        if let Some(keyword) = open_list
            && !line.has_colon()
            && let Some(policy) = self.current_policy()
        {
            policy.continue_list(keyword, line.text)?;
            self.open_list = Some(keyword);
            return Ok(());
        }
        Err(LineError::NotUnderstood)
    }

    fn read_policy_value(&mut self, keyword: &'static str, value: &str) -> Result<(), LineError> {
        if self.section != Section::PendingPolicy {
            self.section = Section::Policy;
        }
        self.current_policy().get_or_insert_with(LivePolicy::new).show(keyword, value)?;
        let is_list = keyword == keys::PREFLIST.name() || keyword == keys::EXCLLIST.name();
        if is_list && value != LivePolicy::NOT_SET {
            self.open_list = Some(keyword);
        }
        Ok(())
    }

    /// The policy that the current section describes.
    fn current_policy(&mut self) -> &mut Option<LivePolicy> {
        if self.section == Section::PendingPolicy {
            &mut self.structure.pending_policy
        } else {
            &mut self.structure.policy
        }
    }

    fn read_instance_line(&mut self, line: DisplayLine<'_>) -> Result<(), LineError> {
        let structure_type = self.structure.structure_type;
        let instance = self.structure.instances.last_mut().ok_or(LineError::NotUnderstood)?;
        if let Some(pool) = PoolKind::of_label(line.label) {
            return usage::read_pool_row(pool, line.value, &self.table, structure_type, instance);
        }
        match line.label {
            // A second CF means another instance, under a heading that we do not know.
            "CFNAME" if !instance.cf.is_empty() => {
                self.section = Section::IgnoredInstance;
                return Err(LineError::UnknownInstance);
            }
            "CFNAME" => {
                let name = line.value.split(' ').next().unwrap_or_default();
                if !is_facility_name(name) {
                    return Err(LineError::NotUnderstood);
                }
                name.clone_into(&mut instance.cf);
            }
            "ACTUAL SIZE" => usage::read_actual_size(line.value, &self.table, instance)?,
            "# CONNECTIONS" => self.stated_connections = integer(line.value),
            "STRUCTURE FAILED" => instance.failed = Some(true),
            heading => self.table = Table::of_heading(heading, structure_type).ok_or(LineError::NotUnderstood)?,
        }
        Ok(())
    }

    fn read_connector_row(&mut self, line: DisplayLine<'_>) -> Result<(), LineError> {
        let row = Connector::read(line.text).ok_or(LineError::NotUnderstood)?;
        self.structure.connectors.get_or_insert_default().push(row.state());
        if self.structure.exploiter.is_none() {
            self.structure.exploiter = exploiter::of_connector(row.name(), row.job());
        }
        self.structure.named_connectors.push(row);
        Ok(())
    }

    /// The structure, without the values that a cut may have made wrong.
    pub(super) fn finish(mut self, extent: Extent) -> LiveStructure {
        if self.structure.exploiter.is_none() {
            self.structure.exploiter = exploiter::of_structure_name(&self.structure.name);
        }
        self.interpret_status(extent);
        self.structure.instances.retain(has_any_detail);
        self.settle_connectors(extent);
        if extent == Extent::CutShort {
            self.mark_cut_usage();
            self.hide_cut_list();
        }
        self.structure
    }

    /// Sets the fields that follow from the words of STATUS.
    fn interpret_status(&mut self, extent: Extent) {
        let Some(status) = &self.status else { return };
        let structure = &mut self.structure;
        if status.contains("NOT ALLOCATED") {
            structure.allocated = Some(false);
        } else if status.contains("ALLOCATED") || status.contains("REBUILD") || !structure.instances.is_empty() {
            // A duplexed structure's status does not contain the word ALLOCATED.
            structure.allocated = Some(true);
        }

        // The other fields are false when a phrase is absent, which only a whole status can show.
        if extent == Extent::CutShort && self.section == Section::Status {
            return;
        }
        let has_both_copies = self.duplexing_headings == 2 && !status.contains("PHASE");
        structure.duplexed = Some(status.contains("DUPLEX ESTABLISHED") || has_both_copies);
        structure.policy_change_pending =
            Some(status.contains("POLICY CHANGE PENDING") || structure.pending_policy.is_some());
        structure.is_pending_delete = status.contains("POLICY CHANGE PENDING - DELETE");
    }

    /// Makes the list of connectors empty if there are known to be none, and unknown if rows may be missing.
    fn settle_connectors(&mut self, extent: Extent) {
        let rows = self.structure.connectors.as_ref().map_or(0, Vec::len) as u64;
        let may_lack_rows = self.stated_connections.is_none_or(|stated| rows < stated);
        if self.stated_connections == Some(0) && rows == 0 {
            self.structure.connectors = Some(Vec::new());
        } else if extent == Extent::CutShort && may_lack_rows {
            self.structure.connectors = None;
            self.structure.named_connectors.clear();
        }
        self.structure.named_connectors.shrink_to_fit();
    }

    /// Marks the last instance's usage as incomplete if the text stops before its ELEMENTS row.
    fn mark_cut_usage(&mut self) {
        // `# CONNECTIONS` comes after the usage rows, and a lock structure has no elements.
        let expects_elements =
            self.stated_connections.is_none() && self.structure.structure_type != StructureType::Lock;
        if self.section == Section::Instance
            && expects_elements
            && let Some(instance) = self.structure.instances.last_mut()
            && instance.elements.capacity.is_none()
        {
            instance.usage_has_gaps = true;
        }
    }

    /// Makes a list unknown if the text stops right after it, since it may have had another line.
    fn hide_cut_list(&mut self) {
        let Some(keyword) = self.open_list else { return };
        for policy in self.structure.policy.iter_mut().chain(&mut self.structure.pending_policy) {
            policy.hide(keyword);
        }
    }
}

/// Whether more than the instance's heading was read.
fn has_any_detail(instance: &Instance) -> bool {
    !instance.cf.is_empty() || instance.size.is_some() || instance.entries.capacity.is_some()
}

/// Whether a heading is that of an instance which is being deallocated.
fn is_departing_instance(heading: &str) -> bool {
    heading.starts_with("STRUCTURE") && (heading.contains("DEALLOC") || heading.contains("TRANSITION"))
}

/// Whether a cut would make this line unreadable rather than wrong: it ends in a percentage, a unit or fixed words.
fn shows_when_cut(line: DisplayLine<'_>) -> bool {
    matches!(line.label, "ENTRIES" | "ELEMENTS" | "EMCS" | "ACTUAL SIZE" | "EXCLUSION LIST IS EMPTY")
}

/// Whether the line is known to hold nothing that we export, and so does not count as unread.
fn is_ignored(line: DisplayLine<'_>) -> bool {
    IGNORED_LINE_STARTS.iter().any(|start| line.text.starts_with(start))
}

const IGNORED_LINE_STARTS: [&str; 27] = [
    "---",
    "ALLOCATION TIME",
    "COUPLING FACILITY",
    "PARTITION",
    "PHYSICAL VERSION",
    "LOGICAL",
    "SYSTEM-MANAGED PROCESS",
    "DISPOSITION",
    "ACCESS TIME",
    "MAX CONNECTIONS",
    "DIAGNOSTIC INFORMATION",
    "MANAGER SYSTEM",
    "STORAGE INCREMENT",
    "XCF GRPNAME",
    "SYSTEM RECPRTY",
    "NUMBER OF RECORD DATA",
    "ENCRYPTION",
    "AUGMENTED SPACE",
    "STORAGE-CLASS MEMORY",
    "& AMPERSAND",
    "REASON",
    "STRUCTURE DUMP",
    "LISTNOTIFYDELAY",
    "KEYRNOTIFYDELAY",
    "SUBNOTIFYDELAY",
    "...",
    ". . .",
];
