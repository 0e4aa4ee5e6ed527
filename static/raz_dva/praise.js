// Stars burst from a right answer, so that a child sees the praise that the voice gives.
import { picture } from "../js/shapes.js";

const STARS = 7;

/**
 * @param {HTMLElement} answer
 * @param {{ move: (part: Element, keyframes: object, ms: number, options: object) => Promise<void> }} show
 */
export function applaud(answer, show) {
  const flights = Array.from({ length: STARS }, (_, index) => {
    const star = picture("sparkle");
    star.classList.add("praise");
    answer.append(star);
    /** @type {(far: number, size: number) => string} */
    const out = (far, size) => `rotate(${index / STARS}turn) translateY(${-far}em) scale(${size})`;
    return show.move(star, { transform: [out(0.5, 0), out(1, 1), out(1.2, 0)] }, 650, { easing: "ease-out" });
  });
  return Promise.all(flights);
}
