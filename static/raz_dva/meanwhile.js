// A sum of one's own while others play. The positions may queue behind animations, so this answers a tap at once,
// and takes the next sum from them only when the child has seen how the last one went.
import { narrate, whisper } from "../js/cues.js";
import { focusOn } from "../js/focus.js";
import { sound } from "../js/sound.js";
import { readNow, readOnRequest } from "../js/voice.js";

const SHOWN_FOR = { right: 1800, missed: 4000 };
const FLIGHT = 900;
// The second half of a double tap must not answer the next sum.
const TOO_SOON = 500;
// Her own turn waits this long, at most, for a finger to lift or a firefly to land.
const LONGEST_DELAY = 1500;
const BIG_MOMENTS = ["slid", "caught", "freed", "carried", "bounced", "flown", "home"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ next: HTMLElement, events: object[], hold: (ms: number) => Promise<void> }} Show */
/** @typedef {(event: { type: string }, show: Show) => unknown} Animate */

/** @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
const part = (selector, within = document) => within.querySelector(`#meanwhile ${selector}`);

/** @type {HTMLElement | null} The `#room` of the latest position. */
let newest = null;
/** @type {HTMLElement | null} */
let greeted = null;
let [cameAt, keptUntil, pressed, timer] = [0, 0, false, 0];

/** @param {HTMLElement} next */
export function follow(next) {
  newest = next;
  part("")?.removeAttribute("data-hushed");
  catchUp();
}

function catchUp() {
  clearTimeout(timer);
  const [shown, due] = [part(".own-sum"), newest && part(".own-sum", newest)];
  if (!newest || !shown || !due) return;
  const wait = pressed || shown.closest("[data-hushed]") ? TOO_SOON : keptUntil - Date.now();
  if (shown === greeted && wait > 0) {
    timer = setTimeout(catchUp, wait);
    return;
  }
  // A position from before her tap has the same sum still open, and one firefly fewer.
  const isNew = due.dataset.sum !== shown.dataset.sum;
  if (isNew || due.dataset.outcome || !shown.dataset.outcome) renew(".catch", "caught", newest);
  if (isNew || due.dataset.outcome) renew(".own-sum", isNew ? "sum" : "outcome", newest);
  greet();
}

/**
 * Takes a part from that position, if it differs in that one of its data.
 * @param {string} selector
 * @param {string} key
 * @param {HTMLElement} position
 */
function renew(selector, key, position) {
  const [old, fresh] = [part(selector), part(selector, position)];
  if (!old || !fresh || old.dataset[key] === fresh.dataset[key]) return;
  const hadFocus = old.contains(document.activeElement);
  const copy = document.importNode(fresh, true);
  old.replaceWith(copy);
  if (hadFocus) focusOn(copy.querySelector("button") ?? copy);
}

function greet() {
  const sum = part(".own-sum");
  if (!sum || sum === greeted) return;
  [greeted, cameAt, keptUntil] = [sum, Date.now(), 0];
  if (!sum.dataset.outcome) whisper(part(".own-question")?.dataset.words);
}

/**
 * @param {HTMLElement} sum
 * @param {Element} card
 */
function answer(sum, card) {
  const outcome = card.matches(".fits") ? "right" : "missed";
  const hadFocus = sum.contains(document.activeElement);
  keptUntil = Date.now() + SHOWN_FOR[outcome];
  sum.dataset.outcome = outcome;
  delete sum.dataset.meanwhile;
  delete sum.dataset.number;
  sum.querySelector("b")?.replaceChildren(sum.querySelector(".fits")?.textContent ?? "");
  if (hadFocus) focusOn(part(".own-question"));
  for (const each of sum.querySelectorAll(".button")) each.toggleAttribute("disabled", true);
  const words = sum.getAttribute(`data-if-${outcome}`) ?? "";
  narrate(words);
  readNow(words);
  if (outcome === "right") flyToTheJar();
}

function flyToTheJar() {
  const [firefly, jar] = [part(".firefly"), part(".catch")];
  if (!firefly || !jar) return;
  const [from, to] = [firefly.getBoundingClientRect(), jar.getBoundingClientRect()];
  const [x, lid] = [to.x + to.width / 2 - from.x - from.width / 2, to.y - from.y - from.height / 2];
  const way = [
    { opacity: 1, transform: "none" },
    { opacity: 1, transform: `translate(${-x / 3}px, ${lid}px) scale(1.5) rotate(20deg)` },
    { opacity: 1, transform: `translate(${x}px, ${lid}px) scale(1.1) rotate(-25deg)` },
    { opacity: 0, transform: `translate(${x}px, ${lid + to.height / 2}px) scale(0.3)` },
  ].map((frame) => ({ ...frame, easing: "ease-in-out" }));
  const ms = calm.matches ? 0 : FLIGHT;
  firefly.animate(way, ms);
  setTimeout(() => light(jar), ms);
}

/** @param {HTMLElement} jar */
function light(jar) {
  if (!jar.isConnected) return;
  if (jar.hasAttribute("data-full")) for (const lit of jar.querySelectorAll(".lit")) lit.classList.remove("lit");
  jar.querySelector("i:not(.lit)")?.classList.add("lit");
  const full = jar.toggleAttribute("data-full", !jar.querySelector("i:not(.lit)"));
  sound(full ? "door" : "plop", 7);
  if (!full) return;
  keptUntil = Date.now() + SHOWN_FOR.missed;
  whisper(jar.dataset.lured);
}

/**
 * The same animations. The sum steps back for a big moment, and is not snatched away by the last one.
 * @param {Record<string, Animate>} animations
 */
export function mindful(animations) {
  /** @type {(animate: Animate) => Animate} */
  const minding = (animate) => async (event, show) => {
    if (BIG_MOMENTS.includes(event.type)) part("")?.setAttribute("data-hushed", "");
    await animate(event, show);
    if (event !== show.events.at(-1) || part("", show.next)) return;
    const latest = Date.now() + LONGEST_DELAY;
    while (part("") && (pressed || Date.now() < keptUntil) && Date.now() < latest) await show.hold(100);
  };
  return Object.fromEntries(Object.entries(animations).map(([type, animate]) => [type, minding(animate)]));
}

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const hit = ({ target }, selector) => (target instanceof Element ? target.closest(`#meanwhile ${selector}`) : null);

addEventListener("pointerdown", (event) => (pressed = Boolean(hit(event, ""))));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (pressed = false));

addEventListener("click", (event) => {
  const asked = hit(event, "[data-words]");
  const outcome = asked?.parentElement?.dataset.outcome;
  if (asked) readOnRequest(outcome ? asked.parentElement?.dataset.ifMissed : asked.dataset.words);
  else if (hit(event, ".button") && (part(".own-sum") !== greeted || Date.now() - cameAt < TOO_SOON)) event.preventDefault();
});

addEventListener("submit", ({ submitter }) => {
  const sum = submitter?.closest(".own-sum");
  if (submitter && sum instanceof HTMLElement) answer(sum, submitter);
});
