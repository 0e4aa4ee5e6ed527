// Lets a screen reader go through the stones, in order or by touch. The stage names them, so no message has to.
import { shape } from "../js/shapes.js";
import { pawnsOf, swamp } from "./places.js";

/** @param {HTMLElement} room */
export function nameStones(room) {
  unlabel();
  const drawn = swamp();
  if (!drawn || room.dataset.status !== "playing") return;
  const pawns = pawnsOf(room);
  const stones = [...drawn.querySelectorAll("use")].filter(({ dataset }) => dataset.stone).map(({ dataset, x, y }) => {
    const here = pawns.filter((pawn) => pawn.dataset.at === dataset.stone);
    const names = here.map((pawn) => room.querySelector(`.seat[data-colour="${pawn.dataset.piece}"] b`)?.textContent);
    const name = [dataset.name, ...names].join(", ");
    return shape("circle", { cx: x.baseVal.value, cy: y.baseVal.value, r: 46, role: "img", "aria-label": name });
  });
  const group = { id: "stones", viewBox: "0 0 900 1000", role: "group", "aria-label": drawn.dataset.name };
  room.querySelector(".board")?.append(shape("svg", group, ...stones));
}

export const unlabel = () => document.getElementById("stones")?.remove();
