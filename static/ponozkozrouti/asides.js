// What a device says to its own player, in place of what everybody is told.
import { tvSpeaks } from "../js/loudspeakers.js";
import { voices } from "../js/preferences.js";

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** The seats that this device plays. */
export const held = () => document.getElementById("calls")?.dataset.held?.split(" ").filter(Boolean) ?? [];

/**
 * One of the lines of that name in asides.html. They take turns.
 * @param {string} name
 */
export function line(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById("asides"));
  const first = content.querySelector(`[data-line="${name}"]`);
  return first ? (content.appendChild(first).textContent ?? "") : "";
}

/** @param {string} words @param {Show} show */
export function inTheBubble(words, { room }) {
  room.querySelector(".prompt p").textContent = words;
}

/**
 * During an event of that seat. Where another device tells the event, this one speaks as well.
 * @param {string} words
 * @param {string} seat
 * @param {Show} show
 */
export function sayAside(words, seat, show) {
  inTheBubble(words, show);
  if (voices(seat) && !tvSpeaks()) {
    show.narrate(words);
    show.say(words);
  } else {
    show.say(show.sentence);
    show.whisper(words);
  }
}
