// A pawn stands beside its stone, and a float in its colour lies under them both. Drawn here, no message carries them.
import { shape } from "../js/shapes.js";

/**
 * The numbers in a pawn's transform, in the units of the board's picture.
 * @param {Element} pawn
 */
export function placeOf(pawn) {
  const [x, y, scale = 1] = pawn.getAttribute("transform")?.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return { x, y, scale };
}

/** @param {number | string | undefined} number */
export function stone(number) {
  const { x, y } = /** @type {SVGUseElement} */ (document.querySelector(`[data-stone="${number}"]`));
  return { x: x.baseVal.value, y: y.baseVal.value, scale: 1 };
}

/** @param {HTMLElement} room */
export const pawnsOf = (room) => [...room.querySelectorAll("use")].filter(({ dataset }) => dataset.piece);

/** @param {HTMLElement} room */
export function moor(room) {
  for (const old of room.querySelectorAll(".float")) old.remove();
  const beside = pawnsOf(room).filter(({ dataset }) =>
    document.querySelector(`[data-stone="${dataset.at}"]:not([href$="start"], [href$="finish"])`),
  );
  /** @param {string} kind */
  const floats = (kind) =>
    beside.flatMap((pawn) => {
      const [from, to] = [stone(pawn.dataset.at), placeOf(pawn)];
      const own = { class: kind, "data-colour": pawn.dataset.piece };
      return [shape("path", { ...own, d: `M${from.x} ${from.y} ${to.x} ${to.y}` }), shape("circle", { ...own, cx: from.x, cy: from.y, r: 28 })];
    });
  room.querySelector('.board [href="#trails"]')?.after(...floats("float float-edge"), ...floats("float"));
}
