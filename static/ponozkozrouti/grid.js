// The floor as a grid for arrow keys and screen readers. It is added here, since a move's message must stay small.
import { narrate } from "../js/cues.js";
import { focusOn, isShown, shownIn } from "../js/focus.js";
import { settle } from "../js/taps.js";
import { forgetTheQuestion } from "./second_tap.js";
import { words } from "./table.js";

const COLUMNS = "abcdef";
const SIDE = COLUMNS.length;
const cells = () => [...document.querySelectorAll("#room .floor > div")];
const nameOf = (index) => COLUMNS[index % SIDE] + (Math.floor(index / SIDE) + 1);
const controlOf = (cell) => shownIn(cell, "button, input, label")[0];
const cover = () => shownIn(document, "#room .cover input")[0];
let tabStop = 0;

/** A thing's own label names its cell too, for a page without scripts. */
function labelOf(thing, name) {
  const label = (thing.control ?? thing).getAttribute("aria-label");
  return label.replace(new RegExp(`^${name}: |[,:]? ${name}\\b`), "");
}

function describe(cell, name) {
  const { lair } = cell.dataset;
  const things = shownIn(cell, '[role="img"]');
  const control = controlOf(cell);
  const said = [name, ...[...things].reverse().map((thing) => labelOf(thing, name))];
  if (lair && !things.some((thing) => thing.matches(".socks"))) said.push(words().emptyLair);
  if (!lair && !things.some((thing) => thing.matches(".face"))) said.push(words().faceDown);
  if (control) said.push(control.matches('[value^="monster"]') ? words().pick : labelOf(control, name));
  if (control?.checked) said.push(words().chosen);
  for (const thing of things) thing.setAttribute("aria-hidden", "true");
  cell.setAttribute("aria-label", said.join(", "));
}

function layRows(grid) {
  grid.setAttribute("role", "grid");
  grid.setAttribute("aria-label", words().floor);
  for (let number = 1; number <= SIDE; number++) {
    const row = grid.appendChild(document.createElement("div"));
    row.setAttribute("role", "row");
    row.setAttribute("aria-owns", [...COLUMNS].map((column) => `cell-${column}${number}`).join(" "));
  }
}

export function label(room) {
  const grid = room.querySelector("#rows");
  if (!grid) return;
  if (!grid.children.length) layRows(grid);
  for (const [index, cell] of cells().entries()) {
    Object.assign(cell, { id: `cell-${nameOf(index)}`, tabIndex: index === tabStop ? 0 : -1 });
    cell.setAttribute("role", "gridcell");
    for (const control of cell.querySelectorAll("button, input")) control.tabIndex = -1;
    describe(cell, nameOf(index));
  }
  grid.hidden = room.querySelector(".floor").inert = Boolean(cover());
}

/** A morph would throw away a cell whose id it does not know, and the focus with it. */
export function unlabel() {
  forgetTheQuestion();
  for (const cell of cells()) cell.removeAttribute("id");
}

const firstPlace = (room) => shownIn(room, ".loot button")[0] ?? cells().find(controlOf);

export function firstStop(room) {
  const [control] = shownIn(room, "#roll, .pull, .done, .deed input");
  const mover = room.querySelector(".floor .mover")?.parentElement;
  if (cover() ?? control) return cover() ?? room.querySelector(".deed :checked") ?? control;
  return (room.querySelector("#search") ? mover : shownIn(room, ".loot button")[0]) ?? mover ?? firstPlace(room);
}

/** Only the peeking player's page has these faces, and a shared one only once it is uncovered. */
export function confide(room) {
  return shownIn(room, ".peeked .face").map((face) => `${face.getAttribute("aria-label")}.`).join(" ");
}

function towards(index, { key, ctrlKey }) {
  const column = index % SIDE;
  return {
    ArrowLeft: column > 0 ? index - 1 : index,
    ArrowRight: column < SIDE - 1 ? index + 1 : index,
    ArrowUp: index >= SIDE ? index - SIDE : index,
    ArrowDown: index < SIDE * (SIDE - 1) ? index + SIDE : index,
    Home: ctrlKey ? 0 : index - column,
    End: ctrlKey ? SIDE * SIDE - 1 : index - column + SIDE - 1,
  }[key];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const cell = target.closest(".floor > div");
  if (key === "Enter" && target.matches(".deed input:checked")) focusOn(firstPlace(target.form));
  if (!cell || event.altKey || event.metaKey) return;
  const next = cells()[towards(cells().indexOf(cell), event)];
  if (!next && key !== "Enter" && key !== " ") return;
  event.preventDefault();
  if (next) next.focus();
  else if (!event.repeat && !target.matches("input")) controlOf(cell)?.click();
});

// Some screen readers click the cell itself.
document.addEventListener("click", ({ target }) => target.matches(".floor > div") && controlOf(target)?.click());

document.addEventListener("focusin", ({ target }) => {
  const cell = target.closest(".floor > div");
  if (!cell) return;
  tabStop = cells().indexOf(cell);
  for (const each of cells()) each.tabIndex = each === cell ? 0 : -1;
});

// A deed, the first tile of a swap, and a lifted cover each change what the cells offer.
document.addEventListener("change", ({ target }) => {
  const room = target.closest("#room");
  if (!room) return;
  label(room);
  // The socks to steal come where the finger has just been.
  if (target.value === "steal" && !("keyboard" in document.documentElement.dataset)) settle();
  if (!target.closest(".cover") || isShown(target)) return;
  focusOn(firstStop(room));
  narrate(confide(room));
});
