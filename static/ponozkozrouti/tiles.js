// Tiles turn over and change places. Their backs are part of the floor, so one that moves is a copy over a gap.
import { picture } from "../js/shapes.js";
import { say } from "../js/speech.js";
import { transform } from "../js/transform.js";
import { held, line } from "./asides.js";
import { spotted } from "./lookout.js";
import { POP, cell, closeUp, decided, hint, offset, put, redraw, remove, seatOf } from "./table.js";

const HALF_TURN_MS = 190;
const REMEMBER_MS = 3000;
const ADMIRE_MS = 1200;

export async function searched(event, show) {
  const { seat, cell: name, tile, own, stays_up: staysUp, token, no_tokens: noTokens, emptied } = event;
  decided(show);
  // Everybody looks now, also at a shared device.
  if (show.room.querySelector(".cover")) remove(".cover, .faint .face", show);
  const place = cell(name, show);
  const face = `tile-${tile.replace(":", "-")}`;
  place.className = "shown";
  place.querySelector(".moving")?.classList.remove("moving");
  const card = closeUp(show);
  const both = [lift(place), put(card, "tile-back", "")];
  await show.wait(300);
  await Promise.all(both.map((drawing) => turn(drawing, face, show)));
  place.dataset.tile = tile;
  if (spotted(place, event, show)) return show.hold(REMEMBER_MS);
  if (!own && held().includes(seat)) show.sentence = `${line(tile)} ${line(`seek-${seat}`)}`;
  say(show);
  show.say(show.sentence);
  if (token) spend(token, seat, card, show);
  else if (!own) lack(`colour-${seat}`, seat, card, show);
  else if (emptied) lack("no-socks", seat, card, show);
  else lack(noTokens ? "no-tokens" : `token-${tile.split(":")[1]}`, seat, card, show);
  await show.hold(staysUp && token ? ADMIRE_MS : REMEMBER_MS);
}

export function peeked({ seat, cell: name }, show) {
  decided(show);
  hint([`elf-${seat}`, "deed-peek"], show);
  return rattle(name, show);
}

export function rattle(name, show) {
  return show.move(lift(cell(name, show)), transform({ rotate: ["0deg", "-12deg", "8deg", "0deg"], scale: [1, 1.18, 1.18, 1] }), 450);
}

export function done({ cells }, show) {
  decided(show);
  remove(".close-up, .eye", show);
  const open = cells.map((name) => cell(name, show)).filter((place) => place.matches(".peeked"));
  return Promise.all(open.map((place) => turnBack(place, show)));
}

export async function swapped({ cells }, show) {
  decided(show);
  hint(["deed-swap"], show);
  const places = cells.map((name) => cell(name, show));
  const slides = places.map((place, index) => {
    const { x, y } = offset(place, places[1 - index]);
    place.className = "swapping";
    const bend = `${x / 2 + y / 3}px ${y / 2 - x / 3}px`;
    return show.move(lift(place), { translate: ["0 0", bend, `${x}px ${y}px`], scale: [1, 1.3, 1] }, 1100);
  });
  await Promise.all([...slides, show.hold(1400)]);
}

export async function turnBack(place, show) {
  place.toggleAttribute("data-lifted", true);
  await turn(place.querySelector(".face"), "tile-back", show);
  place.removeAttribute("class");
  place.removeAttribute("data-tile");
}

function lift(place) {
  place.querySelector(".face")?.remove();
  place.toggleAttribute("data-lifted", true);
  return put(place, "tile-back", "face");
}

async function turn(drawing, symbol, show) {
  await show.move(drawing, { transform: ["scale(1)", "scale(0, 1.15)"] }, HALF_TURN_MS, { easing: "ease-in" });
  redraw(drawing, symbol);
  await show.move(drawing, { transform: ["scale(0, 1.15)", "scale(1)"] }, HALF_TURN_MS, { easing: "ease-out" });
}

/** The token leaves its seat, and lies down beside the tile that it pays for. */
function spend(token, seat, card, show) {
  const tokens = seatOf(seat, show).querySelector(".tokens");
  const [, ...kinds] = tokens.firstChild.getAttribute("href").split("-");
  redraw(tokens, `tokens-${kinds.filter((kind) => kind !== token).join("-")}`);
  card.dataset.colour = seat;
  const spent = put(card, `token-${token}`, "spent");
  const { x, y } = offset(spent, tokens);
  show.move(spent, transform({ translate: [`${x}px ${y}px`, `${x / 2}px ${y / 2}px`, "0 0"], scale: [0.3, 1.25, 1] }), 600);
}

/** Why a search gave nothing: what it would have needed lies beside the tile, crossed out. */
function lack(symbol, seat, card, show) {
  card.dataset.colour = seat;
  const needed = put(card, symbol, "lacking");
  needed.append(picture("crossed-out").firstChild);
  show.move(needed, POP, 400);
}
