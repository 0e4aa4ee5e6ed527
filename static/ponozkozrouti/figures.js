// Monsters and elves, going from cell to cell.
import { transform } from "../js/transform.js";
import { cell, decided, hint, offset, piece, redraw, remove, symbolOf } from "./table.js";

const SHUFFLE = { ms: 380, sway: 12, lift: 0.04 };
const HOP = { ms: 290, sway: 0, lift: 0.4 };
const BOUNCE = transform({ translate: ["0 0", "0 -35%", "0 0"] });

export const stir = (figure, show) => show.move(figure, transform({ rotate: ["0deg", "-14deg", "14deg", "-8deg", "0deg"] }), 500);

export function chose({ monster }, show) {
  decided(show);
  remove(`.footprints g:not([data-monster="${monster}"])`, show);
  return stir(piece(monster, show), show);
}

export async function stuck({ monster }, show) {
  hint([monster ? `monster-${monster}-asleep` : "die-any", "i-stop"], show);
  await show.hold(1200);
}

export async function crept({ monster, path }, show) {
  decided(show);
  const figure = piece(monster, show);
  // One that walks by itself goes as it is.
  if (!show.room.querySelector(".score")) redraw(figure, `monster-${monster}-asleep`);
  hint([symbolOf(figure), "deed-move"], show);
  for (const name of path) {
    show.sound("shuffle");
    await go(figure, name, SHUFFLE, show);
  }
  await show.wait(250);
}

export async function walked({ seat, path }, show) {
  decided(show);
  const figure = piece(seat, show);
  if (!path.length) await show.move(figure, BOUNCE, HOP.ms);
  for (const [count, name] of path.entries()) {
    show.sound("hop", count);
    await go(figure, name, HOP, show);
  }
}

export function returned({ seat, to }, show) {
  decided(show);
  return step(piece(seat, show), to, { ...HOP, ms: 450 }, show);
}

export function won({ seat }, show) {
  const team = show.room.querySelectorAll('[data-score] .board [data-piece]:has([href^="#elf"]), .ours span svg');
  const figures = [...new Set([piece(seat, show), ...team]), show.room.querySelector(".close-up svg")];
  return Promise.all(figures.map((figure) => show.move(figure, BOUNCE, 380, { iterations: 3 })));
}

/** A step to a cell that is no neighbour is drawn by the rule that allows it. */
async function go(figure, name, gait, show) {
  const far = [0, 1].some((axis) => Math.abs(name.charCodeAt(axis) - figure.dataset.at.charCodeAt(axis)) > 1);
  if (!far) return step(figure, name, gait, show);
  figure.classList.add("moving");
  figure.dataset.at = name;
  await show.play("leapt", { figure, to: cell(name, show) });
}

async function step(figure, name, { ms, sway, lift }, show) {
  const to = cell(name, show);
  const { x, y } = offset(to, figure.parentNode);
  const at = (left, up, turn) => ({
    transform: `translate(${x * left}px, ${y * left - up * lift * to.offsetHeight}px) rotate(${turn}deg)`,
  });
  figure.classList.add("moving");
  figure.dataset.at = name;
  to.append(figure);
  await show.move(figure, [at(1, 0, 0), at(0.7, 0.9, -sway), at(0.3, 0.9, sway), at(0, 0, 0)], ms);
}
