//! The value of CFRM's DUPLEX keyword: a mode, then up to two options in any order.

use compact_str::CompactString;

use super::value::Item;

/// Completes "DUPLEX takes ...".
pub(super) const EXPECTED: &str = "DISABLED alone, or ALLOWED or ENABLED with at most one of ANYSITE, SAMESITE, \
                                   SAMESITEONLY, CROSSSITE and one of SYNCONLY, ASYNC, ASYNCONLY";

const SITE_OPTIONS: [&str; 4] = ["ANYSITE", "SAMESITE", "SAMESITEONLY", "CROSSSITE"];
const SYNC_OPTIONS: [&str; 3] = ["SYNCONLY", "ASYNC", "ASYNCONLY"];
const DEFAULT_OPTIONS: [&str; 2] = ["ANYSITE", "SYNCONLY"];

pub(super) fn words() -> Vec<&'static str> {
    [&["DISABLED", "ALLOWED", "ENABLED"][..], &SITE_OPTIONS, &SYNC_OPTIONS].concat()
}

/// One spelling for each meaning: the site option first, and no default option. `None` if the value is not valid.
pub(super) fn canonical(items: &[Item]) -> Option<CompactString> {
    let (mode, options) = items.split_first()?;
    let known = [first_of(options, &SITE_OPTIONS), first_of(options, &SYNC_OPTIONS)].into_iter().flatten();
    let is_valid = match mode.name() {
        "DISABLED" => options.is_empty(),
        "ALLOWED" | "ENABLED" => options.len() == known.clone().count(),
        _ => false,
    };
    if !is_valid {
        return None;
    }
    let mut spelled = mode.text.clone();
    for option in known.filter(|option| !DEFAULT_OPTIONS.contains(option)) {
        spelled.push(',');
        spelled.push_str(option);
    }
    Some(spelled)
}

fn first_of<'a>(options: &'a [Item], choices: &[&str]) -> Option<&'a str> {
    options.iter().map(Item::name).find(|option| choices.contains(option))
}
