// An owl takes off from her stone, and flies a pawn to the next friend ahead.
import { centred } from "../../../js/shapes.js";
import { spoken } from "../../../js/speech.js";
import { mindful } from "../../meanwhile.js";
import { arc, cheer, forgetSteps, frames, huddle, pickUp, travel } from "../../pawns.js";
import { placeOf, stone } from "../../places.js";

const FLAP_MS = 170;
const FLIGHT_MS = 1700;

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** @param {{ x: number, y: number }} place */
const over = ({ x, y }) => ({ x, y: y - 96 });

/**
 * The owl rises over the pawn, does what `errand` says, and flies off from where that leaves her.
 * @param {SVGElement} pawn @param {Show} show @param {(owl: SVGElement) => Promise<unknown>} errand
 */
async function withOwl(pawn, show, errand) {
  forgetSteps(show);
  const owl = centred("owl", 150);
  pawn.after(owl);
  const flap = setInterval(() => owl.setAttribute("href", owl.getAttribute("href") === "#owl" ? "#owl-flapping" : "#owl"), FLAP_MS);
  try {
    show.sound("snore");
    await show.move(owl, frames({ ...placeOf(pawn), scale: 0.5 }, over(placeOf(pawn))), 600);
    await errand(owl);
    const { x, y } = over(placeOf(pawn));
    await show.move(owl, arc({ x, y }, { x: x + 60, y: y - 120, scale: 0 }, 30), 600);
  } finally {
    clearInterval(flap);
  }
}

/** @param {{ seat: string, friend: string, to: number }} event @param {Show} show */
function flown(event, show) {
  const friend = show.room.querySelector(`[data-piece="${event.friend}"]`);
  const pawn = pickUp(event.seat, show);
  return withOwl(pawn, show, async (owl) => {
    const [from, to] = [placeOf(pawn), stone(event.to)];
    await Promise.all([show.move(owl, arc(over(from), over(to), 80), FLIGHT_MS, { easing: "linear" }), travel(pawn, to, FLIGHT_MS, show, 80)]);
    await huddle(event, show);
    show.sound("pair");
    await Promise.all([cheer(pawn, show), cheer(friend, show)]);
  });
}

/** She looks about, and sees nobody. @param {{ seat: string }} event @param {Show} show */
function hooted({ seat }, show) {
  const pawn = pickUp(seat, show);
  const looks = [0, -24, -24, 24, 24, 0].map((turn) => ({ ...over(placeOf(pawn)), turn }));
  return withOwl(pawn, show, (owl) => show.move(owl, frames(...looks), 1200));
}

export const events = mindful(spoken({ flown, hooted }));
