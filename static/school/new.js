// The server does not read a form that is too large, so it could not give back what was typed in it.
const field = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const refusal = /** @type {HTMLElement} */ (document.getElementById("refusal"));

field.addEventListener("change", () => {
  refusal.hidden = (field.files?.[0]?.size ?? 0) <= Number(field.dataset.largest);
  if (refusal.hidden) return;
  field.value = "";
  refusal.textContent = field.dataset.tooLarge ?? "";
  refusal.scrollIntoView({ block: "nearest" });
});
