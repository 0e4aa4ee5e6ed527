// A figure dives into the hole at one lair, burrows across the floor, and pops out at another.
import { hint, offset, put } from "../../table.js";

const BUMPS = 8;

/** @typedef {any} Show See "Animation" in docs/games.md. */

/**
 * How far the nearest hole is from an element, in pixels. The holes lie a cell in from the floor's corners.
 * @param {Element} element @param {Element} near @param {HTMLElement} floor
 */
function holeFrom(element, near, floor) {
  const [middle, side] = [offset(element, floor), offset(floor, near)];
  const reach = floor.offsetWidth / 3;
  return { x: middle.x + Math.sign(side.x) * reach, y: middle.y + Math.sign(side.y) * reach };
}

/** @param {{ figure: SVGElement, to: HTMLElement }} step @param {Show} show */
async function leapt({ figure, to }, show) {
  const [floor, from] = [show.room.querySelector(".floor"), /** @type {Element} */ (figure.parentElement)];
  /** @param {Element} place @param {number} turn */
  const dive = (place, turn) => {
    const { x, y } = holeFrom(place, place, floor);
    return [
      { transform: "translate(0, 0) rotate(0turn) scale(1)" },
      { transform: `translate(${x / 2}px, ${y / 2 - to.offsetHeight / 2}px) rotate(${turn / 2}turn) scale(1.15)` },
      { transform: `translate(${x}px, ${y}px) rotate(${turn}turn) scale(0)` },
    ];
  };
  hint(["tunnel"], show);
  show.sound("slide");
  await show.move(figure, dive(from, 0.5), 600);

  const hill = put(floor, "tunnel", "molehill");
  const [start, end] = [from, to].map((place) => holeFrom(hill, place, floor));
  const bumps = Array.from({ length: BUMPS + 1 }, (_, bump) => ({
    translate: `${start.x + ((end.x - start.x) * bump) / BUMPS}px ${start.y + ((end.y - start.y) * bump) / BUMPS}px`,
    scale: bump % 2 ? "1.1 1.25" : "1 0.8",
  }));
  await show.move(hill, bumps, 1000, { easing: "linear" });
  hill.remove();

  to.append(figure);
  show.sound("plop", 2);
  await show.move(figure, dive(to, -1).reverse(), 600);
}

export const events = { leapt };
