import { $, post, rendered, say, told, warn } from "./page.js";

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

async function undo(button) {
  const { batch, decision } = button.dataset;
  button.disabled = true;
  say("");
  warn("");
  await post("/undo", { batch: Number(batch), decision: decision ? Number(decision) : null }).then(
    (answer) => say(`Undone: ${told(answer)}`),
    (error) => warn(error.message),
  );
  button.disabled = false;
  const fresh = await rendered(location.href);
  for (const part of ["#history", "#figures"]) $(part).replaceWith($(part, fresh));
  showLocalTimes();
  $(`#${button.closest("tr").id}`)?.focus();
}

addEventListener("click", ({ target }) => {
  if (target.matches("[data-batch]")) undo(target).catch((error) => warn(error.message));
});
showLocalTimes();
