// Finds the place from which a hint's hand can point at a thing and hide the least.
import { facing } from "./facing.js";

const KEPT_CLEAR = "#room :is(button, label, .seat, .prompt p, [data-piece], [data-die], [data-needed]), #menu-button";
// In degrees from the player's side, the most natural first.
const TURNS = [0, -45, 45, -90, 90, 180, -135, 135];
const SIZES_IN_REM = [3, 2.25, 1.75];
// The fingertip reaches this part of the hand's size over the edge, so that it is plain which thing is meant.
const REACH = 0.2;
// To lie on a seat or off the screen is this much worse than to lie on another control.
const DEAREST = 4;

/** @type {(one: DOMRect, other: DOMRect) => number} */
const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/** @param {Element} part */
export function inSight(part) {
  const { width, height } = part.getBoundingClientRect();
  return width > 1 && height > 1 && getComputedStyle(part).visibility === "visible";
}

/**
 * @param {DOMRect} target
 * @param {number} turn
 * @param {number} size
 */
function pose(target, turn, size) {
  const [across, down] = [-Math.sin((turn * Math.PI) / 180), Math.cos((turn * Math.PI) / 180)];
  const x = target.left + (target.width * (1 + Math.round(across))) / 2 - across * size * REACH;
  const y = target.top + (target.height * (1 + Math.round(down))) / 2 - down * size * REACH;
  const box = new DOMRect(x + ((across - 1) * size) / 2, y + ((down - 1) * size) / 2, size, size);
  return { x, y, turn, size, box };
}

/**
 * @param {HTMLElement} hand
 * @param {Element} target
 */
export function pointAt(hand, target) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const others = [...document.querySelectorAll(KEPT_CLEAR)]
    .filter((part) => !part.contains(target) && !target.contains(part) && inSight(part))
    .map((part) => ({ place: part.getBoundingClientRect(), worth: part.matches(".seat") ? DEAREST : 1 }));
  /** @param {{ box: DOMRect }} posed */
  const hidden = ({ box }) =>
    others.reduce((sum, { place, worth }) => sum + worth * overlap(box, place), DEAREST * (box.width * box.height - overlap(box, screen)));
  const aim = target.getBoundingClientRect();
  const side = facing(document.querySelector("#room .prompt") ?? target);
  const poses = SIZES_IN_REM.flatMap((size) => TURNS.map((turn) => pose(aim, turn + side, size * rem)));
  const { x, y, turn, size } = poses.reduce((best, next) => (hidden(next) < hidden(best) - 1 ? next : best));
  hand.style.cssText = `left: ${x}px; top: ${y}px; font-size: ${size}px; rotate: ${turn}deg`;
}
