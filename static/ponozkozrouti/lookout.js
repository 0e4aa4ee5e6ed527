// A waiting player's own corner of the tray: their elf, thinking of what it looks for, or of what it should notice now.
import { shape } from "../js/shapes.js";
import { held, inTheBubble, line, sayAside } from "./asides.js";

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** @type {Record<string, string>} */
const THOUGHTS = { beware: "deed-steal", shielded: "shield" };

/** The cue that has been said last, and its words. */
let told = { cue: "", words: "" };

/** The seat of a device that one player has to themselves. */
const owner = () => (held().length === 1 ? held()[0] : undefined);

/** @type {(symbol: string, x: number, y: number, size: number) => Element} */
const drawn = (symbol, x, y, size) => shape("use", { href: `#${symbol}`, x, y, width: size, height: size });

/** @param {HTMLElement} room @param {string} colour @param {string} cue @param {string} thought */
function draw(room, colour, cue, thought) {
  room.querySelector(".lookout")?.remove();
  const elf = drawn(`${cue === "yours" ? "cheering" : "elf"}-${colour}`, -8, 42, 60);
  const card = { class: "lookout", viewBox: "0 0 110 104", "data-colour": colour, "data-cue": cue, "aria-hidden": "true" };
  room.querySelector(".tray")?.append(shape("svg", card, drawn("thought", 28, 0, 82), drawn(thought, 48, 13, 48), elf));
}

/** @param {HTMLElement} place @param {HTMLElement} room @param {string} colour */
function pointOut(place, room, colour) {
  Object.assign(place.dataset, { yours: "", colour });
  if (!("mine" in room.dataset)) draw(room, colour, "yours", `tile-${place.dataset.tile?.replace(":", "-")}`);
}

/**
 * A search has just turned this tile up. Gives whether it is what this device's player looks for.
 * @param {HTMLElement} place
 * @param {{ seat: string, cell: string }} event
 * @param {Show} show
 */
export function spotted(place, { seat, cell }, show) {
  const colour = owner();
  if (!colour || !show.next.querySelector(`[data-cell="${cell}"][data-for="${colour}"]`)) return false;
  told = { cue: "yours", words: line(`yours-${colour}`) };
  pointOut(place, show.room, colour);
  sayAside(told.words, seat, show);
  return true;
}

/** @param {{ seat: string, victim: string }} event @param {Show} show */
export function robbed({ seat, victim }, show) {
  if (victim === owner()) sayAside(line("robbed"), seat, show);
}

/**
 * After each morph.
 * @param {Show} show
 */
export function keepWatch(show) {
  const { room } = show;
  const colour = owner();
  if (!colour) return;
  const cue = room.querySelector(".floor").getAttribute(`data-cue-${colour}`) ?? "";
  const waits = room.dataset.turn !== colour;
  const place = room.querySelector(`[data-for="${colour}"]`);
  if (place) pointOut(place, room, colour);
  else if (waits) draw(room, colour, cue, THOUGHTS[cue] ?? `wanted-${colour}`);
  if (cue !== told.cue) {
    told = { cue, words: line(cue === "yours" ? `yours-${colour}` : cue) };
    if (waits) show.whisper(told.words);
  }
  // That a player is away matters more.
  if (waits && cue && !room.querySelector(".seat[aria-current][data-away]")) inTheBubble(told.words, show);
}
