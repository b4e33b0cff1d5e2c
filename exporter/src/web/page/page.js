// Refreshes the page in place, and filters while you type. Without it, the page reloads and the form is sent.
"use strict";
const seconds = Number(document.body.dataset.refresh);
const form = document.querySelector("form");
const lost = document.getElementById("lost");
let timer;
let latestRequest = 0;

// Leaves alone what has not changed, so that a command stays selected while you copy it.
function update(old, fresh) {
  if (old.children.length !== fresh.children.length) {
    old.replaceChildren(...fresh.children);
    return;
  }
  const freshChildren = [...fresh.children];
  for (const [index, child] of [...old.children].entries()) {
    if (!child.isEqualNode(freshChildren[index])) child.replaceWith(freshChildren[index]);
  }
}

function show(page) {
  const focused = document.activeElement;
  const sameLinks = () => [...document.links].filter((link) => link.href === focused.href);
  const place = sameLinks().indexOf(focused);
  for (const old of document.querySelectorAll("[data-live]")) update(old, page.getElementById(old.id));
  if (!focused.isConnected) sameLinks()[place]?.focus({ preventScroll: true });
  document.title = page.title;
  lost.textContent = "";
}

function showLoss(error) {
  const made = document.getElementById("made").textContent;
  const text = `Out of date: this page is from ${made}, and cannot be refreshed (${error.message}).`;
  if (lost.textContent !== text) lost.textContent = text;
  document.title = "Out of date · sysplex-exporter";
}

async function refresh() {
  clearTimeout(timer);
  const request = ++latestRequest;
  try {
    const reply = await fetch(location.origin + location.pathname + location.search, { signal: AbortSignal.timeout(10000) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // A proxy's error or login page is not ours.
    if (!page.getElementById("made")) throw new Error(`HTTP ${reply.status} without the status`);
    if (request === latestRequest) show(page);
  } catch (error) {
    if (request === latestRequest) showLoss(error);
  }
  if (request === latestRequest) refreshLater();
}

function refreshLater() {
  if (seconds > 0) timer = setTimeout(refresh, seconds * 1000);
}

form?.addEventListener("input", () => {
  const query = String(new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== "")));
  history.replaceState(null, "", query ? `?${query}` : location.pathname);
  clearTimeout(timer);
  timer = setTimeout(refresh, 200);
});
// A browser slows the timers of a hidden tab.
document.addEventListener("visibilitychange", () => {
  if (seconds > 0 && !document.hidden) refresh();
});
refreshLater();
