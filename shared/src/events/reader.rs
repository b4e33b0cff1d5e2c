//! Reads the events of a log as it grows.

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::layouts::{self, Progress};
use super::{Event, Events};
use crate::text::console::Picker;
use crate::text::{NotText, StreamDecoder};

/// Takes a log's bytes in pieces that may end anywhere. Its memory does not grow with the log's length.
///
/// What the log has said so far is all that [`add`](Self::add) has returned, followed by [`pending`](Self::pending).
#[derive(Clone)]
pub struct EventReader {
    /// The file's first bytes, until there are enough to show its encoding.
    head: Vec<u8>,
    decoder: Option<StreamDecoder>,
    picker: Picker,
    /// That of the last piece.
    arrived: Option<Timestamp>,
}

impl Default for EventReader {
    fn default() -> Self {
        Self { head: Vec::new(), decoder: None, picker: Picker::new(layouts::is_event_id), arrived: None }
    }
}

impl EventReader {
    /// Takes the next bytes, and returns the events of the messages that are now known to have ended.
    ///
    /// `arrived` is when the bytes were written, if the caller knows. After an error, they have not been taken.
    pub fn add(&mut self, bytes: &[u8], arrived: Option<Timestamp>) -> Result<Events, NotText> {
        self.arrived = arrived;
        let lines = match &mut self.decoder {
            Some(decoder) => decoder.add(bytes),
            None => {
                let head = [&self.head, bytes].concat();
                let Some(decoder) = StreamDecoder::for_growing_file(&head)? else {
                    self.head = head;
                    return Ok(Events::default());
                };
                self.head.clear();
                self.decoder.insert(decoder).add(&head)
            }
        };
        Ok(self.add_text(&lines))
    }

    /// The events of the messages that may still get more lines, as far as they already make sense.
    ///
    /// Each comes again from `add` once its message has ended.
    pub fn pending(&self) -> Vec<Event> {
        let mut copy = self.clone();
        let mut found = copy.end_file();
        for message in copy.picker.open_messages() {
            layouts::read(message, Progress::Open, &mut found);
        }
        found.events
    }

    /// Says that the next bytes are the start of another file. Returns the events that its last line has ended.
    pub fn end_file(&mut self) -> Events {
        self.head.clear();
        let last_line = self.decoder.take().map(StreamDecoder::finish).unwrap_or_default();
        let found = self.add_text(&last_line);
        self.picker.count_lines_anew();
        found
    }

    /// The time of the last line that had one, in the system's local time. It need not be that of an event.
    pub fn last_logged(&self) -> Option<DateTime> {
        self.picker.last_logged()
    }

    fn add_text(&mut self, text: &str) -> Events {
        let mut found = Events::default();
        self.picker.add(text, self.arrived, &mut |message| layouts::read(message, Progress::Ended, &mut found));
        found
    }
}
