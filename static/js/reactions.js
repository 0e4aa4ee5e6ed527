// The button that fans out the reactions, and sends the one that is tapped.
import { sendAtOnce } from "./connection.js";

const OPEN_FOR = 5000;
// A child who keeps tapping stays within the server's limit: a burst, and then a steady few.
const BURST = 4;
const ONE_IN = 850;

/**
 * @param {HTMLElement} opener
 * @param {HTMLFormElement} fan
 */
function offer(opener, fan) {
  let [timer, paidUntil] = [0, 0];

  /** @param {boolean} open */
  function show(open) {
    if (!open && fan.contains(document.activeElement)) opener.focus({ preventScroll: true });
    fan.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    clearTimeout(timer);
    if (open && !("keyboard" in document.documentElement.dataset)) timer = setTimeout(() => show(false), OPEN_FOR);
  }

  /** @param {string} action */
  function send(action) {
    const now = performance.now();
    if (paidUntil - now > (BURST - 1) * ONE_IN) return;
    paidUntil = Math.max(paidUntil, now) + ONE_IN;
    if (sendAtOnce({ action })) return;
    // One that does not get through is worth neither a warning nor a second try.
    const body = new URLSearchParams({ action, page: "" });
    fetch(fan.getAttribute("action") ?? "", { method: "POST", body, redirect: "manual" }).catch(() => {});
  }

  opener.addEventListener("click", () => show(Boolean(fan.hidden)));
  for (const button of fan.querySelectorAll("button")) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      show(true);
      send(button.value);
    });
  }
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => target instanceof Element && !target.closest("#reactions") && show(false));
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  // A hint's words stand where the fan does.
  addEventListener("hinted", () => show(false));
}

const [opener, fan] = [document.getElementById("react"), document.getElementById("fan")];
if (opener && fan instanceof HTMLFormElement) offer(opener, fan);
