// Whether a shared tablet lies flat between its players. static/css/flat.css then gives each seat an edge.
import { preference } from "./preferences.js";

const page = document.documentElement;
const button = document.getElementById("flat-switch");
// In em, so that enlarged text keeps the layout that has room for it.
const hasRoom = matchMedia("(min-width: 58em) and (min-height: 40em), (min-width: 40em) and (min-height: 58em)");
// A screen with a mouse stands on a desk, and an upright tablet is usually in somebody's hands.
const seemsFlat = matchMedia("(pointer: coarse) and (orientation: landscape)");

/** @param {boolean} flat */
function lay(flat) {
  button?.setAttribute("aria-pressed", String(flat));
  if (hasRoom.matches) page.dataset.tablet = flat ? "flat" : "standing";
  else delete page.dataset.tablet;
}

if (button) {
  const isFlat = preference("flat", () => seemsFlat.matches, () => {}, lay);
  for (const query of [hasRoom, seemsFlat]) query.addEventListener("change", () => lay(isFlat()));
}
