// The server does not read a form that is too large, so it could not give back what was typed in it.
const field = /** @type {HTMLInputElement} */ (document.getElementById("file"));

field.addEventListener("change", () => {
  if ((field.files?.[0]?.size ?? 0) <= Number(field.dataset.largest)) return;
  field.value = "";
  field.setCustomValidity(field.dataset.tooLarge ?? "");
  field.reportValidity();
});

// She may go on with a typed list, or choose another file.
for (const type of ["input", "focusout"]) field.form?.addEventListener(type, () => field.setCustomValidity(""));
