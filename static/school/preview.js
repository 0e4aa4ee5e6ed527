// Shows the names anew as soon as she says what a column holds, and counts those that are ticked.
const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));
const sheets = /** @type {HTMLElement} */ (document.getElementById("sheets"));
const ticked = /** @type {HTMLElement} */ (document.getElementById("ticked"));

function count() {
  ticked.textContent = String(sheets.querySelectorAll(".proposed :checked").length);
}

function fields() {
  const pairs = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return new URLSearchParams([...pairs, ["again", "1"]]);
}

/** @returns {Promise<void>} */
async function refresh() {
  const body = fields();
  const answer = await fetch(form.action, { method: "POST", body });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("sheets");
  if (!fresh) return;
  // The answer knows nothing of what she has changed meanwhile.
  if (String(fields()) !== String(body)) return refresh();
  const focused = document.activeElement?.id ?? "";
  const scrolled = [...sheets.querySelectorAll(".rows")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
  sheets.replaceChildren(...fresh.children);
  for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo(scrollLeft, 0);
  document.getElementById(focused)?.focus({ preventScroll: true });
  count();
}

sheets.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "text") return;
  const tick = target.closest(".proposed")?.querySelector("[type=checkbox]");
  if (tick instanceof HTMLInputElement) tick.checked = target.value.trim() !== "";
  count();
});

sheets.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.closest(".proposed")) count();
  // If this fails, confirming shows her the new names first.
  else refresh().catch(() => {});
});

// Enter ends a correction, and must not confirm the rows that she has yet to read.
sheets.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
