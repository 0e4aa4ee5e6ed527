// Forms and dialogs, without a page load.
import { focusOn } from "./focus.js";
import { notify } from "./notice.js";
import { sendTap } from "./outbox.js";
import { shutSheetOf } from "./sheets.js";
import { isWelcome, tapSent } from "./taps.js";

function fieldsOf(form, submitter) {
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  return fields;
}

async function post(form, submitter) {
  const body = fieldsOf(form, submitter);
  const sent = String(body);
  // Tells the server that this browser should be known to it already.
  body.set("page", "");
  try {
    // A button named "action" hides the form's own property. The tap that left a field may
    // be leaving the page too.
    const answer = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual", keepalive: true });
    if (answer.type === "opaqueredirect") {
      if (form.dataset.post === "") form.reset();
      if (form.matches("[data-shuts]")) shutSheetOf(form);
      return;
    }
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    notify(page.querySelector("#notice, [data-notice]").textContent);
    // A name that is too long stays, to be put right.
    if (answer.status === 422) return;
  } catch {
    notify(document.getElementById("offline").textContent);
  }
  // A field with no button shows what is kept, unless somebody is typing in it again.
  if (form.dataset.post === "change" && String(new URLSearchParams(new FormData(form))) === sent) form.reset();
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.method === "dialog") return;
    // A second tap on a robot would add another before the first has shown.
    if (form.closest("#room") && !isWelcome(event.submitter)) tapSent(form.matches(".table, .robots"));
    if (!form.matches('[data-post="change"], [data-stays]')) form.closest("dialog")?.close();
    // What was typed stays in sight until the server has taken it.
    if (form.matches("[data-shuts]:not([data-post])")) shutSheetOf(form);
    if (!form.matches("[data-post], [data-act]")) return;
    event.preventDefault();
    if (form.matches("[data-act]")) sendTap(form.getAttribute("action"), Object.fromEntries(fieldsOf(form, event.submitter)));
    // Leaving a changed field sends it.
    else if (form.dataset.post === "change") focusOn(form);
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
