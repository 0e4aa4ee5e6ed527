// A sheet is a <details>, and works with no script. This adds its close button and its keys.
const OPEN = "details.sheet[open]";

/** @param {Element} sheet */
function shut(sheet) {
  if (sheet.contains(document.activeElement)) sheet.querySelector("summary")?.focus({ preventScroll: true });
  for (const part of [sheet, ...sheet.querySelectorAll("details")]) part.removeAttribute("open");
}

/** @param {Element} part */
export function shutSheetOf(part) {
  const sheet = part.closest(OPEN);
  if (sheet) shut(sheet);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-shut]")) shutSheetOf(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll(OPEN).forEach(shut);
});

// Tab must not wander among what a sheet covers. A focus that a script has placed shuts nothing.
document.addEventListener("keyup", ({ key }) => {
  if (key !== "Tab") return;
  for (const sheet of document.querySelectorAll(OPEN)) if (!sheet.contains(document.activeElement)) shut(sheet);
});
