// What every page's script needs: the server, and the line that reports on it.

export const $ = (selector, within = document) => within.querySelector(selector);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function get(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server does not answer. Is “annotator review serve” still running?");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? `The server refused: ${response.statusText}`);
}

export async function post(address, body) {
  const headers = { "Content-Type": "application/json", "X-Token": $("meta[name=token]").content };
  return (await get(address, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** A piece of a page that the server has rendered, and so escaped. */
export async function rendered(address) {
  return element("template", { innerHTML: await (await get(address)).text() }).content;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const told = (answer) => (answer.count === 1 ? answer.lesson : counted(answer.count, "decision"));
export const say = (message) => ($("#status").textContent = message);

/** Warnings add up until an empty one clears them. */
export function warn(message) {
  const lines = message ? [...$("#problem").textContent.split("\n"), sentence(message)] : [];
  $("#problem").textContent = [...new Set(lines)].filter(Boolean).join("\n");
}
