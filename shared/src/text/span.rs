//! Places in decoded text.

use std::ops::Range;

/// Names a file to the model, which knows no file system. The caller chooses the numbers.
pub type FileId = u32;

/// A range of bytes in a file's decoded [`Text`](super::Text). Spans sort by file, and then by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// The bytes at `range` in `file`. A range that ends before it starts becomes empty.
    ///
    /// Offsets saturate at 4 GiB, which no [`Text`](super::Text) reaches.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: saturating_u32(range.start), end: saturating_u32(range.end.max(range.start)) }
    }

    /// The file that it is in.
    pub fn file(self) -> FileId {
        self.file
    }

    /// The offset of its first byte.
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// The offset just past its last byte.
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// Its offsets, as [`Text::slice`](super::Text::slice) takes them.
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of a later one.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    /// The part at `range`, counted from this span's start.
    #[inline]
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        // The lexer does this for each token, and no text is long enough to need `new`'s care for 32 bits.
        let (start, end) = (self.start() + range.start, self.start() + range.end.max(range.start));
        Self { file: self.file, start: start as u32, end: end as u32 }
    }
}

#[inline]
fn saturating_u32(offset: usize) -> u32 {
    u32::try_from(offset).unwrap_or(u32::MAX)
}
