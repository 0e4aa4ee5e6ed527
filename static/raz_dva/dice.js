// The dice in the tray: they tumble, stand in a row, and get their answer.
import { picture } from "../js/shapes.js";
import { transform } from "../js/transform.js";
import { tumble } from "../js/tumble.js";
import { dieTapped } from "./hands.js";
import { applaud } from "./praise.js";

const NUMBERS = ["3", "6", "2", "5", "1", "4"];
const SIGNS = ["+", "-"];
// As templates/learning/signs.html has them. Czech and Slovak schools write a dot and a colon.
const WRITTEN = { "-": "−", ...(document.documentElement.lang === "en" ? { "*": "×", "/": "÷" } : { "*": "·", "/": ":" }) };
const POP = transform({ scale: [0.3, 1.3, 1] });

async function throwDice(faces, show) {
  const dice = faces.map(() => picture("die-1"));
  const row = lay(show, dice);
  const sides = (face) => (SIGNS.includes(face) ? SIGNS : NUMBERS);
  await Promise.all(faces.map((face, index) => tumble(dice[index], sides(face), face, show, index)));
  return row;
}

export async function rolled({ faces }, show) {
  const row = await throwDice(faces, show);
  if (faces.length > 1 && !show.next.querySelector("#lay")) await widen(row, ["=", part("b")], show);
  else await show.hold(500);
}

async function spinAway(kinds, show) {
  const dice = kinds.map((kind) => picture(`die-${kind}`));
  lay(show, dice);
  await Promise.all(dice.map((die) => show.move(die, transform({ rotate: ["0deg", "270deg", "540deg"], scale: [1, 1.15, 0] }), 650)));
}

/** Three dice to pick from. Where they would give an answer away, they only spin. */
export async function offered({ faces }, show) {
  if (!faces.length) return spinAway(["number", "number", "number", "sign"], show);
  await throwDice(faces, show);
  await show.hold(300);
}

export async function picked({ faces }, show) {
  const dice = faces.map((face) => picture(`die-${face}`));
  const row = lay(show, dice);
  await Promise.all(dice.map((die) => show.move(die, POP, 350)));
  if (!show.next.querySelector("#lay")) await widen(row, ["=", part("b")], show);
}

/** The dice spin away with no face shown, and the question comes in their place. Dice whose pips are to be counted land. */
export async function asked({ question }, show) {
  const toCount = [...show.next.querySelectorAll(".counters [data-face]")].map((die) => die.dataset.face);
  if (toCount.length) {
    await throwDice(toCount, show);
    return;
  }
  if (!show.room.querySelector("#ways")) await spinAway(["number", "sign", "number"], show);
  const parts = partsOf(question, part("b", "?"));
  lay(show, parts).classList.add("numerals");
  await Promise.all(parts.map((each, index) => show.move(each, POP, 250, { delay: 70 * index, fill: "both" })));
}

/** A lower die that was tapped goes first for a moment, and then the two change places. */
export async function laid({ faces }, show) {
  const dice = faces.map((face) => picture(`die-${face}`));
  const [high, , low] = dice;
  const row = lay(show, dice);
  if (dieTapped() === faces[2]) {
    const change = (die, from, over) =>
      show.move(die, transform({ translate: [`${from}% 0`, `${from / 2}% ${over}%`, "0 0"] }), 800, { delay: 600, fill: "both" });
    await Promise.all([change(high, 220, -60), change(low, -220, 40)]);
  }
  await show.move(high, transform({ scale: [1, 1.3, 1] }), 450);
  await widen(row, ["=", part("b")], show);
}

export async function solved({ sum, result, question }, show) {
  const answer = part("b", result, "solved");
  if (question) lay(show, partsOf(question, answer)).classList.add("numerals");
  else lay(show, [...sum.map((face) => picture(`die-${face}`)), "=", answer]);
  await show.move(answer, POP, 350);
  await Promise.all([applaud(answer, show), show.hold(650)]);
}

export async function sorted({ number, parity, matches }, show) {
  if (show.room.querySelector(".pairing")) await pairUp(number, show);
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
  lay(show, [figure, picture("three-hops"), picture("swamp-flag")]);
  await show.move(figure, transform({ scale: [0.3, 1.6, 1.3], translate: ["0", "-10%", "-20%"] }), 450);
  await show.hold(800);
}

/** For a child who is not asked: the number as cherries, two by two. */
async function pairUp(number, show) {
  const bunches = Array.from({ length: Math.ceil(number / 2) }, (_, index) => picture(2 * index + 1 < number ? "cherries" : "cherry"));
  lay(show, [picture(`die-${number}`), ...bunches]);
  await Promise.all(bunches.map((bunch, index) => show.move(bunch, transform({ scale: [0, 1.3, 1] }), 350, { delay: 450 * index, fill: "both" })));
  await show.hold(1000);
}

const part = (tag, textContent = "", className = "") => Object.assign(document.createElement(tag), { textContent, className });

/** A question such as `2+?=9` or `7=?`, as the server draws it, with `gap` for its question mark. */
function partsOf(question, gap) {
  const signs = question.match(/\d+|\D/g);
  if (signs[1] !== "=") return signs.map((sign) => (sign === "?" ? gap : part("span", WRITTEN[sign] ?? sign)));
  const pips = part("span", "", "pips");
  pips.append(...Array.from({ length: Number(signs[0]) }, () => part("i")));
  return [pips, gap];
}

/**
 * Clears away the controls and the help, for one row. It keeps
 * the id of the server's row, which then glides to its place.
 */
function lay(show, things) {
  const tray = show.room.querySelector(".tray");
  show.room.querySelector(".ways")?.remove();
  show.room.querySelector(".ground")?.classList.remove("dimmed");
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
  const before = row.offsetLeft;
  row.append(...things);
  const shift = before - row.offsetLeft;
  return show.move(row, { translate: [`${shift}px`, "0px"] }, 220, { easing: "ease-out" });
}
