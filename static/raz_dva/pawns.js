// The pawns on the swamp. A place is { x, y, scale }, in the units of the board's picture.
import { centred, shape } from "../js/shapes.js";
import { placeOf, stone } from "./places.js";

const HOP_MS = 330;
const BEAT_MS = 190; // With a hop, about as long as a child takes to say a number.
const STEP_MS = HOP_MS + BEAT_MS;
const HOP_HEIGHT = 62;
const OVERHEAD = 90;
const STEADY = { easing: "linear" };
const JOURNEYS = ["walked", "hopped", "slid", "carried", "flown"];

export async function walked(event, show) {
  const pawn = pickUp(event.seat, show);
  forgetSteps(show);
  for (const [index, number] of event.path.entries()) {
    const to = stone(number);
    const count = counter(index + 1, event.seat);
    pawn.before(count);
    // All of a step starts together, since each start or end of an animation costs a phone several frames.
    show.move(pawn, hopAndRest(placeOf(pawn), to), STEP_MS, STEADY);
    show.move(count, riseAndSettle(to, index === event.path.length - 1), 2 * STEP_MS, STEADY);
    put(pawn, to);
    await show.wait(HOP_MS);
    show.sound("hop", event.backwards ? event.path.length - index : index);
    show.say(index + 1);
    await show.wait(BEAT_MS);
  }
  await show.wait(300);
  await huddle(event, show);
}

function hopAndRest(from, to) {
  const hop = arc(from, to, HOP_HEIGHT);
  return [...hop.map((frame, index) => ({ ...frame, offset: ((index / (hop.length - 1)) * HOP_MS) / STEP_MS })), hop.at(-1)];
}

/** Over two steps: a count rises as the pawn lands, and lies down on its stone as the pawn leaves. */
function riseAndSettle(to, isLast) {
  const at = (ms, place, easing = "linear") => ({ ...frames(place)[0], offset: ms / (2 * STEP_MS), easing });
  const end = isLast ? overhead(to) : { ...to, scale: 0.85 };
  return [
    at(0, { ...to, scale: 0 }, "step-end"),
    at(HOP_MS, { ...to, scale: 0.4 }, "ease-out"),
    at(STEP_MS, overhead(to), "ease-in-out"),
    at(STEP_MS + HOP_MS / 2, end),
    at(2 * STEP_MS, end),
  ];
}

/** One hop by hand. It is brief, as the child's finger is ready for the next. */
export async function hopped(event, show) {
  const pawn = pickUp(event.seat, show);
  forgetSteps(show);
  const to = stone(event.to);
  const count = counter(event.count, event.seat);
  show.say(event.count);
  await travel(pawn, to, HOP_MS * 0.7, show, HOP_HEIGHT);
  show.sound("hop", event.count - 1);
  pawn.before(count);
  await Promise.all([show.move(count, frames({ ...to, scale: 0.4 }, overhead(to)), BEAT_MS), huddle(event, show)]);
}

export async function slid(event, show) {
  const pawn = pickUp(event.seat, show);
  forgetSteps(show);
  const from = placeOf(pawn);
  const to = stone(event.to);
  await show.move(pawn, frames(from, { ...from, turn: 22 }), 260);
  await show.move(pawn, frames({ ...from, turn: 22 }, { ...to, turn: -380 }), 850, { easing: "ease-in" });
  put(pawn, to);
  await Promise.all([show.move(pawn, frames({ ...to, turn: -20 }, to), 200), sparkle(pawn, show)]);
  await huddle(event, show);
}

export async function stayed({ seat }, show) {
  const pawn = pickUp(seat, show);
  const at = placeOf(pawn);
  await show.move(pawn, frames(...[0, -14, 14, -14, 14, 0].map((turn) => ({ ...at, turn }))), 700);
}

export async function caught({ seat }, show) {
  const pawn = pickUp(seat, show);
  const at = placeOf(pawn);
  pawn.setAttribute("href", `#pawn-${seat}-caught`);
  const whirl = frames(at, { ...at, scale: 1.4, turn: 360 }, { ...at, turn: 720 });
  await show.move(pawn, whirl, 1100);
}

export async function freed({ seat }, show) {
  const pawn = pickUp(seat, show);
  pawn.setAttribute("href", `#pawn-${seat}`);
  await cheer(pawn, show);
}

export async function carried(event, show) {
  const pawn = pickUp(event.seat, show);
  const to = stone(event.to);
  forgetSteps(show);
  const dragonfly = centred("dragonfly", 170);
  const over = ({ x, y }) => ({ x, y: y - 80 });
  pawn.after(dragonfly);
  const from = placeOf(pawn);
  await show.move(dragonfly, arc({ x: -120, y: 620, scale: 0.4 }, over(from), 120), 900);
  pawn.setAttribute("href", `#pawn-${event.seat}`);
  await Promise.all([
    show.move(dragonfly, arc(over(from), over(to), 40), 1300, STEADY),
    travel(pawn, to, 1300, show, 40),
  ]);
  await Promise.all([
    show.move(dragonfly, arc(over(to), { x: 880, y: 20, scale: 0 }, 40), 800),
    cheer(pawn, show),
  ]);
  await huddle(event, show);
}

export async function home({ seat }, show) {
  const pawn = pickUp(seat, show);
  await cheer(pawn, show);
  await cheer(pawn, show);
}

/** Tells the styles where the pawn on turn stands, so that it can fidget there. */
export function rouse(room) {
  const pawn = room.querySelector(".pawns [aria-current]");
  if (!pawn) return;
  const { x, y, scale } = placeOf(pawn);
  pawn.style.setProperty("--place", `translate(${x}px, ${y}px) scale(${scale})`);
}

/** The pawn, brought to the front. */
export function pickUp(colour, show) {
  const pawn = show.room.querySelector(`[data-piece="${colour}"]`);
  if (pawn.nextSibling) pawn.parentNode.append(pawn);
  return pawn;
}

/** Takes away the count of the last walk. */
export function forgetSteps(show) {
  for (const old of show.room.querySelectorAll(".step")) old.remove();
}

function put(pawn, { x, y, scale }) {
  pawn.setAttribute("transform", `translate(${x} ${y})scale(${scale})`);
}

/** Over a pawn's head, or beside it at the top of the board. */
const overhead = ({ x, y }) => (y > OVERHEAD + 40 ? { x, y: y - OVERHEAD } : { x: x + 78, y: y - 56 });

export const frames = (...places) =>
  places.map(({ x, y, scale = 1, turn = 0 }) => ({
    transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`,
  }));

export function arc(from, to, height) {
  const places = [0, 0.15, 0.32, 0.5, 0.68, 0.85, 1].map((part) => {
    const between = (start = 1, end = 1) => start + (end - start) * part;
    const lift = 4 * part * (1 - part) * height;
    return { x: between(from.x, to.x), y: between(from.y, to.y) - lift, scale: between(from.scale, to.scale) };
  });
  return frames(...places);
}

export async function travel(pawn, to, ms, show, height = 0) {
  await show.move(pawn, arc(placeOf(pawn), to, height), ms, STEADY);
  put(pawn, to);
}

const counter = (number, colour) =>
  shape(
    "g",
    { class: "step", "data-colour": colour, "aria-hidden": true },
    shape("circle", { r: 40 }),
    shape("text", { y: 19 }, number),
  );

/** After the last journey of a message, pawns that share a stone make room for each other. */
export async function huddle(event, show) {
  if (event !== show.events.findLast(({ type }) => JOURNEYS.includes(type))) return;
  const shuffles = [...show.room.querySelectorAll("[data-piece]")].map((pawn) => {
    const next = show.next.querySelector(`[data-piece="${pawn.dataset.piece}"]`);
    const moves = next && JSON.stringify(placeOf(next)) !== JSON.stringify(placeOf(pawn));
    return moves && travel(pawn, placeOf(next), 200, show);
  });
  await Promise.all(shuffles);
}

export const cheer = (pawn, show) => Promise.all([travel(pawn, placeOf(pawn), 450, show, 55), sparkle(pawn, show)]);

function sparkle(pawn, show) {
  const { x, y } = placeOf(pawn);
  const flights = Array.from({ length: 8 }, (_, index) => {
    const star = centred("sparkle", 56);
    const angle = (index * Math.PI) / 4;
    const out = (far, scale) => ({ x: x + far * Math.cos(angle), y: y + far * Math.sin(angle), scale, turn: far });
    pawn.before(star);
    return show.move(star, frames(out(20, 0.3), out(105, 1), out(135, 0)), 650);
  });
  return Promise.all(flights);
}
