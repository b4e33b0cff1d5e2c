//! Rows and records: RMF reports, broker counts, SMF files, the IMS log, and sizes.

#![no_main]

use sysplex_model::Size;
use sysplex_model::broker::StateCounts;
use sysplex_model::ims::LogScan;
use sysplex_model::mq::SmfReader;
use sysplex_model::xcf::Displays;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scan = |piece: usize| {
        let mut scan = LogScan::new(bytes, 0);
        (bytes.chunks(piece).try_for_each(|chunk| scan.feed(chunk)), scan.histogram().clone())
    };
    assert_eq!(scan(3), scan(usize::MAX));

    // The demo's files, which seed the corpus, have these marks in place of times.
    let text =
        &String::from_utf8_lossy(bytes).replace("@TIME@", "2026/01/02,03:04:05").replace("@END@", "20260102030405");
    _ = Displays::default().add_rmf_report(text);
    _ = StateCounts::read(text);
    _ = text.parse::<Size>();
    let (mut smf, mut lines) = (SmfReader::default(), text.lines());
    if smf.start_file(lines.next().unwrap_or_default()).is_ok() {
        lines.for_each(|line| smf.add_line(line));
        smf.finish();
    }
});
