import { askConcept } from "./dialogs.js";
import { $, post, rendered, say, told, warn } from "./page.js";

const NO_LABEL = { name: "no label", colour: "none", names: ["Leave these values unlabelled"] };
const made = []; // this tab's corrections, for undoing
const values = (within = document) => [...within.querySelectorAll(".value")];
let current = values()[0];

/** The table is one stop for the Tab key, and the arrows move within it. */
function moveTo(value) {
  if (!value) return;
  current?.setAttribute("tabindex", "-1");
  current = value;
  current.tabIndex = 0;
  current.focus();
}

function beside(step) {
  const row = values(current.closest("tbody"));
  return row[row.indexOf(current) + step];
}

function below(step) {
  const column = values().filter((each) => each.dataset.concept === current.dataset.concept);
  return column[column.indexOf(current) + step];
}

async function refresh() {
  const fresh = await rendered(`/records?sample=${$("#sample").dataset.sample}`);
  const text = (value) => JSON.parse(value.dataset.value).text;
  const row = [...$("#sample table").tBodies].indexOf(current?.closest("tbody"));
  const { scrollTop, scrollLeft } = $("#sample .scroll");
  for (const part of ["#templates", "#sample", "#figures"]) $(part).replaceWith($(part, fresh));
  $("#sample .scroll").scrollTo(scrollLeft, scrollTop);
  const near = values($("#sample table").tBodies[row]);
  moveTo(near.find((each) => current && text(each) === text(current)) ?? near[0]);
}

function correct(value) {
  const { sample, ontology } = $("#sample").dataset;
  const place = { sample: Number(sample), ...JSON.parse(value.dataset.value) };
  const choose = async (name) => {
    const concept = name === NO_LABEL.name ? null : name;
    if ((concept ?? "") === value.dataset.concept) return;
    const answer = await post("/correct", { place, concept });
    made.push(answer.batch);
    $("#chooser").close();
    warn("");
    await refresh().catch((error) => warn(error.message));
    say(told(answer));
  };
  moveTo(value);
  const title = `What is “${place.text.slice(0, 80)}”?`;
  askConcept(title, [ontology], value.dataset.concept || NO_LABEL.name, choose, null, [NO_LABEL]);
}

async function undo() {
  say("");
  warn("");
  if (!made.length) return warn("Nothing to undo in this tab. Earlier decisions are under History.");
  try {
    const answer = await post("/undo", { batch: made.pop() });
    await refresh();
    say(`Undone: ${told(answer)}`);
  } catch (error) {
    warn(error.message);
  }
}

addEventListener("click", ({ target }) => {
  if (target.closest(".value")) correct(target.closest(".value"));
  if (target.closest("[data-action=undo]")) undo();
  if (target.closest("[data-action=close]")) $("#chooser").close();
});

addEventListener("keydown", (event) => {
  if (!event.target.matches(".value") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "u" && !event.repeat) return undo();
  const move = { ArrowLeft: [beside, -1], ArrowRight: [beside, 1], ArrowUp: [below, -1], ArrowDown: [below, 1] }[event.key];
  if (!move) return;
  event.preventDefault();
  moveTo(move[0](move[1]));
});
moveTo(current);
