//! The demo's log, as far as its story has come.

use anyhow::Result;
use jiff::Timestamp;
use sysplex_model::events::EventReader;

use super::Settings;
use super::tally::Tally;
use crate::sources::demo::story;
use crate::sources::{Observation, Source};

const LOG_TIME: &str = "%y%j %H:%M:%S.00";

pub(in crate::sources) fn demo(settings: &Settings, source: &Source, now: Timestamp) -> Result<Observation> {
    let mut log = logged_by(now, include_str!("demo.txt"), 0)?;
    for minutes_later in story::incidents(now) {
        log += &logged_by(now, include_str!("demo-incident.txt"), minutes_later)?;
    }
    // The last line keeps up with the clock, or the log would be taken to have stopped.
    log += &format!("N 4000000 SYSA     {} JOB04711 00000090  $HASP395 PAYROLL  ENDED\n", now.strftime(LOG_TIME));

    let mut reader = EventReader::default();
    let mut tally = Tally::new(settings);
    tally.add(reader.add(log.as_bytes(), None)?, source, now);
    tally.note_last_line(reader.last_logged().and_then(|logged| source.timestamp_of(logged, now)), now);
    Ok(tally.observation(reader.pending(), source, now))
}

/// Those of the messages that are not still to come. The first line of each has its minute of the story in braces.
fn logged_by(now: Timestamp, messages: &str, minutes_later: i64) -> Result<String> {
    let mut log = String::new();
    for line in messages.split_inclusive('\n') {
        let [before, minute, after] = line.split(['{', '}']).collect::<Vec<_>>()[..] else {
            log += line;
            continue;
        };
        let time = story::time_of(minute.parse::<i64>()? + minutes_later, now);
        if time > now {
            break;
        }
        log += &format!("{before}{}{after}", time.strftime(LOG_TIME));
    }
    Ok(log)
}
