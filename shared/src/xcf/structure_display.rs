//! Splits one IXC360I message, the reply to `D XCF,STR,STRNAME=...`, into its structures, and finds its end.

use super::LiveStructure;
use super::display_line::DisplayLine;
use super::names::is_structure_name;
use super::structure_reader::{Extent, StructureReader};
use crate::text::Unread;
use crate::text::console::Line;

#[derive(Default)]
pub(super) struct StructureDisplay {
    pub(super) structures: Vec<LiveStructure>,
    /// Whether its trailer was seen, or the line that says that no structure matches.
    pub(super) has_ended: bool,
    /// Whether a structure was left out because its name could not be read.
    pub(super) lost_a_name: bool,
}

/// Reads the lines of one display, and notes those that it skips in `unread`.
pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>, unread: &mut Unread) -> StructureDisplay {
    let mut display = StructureDisplay::default();
    let mut current: Option<StructureReader> = None;
    for raw_line in lines {
        let line = DisplayLine::split(raw_line);
        if line.label == "STRNAME" {
            display.add(current.take(), Extent::Whole);
            display.has_ended = false;
            if is_structure_name(line.value) && !line.may_be_cut {
                current = Some(StructureReader::new(line.value, line.indent));
            } else {
                display.lost_a_name = true;
                unread.note(raw_line, "not a whole structure name");
            }
        } else if ends_display(line, current.as_ref()) {
            display.add(current.take(), Extent::Whole);
            display.has_ended = true;
        } else if let Some(reader) = &mut current
            && let Err(error) = reader.read_line(line)
        {
            unread.note(raw_line, error.as_str());
        }
    }
    display.add(current, Extent::CutShort);
    display
}

impl StructureDisplay {
    /// Adds the structure that was being read, if there was one.
    fn add(&mut self, reader: Option<StructureReader>, extent: Extent) {
        if let Some(reader) = reader {
            self.structures.push(reader.finish(extent));
        }
    }
}

fn ends_display(line: DisplayLine<'_>, current: Option<&StructureReader>) -> bool {
    if line.text.starts_with("NO STRUCTURES MATCH") || line.text.starts_with("THE CFRM ACTIVE POLICY IS EMPTY") {
        return true;
    }
    line.label == "EVENT MANAGEMENT" && current.is_none_or(|reader| reader.is_trailer(line))
}
