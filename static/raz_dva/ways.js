// Picking a pair of dice by a tap on the stone that it leads to.
import { placeOf } from "./places.js";

// A stone is smaller than a finger, so a tap goes to the nearest marked one within this many of the picture's units.
const REACH = 110;

addEventListener("click", ({ target, clientX, clientY }) => {
  const ways = target instanceof Element && target.closest("#room[data-mine] .board")?.querySelector("svg.ways");
  if (!(ways instanceof SVGSVGElement)) return;
  const tap = new DOMPoint(clientX, clientY).matrixTransform(ways.getScreenCTM()?.inverse());
  /** @param {Element} way */
  const distance = (way) => Math.hypot(placeOf(way).x - tap.x, placeOf(way).y - tap.y);
  const [nearest] = [...ways.children].filter((way) => distance(way) < REACH).sort((one, other) => distance(one) - distance(other));
  const button = nearest && document.querySelector(`#ways button[data-mark="${nearest.getAttribute("data-mark")}"]`);
  if (button instanceof HTMLElement) button.click();
});
