// Finding things on the table, and laying things on it for a moment.
import { asSeenBy } from "../js/facing.js";
import { picture } from "../js/shapes.js";
import { transform } from "../js/transform.js";

export const POP = transform({ scale: [0.3, 1.25, 1] });
const COLUMNS = "abcdef";

export function cell(name, { room }) {
  return room.querySelector(".floor").children[(name[1] - 1) * COLUMNS.length + COLUMNS.indexOf(name[0])];
}

export const piece = (name, { room }) => room.querySelector(`[data-piece="${name}"]`);

export const seatOf = (colour, { room }) => room.querySelector(`.seat[data-colour="${colour}"]`);

export const words = () => document.getElementById("floor-words").dataset;

export const redraw = (drawing, symbol) => drawing.firstChild.setAttribute("href", `#${symbol}`);

/** The symbol that a drawing shows. */
export const symbolOf = (drawing) => drawing.firstChild.getAttribute("href").slice(1);

export function put(parent, symbol, className) {
  const drawing = picture(symbol);
  drawing.setAttribute("class", className);
  drawing.setAttribute("aria-hidden", "true");
  parent.append(drawing);
  return drawing;
}

export function remove(selector, { room }) {
  for (const element of room.querySelectorAll(selector)) element.remove();
}

/** How far one element's middle is from another's, for the first to move by. */
export function offset(from, to) {
  const [a, b] = [from, to].map((element) => element.getBoundingClientRect());
  return asSeenBy(from, { x: (b.left + b.right - a.left - a.right) / 2, y: (b.top + b.bottom - a.top - a.bottom) / 2 });
}

/** The styles must learn that the tray's offer is gone. */
const withdrawOffer = (room) => room.querySelector(".table").removeAttribute("data-offer");

/** Empties the tray's controls for some pictures, and gives those. */
export function hint(symbols, { room }) {
  const row = Object.assign(document.createElement("p"), { className: "hint" });
  room.querySelector(".controls").replaceChildren(row);
  withdrawOffer(room);
  return symbols.map((symbol) => put(row, symbol, ""));
}

/** Empties the tray's controls for a thing seen large, where it covers no tile. */
export function closeUp({ room }) {
  const card = Object.assign(document.createElement("div"), { className: "close-up" });
  room.querySelector(".controls").replaceChildren(card);
  withdrawOffer(room);
  return card;
}

/** Takes away what could be tapped, once the choice is made. */
export function decided(show) {
  remove(".floor button, .floor .to-swap, .floor label, .loot, .controls .button", show);
  show.room.querySelector(".floor").removeAttribute("data-places");
  withdrawOffer(show.room);
}
