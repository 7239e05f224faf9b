// The list: which candidate is current, which are selected, and the evidence shown for them.
import { $, element } from "./page.js";

export const list = $("#rows");
const evidence = $("#evidence");
let current = null;
let position = 0; // where the current row is, or was
let held = false;
let shown = ""; // the markup of the evidence on show

const rows = () => [...list.children];
const isSelected = (row) => row.ariaSelected === "true";
export const selected = () => rows().filter(isSelected);
export const factsOf = (row) => JSON.parse(row.dataset.facts);
export const tickedValues = () => [...evidence.querySelectorAll(":checked:enabled")].map((box) => box.value);

/** The rows that a decision applies to. */
export const targets = () => (held ? [] : selected().length ? selected() : current ? [current] : []);

/** Until the next listing no key decides: it would fall on a row that is about to lose its place. */
export const hold = () => (held = true);

/** Put fresh rows in place. The current row and the selection stay, unless `at` gives an index or a row's id. */
export function replace(fresh, at) {
  const chosen = new Set(selected().map((row) => row.id));
  for (const row of fresh) row.ariaSelected = chosen.has(row.id);
  const kept = fresh.find((row) => row.id === (at ?? current?.id));
  held = false;
  const scrolled = list.scrollTop;
  list.replaceChildren(...fresh);
  list.scrollTop = scrolled;
  const row = kept ?? fresh.at(Math.min(Number.isInteger(at) ? at : position, fresh.length - 1));
  focusOn(row, at !== undefined || !kept);
  $("#panel").hidden = !fresh.length;
}

/** Take decided rows out. Past the last row nothing is current until the list is refilled. */
export function remove(gone) {
  const ids = new Set(gone.map((row) => row.id));
  const leaving = rows().filter((row) => ids.has(row.id));
  if (leaving.length) position = rows().indexOf(leaving[0]);
  for (const row of leaving) row.remove();
  focusOn(rows()[position]);
}

/** False at either end of the list. */
export function move(step) {
  const row = rows()[position + step];
  if (row) focusOn(row);
  return Boolean(row);
}

export function select(which, on) {
  for (const row of which) row.ariaSelected = on;
  show();
}

export const toggle = (on) => current && select([current], on ?? !isSelected(current));
export const toggleAll = () => select(rows(), selected().length < rows().length);

function focusOn(row, scroll = true) {
  current?.classList.remove("current");
  current = row ?? null;
  if (current) {
    position = rows().indexOf(current);
    current.classList.add("current");
    list.setAttribute("aria-activedescendant", current.id);
    if (scroll) current.scrollIntoView({ block: "nearest" });
  } else list.removeAttribute("aria-activedescendant");
  show();
}

function show() {
  const count = selected().length;
  $("#selected").textContent = count ? `${count} selected` : "Select all";
  Object.assign($("#all"), { checked: count > 0, indeterminate: count > 0 && count < rows().length });
  const ready = selected().filter((row) => factsOf(row).suggested).length;
  $("[data-action=follow] span").textContent = ready > 1 ? `Follow ${ready} suggestions` : "Follow suggestion";
  const inBulk = selected().some((row) => row !== current);
  $("#selection").hidden = !inBulk;
  $("#selection b").textContent = `Your decision applies to the ${count} selected:`;
  $("#selection span").textContent = selected().map((row) => $(".wording b", row).textContent).join(" · ");
  const content = current ? $("template", current) : element("template");
  const markup = `${current?.id} ${inBulk} ${content.innerHTML}`;
  if (markup === shown) return; // ticked values outlast a refresh
  if (evidence.contains(document.activeElement)) list.focus();
  shown = markup;
  evidence.replaceChildren(content.content.cloneNode(true));
  for (const control of evidence.querySelectorAll("input, button")) control.disabled = inBulk;
  evidence.scrollTop = 0;
}

list.addEventListener("click", (event) => {
  const row = event.target.closest("[role=option]");
  if (!row) return;
  const ends = [position, rows().indexOf(row)];
  focusOn(row, false);
  if (event.shiftKey) select(rows().slice(Math.min(...ends), Math.max(...ends) + 1), true);
  else if (event.target.matches(".tick") || event.ctrlKey || event.metaKey) toggle();
});
$("#all").addEventListener("change", toggleAll);
