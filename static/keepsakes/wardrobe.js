// Opens presents and the wardrobe in a dialog, so that a child never leaves the table for them.
import { notify } from "../js/notice.js";
import { settle } from "../js/taps.js";
import { readNow } from "../js/voice.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dressing-room"));
const heading = () => dialog.querySelector("h2");
const isPlaying = () => document.getElementById("room")?.dataset.status === "playing";
let address = "";
let asked = 0;

/** @param {boolean} opens Or else it only brings an open dialog up to date. */
async function show(opens) {
  const mine = (asked += 1);
  const before = dialog.open && heading()?.id;
  const answer = await fetch(`${address}&part&lang=${document.documentElement.lang}`);
  const text = await answer.text();
  if (mine !== asked) return;
  if (!answer.ok || isPlaying()) return dialog.close();
  const { htmx } = /** @type {any} */ (window);
  await htmx.swap({ sourceElement: dialog, target: "#wardrobe-body", swap: "outerMorph", text, transition: false });
  if (opens && !dialog.open) dialog.showModal();
  const now = heading();
  if (!now || !dialog.open || now.id === before) return;
  // The second half of a double tap must not choose for a child.
  settle();
  dialog.scrollTo(0, 0);
  now.focus();
  readNow(now.textContent);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-wardrobe], a[data-leave]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (link.matches("[data-leave]")) return dialog.close();
  address = link.href;
  show(true).catch(() => notify(document.getElementById("offline")?.textContent));
});

dialog.addEventListener("submit", settle);

// A game that begins comes first, and the present waits.
document.addEventListener("morphed", () => {
  if (isPlaying()) dialog.close();
  // Offline, it stays as it was.
  else if (dialog.open) show(false).catch(() => {});
});
