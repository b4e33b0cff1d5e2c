//! What a scrape is answered from: text that was encoded and compressed once.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::observation::SourceState;

/// The metrics come in two parts, since the large one changes far less often than the exporter's own.
pub(crate) struct Snapshot {
    pub(crate) data: Arc<Encoded>,
    own: Bytes,
    /// The end of the gzip stream that `data` starts.
    own_gzip: Bytes,
    pub(crate) states: Vec<SourceState>,
    pub(crate) reload_error: Option<String>,
}

pub(crate) struct Encoded {
    text: Bytes,
    /// A gzip header and deflate blocks, of which none is the last.
    gzip: Bytes,
    checksum: Crc,
}

const GZIP_HEADER: [u8; 10] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF];

fn deflate(start: &[u8], text: &str) -> Result<(DeflateEncoder<Vec<u8>>, Crc)> {
    let (mut encoder, mut checksum) = (DeflateEncoder::new(start.to_vec(), Compression::fast()), Crc::new());
    encoder.write_all(text.as_bytes())?;
    checksum.update(text.as_bytes());
    Ok((encoder, checksum))
}

impl Encoded {
    pub(crate) fn new(text: String) -> Result<Self> {
        let (encoder, checksum) = deflate(&GZIP_HEADER, &text)?;
        Ok(Self { gzip: encoder.flush_finish()?.into(), checksum, text: text.into() })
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
        let (encoder, own_checksum) = deflate(&[], &own)?;
        let mut checksum = Crc::new();
        checksum.combine(&data.checksum);
        checksum.combine(&own_checksum);
        let own_gzip =
            [&encoder.finish()?[..], &checksum.sum().to_le_bytes(), &checksum.amount().to_le_bytes()].concat();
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
