// Sends the teacher's forms without a page load, so that she keeps her place on the page.
import { notify } from "../js/notice.js";
import "../js/share.js";
import { LONGEST_LOOK, morph, offline } from "./live.js";

let sent = Promise.resolve();

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 */
async function send(form, body) {
  // A button named "action" hides the form's own property.
  const address = form.getAttribute("action") ?? "";
  const answer = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(LONGEST_LOOK) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.getElementById("staffroom");
  if (!answer.ok || !fresh) return notify(page.querySelector("[data-notice]")?.textContent || offline.textContent);
  // Parsed apart, these would become elements of a page that does run scripts.
  for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
  for (const question of [form.closest(".twice"), ...form.querySelectorAll(".twice")]) question?.removeAttribute("open");
  await morph(fresh.id, fresh.outerHTML);
  form.reset();
  document.title = page.title;
  notify(form.dataset.done ?? "");
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if ("leaves" in form.dataset) return;
  event.preventDefault();
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const button = event.submitter;
  if (button instanceof HTMLButtonElement && button.name) body.set(button.name, button.value);
  sent = sent.then(() => send(form, body)).catch(() => notify(offline.textContent));
});

// The second half of a double click would land on the next stage's button: pause, and at once resume.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});
