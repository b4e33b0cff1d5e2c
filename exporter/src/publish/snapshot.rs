//! What a scrape is answered from: text that was encoded and compressed once.
//!
//! The metrics come in two parts, since those of what is watched are large and change far less often than the
//! exporter's own. Each part is compressed by itself, such that one after the other they make a single gzip stream.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::sources::SourceState;

pub(crate) struct Snapshot {
    pub(crate) data: Arc<Encoded>,
    own: Bytes,
    /// The end of the gzip stream that `data` starts.
    own_gzip: Bytes,
    pub(crate) states: Vec<SourceState>,
    pub(crate) reload_error: Option<String>,
}

/// The large part.
pub(crate) struct Encoded {
    text: Bytes,
    /// A gzip header and deflate blocks, of which none is marked as the last.
    gzip: Bytes,
    checksum: Crc,
}

/// Deflate, with no file name, time or operating system.
const GZIP_HEADER: [u8; 10] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF];

impl Encoded {
    pub(crate) fn new(text: String) -> Result<Self> {
        let mut encoder = DeflateEncoder::new(GZIP_HEADER.to_vec(), Compression::fast());
        encoder.write_all(text.as_bytes())?;
        // Unlike `finish`, this leaves the stream open for more blocks.
        let gzip = encoder.flush_finish()?;
        let mut checksum = Crc::new();
        checksum.update(text.as_bytes());
        Ok(Self { text: text.into(), gzip: gzip.into(), checksum })
    }

    pub(crate) fn length(&self) -> usize {
        self.text.len()
    }
}

impl Snapshot {
    pub(crate) fn new(
        data: Arc<Encoded>,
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
        checksum.combine(&own_checksum);
        own_gzip.extend(checksum.sum().to_le_bytes());
        own_gzip.extend(checksum.amount().to_le_bytes());
        Ok(Self { data, own: own.into(), own_gzip: own_gzip.into(), states, reload_error })
    }

    pub(crate) fn plain(&self) -> [Bytes; 2] {
        [self.data.text.clone(), self.own.clone()]
    }

    pub(crate) fn gzip(&self) -> [Bytes; 2] {
        [self.data.gzip.clone(), self.own_gzip.clone()]
    }

    /// Whether every source has been tried.
    pub(crate) fn is_ready(&self) -> bool {
        !self.states.is_empty() && self.states.iter().all(|state| state.polls > 0)
    }
}
