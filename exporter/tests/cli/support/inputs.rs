//! Made-up replies, and a console API that hands them out.

use std::collections::VecDeque;
use std::sync::Mutex;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Answer, Request};

/// A whole IXC360I of list structures, each with so many of 1000 entries in use.
pub(crate) fn display(structures: &[(&str, u32)]) -> String {
    let mut text = "IXC360I  07.05.09  DISPLAY XCF 118\n".to_owned();
    for (name, used) in structures {
        let percent = used / 10;
        text.push_str(&format!(
            "\
STRNAME: {name}
 STATUS: ALLOCATED
 EVENT MANAGEMENT: POLICY-BASED
 TYPE: LIST
 POLICY INFORMATION:
  POLICY SIZE    : 20 M
  POLICY INITSIZE: N/A
  POLICY MINSIZE : 0 K
  FULLTHRESHOLD  : 75
  ALLOWAUTOALT   : NO
  PREFERENCE LIST: CFX      CFY
 ACTIVE STRUCTURE
  CFNAME         : CFX
  COUPLING FACILITY: 008561.IBM.02.0000000C0FFE
  SPACE USAGE  IN-USE  TOTAL  %
   ENTRIES:  {used}  1000  {percent}
   ELEMENTS:  40  4000  1
 CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE
 LEDGER_SYSK      01 00010003 SYSK     LEDGERJ  003B ACTIVE

"
        ));
    }
    text + "EVENT MANAGEMENT: POLICY-BASED\n"
}

/// An IXC585E for a structure in CFX with so many of 1000 entries in use.
pub(crate) fn over_threshold(structure: &str, used: u32) -> String {
    format!(
        "*IXC585E STRUCTURE {structure} IN COUPLING FACILITY CFX,
 PHYSICAL STRUCTURE VERSION E1000000 00000007,
 IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF  75%.
 ENTRIES:  IN-USE: {used} TOTAL: 1000, {}% FULL
 ELEMENTS: IN-USE: 40 TOTAL: 4000,   1% FULL",
        used / 10
    )
}

pub(crate) fn under_threshold(structure: &str) -> String {
    format!(
        "IXC586I STRUCTURE {structure} IN COUPLING FACILITY CFX,
 PHYSICAL STRUCTURE VERSION E1000000 00000007,
 IS NOW BELOW STRUCTURE FULL MONITORING THRESHOLD."
    )
}

/// A message as SYSLOG has it on a system whose clock shows UTC.
pub(crate) fn logged(time: Timestamp, message: &str) -> String {
    let lines: Vec<&str> = message.lines().collect();
    let (kind, connect_id) = if lines.len() > 1 { ('M', " 641") } else { ('N', "") };
    let time = time.strftime("%y%j %H:%M:%S.00");
    let mut log = format!("{kind} 4000000 SYSK     {time}          00000090 {}{connect_id}\n", lines[0]);
    for (index, line) in lines.iter().enumerate().skip(1) {
        let kind = if index + 1 == lines.len() { 'E' } else { 'D' };
        log.push_str(&format!("{kind}{:41}641 00000090 {line}\n", ""));
    }
    log
}

/// A whole second, so many before now.
pub(crate) fn seconds_ago(seconds: i64) -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second() - seconds).unwrap()
}

pub(crate) const CQQUERY: &str = "\
DFS4444I DISPLAY FROM ID=IMSK
 STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL
 EMHQ 500 450 1500 460 00001/00003
 *2026120/070509*
";

const QUEUE_STATUS: &str = "\
DFS4444I DISPLAY FROM ID=IMSK
 STRUCTURE NAME TYPE STATUS
 EMHQ EMHQ CONNECTED, AVAILABLE,
   IN-OVERFLOW
 *26120/070509*
";

const CF_STORAGE: &str = "\
IXL150I  07.05.10  DISPLAY CF 119
NAMED CFX
 FREE SPACE:  300 M   FREE DUMP SPACE:  9 M
TOTAL SPACE:  1024 M
";

const CF_STATUS: &str = "\
IXC362I  07.05.10  DISPLAY XCF 120
CFNAME: CFX
CFNAME: CFY
  MAINTENANCE MODE
";

const MQ_SUMMARY: &str = "\
CSQM201I +MQK1 CSQMDRTC  DISPLAY CFSTATUS DETAILS
CFSTATUS(APP1)
TYPE(SUMMARY)
STATUS(ACTIVE)
ENTSMAX(800)
ENTSUSED(55)
 END CFSTATUS DETAILS
CSQ9022I +MQK1 CSQMDRTC ' DISPLAY CFSTATUS' NORMAL COMPLETION
";

/// What a system answers to each of our commands. It refuses those that it does not know.
pub(crate) fn reply_to(command: &str) -> String {
    if command.contains("STRNAME=") {
        return display(&[("ONE", 100), ("TWO", 900)]);
    }
    let reply = match command {
        "D CF" => CF_STORAGE,
        "D XCF,CF,CFNAME=ALL" => CF_STATUS,
        "IMSKCQQUERY STATISTICS STRUCTURE ALL." => CQQUERY,
        "IMSKDIS STRUCTURE ALL." => QUEUE_STATUS,
        "+MQK1 DISPLAY CFSTATUS(*) TYPE(SUMMARY)" => MQ_SUMMARY,
        _ => "IEE345I DISPLAY  AUTHORITY INVALID, FAILED BY SECURITY PRODUCT\n",
    };
    reply.to_owned()
}

/// z/OSMF's console API. Like a real console, it has one reply at a time. It hands out no tokens.
pub(crate) fn console_api() -> impl Fn(&Request) -> Answer + Send + Sync {
    let pending = Mutex::new(VecDeque::new());
    move |request| {
        if request.header("x-csrf-zosmf-header").is_none() {
            return Answer::with(403, "");
        }
        let mut pending = pending.lock().unwrap();
        match request.method.as_str() {
            "POST" => return Answer::with(404, ""),
            "PUT" => *pending = pieces(&reply_to(&command_in(request))),
            _ => assert!(request.path.ends_with("/solmsgs/K42"), "{}", request.path),
        }
        let piece = pending.pop_front().unwrap_or_default();
        Answer::with(200, json!({"cmd-response": piece, "cmd-response-key": "K42", "cmd-response-url": "/elsewhere"}))
    }
}

/// Pieces of twelve lines. The second is empty, as when the rest of a reply is late.
fn pieces(reply: &str) -> VecDeque<String> {
    let lines: Vec<&str> = reply.lines().collect();
    let mut pieces: VecDeque<String> = lines.chunks(12).map(|lines| format!(" {}", lines.join("\r "))).collect();
    pieces.insert(1, String::new());
    pieces
}

/// The console commands that these requests issued.
pub(crate) fn commands(requests: &[Request]) -> Vec<String> {
    requests.iter().filter(|request| request.method == "PUT").map(command_in).collect()
}

fn command_in(request: &Request) -> String {
    let body: Value = serde_json::from_str(&request.body).unwrap();
    body["cmd"].as_str().unwrap().to_owned()
}
