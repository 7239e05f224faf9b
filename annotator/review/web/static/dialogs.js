// The two questions that a decision may need. Each stays open, with the reason, if its answer is refused.
import { $, element, get, sentence } from "./page.js";

function ask(dialog, title, answer) {
  const refusal = $(".refusal", dialog);
  let busy = false;
  $("h2", dialog).textContent = title;
  refusal.textContent = "";
  $("form", dialog).onsubmit = async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await answer();
      dialog.close();
    } catch (error) {
      refusal.textContent = sentence(error.message);
    }
    busy = false;
  };
  dialog.showModal();
}

export function askNewConcept(title, name, type, create) {
  const fields = $("#creator form").elements;
  fields.concept.value = name;
  fields.type.value = type;
  ask($("#creator"), title, () => create(fields.concept.value.trim().replace(/[\s-]+/g, "_"), fields.type.value));
  fields.concept.select();
}

const chooser = $("#chooser");
const typed = $("input", chooser);
const options = $("#concepts");
let concepts = [];
let matches = [];
let active = 0;
let mayCreate = false;

/** `create`, if given, is offered for a name that no concept has. `others` are listed before the concepts. */
export function askConcept(title, ontologies, suggested, choose, create, others = []) {
  typed.value = "";
  concepts = [];
  mayCreate = false;
  list();
  const loaded = sharedConcepts(ontologies).then((found) => {
    concepts = [...others, ...found].sort((a, b) => (b.name === suggested) - (a.name === suggested));
    mayCreate = Boolean(create);
    list();
  });
  ask(chooser, title, async () => {
    await loaded;
    if (!matches.length) throw new Error("No concept has such a name.");
    if (!matches[active].isNew) return choose(matches[active].name);
    chooser.close();
    create(typed.value.trim());
  });
  loaded.catch((error) => ($(".refusal", chooser).textContent = error.message));
}

async function sharedConcepts(ontologies) {
  const load = async (ontology) => (await get(`/concepts?${new URLSearchParams({ ontology })}`)).json();
  const [first, ...others] = await Promise.all(ontologies.map(load));
  return first.filter(({ name }) => others.every((other) => other.some((each) => each.name === name)));
}

const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\s_-]/gu, "");

/** How well a concept fits what was typed, the best first, and the name that fits. */
function fit(concept, query) {
  const tests = [(name) => name === query, (name) => name.startsWith(query), (name) => name.includes(query)];
  for (const [rank, test] of tests.entries()) {
    if (test(plain(concept.name))) return { ...concept, rank, hint: concept.names.slice(0, 4).join(", ") };
  }
  for (const [rank, test] of tests.entries()) {
    const hint = concept.names.find((name) => test(plain(name)));
    if (hint) return { ...concept, rank: rank + 1.5, hint };
  }
  return [];
}

function list() {
  const query = plain(typed.value);
  matches = concepts.flatMap((concept) => fit(concept, query)).sort((a, b) => a.rank - b.rank);
  if (mayCreate && query && matches[0]?.rank !== 0) {
    matches.push({ name: typed.value, colour: "none", hint: "Make this a new concept…", isNew: true });
  }
  options.replaceChildren(
    ...matches.map(({ name, colour, hint }, index) =>
      element(
        "div",
        { id: `concept-${index}`, role: "option", onclick: () => (activate(index), typed.form.requestSubmit()) },
        element("span", { className: `chip ${colour}` }, name),
        element("small", {}, hint),
      ),
    ),
  );
  activate(0);
}

function activate(index) {
  active = index;
  [...options.children].forEach((option, at) => (option.ariaSelected = at === index));
  typed.setAttribute("aria-activedescendant", options.children[index]?.id ?? "");
  options.children[index]?.scrollIntoView({ block: "nearest" });
}

typed.addEventListener("input", list);
typed.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !matches.length || event.isComposing) return;
  event.preventDefault();
  activate((active + step + matches.length) % matches.length);
});
