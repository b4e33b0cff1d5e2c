//! The lengths of the message records in a binary IMS log. The records' contents are never looked at.
//!
//! Each record starts with a descriptor that gives its length. In some copies of a log the records are grouped in
//! blocks, each of which starts with a descriptor of the same form.

use std::collections::BTreeMap;
use std::fmt;

use super::elements_for;
use super::ratio::CQS_PREFIX_BYTES;

const DESCRIPTOR_BYTES: usize = 4;
/// A record's descriptor, then a code and a subcode that say what kind of record it is.
const RECORD_HEAD_BYTES: usize = 6;
/// A time stamp and a sequence number end every record.
const TRAILER_BYTES: u64 = 16;
const MAX_RECORD_BYTES: usize = 32_760;

/// Counts the records of Fast Path input (X'5901') and output (X'5903') by the data elements that their messages take.
///
/// Feed it the log in pieces of any size.
#[derive(Debug, Default)]
pub struct LogScan {
    /// The bytes of each record that are the log's and not the message's. No layout is published, so the user says.
    header_bytes: u64,
    has_blocks: bool,
    is_full_function: bool,
    /// The bytes of the current block that belong to records which have not begun.
    left_in_block: usize,
    /// The bytes to skip before the next head.
    left_in_record: usize,
    /// The part that has arrived of the next block descriptor or record head.
    head: Vec<u8>,
    /// How many bytes have been taken.
    offset: u64,
    records: u64,
    histogram: BTreeMap<u64, u64>,
}

/// The place in a log at which a record should start and does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLog {
    offset: u64,
    records: u64,
}

impl LogScan {
    /// Prepares to scan a log. `start` is its first 32 KiB or more, which show whether it has blocks.
    ///
    /// `header_bytes` is how much of each record is the log's own header, and is not stored with the message.
    pub fn new(start: &[u8], header_bytes: u64) -> Self {
        Self { header_bytes, has_blocks: starts_with_block(start), ..Self::default() }
    }

    /// Counts the records of full-function input (X'01') and output (X'03') instead.
    pub fn of_full_function(self) -> Self {
        Self { is_full_function: true, ..self }
    }

    /// Takes the log's next bytes. The first call must begin at the start of the log.
    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<(), BadLog> {
        while !bytes.is_empty() {
            if self.left_in_record > 0 {
                let skipped = self.take(&mut bytes, self.left_in_record);
                self.left_in_record -= skipped.len();
                continue;
            }
            let head_bytes = if self.is_between_blocks() { DESCRIPTOR_BYTES } else { RECORD_HEAD_BYTES };
            let part = self.take(&mut bytes, head_bytes - self.head.len());
            self.head.extend_from_slice(part);
            if self.head.len() == head_bytes {
                self.read_head()?;
                self.head.clear();
            }
        }
        Ok(())
    }

    /// How many records of any kind have been seen.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Whether the bytes so far end within a record.
    pub fn is_cut_short(&self) -> bool {
        self.left_in_record > 0 || !self.head.is_empty()
    }

    /// For each number of elements, how many messages take that many.
    pub fn histogram(&self) -> &BTreeMap<u64, u64> {
        &self.histogram
    }

    fn is_between_blocks(&self) -> bool {
        self.has_blocks && self.left_in_block == 0
    }

    /// Removes up to `wanted` bytes from the front of `bytes`, and returns them.
    fn take<'b>(&mut self, bytes: &mut &'b [u8], wanted: usize) -> &'b [u8] {
        let (taken, rest) = bytes.split_at(wanted.min(bytes.len()));
        *bytes = rest;
        self.offset += taken.len() as u64;
        taken
    }

    /// Starts the block or the record whose head has just arrived in full.
    fn read_head(&mut self) -> Result<(), BadLog> {
        let length = length_at(&self.head, 0).ok_or_else(|| self.bad_head())?;
        if self.is_between_blocks() {
            self.left_in_block = length - DESCRIPTOR_BYTES;
            return Ok(());
        }
        if self.has_blocks {
            self.left_in_block = self.left_in_block.checked_sub(length).ok_or_else(|| self.bad_head())?;
        }
        self.left_in_record = length - RECORD_HEAD_BYTES;
        self.records += 1;
        let is_message = match self.head[DESCRIPTOR_BYTES..] {
            [0x01 | 0x03, _] => self.is_full_function,
            [0x59, 0x01 | 0x03] => !self.is_full_function,
            _ => false,
        };
        if is_message {
            self.count_message(length as u64);
        }
        Ok(())
    }

    fn count_message(&mut self, record_bytes: u64) {
        let stored = (record_bytes + CQS_PREFIX_BYTES).saturating_sub(TRAILER_BYTES).saturating_sub(self.header_bytes);
        *self.histogram.entry(elements_for(stored)).or_default() += 1;
    }

    fn bad_head(&self) -> BadLog {
        BadLog { offset: self.offset - self.head.len() as u64, records: self.records }
    }
}

/// Whether the first descriptor is that of a block: whether records fill exactly the length that it gives.
fn starts_with_block(log: &[u8]) -> bool {
    let Some(block_end) = length_at(log, 0) else { return false };
    let mut at = DESCRIPTOR_BYTES;
    while at < block_end {
        let Some(record_bytes) = length_at(log, at) else { return false };
        at += record_bytes;
    }
    at == block_end
}

/// The length in a descriptor: a big-endian number that counts the descriptor too, and then two zero bytes.
fn length_at(bytes: &[u8], at: usize) -> Option<usize> {
    let [high, low, 0, 0] = *bytes.get(at..)?.first_chunk()? else { return None };
    let length = usize::from(u16::from_be_bytes([high, low]));
    if (RECORD_HEAD_BYTES..=MAX_RECORD_BYTES).contains(&length) { Some(length) } else { None }
}

impl fmt::Display for BadLog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "there is no record descriptor word (RDW) at byte {}, after {} records. FTP drops the RDWs unless it is \
             told otherwise, and the records then cannot be told apart; download the log again in binary, after \
             `quote SITE RDW`",
            self.offset, self.records
        )
    }
}

impl std::error::Error for BadLog {}
