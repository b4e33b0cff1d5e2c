//! The events in a growing log. Nothing may panic, and where a write ends must not change what is read.

#![no_main]

use sysplex_model::events::{Event, EventKind, EventReader, Events};

/// Each event's kind and structure. `None` if the bytes are not text.
fn read(head: &[u8], rest: &[u8], piece_bytes: usize) -> Option<Vec<(EventKind, Option<String>)>> {
    let mut reader = EventReader::default();
    let mut events = reader.add(head, None).ok()?.events;
    for piece in rest.chunks(piece_bytes) {
        events.extend(reader.add(piece, None).ok()?.events);
    }
    events.extend(reader.pending());
    events.iter().for_each(check_counts);
    Some(events.into_iter().map(|event| (event.kind, event.structure)).collect())
}

fn check_counts(event: &Event) {
    if let Some(structure) = &event.usage {
        assert!(
            structure.primary().and_then(|instance| structure.fullness(instance)).is_some_and(|share| share <= 1.0)
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Events::of_message(&String::from_utf8_lossy(bytes)).events.iter().for_each(check_counts);
    read(&[], bytes, 7);
    // The same start, so that both readings take the log to be in the same encoding.
    let head = b"IEF403I FIRST - STARTED\n";
    assert_eq!(read(head, bytes, 7), read(head, bytes, usize::MAX));
});
