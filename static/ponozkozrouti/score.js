// The two lanes of a game together, kept in step with the socks as they fly. Other games have none.
import { asSeenBy } from "../js/facing.js";

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** @param {Element} lane @param {number} by */
function count(lane, by) {
  const number = /** @type {Element} */ (lane.querySelector("output"));
  number.textContent = String(Number(number.textContent) + by);
}

/**
 * The monster in the lane takes one sock more, or gives one up.
 * @param {1 | -1} by
 * @param {Show} show
 */
export async function hoard(by, show) {
  const eater = show.room.querySelector(".theirs svg");
  const sock = by > 0 ? eater?.nextElementSibling : eater?.previousElementSibling;
  if (!sock) return;
  const from = eater.getBoundingClientRect();
  sock[by > 0 ? "after" : "before"](eater);
  count(eater.closest(".lane"), by);
  const to = eater.getBoundingClientRect();
  const { x } = asSeenBy(eater, { x: from.x - to.x, y: from.y - to.y });
  await show.move(eater, { translate: [`${x}px 0`, "0 0"], scale: [1, 1.6, 1] }, 450);
}

/**
 * The place for that elf's new pair. The pairs lie in the order of the seats.
 * @param {string} seat
 * @param {Show} show
 */
export function placeInLane(seat, { room }) {
  const lane = room.querySelector(".ours span");
  if (!lane) return undefined;
  const seats = [...room.querySelectorAll(".seat")].map((each) => each.dataset.colour);
  // One search can bring two pairs, when only one is missing.
  const place = lane.querySelector(":scope > :empty") ?? lane.appendChild(lane.lastChild.cloneNode());
  [...lane.children].find((other) => seats.indexOf(other.dataset.of) > seats.indexOf(seat))?.before(place);
  place.dataset.of = seat;
  count(lane.parentNode, 1);
  return place;
}
