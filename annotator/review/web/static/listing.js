// Keeps the list in step with the server: filters, pages, and writes in the order in which they were made.
import { $, rendered, warn } from "./page.js";
import * as rows from "./rows.js";

const filters = $("#filters");
let writes = Promise.resolve();
let unfinished = 0;
let latest = 0; // an answer to an older request is out of date
let wanted; // the row that the next listing starts at
let typing;

function show(part) {
  for (const id of ["#figures", "#pager", "#remarks"]) {
    const fresh = $(id, part);
    if (!$(id).isEqualNode(fresh)) $(id).replaceWith(fresh);
  }
  rows.replace([...part.querySelectorAll("[role=option]")], wanted);
  wanted = undefined;
  $("#download").search = location.search;
}

export const startAt = (row) => (wanted = row);

export async function refresh() {
  if (unfinished) return; // the last write refreshes
  const own = ++latest;
  rows.list.ariaBusy = true;
  const part = await rendered(`/rows${location.search}`).catch((error) => void warn(error.message));
  if (own !== latest) return;
  if (part) show(part);
  rows.list.ariaBusy = false;
}

/** Run a write after those before it. The keys stay free meanwhile. */
export function inTurn(write) {
  unfinished++;
  latest++;
  rows.list.ariaBusy = true;
  const done = writes.then(write).finally(() => {
    unfinished--;
    refresh();
  });
  writes = done.catch(() => {});
  return done;
}

function go(address, at) {
  history.replaceState(null, "", address);
  rows.hold();
  startAt(at);
  return refresh();
}

/** Go to the next or the previous page, if there is one. */
export function turn(step) {
  const link = $(step > 0 ? "#pager [rel=next]" : "#pager [rel=prev]");
  if (link) go(link.href, step > 0 ? 0 : -1);
}

function filter() {
  clearTimeout(typing);
  return go(`/?${new URLSearchParams([...new FormData(filters)].filter(([, value]) => value))}`, 0);
}

filters.addEventListener("input", () => {
  clearTimeout(typing);
  rows.list.ariaBusy = true;
  typing = setTimeout(filter, 120);
});
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  filter().then(() => rows.list.focus());
});
$("#queue").addEventListener("click", (event) => {
  if (!event.target.matches("#pager a")) return;
  event.preventDefault();
  go(event.target.href, 0);
  rows.list.focus();
});
// Other tabs decide, and runs add candidates.
addEventListener("focus", refresh);
setInterval(() => document.hidden || rows.list.children.length || refresh(), 3000);
addEventListener("beforeunload", (event) => unfinished && event.preventDefault());

show($("#first").content);
$("#first").remove();
