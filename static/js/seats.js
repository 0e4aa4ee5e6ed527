// The seat on turn is wider than the others. A transition of its width would lay the table out in every frame.
const GLIDE_MS = 160;

/** @param {HTMLElement} seat */
const spanOf = ({ offsetLeft, offsetWidth }) => ({ middle: offsetLeft + offsetWidth / 2, width: offsetWidth });

/**
 * Call it before a morph, and what it returns in the morph's own task: the seats then glide from where they were.
 * @param {{ room: HTMLElement, next: HTMLElement, move: (part: Element, keyframes: object, ms: number, options: object) => unknown }} show
 */
export function glideSeats({ room, next, move }) {
  if (!next.dataset.turn || next.dataset.turn === room.dataset.turn) return () => {};
  const seats = [.../** @type {NodeListOf<HTMLElement>} */ (room.querySelectorAll(".seats > .seat"))];
  const before = seats.map(spanOf);
  return () => {
    for (const [index, now] of seats.map(spanOf).entries()) {
      const was = before[index];
      if (!now.width || (now.width === was.width && now.middle === was.middle)) continue;
      const keyframes = { translate: [`${was.middle - now.middle}px`, "0px"], scale: [`${was.width / now.width} 1`, "1"] };
      move(seats[index], keyframes, GLIDE_MS, { easing: "ease", fill: "none" });
    }
  };
}
