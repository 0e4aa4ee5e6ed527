// As in the box, a monster is lifted, and the die under it says whether it wakes.
import { shape } from "../js/shapes.js";
import { say } from "../js/speech.js";
import { transform } from "../js/transform.js";
import { decided, hint, piece, put, redraw, remove, symbolOf } from "./table.js";

const UNKNOWN = '[href="#eye-unknown"]';
const UP = transform({ translate: ["0 0", "0 -80%", "0 -68%"], rotate: ["0deg", "12deg", "-10deg"] });
const DOWN = transform({ translate: ["0 -68%", "0 0"], rotate: ["-10deg", "0deg"] });
const APPEAR = transform({ translate: ["0 14%", "0 14%", "0 14%"], scale: [0.6, 0.9, 1.5] });

/** @typedef {any} Show See "Animation" in docs/games.md. */

/**
 * On the floor, and large in the tray. Gives both figures.
 * @param {string} monster
 * @param {"awake" | "asleep"} state
 * @param {Show} show
 */
async function liftTheEye(monster, state, show) {
  decided(show);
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
  remove(UNKNOWN, show);
  const dice = figures.map((figure) => {
    figure.append(shape("use", { href: "#eye-unknown" }));
    figure.parentNode.dataset.monster = monster;
    return put(figure.parentNode, `eye-die-${state}`, "eye-part");
  });
  show.sound("plop");
  await Promise.all([...figures.map((figure) => show.move(figure, UP, 450)), ...dice.map((die) => show.move(die, APPEAR, 450))]);
  say(show);
  await show.hold(500);
  remove(UNKNOWN, show);
  for (const figure of figures) redraw(figure, `monster-${monster}-${state}`);
  await Promise.all(figures.map((figure) => show.move(figure, DOWN, 220, { easing: "ease-in" })));
  for (const die of dice) die.remove();
}

/** @param {{ monster: string }} event @param {Show} show */
export async function woke({ monster }, show) {
  const figures = await liftTheEye(monster, "awake", show);
  show.sound("wake");
  await Promise.all(figures.map((figure) => show.move(figure, transform({ scale: [1, 1.5, 1.3, 1.5, 1] }), 500)));
}

/** @param {{ monster: string }} event @param {Show} show */
export async function slept({ monster }, show) {
  const figures = await liftTheEye(monster, "asleep", show);
  show.sound("snore");
  const rise = { ...transform({ translate: ["0 0", "25% -45%"], scale: [0.4, 1] }), opacity: [1, 1, 0] };
  const snores = figures.map(({ parentNode: place }) => put(place, "zzz", "snore"));
  await Promise.all(snores.map((snore) => show.move(snore, rise, 600)));
}
