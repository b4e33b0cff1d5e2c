//! The replies to `/CQQUERY STATISTICS` and `/DISPLAY STRUCTURE`.

use sysplex_model::ims::Replies;

const HEADING: &str = "STRUCTURE NAME    LEALLOC  LEINUSE ELMALLOC ELMINUSE    LE/EL";

/// Each line of a reply, after its format id.
const LINES: [(&str, &str); 4] = [
    ("S72", HEADING),
    ("S32", "MSGQ                  700       41     1400       95 00001/00002"),
    ("S32", "MSGQOFLW              N/A      N/A      N/A      N/A     N/A"),
    ("X99", "*26032/235901*"),
];

#[test]
fn statistics_read_alike_by_every_route() {
    let bare = LINES.map(|(_, text)| format!(" {text}\n"));
    let with_format_ids = LINES.map(|(id, text)| format!("{id} {text}\n"));
    // Each line is followed by another message, and by the time stamp of another IMS.
    let on_console = LINES
        .map(|(_, text)| format!("DFS000I {text} IMSK\nDFS551I REGION STARTED IMSK\nDFS000I *26032/235900* IMSL\n"));
    for lines in [bare, with_format_ids, on_console] {
        let replies = Replies::read(&lines.concat());
        let usage = replies.usage["MSGQ"].unwrap();
        assert_eq!((usage.entries_used, usage.entries_capacity), (41, 700));
        assert_eq!((usage.elements_used, usage.elements_capacity), (95, 1400));
        assert_eq!(replies.usage["MSGQOFLW"], None);
        assert_eq!(replies.complete, Some(true));
        assert_eq!(replies.unread.count, 0);
    }
}

#[test]
fn a_row_of_statistics_that_is_cut_gives_nothing() {
    let replies = Replies::read(&format!("{HEADING}\nMSGQ 700 41 1400 9"));
    assert!(replies.usage.is_empty());
    assert_eq!(replies.unread.count, 1);
    assert_eq!(replies.complete, Some(false));
}

#[test]
fn a_status_that_lacks_its_next_line_gives_nothing() {
    let replies = Replies::read("STRUCTURE NAME TYPE STATUS\nMSGQ MSGQ CONNECTED, AVAILABLE,\n");
    assert!(replies.status.is_empty());
}
