// The queue's keys and buttons.
import * as decisions from "./decisions.js";
import { turn } from "./listing.js";
import { $, warn } from "./page.js";
import * as rows from "./rows.js";

const step = (by) => rows.move(by) || turn(by);
const onTargets = (decide) => () => rows.targets().length && (warn(""), decide(rows.targets()));
const extend = (by) => (rows.toggle(true), rows.move(by), rows.toggle(true));

const ACTIONS = {
  follow: onTargets(decisions.follow),
  choose: onTargets(decisions.choose),
  create: onTargets(decisions.create),
  reject: onTargets(decisions.reject),
  confirm: onTargets(decisions.confirm),
  undo: () => (warn(""), decisions.undo()),
  skip: () => (ACTIONS.none(), step(1)),
  next: (event) => (event.shiftKey ? extend(1) : step(1)),
  previous: (event) => (event.shiftKey ? extend(-1) : step(-1)),
  toggle: () => rows.toggle(),
  all: rows.toggleAll,
  none: () => rows.select(rows.selected(), false),
  search: () => $("[name=search]").select(),
  upload: () => $("#sheet").click(),
  help: () => $("#help").showModal(),
  close: () => $("dialog[open]").close(),
};
const LETTERS = {
  y: "follow", c: "choose", n: "create", r: "reject", s: "skip", i: "confirm", u: "undo",
  j: "next", k: "previous", x: "toggle", a: "all", "/": "search", "?": "help",
};
// Buttons, links and the evidence have their own use for these.
const LIST_KEYS = { Enter: "follow", " ": "toggle", ArrowDown: "next", ArrowUp: "previous" };
const REPEATABLE = ["next", "previous", "skip"]; // a key held down must not decide on what was never seen

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || $("dialog[open]")) return;
  if (target.matches("[name=search], select")) {
    if (key === "Escape" || (key === "ArrowDown" && target.matches("input"))) {
      event.preventDefault();
      rows.list.focus();
    }
    return;
  }
  const inList = target === rows.list || target === document.body;
  const action = key === "Escape" ? "none" : (inList && LIST_KEYS[key]) || ($("#letters").checked && LETTERS[key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || REPEATABLE.includes(action)) ACTIONS[action](event);
});

addEventListener("click", (event) => {
  const action = event.target.closest("[data-action]")?.dataset.action;
  if (!action) return;
  if (event.detail && action !== "close") rows.list.focus(); // after the mouse, Enter must not press the button again
  ACTIONS[action](event);
});

// A filter chosen with the mouse hands the keys back to the list.
let byMouse = false;
addEventListener("pointerdown", () => (byMouse = true));
addEventListener("keydown", () => (byMouse = false));
addEventListener("change", ({ target }) => byMouse && target.matches("#filters select, #all") && rows.list.focus());

$("#sheet").addEventListener("change", ({ target }) => {
  warn("");
  if (target.files.length) decisions.upload(target.files[0]);
  target.value = "";
});
$("#letters").checked = localStorage.getItem("letters") !== "false";
$("#letters").addEventListener("change", ({ target }) => localStorage.setItem("letters", target.checked));
rows.list.focus();
