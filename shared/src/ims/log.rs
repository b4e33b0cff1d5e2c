//! The lengths of the Fast Path message records in a binary IMS log. The records' contents are never looked at.

use std::collections::BTreeMap;
use std::fmt;

use super::elements_for;
use super::ratio::CQS_PREFIX_BYTES;

/// LL, ZZ, the code and the subcode.
const HEAD_BYTES: usize = 6;
const DESCRIPTOR_BYTES: usize = 4;
/// A time stamp and a sequence number end every record.
const TRAILER_BYTES: u64 = 16;
const LONGEST_RECORD: usize = 32_760;

/// Counts X'5901' and X'5903' records by the data elements that their messages take. Feed it the log in any pieces.
#[derive(Debug, Default)]
pub struct LogScan {
    /// Bytes of each record that are the log's own and not the message's. No layout is published, so it is the user's to give.
    header_bytes: u64,
    /// Whether a block descriptor precedes each group of records.
    has_blocks: bool,
    left_in_block: usize,
    left_in_record: usize,
    head: Vec<u8>,
    offset: u64,
    records: u64,
    histogram: BTreeMap<u64, u64>,
}

/// Where a log stops making sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLog {
    offset: u64,
    records: u64,
}

impl LogScan {
    /// `start` is the first 32 KiB or more of the log, by which a copy of blocks is told from a copy of records.
    pub fn new(start: &[u8], header_bytes: u64) -> Self {
        let has_blocks = length_at(start, 0).is_some_and(|block| {
            let ends = std::iter::successors(Some(DESCRIPTOR_BYTES), |&at| {
                Some(at + length_at(start, at)?).filter(|&end| end <= block)
            });
            ends.last() == Some(block)
        });
        Self { header_bytes, has_blocks, ..Self::default() }
    }

    pub fn feed(&mut self, mut bytes: &[u8]) -> Result<(), BadLog> {
        while !bytes.is_empty() {
            let starts_block = self.has_blocks && self.left_in_block == 0;
            let head_bytes = if starts_block { DESCRIPTOR_BYTES } else { HEAD_BYTES };
            let wanted = if self.left_in_record > 0 { self.left_in_record } else { head_bytes - self.head.len() };
            let (taken, rest) = bytes.split_at(wanted.min(bytes.len()));
            (bytes, self.offset) = (rest, self.offset + taken.len() as u64);
            if self.left_in_record > 0 {
                self.left_in_record -= taken.len();
                continue;
            }
            self.head.extend_from_slice(taken);
            if self.head.len() == head_bytes {
                self.take_head(starts_block)
                    .ok_or(BadLog { offset: self.offset - head_bytes as u64, records: self.records })?;
                self.head.clear();
            }
        }
        Ok(())
    }

    fn take_head(&mut self, starts_block: bool) -> Option<()> {
        let length = length_at(&self.head, 0)?;
        if starts_block {
            self.left_in_block = length - DESCRIPTOR_BYTES;
            return Some(());
        } else if self.has_blocks {
            self.left_in_block = self.left_in_block.checked_sub(length)?;
        }
        self.left_in_record = length - HEAD_BYTES;
        self.records += 1;
        if matches!(self.head[4..], [0x59, 0x01 | 0x03]) {
            let stored =
                (length as u64 + CQS_PREFIX_BYTES).saturating_sub(TRAILER_BYTES).saturating_sub(self.header_bytes);
            *self.histogram.entry(elements_for(stored)).or_default() += 1;
        }
        Some(())
    }

    /// Of any kind.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Whether the bytes so far end within a record.
    pub fn is_cut_short(&self) -> bool {
        self.left_in_record > 0 || !self.head.is_empty()
    }

    /// How many messages take each number of elements.
    pub fn histogram(&self) -> &BTreeMap<u64, u64> {
        &self.histogram
    }
}

/// A record or block descriptor: a big-endian length that counts itself, and two zero bytes.
fn length_at(bytes: &[u8], at: usize) -> Option<usize> {
    let [high, low, 0, 0] = *bytes.get(at..)?.first_chunk()? else { return None };
    Some(usize::from(u16::from_be_bytes([high, low]))).filter(|length| (HEAD_BYTES..=LONGEST_RECORD).contains(length))
}

impl fmt::Display for BadLog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "there is no record descriptor word (RDW) at byte {}, after {} records. FTP drops the RDWs unless it is told otherwise, \
             and the records then cannot be told apart; download the log again in binary, after `quote SITE RDW`",
            self.offset, self.records
        )
    }
}

impl std::error::Error for BadLog {}
