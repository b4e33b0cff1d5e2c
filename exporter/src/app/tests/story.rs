//! The demo, for two hours after its start.

use jiff::SignedDuration;

use super::{demo_history, get_json, now};
use crate::sources::poller::poll_all_once;
use crate::sources::{Replies, demo};
use crate::status::Moment;

#[tokio::test]
async fn the_incident_comes_as_foretold_ends_and_comes_again() {
    let mut history = demo_history(now()).unwrap();
    for minute in 0..=120 {
        let now = now() + SignedDuration::from_mins(minute);
        let polled = poll_all_once(demo::sources().unwrap(), Replies::Discard, || now).await;
        let states: Vec<_> = polled.into_iter().map(|polled| polled.state).collect();
        let moment = Moment { states: &states, reload_error: None, now };
        history.record(moment);
        let status = get_json(moment, &history);
        let list = |name: &str| status[name].as_array().unwrap();

        assert!(list("problems").iter().all(|problem| problem["kind"] != "source"), "{minute}: {status}");
        let emhq = list("structures").iter().find(|structure| structure["name"] == "IMSEMHQ01").unwrap();
        let minutes_left = emhq["full_in_seconds"].as_f64().map(|seconds| (seconds / 60.0).round());
        let (verdict, share) = (emhq["verdict"].as_str().unwrap(), emhq["pool"]["ratio"].as_f64().unwrap());
        match minute % 60 {
            0 => assert_eq!((verdict, share, minutes_left), ("critical", 0.9, Some(4.0))),
            3 => assert_eq!(minutes_left, Some(1.0)),
            4 => assert_eq!((verdict, share, minutes_left), ("critical", 1.0, None)),
            // Its policy still differs from the definitions.
            20 => {
                assert_eq!((verdict, share), ("warning", 0.1));
                assert!(list("ended").iter().any(|ended| ended["alert"] == "CFStructureFull"));
            }
            _ => {}
        }
    }
}
