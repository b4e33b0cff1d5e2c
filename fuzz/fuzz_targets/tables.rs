//! Rows and records: RMF reports, broker counts, SMF files, the IMS log, and sizes. An error is fine; a panic is not.

#![no_main]

use sysplex_model::Size;
use sysplex_model::broker::StateCounts;
use sysplex_model::ims::LogScan;
use sysplex_model::mq::SmfReader;
use sysplex_model::xcf::Displays;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_log_in_pieces(bytes);

    // The demo's files, which seed the corpus, have these marks in place of times.
    let text =
        &String::from_utf8_lossy(bytes).replace("@TIME@", "2026/01/02,03:04:05").replace("@END@", "20260102030405");
    _ = Displays::default().add_rmf_report(text);
    _ = StateCounts::read(text);
    _ = text.parse::<Size>();
    read_smf(text);
});

/// An IMS log gives the same result whether it arrives whole or a few bytes at a time.
fn check_log_in_pieces(bytes: &[u8]) {
    let mut whole = LogScan::new(bytes, 0);
    let mut in_pieces = LogScan::new(bytes, 0);
    let whole_result = bytes.chunks(usize::MAX).try_for_each(|chunk| whole.feed(chunk));
    let pieces_result = bytes.chunks(3).try_for_each(|chunk| in_pieces.feed(chunk));
    assert_eq!(pieces_result, whole_result);
    assert_eq!(in_pieces.histogram(), whole.histogram());
}

fn read_smf(text: &str) {
    let mut reader = SmfReader::default();
    let mut lines = text.lines();
    if reader.start_file(lines.next().unwrap_or_default()).is_err() {
        return;
    }
    for line in lines {
        reader.add_line(line);
    }
    reader.finish();
}
