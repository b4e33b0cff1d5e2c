//! The demo: composed replies that go through the same readers as real ones.
//!
//! Its trouble: an EMHQ that runs out of entries while CQS sees half-empty elements, a full lock structure with a failed
//! connector, a pool that lost its duplex copy, a policy that differs from Git, an MQ structure with a stale backup
//! and gets that scan, and a broker backlog behind 30 `execute` threads.

use anyhow::Result;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::text::Text;

use crate::collect::{ReadTimes, broker, read_reply};
use crate::config::{Amount, Kind, Settings, Source, Transport};
use crate::observation::Observation;
use crate::transport::database::Layout;

pub(crate) fn sources() -> Vec<Source> {
    let source = |kind: Kind| {
        let mut settings = Settings {
            name: format!("demo-{}", kind.as_str()),
            kind,
            sysplex: Some("DEMO".to_owned()),
            ..Settings::default()
        };
        if matches!(kind, Kind::Mq | Kind::MqSmf) {
            (settings.qsg, settings.qmgr) = (Some("QSG1".to_owned()), Some("MQP1".to_owned()));
            (settings.log_size, settings.active_logs) =
                (Some(Amount(sysplex_model::Size::from_bytes(1 << 30))), Some(4));
        }
        Source { settings, transport: Transport::Demo, timezone: TimeZone::UTC, is_capture: false }
    };
    [Kind::Xcf, Kind::Rmf, Kind::Cqs, Kind::Definitions, Kind::Mq, Kind::MqSmf, Kind::Broker].map(source).into()
}

/// Times in the data follow the clock, so that what is healthy stays so.
pub(crate) fn observe(source: &Source, now: Timestamp) -> Result<Observation> {
    let ago = |minutes, format: &str| (now - SignedDuration::from_mins(minutes)).strftime(format).to_string();
    let text = match source.kind() {
        Kind::Xcf => include_str!("xcf.txt").to_owned(),
        Kind::Rmf => include_str!("rmf.xml").replace("@END@", &ago(1, "%Y%m%d%H%M%S")),
        Kind::Cqs => include_str!("cqs.txt").to_owned(),
        Kind::Definitions => [include_str!("policy.txt"), include_str!("cqssg.txt")].join("\x0C"),
        Kind::Mq => {
            let backup = |minutes| ago(minutes, "BKUPDATE(%F) BKUPTIME(%H.00.00)");
            // About two megabytes of log a second.
            let address = format!("{:016X}", now.as_second().unsigned_abs() << 21);
            include_str!("mq.txt")
                .replace("@RECENT@", &backup(0))
                .replace("@STALE@", &backup(3 * 24 * 60))
                .replace("@RBA@", &address)
        }
        Kind::MqSmf => {
            include_str!("smf.csv").replace("@TIME@", &ago(10, "\"%Y/%m/%d\",\"%T,000000\"")).replace("\n\n", "\n\x0C")
        }
        Kind::Broker => {
            let states = [
                ("WAITING_FOR_RESOURCES", 41, 2),
                ("RESOURCE_ALLOCATION_RECEIVED", 3120, 95),
                ("SUBMITTED_TO_ENDPOINT", 30, 97),
                ("EXECUTING", 212, 110),
                ("SUCCEEDED_EXECUTION", 18_450, 1400),
                ("FAILED_EXECUTION", 73, 4000),
            ];
            let rows = states.map(|(state, jobs, minutes)| {
                vec![Some(state.to_owned()), Some(jobs.to_string()), Some(ago(minutes, "%F %T"))]
            });
            let properties = Text::decode(include_str!("dispatcher.properties").into())?;
            return Ok(broker::with_dispatcher(
                broker::from_rows(source, Layout::Counts, &rows.into(), now)?,
                &properties,
            ));
        }
    };
    read_reply(source, &text, ReadTimes::live(now))
}
