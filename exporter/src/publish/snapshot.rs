//! What a scrape is answered from: text that was encoded and compressed once.
//!
//! The metrics come in three parts that change at different rates: those of what is watched, which are large; the
//! events; and the exporter's own. Each is compressed by itself, such that in a row they make a single gzip stream.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::sources::SourceState;

pub(crate) struct Snapshot {
    pub(crate) data: Arc<Encoded>,
    events: Arc<Encoded>,
    own: Bytes,
    /// The end of the gzip stream.
    own_gzip: Bytes,
    pub(crate) states: Vec<SourceState>,
    pub(crate) reload_error: Option<String>,
}

/// A part that outlasts a snapshot.
pub(crate) struct Encoded {
    text: Bytes,
    /// Deflate blocks, of which none is marked as the last.
    deflated: Bytes,
    checksum: Crc,
}

/// Deflate, with no file name, time or operating system.
const GZIP_HEADER: &[u8] = &[0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF];

impl Encoded {
    pub(super) fn new(text: String) -> Result<Self> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes())?;
        // Unlike `finish`, this leaves the stream open for more blocks.
        let deflated = encoder.flush_finish()?;
        let mut checksum = Crc::new();
        checksum.update(text.as_bytes());
        Ok(Self { text: text.into(), deflated: deflated.into(), checksum })
    }

    pub(super) fn length(&self) -> usize {
        self.text.len()
    }
}

impl Snapshot {
    pub(super) fn new(
        data: Arc<Encoded>,
        events: Arc<Encoded>,
        own: String,
        states: Vec<SourceState>,
        reload_error: Option<String>,
    ) -> Result<Self> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(own.as_bytes())?;
        let mut own_gzip = encoder.finish()?;

        // A gzip stream ends with the checksum and the length of all that it holds.
        let mut own_checksum = Crc::new();
        own_checksum.update(own.as_bytes());
        let mut checksum = Crc::new();
        checksum.combine(&data.checksum);
        checksum.combine(&events.checksum);
        checksum.combine(&own_checksum);
        own_gzip.extend(checksum.sum().to_le_bytes());
        own_gzip.extend(checksum.amount().to_le_bytes());
        Ok(Self { data, events, own: own.into(), own_gzip: own_gzip.into(), states, reload_error })
    }

    pub(super) fn empty() -> Result<Self> {
        let empty = Arc::new(Encoded::new(String::new())?);
        Self::new(empty.clone(), empty, String::new(), Vec::new(), None)
    }

    pub(crate) fn plain(&self) -> Vec<Bytes> {
        vec![self.data.text.clone(), self.events.text.clone(), self.own.clone()]
    }

    pub(crate) fn gzip(&self) -> Vec<Bytes> {
        vec![GZIP_HEADER.into(), self.data.deflated.clone(), self.events.deflated.clone(), self.own_gzip.clone()]
    }

    /// Whether every source has been tried.
    pub(crate) fn is_ready(&self) -> bool {
        !self.states.is_empty() && self.states.iter().all(|state| state.polls > 0)
    }
}
