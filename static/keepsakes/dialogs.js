// Shows a house's page in a dialog and keeps it up to date, so that a child never leaves the table for it.
import { notify } from "../js/notice.js";
import { settle } from "../js/taps.js";
import { readNow } from "../js/voice.js";

const isPlaying = () => document.getElementById("room")?.dataset.status === "playing";

/**
 * The dialog gets the event `shown` whenever its content has been renewed.
 * @param {HTMLDialogElement} dialog
 * @param {() => boolean} isOver Whether what it shows has gone from the table.
 * @returns {(address: string) => void} Opens it at an address that has a query.
 */
export function pageIn(dialog, isOver = () => false) {
  const heading = () => /** @type {HTMLElement | null} */ (dialog.querySelector("[data-heading]"));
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
    await htmx.swap({ sourceElement: dialog, target: dialog.firstElementChild, swap: "outerMorph", text, transition: false });
    if (opens && !dialog.open) dialog.showModal();
    dialog.dispatchEvent(new Event("shown"));
    const now = heading();
    if (!now || !dialog.open || now.id === before) return;
    // The second half of a double tap must not choose for a child.
    settle();
    dialog.scrollTo(0, 0);
    now.focus();
    readNow(now.innerText);
  }

  dialog.addEventListener("submit", settle);

  dialog.addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("a[data-leave]"))) return;
    event.preventDefault();
    dialog.close();
  });

  // A game that begins comes first.
  document.addEventListener("morphed", () => {
    if (isPlaying() || isOver()) dialog.close();
    // Offline, it stays as it was.
    else if (dialog.open) show(false).catch(() => {});
  });

  return (wanted) => {
    address = wanted;
    show(true).catch(() => notify(document.getElementById("offline")?.textContent));
  };
}
