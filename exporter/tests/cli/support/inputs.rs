//! Composed replies, and a console API that hands them out.

use std::collections::VecDeque;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::{Answer, Request};

/// A whole IXC360I of list structures, each with so many of 1000 entries in use.
pub(crate) fn display(structures: &[(&str, u32)]) -> String {
    let one = |(name, used): &(&str, u32)| {
        format!(
            "STRNAME: {name}\n STATUS: ALLOCATED\n EVENT MANAGEMENT: POLICY-BASED\n TYPE: LIST\n POLICY INFORMATION:\n  POLICY SIZE    : 20 M\n  POLICY INITSIZE: N/A\n  \
             POLICY MINSIZE : 0 K\n  FULLTHRESHOLD  : 75\n  ALLOWAUTOALT   : NO\n  PREFERENCE LIST: CFX      CFY\n ACTIVE STRUCTURE\n  CFNAME         : CFX\n  \
             COUPLING FACILITY: 008561.IBM.02.0000000C0FFE\n  SPACE USAGE  IN-USE  TOTAL  %\n   ENTRIES:  {used}  1000  {}\n   ELEMENTS:  40  4000  1\n \
             CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE\n LEDGER_SYSK      01 00010003 SYSK     LEDGERJ  003B ACTIVE\n\n",
            used / 10
        )
    };
    format!(
        "IXC360I  07.05.09  DISPLAY XCF 118\n{}EVENT MANAGEMENT: POLICY-BASED\n",
        structures.iter().map(one).collect::<String>()
    )
}

pub(crate) const CQQUERY: &str = "DFS4444I DISPLAY FROM ID=IMSK\n STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\n EMHQ 500 450 1500 460 00001/00003\n *2026120/070509*\n";

/// What a system answers to each of our commands.
pub(crate) fn reply_to(command: &str) -> String {
    match command {
        _ if command.contains("STRNAME=") => display(&[("ONE", 100), ("TWO", 900)]),
        "D CF" => "IXL150I  07.05.10  DISPLAY CF 119\nNAMED CFX\n FREE SPACE:  300 M   FREE DUMP SPACE:  9 M\nTOTAL SPACE:  1024 M\n".to_owned(),
        "D XCF,CF,CFNAME=ALL" => "IXC362I  07.05.10  DISPLAY XCF 120\nCFNAME: CFX\nCFNAME: CFY\n  MAINTENANCE MODE\n".to_owned(),
        "IMSKCQQUERY STATISTICS STRUCTURE ALL." => CQQUERY.to_owned(),
        "IMSKDIS STRUCTURE ALL." => "DFS4444I DISPLAY FROM ID=IMSK\n STRUCTURE NAME TYPE STATUS\n EMHQ EMHQ CONNECTED, AVAILABLE,\n   IN-OVERFLOW\n *26120/070509*\n".to_owned(),
        "+MQK1 DISPLAY CFSTATUS(*) TYPE(SUMMARY)" => {
            "CSQM201I +MQK1 CSQMDRTC  DISPLAY CFSTATUS DETAILS\nCFSTATUS(APP1)\nTYPE(SUMMARY)\nSTATUS(ACTIVE)\nENTSMAX(800)\nENTSUSED(55)\n END CFSTATUS DETAILS\nCSQ9022I +MQK1 CSQMDRTC ' DISPLAY CFSTATUS' NORMAL COMPLETION\n".to_owned()
        }
        _ => "IEE345I DISPLAY  AUTHORITY INVALID, FAILED BY SECURITY PRODUCT\n".to_owned(),
    }
}

/// z/OSMF's console API. It gives a reply in pieces of twelve lines with a gap after the first, and has one reply at a time.
pub(crate) fn console_api() -> impl Fn(&Request) -> Answer + Send + Sync {
    let pending = Mutex::new(VecDeque::new());
    move |request| {
        let mut pending = pending.lock().unwrap();
        match request.method.as_str() {
            _ if request.header("x-csrf-zosmf-header").is_none() => return Answer::with(403, ""),
            "POST" => return Answer::with(404, ""),
            "PUT" => {
                let reply = reply_to(serde_json::from_str::<Value>(&request.body).unwrap()["cmd"].as_str().unwrap());
                *pending = reply
                    .lines()
                    .collect::<Vec<_>>()
                    .chunks(12)
                    .map(|lines| format!(" {}", lines.join("\r ")))
                    .collect();
                pending.insert(1, String::new());
            }
            _ => assert!(request.path.ends_with("/solmsgs/K42"), "{}", request.path),
        }
        Answer::with(
            200,
            json!({"cmd-response": pending.pop_front().unwrap_or_default(), "cmd-response-key": "K42", "cmd-response-url": "/elsewhere"}),
        )
    }
}

pub(crate) fn commands(requests: &[Request]) -> Vec<String> {
    requests
        .iter()
        .filter(|request| request.method == "PUT")
        .map(|request| serde_json::from_str::<Value>(&request.body).unwrap()["cmd"].as_str().unwrap().to_owned())
        .collect()
}
