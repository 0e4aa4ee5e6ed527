// Flies a reaction from its sender's figure, or from the edge, along a path that keeps clear of every control.
const LASTS = 2200;
const MOST_AT_ONCE = 12;
const CONTROLS = "button:enabled, a[href], summary, label, input:not([type=hidden]), .scan, [data-question], [data-hint], #first-time .pointer";
const BETTER_SEEN = "#room :is(.board, .prompt p, h1, [data-die], .tv-invitation)";
const SEATS = "#room :is(.seat, .place, .champion, .cheering > li)";
const FIGURES = [".seat", ".place", ".champion", ".cheering > li", ""];
// In degrees from straight up, the best first.
const HEADINGS = [20, -20, 55, -55, 90, -90, 130, -130, 180];

const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Map<Element, Path>} */
const flying = new Map();

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ from: Point, to: Point, size: number, home?: Element }} Path */

/** @param {Element} part */
function inSight(part) {
  const { width, top, bottom } = part.getBoundingClientRect();
  const putAway = part.closest("details:not([open]) > :not(summary)") || getComputedStyle(part).visibility !== "visible";
  return width > 1 && bottom > 0 && top < innerHeight && !putAway;
}

/** @param {string} selector */
const shown = (selector) => [...document.querySelectorAll(selector)].filter(inSight);

/**
 * In the lobby a figure is itself a button, from which its picture has to start.
 * @param {string} selector
 * @param {Element} [figure]
 */
const boxes = (selector, figure) =>
  shown(selector)
    .filter((part) => !figure || !part.contains(figure))
    .map((part) => part.getBoundingClientRect());

/**
 * How many of the path's five stations touch one of the boxes.
 * @param {Path} path
 * @param {DOMRect[]} obstacles
 */
function touches({ from, to, size }, obstacles) {
  return [0, 0.25, 0.5, 0.75, 1].filter((share) => {
    const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
    const reach = (size / 2) * (0.5 + share / 2) + 2;
    return obstacles.some((box) => x + reach > box.left && x - reach < box.right && y + reach > box.top && y - reach < box.bottom);
  }).length;
}

/**
 * The best that is clear: large, long and upward, over nothing that is being looked at, and beside the others.
 * @param {Point[]} starts
 * @param {Element} [home]
 */
function bestPath(starts, home) {
  const [controls, sights, seats] = [CONTROLS, BETTER_SEEN, SEATS].map((selector) => boxes(selector, home));
  const full = Math.max(56, Math.min(innerWidth, innerHeight) * 0.13);
  const paths = starts.flatMap((from) =>
    [full, full * 0.7].flatMap((size) =>
      [1.5, 1, 0.5].flatMap((length) =>
        HEADINGS.map((degrees) => {
          const angle = (degrees * Math.PI) / 180;
          const to = { x: from.x + Math.sin(angle) * length * size, y: from.y - Math.cos(angle) * length * size };
          const path = { from, to, size, home };
          const crowd = [...flying.values()].filter((other) => Math.hypot(other.to.x - to.x, other.to.y - to.y) < size * 0.8);
          // Over somebody else's seat, it would seem to be theirs.
          const misleads = touches({ from: to, to, size: 0 }, seats);
          const hides = touches(path, sights) * 0.6 + crowd.length * 2;
          const cost = Math.abs(degrees) / 90 - length + (size < full ? 3 : 0) + misleads + hides;
          return { path, cost };
        }),
      ),
    ),
  );
  /** @param {Path} path */
  const fits = ({ to, size }) => Math.min(to.x, to.y, innerWidth - to.x, innerHeight - to.y) >= size / 2;
  return paths.sort((a, b) => a.cost - b.cost).find(({ path }) => fits(path) && !touches(path, controls))?.path;
}

/** @param {string} seat */
function fromTheFigure(seat) {
  const [figure] = FIGURES.flatMap((holder) => shown(`#room ${holder}[data-colour="${seat}"] :is(.who, .likeness)`));
  if (!figure) return undefined;
  const { x, y, width, height } = figure.getBoundingClientRect();
  return bestPath([{ x: x + width / 2, y: y + height / 2 }], figure);
}

function fromTheEdge() {
  const sides = [0.8, 0.65, 0.5, 0.35, 0.2].flatMap((down) => [innerWidth, 0].map((x) => ({ x, y: innerHeight * down })));
  return bestPath([...sides, { x: innerWidth / 2, y: 0 }]);
}

/** @param {Element} picture */
function land(picture) {
  flying.delete(picture);
  picture.remove();
}

/** @param {string} word Such as `clap:red`, or `clap:` from an onlooker. */
function fly(word) {
  const [name, seat] = word.split(":");
  const model = document.querySelector("#flights svg");
  const path = flying.size < MOST_AT_ONCE && ((seat && fromTheFigure(seat)) || fromTheEdge());
  if (!model || !path) return;
  const picture = /** @type {SVGElement} */ (model.cloneNode(true));
  const use = /** @type {SVGUseElement} */ (picture.firstElementChild);
  use.setAttribute("href", use.href.baseVal.replace(/#.*/, `#${name}`));
  Object.assign(picture.dataset, { reaction: name }, seat && { colour: seat });
  const { from, to, size } = path;
  Object.assign(picture.style, { left: `${to.x - size / 2}px`, top: `${to.y - size / 2}px`, width: `${size}px`, height: `${size}px` });
  model.parentElement?.append(picture);
  flying.set(picture, path);

  picture.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.08, 0.85, 1] }, { duration: LASTS, fill: "forwards" });
  if (!calm.matches) {
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(0.4)`;
    picture.animate({ transform: [start, "none"] }, { duration: LASTS * 0.4, easing: "ease-out" });
    const swing = ["0deg", "-14deg", "14deg", "-14deg", "14deg", "0deg"].map((angle) => `rotate(${angle})`);
    picture.animate({ transform: swing }, { delay: LASTS * 0.4, duration: LASTS * 0.5, easing: "ease-in-out" });
  }
  setTimeout(() => land(picture), LASTS);
}

/** @param {string} words As the server sends them, with spaces between. */
export function flyAll(words) {
  if (words && !document.hidden) words.split(" ").forEach(fly);
}

/** A move, a hint or the fan may bring something to tap or read where a picture is. */
function giveWay() {
  for (const [picture, path] of flying) if (touches({ ...path, from: path.to }, boxes(CONTROLS, path.home))) land(picture);
}

for (const type of ["morphed", "hinted", "click", "scroll"]) document.addEventListener(type, giveWay, { passive: true });
