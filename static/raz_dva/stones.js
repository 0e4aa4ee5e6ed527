// Lets a screen reader go through the stones, in order or by touch. The stage names them, so no message has to.
import { shape } from "../js/shapes.js";
import { pawnsOf } from "./floats.js";

/** @param {HTMLElement} room */
export function nameStones(room) {
  unlabel();
  const swamp = document.getElementById("swamp");
  if (!swamp || room.dataset.status !== "playing") return;
  const pawns = pawnsOf(room);
  const stones = [...swamp.querySelectorAll("use")].map(({ dataset, x, y }) => {
    const here = pawns.filter((pawn) => pawn.dataset.at === dataset.stone);
    const names = here.map((pawn) => room.querySelector(`.seat[data-colour="${pawn.dataset.piece}"] b`)?.textContent);
    const name = [dataset.name, ...names].join(", ");
    return shape("circle", { cx: x.baseVal.value, cy: y.baseVal.value, r: 46, role: "img", "aria-label": name });
  });
  const group = { id: "stones", viewBox: "0 0 900 1000", role: "group", "aria-label": swamp.dataset.name };
  room.querySelector(".board")?.append(shape("svg", group, ...stones));
}

export const unlabel = () => document.getElementById("stones")?.remove();
