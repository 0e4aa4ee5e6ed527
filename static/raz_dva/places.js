// Where things are on the swamp, in the units of the board's picture.

/**
 * The numbers in a thing's transform.
 * @param {Element} thing
 */
export function placeOf(thing) {
  const [x, y, scale = 1] = thing.getAttribute("transform")?.match(/-?[\d.]+/g)?.map(Number) ?? [];
  return { x, y, scale };
}

/** The stage's drawing of the swamp that is raced on. */
export const swamp = () => document.getElementById(`swamp-${document.querySelector(".ground")?.getAttribute("data-swamp")}`);

/** @param {number} number */
export function stone(number) {
  const { x, y } = /** @type {SVGUseElement} */ (swamp()?.querySelector(`[data-stone="${number}"]`));
  return { x: x.baseVal.value, y: y.baseVal.value, scale: 1 };
}

/** @param {HTMLElement} room */
export const pawnsOf = (room) => [...room.querySelectorAll("use")].filter(({ dataset }) => dataset.piece);
