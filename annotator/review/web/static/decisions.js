// What the expert can decide, on the current candidate or on all that are selected.
import { askConcept, askNewConcept } from "./dialogs.js";
import { inTurn, startAt } from "./listing.js";
import { $, counted, post, say, sentence, told, warn } from "./page.js";
import * as rows from "./rows.js";

const { factsOf } = rows;
const short = (label) => `“${label.length > 60 ? `${label.slice(0, 60)}…` : label}”`;
const named = (targets) => (targets.length > 1 ? counted(targets.length, "candidate") : short(factsOf(targets[0]).label));

// This tab's batches, so that undo never takes back what someone else decided in the meantime.
const undoKey = $("meta[name=token]").content;
const batches = JSON.parse(sessionStorage.getItem(undoKey) ?? "[]");

function changeBatches(change) {
  const result = change();
  sessionStorage.setItem(undoKey, JSON.stringify(batches));
  return result;
}

/** Throws the reasons if nothing was recorded. */
async function record(targets, verdicts, together) {
  const answer = await post("/decide", { verdicts, together });
  const labels = new Map(targets.map(factsOf).map(({ id, label }) => [id, label]));
  const reasons = answer.refused.map(({ candidate, reason }) => `${short(labels.get(candidate))} was not recorded: ${reason}`);
  if (!answer.count) throw new Error(reasons.join("\n"));
  changeBatches(() => batches.push({ batch: answer.batch, row: targets[0].id }));
  say(answer.count > 1 ? `${told(answer)} recorded` : told(answer));
  if (reasons.length) warn(reasons.join("\n"));
}

/** One-key decisions move on at once. A candidate whose decision is refused comes back with the next listing. */
function decideNow(targets, verdictOf) {
  const verdicts = verdictsFor(targets, verdictOf);
  rows.remove(targets);
  inTurn(() =>
    record(targets, verdicts, false).catch((error) => {
      say("");
      warn(error.message);
      startAt(targets[0].id);
    }),
  );
}

const decideInDialog = (targets, verdicts, together) =>
  inTurn(async () => {
    await record(targets, verdicts, together);
    if (verdicts[0].candidate) rows.remove(targets);
  });

/** A slot is learnt by its values: the ticked ones, or else all. */
function verdictsFor(targets, verdictOf) {
  const ticked = targets.length === 1 && factsOf(targets[0]).kind === "slot" ? rows.tickedValues() : [];
  return targets.map(factsOf).map((facts) => ({ candidate: facts.id, values: ticked, ...verdictOf(facts) }));
}

export function follow(targets) {
  const ready = targets.filter((row) => factsOf(row).suggested);
  if (!ready.length && targets.length === 1) return create(targets);
  const left = targets.length - ready.length;
  if (left) warn(`${counted(left, "candidate")} left in the queue: a new concept needs a name from you.`);
  rows.select(targets, false);
  if (ready.length) decideNow(ready, (facts) => facts.suggested);
}

export const reject = (targets) => decideNow(targets, () => ({ action: "reject" }));

export function choose(targets) {
  const ontologies = [...new Set(targets.map((row) => factsOf(row).ontology))];
  const verdicts = verdictsFor(targets, () => ({ action: "subconcept" }));
  askConcept(
    `Which concept for ${named(targets)}?`,
    ontologies,
    factsOf(targets[0]).suggested?.concept,
    (concept) => decideInDialog(targets, verdicts.map((each) => ({ ...each, concept })), verdicts.length === 1),
    (name) => create(targets, name),
  );
}

export function create(targets, typedName) {
  const { name, type } = factsOf(targets[0]);
  // The first candidate of each ontology makes the concept, and the others join it.
  const made = new Set();
  const verdicts = verdictsFor(targets, ({ ontology }) => ({
    action: made.size < made.add(ontology).size ? "concept" : "subconcept",
  }));
  askNewConcept(`New concept for ${named(targets)}`, typedName ?? name, type, (concept, value_type) =>
    decideInDialog(targets, verdicts.map((each) => ({ ...each, concept, value_type })), true),
  );
}

export function confirm(targets) {
  const values = rows.tickedValues();
  if (!$("#selection").hidden) return warn("Values are confirmed for one candidate at a time. Esc selects none.");
  if (!values.length) {
    $(".values input")?.focus();
    return warn("First tick the values to confirm: Tab moves, and Space ticks.");
  }
  const { id, kind, ontology, suggested } = factsOf(targets[0]);
  const candidate = kind === "label" ? null : id; // a label's own wording still needs a decision
  askConcept(`Confirm ${counted(values.length, "value")} as instances of…`, [ontology], suggested?.concept, (concept) =>
    decideInDialog(targets, [{ action: "instances", candidate, concept, values, ontology }], true),
  );
}

export function undo() {
  rows.select(rows.selected(), false);
  rows.hold();
  inTurn(async () => {
    const last = changeBatches(() => batches.pop());
    if (!last) throw new Error("This tab has nothing to undo. Earlier decisions are under History.");
    say(`Undone: ${told(await post("/undo", { batch: last.batch }))}`);
    startAt(last.row);
  }).catch((error) => (say(""), warn(error.message)));
}

export function upload(file) {
  say(`Reading ${file.name}…`);
  inTurn(async () => {
    const address = await new Promise((resolve, fail) => {
      const reader = new FileReader();
      Object.assign(reader, { onload: () => resolve(reader.result), onerror: () => fail(reader.error) });
      reader.readAsDataURL(file);
    });
    const answer = await post("/sheet", { data: address.split(",")[1] ?? "" });
    if (answer.count) changeBatches(() => batches.push({ batch: answer.batch }));
    const repeated = answer.repeated ? `; ${answer.repeated} already in force` : "";
    say(`${file.name}: ${counted(answer.count, "decision")} recorded${repeated}`);
  }).catch((error) => (say(""), warn(`Nothing was recorded from ${file.name}. ${sentence(error.message)}`)));
}
