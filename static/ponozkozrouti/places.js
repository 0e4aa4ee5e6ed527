// Where a thing happens is for the live region alone: the bubble and the voice name no cells.

/** @typedef {{ cells?: string[], cell?: string, path?: string[] }} Placed */
/** @typedef {(event: any, show: any) => unknown} Animation */

/** @param {Placed} event */
const cellsOf = ({ cells, cell, path = [] }) => cells ?? (cell ? [cell] : path.slice(-1));

/**
 * The same animations, each of which first tells a screen reader its cells.
 * @param {Record<string, Animation>} animations
 */
export function placed(animations) {
  /** @type {(animate: Animation) => Animation} */
  const telling = (animate) => (event, show) => {
    show.narrate(cellsOf(event).join(", "));
    return animate(event, show);
  };
  return Object.fromEntries(Object.entries(animations).map(([type, animate]) => [type, telling(animate)]));
}
