//! The overview's table of coupling facilities.

use maud::{Markup, html};

use crate::status::words::percent;
use crate::status::{Alert, Object};
use crate::view::Facility;
use crate::web::page::Context;
use crate::web::page::parts::{Paged, bar, colour, if_old, link, mark, maybe, table};
use crate::web::selection::{Selection, Verdict};

const FACILITIES: Paged = Paged { id: "cfs", title: "Coupling facilities", page_size: 32 };

pub(super) fn section(selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let mut facilities: Vec<_> = selection.facilities.iter().collect();
    facilities.sort_by_key(|(object, facility)| verdict(object, facility, context));
    FACILITIES.section(&facilities, context, |facilities| {
        let rows = facilities.iter().map(|(object, facility)| row(object, facility, context)).collect();
        table(["State", "CF", "Storage in use", "Free", "Total", "Busy", "Remarks"], 2, rows)
    })
}

fn verdict(object: &Object, facility: &Facility, context: &Context<'_>) -> Verdict {
    Verdict::of(context.status.problems_of(object), Some(facility.seen))
}

fn row(object: &Object, facility: &Facility, context: &Context<'_>) -> [Markup; 7] {
    let live = &facility.live;
    let colour = colour(context.status.problems_of(object), |problem| problem.id.alert == Alert::CFStorageLow);
    let storage = live.storage.filter(|storage| storage.bytes() > 0);
    let in_use = live.free_storage.zip(storage).map(|(free, storage)| 1.0 - free.share_of(storage));
    let remarks = [
        (live.failed == Some(true), "failed"),
        (live.connected == Some(false), "not connected"),
        (live.maintenance == Some(true), "in maintenance mode"),
        (live.volatile == Some(true), "volatile"),
    ];
    let remarks: Vec<_> = remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark).collect();
    [
        html! { (mark(verdict(object, facility, context))) (if_old(Some(facility.seen), context.now())) },
        link(object, context),
        maybe(in_use.map(|share| bar(share, None, colour))),
        maybe(live.free_storage.map(|size| size.rounded())),
        maybe(live.storage.map(|size| size.rounded())),
        maybe(live.processor_busy.map(percent)),
        html! { (remarks.join(", ")) },
    ]
}
