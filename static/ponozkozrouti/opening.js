// The story with which a first game opens. The game goes on under it, so it holds nobody else up.
import { narrate } from "../js/cues.js";
import { recall, remember } from "../js/preferences.js";
import { settle } from "../js/taps.js";
import { readAloud, recite } from "../js/voice.js";
import { held } from "./asides.js";

const PAGE_MS = 4200;
const ENTRANCE = { duration: 550, easing: "cubic-bezier(0.3, 1.3, 0.5, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const html = document.documentElement;

let cameFromTheLobby = false;
/** @type {(() => void) | undefined} */
let close;

/** Before each morph. */
export function noteTheLobby() {
  cameFromTheLobby = document.getElementById("room")?.dataset.status === "lobby";
}

/**
 * After each morph. Where children play, a page that comes during the first round gets the story too.
 * @param {HTMLElement} room
 */
export function openIfFirst(room) {
  // A player who is in the middle of their turn has no use for it.
  if (room.dataset.status !== "playing" || room.querySelector(".tray .pass")) return close?.();
  const { opening, gentle } = /** @type {HTMLElement} */ (room.querySelector(".floor")).dataset;
  const { stickers } = room.dataset;
  const here = document.getElementById("line")?.dataset.here;
  const forChildren = opening === "children";
  if (document.querySelector("dialog[open]")) return;
  if (!here || opening === undefined || Number(stickers) > 0 || !(forChildren || cameFromTheLobby)) return;
  // Once in each house, and once for all other rooms. It is kept with the hints, so it comes back with them.
  const name = `story:${stickers ? here.slice(-3) : ""}`;
  const seen = recall("hints") ?? "";
  if (seen.split(" ").includes(name)) return;
  remember("hints", `${seen} ${name}`.trim());
  const fitting = ["all", room.querySelector(".score") ? "team" : "rivals", gentle === undefined ? "thieves" : ""];
  tell(book(room, fitting), forChildren);
}

/**
 * The pages that fit this game, drawn with this device's elf.
 * @param {HTMLElement} room
 * @param {string[]} fitting
 */
function book(room, fitting) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("opening-pages"));
  const story = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  const seats = [...room.querySelectorAll(".seat")].map((seat) => seat.getAttribute("data-colour"));
  const own = held().length === 1 ? held()[0] : room.dataset.turn;
  const other = seats.find((colour) => colour !== own);
  for (const page of story.querySelectorAll("figure")) {
    if (!fitting.includes(page.dataset.only ?? "all")) page.remove();
    else story.querySelector("ol")?.append(document.createElement("li"));
  }
  for (const use of story.querySelectorAll('figure:not([data-only="all"]) use')) {
    const symbol = use.getAttribute("href") ?? "";
    use.setAttribute("href", symbol.replace(/-(red|blue)\b/, (part) => `-${part === "-red" ? own : other}`));
  }
  return story;
}

/** @param {HTMLElement} page */
function act(page) {
  for (const actor of calm.matches ? [] : page.querySelectorAll("g")) {
    const { from, to, after } = actor.dataset;
    const timing = { ...ENTRANCE, delay: Number(after), fill: /** @type {const} */ ("backwards") };
    if (from) actor.animate({ transform: [from, "none"] }, timing);
    if (to) actor.animate({ transform: ["none", to], opacity: [1, 1] }, { ...timing, easing: "ease-in" });
  }
}

/**
 * A child's tap turns the page, and any key skips. Where no child is known to play, a tap or a key ends the story and also
 * does what it would have done, so that it costs a grown-up or a program nothing.
 * @param {HTMLElement} story
 * @param {boolean} forChildren
 */
function tell(story, forChildren) {
  const [pages, pips] = [[...story.querySelectorAll("figure")], [...story.querySelectorAll("li")]];
  const open = new AbortController();
  const listening = { capture: true, signal: open.signal };
  let [number, timer] = [-1, 0];

  function end() {
    close = undefined;
    open.abort();
    clearTimeout(timer);
    story.remove();
    html.removeAttribute("data-story");
    if (forChildren) settle();
    recite("");
    readAloud(document.getElementById("room")?.dataset.turn);
    document.dispatchEvent(new Event("interrupted"));
  }

  function turn() {
    clearTimeout(timer);
    const page = pages[++number];
    if (!page) return end();
    for (const each of pages) each.hidden = each !== page;
    pips[number].className = "told";
    act(page);
    const sentence = page.querySelector("figcaption")?.textContent ?? "";
    narrate(sentence);
    recite(sentence);
    timer = setTimeout(turn, PAGE_MS);
  }

  story.toggleAttribute("data-takes-taps", forChildren);
  story.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) end();
    else if (!("busy" in html.dataset)) turn();
  });
  addEventListener("click", ({ target }) => forChildren || story.contains(/** @type {Node} */ (target)) || end(), listening);
  addEventListener("keydown", ({ repeat }) => repeat || end(), listening);
  close = end;
  html.toggleAttribute("data-story", true);
  document.body.append(story);
  turn();
}
