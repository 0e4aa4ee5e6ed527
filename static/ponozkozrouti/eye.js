// As in the box, a monster's eye is lifted, and the die under it says whether the monster wakes.
import { say } from "../js/speech.js";
import { hint, piece, put, redraw, remove, symbolOf } from "./table.js";

const LIFT = { translate: ["0 0", "0 -8%", "34% -36%"], rotate: ["0deg", "-8deg", "40deg"] };

/** @typedef {any} Show See "Animation" in docs/games.md. */

/**
 * On the floor, and large in the tray. Gives both figures.
 * @param {string} monster
 * @param {"awake" | "asleep"} state
 * @param {Show} show
 */
async function liftTheEye(monster, state, show) {
  remove(".footprints", show);
  const before = symbolOf(piece(monster, show));
  const figures = [piece(monster, show), ...hint([before], show)];
  // An eye that is open already has nothing under it to show.
  if (before.endsWith("awake")) say(show);
  else await showTheDie(figures, monster, state, show);
  for (const figure of figures) redraw(figure, `monster-${monster}-${state}`);
  return figures;
}

/** @param {any[]} figures @param {string} monster @param {string} state @param {Show} show */
async function showTheDie(figures, monster, state, show) {
  const parts = figures.map(({ parentNode: place }) => {
    place.dataset.monster = monster;
    return [put(place, `eye-die-${state}`, "eye-part"), put(place, "eye-lid", "eye-part")];
  });
  await Promise.all(parts.map(([, lid]) => show.move(lid, LIFT, 450)));
  say(show);
  await Promise.all([...parts.map(([die]) => show.move(die, { scale: [1, 1.3, 1] }, 400)), show.hold(500)]);
  for (const part of parts.flat()) part.remove();
}

/** @param {{ monster: string }} event @param {Show} show */
export async function woke({ monster }, show) {
  const figures = await liftTheEye(monster, "awake", show);
  show.sound("wake");
  await Promise.all(figures.map((figure) => show.move(figure, { scale: [1, 1.5, 1.3, 1.5, 1] }, 500)));
}

/** @param {{ monster: string }} event @param {Show} show */
export async function slept({ monster }, show) {
  const figures = await liftTheEye(monster, "asleep", show);
  show.sound("snore");
  const rise = { translate: ["0 0", "25% -45%"], scale: [0.4, 1], opacity: [1, 1, 0] };
  const snores = figures.map(({ parentNode: place }) => put(place, "zzz", "snore"));
  await Promise.all(snores.map((snore) => show.move(snore, rise, 600)));
}
