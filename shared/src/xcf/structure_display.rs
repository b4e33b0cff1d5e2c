//! Reads one IXC360I message, by label and heading.

use super::usage::{self, Column, Refused};
use super::{ConnectorState, Instance, LivePolicy, LiveStructure, Role, StructureType, exploiter};
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::Unread;
use crate::text::console::Line;

pub(super) struct StructureDisplay {
    pub(super) structures: Vec<LiveStructure>,
    /// Whether its trailer or no-match line was seen.
    pub(super) ended: bool,
    /// Whether a structure was lost with its name.
    pub(super) lost_a_name: bool,
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>, unread: &mut Unread) -> StructureDisplay {
    let mut structures = Vec::new();
    let mut current: Option<Reader> = None;
    let (mut ended, mut lost_a_name) = (false, false);
    for line in lines {
        let text = line.text.trim_ascii_start();
        let indent = line.text.len() - text.len();
        let (label, value) = text
            .split_once(':')
            .map_or((text, ""), |(label, value)| (label.trim_ascii_end(), value.trim_ascii_start()));
        if label == "STRNAME" {
            structures.extend(current.take().map(|reader| reader.finish(true)));
            ended = false;
            if is_name(value, 16) && !line.unterminated {
                current = Some(Reader::new(value, indent));
            } else {
                lost_a_name = true;
                unread.note(line, "not a whole structure name");
            }
        } else if is_no_match(text)
            || label == "EVENT MANAGEMENT" && current.as_ref().is_none_or(|reader| reader.is_trailer(indent, value))
        {
            structures.extend(current.take().map(|reader| reader.finish(true)));
            ended = true;
        } else if let Some(reader) = &mut current
            && let Err(cause) = reader.line(Field { label, value, text, indent, may_be_cut: line.unterminated })
        {
            unread.note(line, cause);
        }
    }
    structures.extend(current.map(|reader| reader.finish(false)));
    StructureDisplay { structures, ended, lost_a_name }
}

fn is_no_match(text: &str) -> bool {
    text.starts_with("NO STRUCTURES MATCH") || text.starts_with("THE CFRM ACTIVE POLICY IS EMPTY")
}

#[derive(Clone, Copy)]
struct Field<'a> {
    /// The whole text if there is no colon.
    label: &'a str,
    value: &'a str,
    text: &'a str,
    indent: usize,
    may_be_cut: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Head,
    Status,
    Policy,
    PendingPolicy,
    Instance,
    /// An instance that is on its way out, or repeats a role.
    OtherInstance,
    Connectors,
}

/// A label means nothing without its table: storage-class memory has ENTRIES and ELEMENTS rows of its own.
enum Table {
    None,
    Storage,
    Usage(Vec<Column>),
}

struct Reader {
    structure: LiveStructure,
    indent: usize,
    /// False if the text has lost its indentation.
    is_indented: bool,
    section: Section,
    table: Table,
    /// The list keyword of the line before, which may wrap.
    open_list: Option<&'static str>,
    status: Option<String>,
    duplex_headings: usize,
    stated_connections: Option<u64>,
}

const UNKNOWN: Refused = "not understood";
const CUT: Refused = "the text ends in this line, which may be cut short";

/// Lines that hold nothing that we export, by how they start.
const PASSED_OVER: [&str; 27] = [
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

impl Reader {
    fn new(name: &str, indent: usize) -> Self {
        Self {
            structure: LiveStructure { name: name.to_owned(), ..LiveStructure::default() },
            indent,
            is_indented: false,
            section: Section::Head,
            table: Table::None,
            open_list: None,
            status: None,
            duplex_headings: 0,
            stated_connections: None,
        }
    }

    /// Each structure has the trailer's label too, indented and among its first lines.
    fn is_trailer(&self, indent: usize, value: &str) -> bool {
        let past_head = !matches!(self.section, Section::Head | Section::Status);
        value.contains("MANAGER SYSTEM NAME") || indent <= self.indent && (self.is_indented || past_head)
    }

    fn line(&mut self, field: Field<'_>) -> Result<(), Refused> {
        let checks_itself =
            matches!(field.label, "ENTRIES" | "ELEMENTS" | "EMCS" | "ACTUAL SIZE" | "EXCLUSION LIST IS EMPTY");
        if field.may_be_cut && !checks_itself && !is_passed_over(field.text) {
            return Err(CUT);
        }
        self.is_indented |= field.indent > self.indent;
        let open_list = self.open_list.take();
        if self.heading(field) {
            return Ok(());
        }
        let read = match self.section {
            Section::Status if LivePolicy::keyword_of(field.label).is_none() => {
                self.status.get_or_insert_default().extend([" ", field.text]);
                return Ok(());
            }
            Section::Head | Section::Status | Section::Policy | Section::PendingPolicy => {
                self.policy_line(field, open_list)
            }
            Section::Instance => self.instance_line(field),
            Section::OtherInstance => return Ok(()),
            Section::Connectors => self.connector_row(field.text),
        };
        read.or_else(|cause| if cause == UNKNOWN && is_passed_over(field.text) { Ok(()) } else { Err(cause) })
    }

    /// Handles the lines that open a section or stand outside any.
    fn heading(&mut self, field: Field<'_>) -> bool {
        let in_head = matches!(self.section, Section::Head | Section::Status);
        self.section = match field.label {
            "STATUS" if in_head => {
                self.status = Some(field.value.to_owned());
                Section::Status
            }
            "TYPE" if in_head => {
                self.structure.structure_type = StructureType::from_word(field.value);
                Section::Head
            }
            "EVENT MANAGEMENT" if in_head => Section::Head,
            "POLICY INFORMATION" => Section::Policy,
            "PENDING POLICY INFORMATION" => {
                self.structure.pending_policy = Some(LivePolicy::new());
                Section::PendingPolicy
            }
            heading if heading.starts_with("CONNECTION NAME") => {
                self.structure.connectors.get_or_insert_default();
                Section::Connectors
            }
            "ACTIVE STRUCTURE" => self.open_instance(Role::Primary),
            heading if heading.ends_with("REBUILD OLD STRUCTURE") || heading.ends_with("REBUILD NEW STRUCTURE") => {
                self.duplex_headings += usize::from(heading.starts_with("DUPLEXING"));
                self.open_instance(if heading.ends_with("OLD STRUCTURE") { Role::Primary } else { Role::Secondary })
            }
            heading
                if !in_head
                    && heading.starts_with("STRUCTURE")
                    && (heading.contains("DEALLOC") || heading.contains("TRANSITION")) =>
            {
                Section::OtherInstance
            }
            _ => return false,
        };
        true
    }

    fn open_instance(&mut self, role: Role) -> Section {
        self.table = Table::None;
        if self.structure.instances.iter().any(|instance| instance.role == role) {
            return Section::OtherInstance;
        }
        self.structure.instances.reserve_exact(1);
        self.structure.instances.push(Instance { role, failed: Some(false), ..Instance::default() });
        Section::Instance
    }

    fn policy_line(&mut self, field: Field<'_>, open_list: Option<&'static str>) -> Result<(), Refused> {
        let (keyword, value) = match field.label {
            "EXCLUSION LIST IS EMPTY" => (Some("EXCLLIST"), "N/A"),
            // An instance under a heading that we do not know. What follows is not policy, whatever it is.
            "CFNAME" | "ALLOCATION TIME" => {
                self.section = Section::OtherInstance;
                return Err("an instance of unknown kind, left out");
            }
            label => (LivePolicy::keyword_of(label), field.value),
        };
        let policy = if self.section == Section::PendingPolicy {
            &mut self.structure.pending_policy
        } else {
            &mut self.structure.policy
        };
        let understood = match (keyword, open_list, policy) {
            (Some(keyword), _, policy) => policy.get_or_insert_with(LivePolicy::new).show(keyword, value),
            (None, Some(list), Some(policy)) if field.label == field.text => policy.continue_list(list, field.text),
            _ => false,
        };
        if keyword.is_some() && self.section != Section::PendingPolicy {
            self.section = Section::Policy;
        }
        self.open_list =
            keyword.or(open_list).filter(|keyword| understood && value != "N/A" && keyword.ends_with("LIST"));
        if understood { Ok(()) } else { Err(UNKNOWN) }
    }

    fn instance_line(&mut self, field: Field<'_>) -> Result<(), Refused> {
        let is_cache = self.structure.structure_type == StructureType::Cache;
        let instance = self.structure.instances.last_mut().ok_or(UNKNOWN)?;
        match field.label {
            "CFNAME" if !instance.cf.is_empty() => {
                self.section = Section::OtherInstance;
                return Err("an instance of unknown kind, left out");
            }
            "CFNAME" => field
                .value
                .split(' ')
                .next()
                .filter(|name| is_name(name, 8))
                .ok_or(UNKNOWN)?
                .clone_into(&mut instance.cf),
            "ACTUAL SIZE" => usage::actual_size(field.value, matches!(self.table, Table::Storage), instance)?,
            "# CONNECTIONS" => self.stated_connections = integer(field.value),
            "STRUCTURE FAILED" => instance.failed = Some(true),
            "ENTRIES" | "ELEMENTS" | "EMCS" | "LOCKS" => {
                let row = match (usage::inline_row(field.value), &self.table) {
                    (Some(row), _) => row,
                    (None, Table::Storage) => return Ok(()),
                    (None, Table::Usage(columns)) => usage::table_row(columns, field.value, field.label == "LOCKS"),
                    (None, Table::None) => {
                        usage::table_row(&[], field.value.trim_start_matches("TOTAL:").trim(), field.label == "LOCKS")
                    }
                };
                let pool = match field.label {
                    "ENTRIES" => &mut instance.entries,
                    "ELEMENTS" => &mut instance.elements,
                    "EMCS" => &mut instance.emcs,
                    _ => &mut instance.locks,
                };
                // A second set of rows belongs to something else, such as an IXC585E that lost its first line.
                if pool.capacity.is_some() {
                    return Err("a second row for this pool");
                }
                let is_unusable = row.as_ref().map_or(true, |row| is_cache && row.changed.is_none());
                instance.usage_has_gaps |= is_unusable && field.label != "LOCKS";
                *pool = row?;
            }
            heading if heading.starts_with("STORAGE CONFIGURATION") => self.table = Table::Storage,
            heading => self.table = Table::Usage(usage::heading(heading, is_cache).ok_or(UNKNOWN)?),
        }
        Ok(())
    }

    /// Name, id, version, system, job, ASID and state. A failed connector may lack the middle ones.
    fn connector_row(&mut self, text: &str) -> Result<(), Refused> {
        let words: Vec<_> = text.split_ascii_whitespace().collect();
        let is_hex = |word: &str, length| word.len() == length && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let [connection, id, version, rest @ ..] = &words[..] else { return Err(UNKNOWN) };
        if !is_hex(id, 2) || !is_hex(version, 8) || rest.is_empty() {
            return Err(UNKNOWN);
        }
        let known = rest.iter().rev().find_map(|word| match word.trim_end_matches('&') {
            "ACTIVE" if text.contains('&') => Some(ConnectorState::LostConnectivity),
            "ACTIVE" => Some(ConnectorState::Active),
            "FAILED-PERSISTENT" => Some(ConnectorState::FailedPersistent),
            "FAILING" => Some(ConnectorState::Failing),
            "DISCONNECTING" => Some(ConnectorState::Disconnecting),
            _ => None,
        });
        self.structure.connectors.get_or_insert_default().push(known.unwrap_or(ConnectorState::Other));
        self.structure.exploiter =
            self.structure.exploiter.or_else(|| exploiter::of_connector(connection, rest.get(1).unwrap_or(&"")));
        Ok(())
    }

    /// `is_whole` is false if the text stopped within this structure.
    fn finish(self, is_whole: bool) -> LiveStructure {
        let mut structure = self.structure;
        structure.exploiter = structure.exploiter.or_else(|| LiveStructure::guess_exploiter(&structure.name));
        if let Some(status) = &self.status {
            // A duplexed structure's status does not contain the word ALLOCATED.
            let allocated =
                status.contains("ALLOCATED") || status.contains("REBUILD") || !structure.instances.is_empty();
            structure.allocated =
                if status.contains("NOT ALLOCATED") { Some(false) } else { allocated.then_some(true) };
            if is_whole || self.section != Section::Status {
                let duplexed =
                    status.contains("DUPLEX ESTABLISHED") || self.duplex_headings == 2 && !status.contains("PHASE");
                structure.duplexed = Some(duplexed);
                structure.policy_change_pending =
                    Some(status.contains("POLICY CHANGE PENDING") || structure.pending_policy.is_some());
                structure.is_pending_delete = status.contains("POLICY CHANGE PENDING - DELETE");
            }
        }
        structure.instances.retain(|instance| {
            !instance.cf.is_empty() || instance.size.is_some() || instance.entries.capacity.is_some()
        });
        let rows = structure.connectors.as_ref().map_or(0, Vec::len) as u64;
        match self.stated_connections {
            Some(0) if rows == 0 => structure.connectors = Some(Vec::new()),
            stated if !is_whole && stated.is_none_or(|stated| rows < stated) => structure.connectors = None,
            _ => {}
        }
        if !is_whole {
            if let (Section::Instance, Some(last)) = (self.section, structure.instances.last_mut()) {
                let is_past_usage =
                    self.stated_connections.is_some() || structure.structure_type == StructureType::Lock;
                last.usage_has_gaps |= last.elements.capacity.is_none() && !is_past_usage;
            }
            for policy in structure.policy.iter_mut().chain(&mut structure.pending_policy) {
                self.open_list.inspect(|list| policy.hide(list));
            }
        }
        structure
    }
}

fn is_passed_over(text: &str) -> bool {
    PASSED_OVER.iter().any(|start| text.starts_with(start))
}
