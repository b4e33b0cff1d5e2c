//! Reads the replies in console text, whether that is one reply in memory or a log of any length.

use std::io::{self, Write};

use jiff::civil::DateTime;

use super::ReplyKind;
use crate::events::{EventKind, Events};
use crate::review::History;
use crate::text::console::{Message, Recency, Splitter, for_each_message};
use crate::text::{Clock, NotText, StreamDecoder};
use crate::xcf::Displays;
use crate::{ims, mq, xcf};

/// What to read from console text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The kinds of reply that are wanted. The others come out empty.
    pub kinds: Vec<ReplyKind>,
    /// What was logged before this local time is ignored.
    pub since: Option<DateTime>,
    /// Helps to tell which of two replies is the newer.
    pub clock: Clock,
    /// As for [`mq::Replies::read`].
    pub queue_manager: Option<String>,
    /// Whether to fill [`ConsoleReplies::history`].
    pub keeps_history: bool,
}

impl ReadOptions {
    /// For all replies of these kinds.
    pub fn new(kinds: &[ReplyKind]) -> Self {
        Self { kinds: kinds.to_vec(), ..Self::default() }
    }
}

/// The newest word on each thing that console text tells of.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ConsoleReplies {
    /// Of [`ReplyKind::Xcf`].
    pub xcf: Displays,
    /// Of [`ReplyKind::Cqs`].
    pub cqs: ims::Replies,
    /// Of [`ReplyKind::Mq`].
    pub mq: mq::Replies,
    /// The peaks of all displays, threshold warnings and `/CQQUERY` replies, and not only of the newest.
    pub history: History,
}

impl ConsoleReplies {
    /// Reads a text that is in memory.
    pub fn read(text: &str, options: &ReadOptions) -> Self {
        let mut readers = Readers::new(options);
        for_each_message(text, &mut |message| readers.add(message));
        readers.finish()
    }

    /// The kinds of reply that gave anything.
    pub fn kinds(&self) -> Vec<ReplyKind> {
        let mut kinds = Vec::new();
        if !self.xcf.is_empty() {
            kinds.push(ReplyKind::Xcf);
        }
        if self.cqs.complete.is_some() {
            kinds.push(ReplyKind::Cqs);
        }
        if !self.mq.is_empty() {
            kinds.push(ReplyKind::Mq);
        }
        kinds
    }
}

/// Reads a log as its bytes are written to it. Its memory does not grow with the log's length.
pub struct LogReader {
    decoder: StreamDecoder,
    splitter: Splitter<'static>,
    readers: Readers,
}

impl LogReader {
    /// A file up to this length is better read whole, since all of it then helps to tell its encoding.
    pub const MIN_LOG_BYTES: usize = 8 << 20;
    /// Each piece costs a pass over the messages that have not ended, so pieces should be about this long.
    pub const PIECE_BYTES: usize = 1 << 20;

    /// Starts with the log's first bytes, which must be enough to show its encoding.
    pub fn new(head: &[u8], options: &ReadOptions) -> Result<Self, NotText> {
        let decoder = StreamDecoder::new(&head[..head.len().min(Self::PIECE_BYTES)])?;
        let mut reader = Self { decoder, splitter: Splitter::default(), readers: Readers::new(options) };
        reader.add(head);
        Ok(reader)
    }

    /// Ends the log.
    pub fn finish(mut self) -> ConsoleReplies {
        self.splitter.finish(&self.decoder.finish(), &mut |message| self.readers.add(message));
        self.readers.finish()
    }

    fn add(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(Self::PIECE_BYTES) {
            let lines = self.decoder.add(piece);
            let splitter = std::mem::take(&mut self.splitter);
            self.splitter = splitter.add(&lines, &mut |message| self.readers.add(message));
        }
    }
}

impl Write for LogReader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A reader for each kind that is wanted.
struct Readers {
    xcf: Option<xcf::Reader>,
    cqs: Option<ims::ReplyReader>,
    mq: Option<mq::ReplyReader>,
    history: Option<History>,
}

impl Readers {
    fn new(options: &ReadOptions) -> Self {
        let recency = || Recency::new(options.since, options.clock.clone());
        let wants = |kind| options.kinds.contains(&kind);
        let mut cqs = wants(ReplyKind::Cqs).then(|| ims::ReplyReader::new(recency()));
        if options.keeps_history
            && let Some(reader) = &mut cqs
        {
            reader.keep_sightings();
        }
        Self {
            xcf: wants(ReplyKind::Xcf).then(|| xcf::Reader::new(recency())),
            cqs,
            mq: wants(ReplyKind::Mq).then(|| mq::ReplyReader::new(recency(), options.queue_manager.as_deref())),
            history: options.keeps_history.then(History::default),
        }
    }

    fn add(&mut self, message: &Message<'_>) {
        if let Some(reader) = &mut self.xcf {
            reader.add(message, &mut |structure, logged| {
                if let Some(history) = &mut self.history {
                    history.add_structure(structure, logged);
                }
            });
        }
        if let Some(reader) = &mut self.cqs {
            reader.add(message);
        }
        self.add_queues_to_history();
        self.add_event_to_history(message);
        if let Some(reader) = &mut self.mq {
            reader.add(message);
        }
    }

    fn add_queues_to_history(&mut self) {
        let (Some(reader), Some(history)) = (&mut self.cqs, &mut self.history) else { return };
        for sighting in reader.take_sightings() {
            history.add_queue(&sighting.structure, sighting.usage, sighting.at);
        }
    }

    /// CQS says when a structure is full or overflows, which may well be between two displays.
    fn add_event_to_history(&mut self, message: &Message<'_>) {
        let Some(history) = self.history.as_mut().filter(|_| message.id().is_some_and(|id| id.starts_with("CQS02")))
        else {
            return;
        };
        let text: String = message.lines().flat_map(|line| [line.text, "\n"]).collect();
        for event in Events::of_message(&text).events {
            match (event.kind, event.structure) {
                (EventKind::Full, Some(name)) => {
                    let measured = history.entry(&name);
                    measured.samples += 1;
                    measured.add_full(message.logged);
                }
                (EventKind::OverflowStarted, Some(name)) => {
                    let measured = history.entry(&name);
                    (measured.was_allocated, measured.has_overflowed) = (true, true);
                }
                _ => {}
            }
        }
    }

    fn finish(mut self) -> ConsoleReplies {
        if let Some(reader) = &mut self.cqs {
            reader.end_text();
        }
        self.add_queues_to_history();
        ConsoleReplies {
            xcf: self.xcf.map(xcf::Reader::finish).unwrap_or_default(),
            cqs: self.cqs.map(ims::ReplyReader::finish).unwrap_or_default(),
            mq: self.mq.map(mq::ReplyReader::finish).unwrap_or_default(),
            history: self.history.unwrap_or_default(),
        }
    }
}
