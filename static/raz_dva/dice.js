// The dice in the tray: they tumble, stand in a row, and get their answer.
import { picture } from "../js/shapes.js";
import { tumble } from "../js/tumble.js";

const NUMBERS = ["3", "6", "2", "5", "1", "4"];
const SIGNS = ["+", "-"];
const POP = { scale: [0.3, 1.3, 1] };

export async function rolled({ faces }, show) {
  const dice = faces.map(() => picture("die-1"));
  const row = lay(show, dice);
  const sides = (face) => (SIGNS.includes(face) ? SIGNS : NUMBERS);
  await Promise.all(faces.map((face, index) => tumble(dice[index], sides(face), face, show, index)));
  if (faces.length > 1) await widen(row, ["=", document.createElement("b")], show);
  else await show.hold(500);
}

export async function solved({ sum, result }, show) {
  const answer = Object.assign(document.createElement("b"), { className: "solved", textContent: result });
  lay(show, [...sum.map((face) => picture(`die-${face}`)), "=", answer]);
  await show.move(answer, POP, 350);
  await show.hold(650);
}

export async function sorted({ number, parity, matches }, show) {
  const kind = picture(`parity-${parity}`);
  const row = lay(show, [picture(`die-${number}`), kind]);
  await show.move(kind, POP, 350);
  const wanted = parity === "even" ? "odd" : "even";
  await widen(row, matches ? [picture("i-yes")] : ["≠", picture(`parity-${wanted}`)], show);
  await show.hold(800);
}

export async function tied({ rivals }, show) {
  const figures = rivals.map((colour) => picture(`player-${colour}`));
  lay(show, [...figures, picture("i-again")]);
  await Promise.all(figures.map((figure) => show.move(figure, POP, 400)));
  await show.hold(900);
}

export async function starts({ seat }, show) {
  const figure = picture(`player-${seat}`);
  lay(show, [figure, picture("i-play")]);
  await show.move(figure, { scale: [0.3, 1.6, 1.3], translate: ["0", "-20%"] }, 450);
  await show.hold(800);
}

/**
 * Clears away the controls and the help, for one row. It keeps
 * the id of the server's row, which then glides to its place.
 */
function lay(show, things) {
  const tray = show.room.querySelector(".tray");
  const row = tray.querySelector("#dice:not(.past)") ?? document.createElement("div");
  for (const other of [...tray.children]) if (other !== row) other.remove();
  Object.assign(row, { id: "dice", className: "dice thrown" });
  row.setAttribute("aria-hidden", "true");
  row.replaceChildren(...things);
  if (!row.isConnected) tray.append(row);
  return row;
}

/** Adds to the end of the row, which slides over to stay in the middle. */
function widen(row, things, show) {
  const before = row.getBoundingClientRect().left;
  row.append(...things);
  const shift = before - row.getBoundingClientRect().left;
  return show.move(row, { translate: [`${shift}px`, "0px"] }, 220, { easing: "ease-out" });
}
