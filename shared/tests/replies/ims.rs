use sysplex_model::ims::Replies;

const ROWS: [(&str, &str); 4] = [
    ("S72", "STRUCTURE NAME    LEALLOC  LEINUSE ELMALLOC ELMINUSE    LE/EL"),
    ("S32", "MSGQ                  700       41     1400       95 00001/00002"),
    ("S32", "MSGQOFLW              N/A      N/A      N/A      N/A     N/A"),
    ("X99", "*26032/235901*"),
];

#[test]
fn statistics_read_alike_by_every_route() {
    type Route = fn(&(&str, &str)) -> String;
    let routes: [Route; 3] = [
        |(_, text)| format!(" {text}\n"),
        |(id, text)| format!("{id} {text}\n"),
        |(_, text)| format!("DFS000I {text} IMSK\nDFS551I REGION STARTED IMSK\nDFS000I *26032/235900* IMSL\n"),
    ];
    for route in routes {
        let replies = Replies::read(&ROWS.iter().map(route).collect::<String>());
        let usage = replies.usage["MSGQ"].unwrap();
        assert_eq!(
            (usage.entries_used, usage.entries_capacity, usage.elements_used, usage.elements_capacity),
            (41, 700, 95, 1400)
        );
        assert_eq!((replies.usage["MSGQOFLW"], replies.complete, replies.unread.count), (None, Some(true), 0));
    }
}

#[test]
fn a_row_that_is_cut_gives_nothing() {
    let replies = Replies::read(&format!("{}\nMSGQ 700 41 1400 9", ROWS[0].1));
    assert_eq!((replies.usage.len(), replies.unread.count, replies.complete), (0, 1, Some(false)));
    assert!(Replies::read("STRUCTURE NAME TYPE STATUS\nMSGQ MSGQ CONNECTED, AVAILABLE,\n").status.is_empty());
}
