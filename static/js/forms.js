// Forms and dialogs, without a page load.
import { focusOn } from "./focus.js";
import { notify } from "./notice.js";
import { isPolling } from "./polling.js";
import { tapSent } from "./taps.js";

async function post(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  try {
    // A button named "action" hides the form's own property.
    const answer = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
    if (answer.type === "opaqueredirect") {
      if (form.dataset.post === "") form.reset();
      return;
    }
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    notify(page.querySelector("#notice, [data-notice]").textContent);
  } catch {
    notify(document.getElementById("offline").textContent);
  }
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.method === "dialog") return;
    if (form.closest("#room")) tapSent(form.matches(".table"));
    if (!form.matches('[data-post="change"]')) form.closest("dialog")?.close();
    if (!form.matches("[data-post]") && !(isPolling() && form.hasAttribute("hx-ws:send"))) return;
    event.preventDefault();
    event.stopPropagation();
    // Leaving a changed field sends it.
    if (form.dataset.post === "change") focusOn(form);
    else post(form, event.submitter);
  },
  true,
);

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.post === "change") post(target.form);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog")) target.close();
});

document.addEventListener(
  "close",
  ({ target }) => target.querySelectorAll("details[open]").forEach((part) => (part.open = false)),
  true,
);
