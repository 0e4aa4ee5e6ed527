// Lets a child move her own things about a room, with a finger or with the arrow keys.
import { sendTap } from "../js/outbox.js";

// Places are in hundredths of the room: see app/houses/keepsakes/catalogue.py.
const FARTHEST = { x: 78, y: 68 };
const ROOM = { width: 160, height: 110 };
const STEP = 4;
// A finger that only taps also slips a little.
const SLIP = 2;
const UNTIL_STORED = 3000;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };

/** @typedef {{x: number, y: number}} Place */

/**
 * Where this device has put things, for as long as a page from the server may still have them where they were.
 * @type {Map<Element, Place & {until: number}>}
 */
const unsettled = new Map();

/** @param {Event} event */
const thingOf = ({ target }) => (target instanceof Element ? target.closest("[data-move]") : null);

/** @param {Element} thing */
function placeOf(thing) {
  const [x, y] = ["x", "y"].map((axis) => parseFloat(thing.parentElement?.getAttribute(axis) ?? "0"));
  return { x, y };
}

/**
 * @param {Element} thing
 * @param {Place} place
 */
function draw(thing, { x, y }) {
  thing.parentElement?.setAttribute("x", `${x}%`);
  thing.parentElement?.setAttribute("y", `${y}%`);
}

/**
 * @param {Element} thing
 * @param {number} x
 * @param {number} y
 */
function carry(thing, x, y) {
  const place = { x: Math.min(Math.max(Math.round(x), 0), FARTHEST.x), y: Math.min(Math.max(Math.round(y), 0), FARTHEST.y) };
  unsettled.set(thing, { ...place, until: Infinity });
  draw(thing, place);
}

/** @param {Element | null} thing */
function setDown(thing) {
  const place = thing && unsettled.get(thing);
  if (!thing || place?.until !== Infinity) return;
  place.until = Date.now() + UNTIL_STORED;
  const address = thing.closest("[data-address]")?.getAttribute("data-address") ?? "";
  sendTap(address, { action: `${thing.getAttribute("data-move")}:${place.x}:${place.y}` });
}

/** @param {HTMLElement} dialog */
export function moveThingsIn(dialog) {
  /** @type {Map<number, {thing: Element, from: Place, grabbed: Place}>} */
  const fingers = new Map();

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const room = /** @type {SVGSVGElement} */ (dialog.querySelector(".interior"));
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(room.getScreenCTM()?.inverse());
    return { x: (100 * x) / ROOM.width, y: (100 * y) / ROOM.height };
  }

  dialog.addEventListener("pointerdown", (event) => {
    const thing = thingOf(event);
    if (!thing) return;
    thing.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { thing, from: placeOf(thing), grabbed: pointOf(event) });
  });

  dialog.addEventListener("pointermove", (event) => {
    const held = fingers.get(event.pointerId);
    if (!held) return;
    const point = pointOf(event);
    const [across, down] = [point.x - held.grabbed.x, point.y - held.grabbed.y];
    const isCarried = unsettled.get(held.thing)?.until === Infinity;
    if (isCarried || Math.hypot(across, down) > SLIP) carry(held.thing, held.from.x + across, held.from.y + down);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    dialog.addEventListener(type, ({ pointerId }) => {
      setDown(fingers.get(pointerId)?.thing ?? null);
      fingers.delete(pointerId);
    });
  }

  dialog.addEventListener("keydown", (event) => {
    const [thing, arrow] = [thingOf(event), ARROWS[event.key]];
    if (!thing || !arrow) return;
    event.preventDefault();
    const { x, y } = placeOf(thing);
    carry(thing, x + arrow[0], y + arrow[1]);
  });

  for (const type of ["keyup", "focusout"]) dialog.addEventListener(type, (event) => fingers.size || setDown(thingOf(event)));

  dialog.addEventListener("shown", () => {
    for (const [thing, place] of unsettled) {
      if (thing.isConnected && Date.now() < place.until) draw(thing, place);
      else unsettled.delete(thing);
    }
  });
}
