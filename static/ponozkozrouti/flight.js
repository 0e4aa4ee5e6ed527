// A thing flies across the table, growing large on the way.
import { offset, put } from "./table.js";

const FLIGHT_MS = 800;
const LARGE = 2.6;

/** `left` is called once the flying thing has taken the place of the one that lay there. */
export async function fly(symbol, from, to, show, left) {
  const flying = put(show.room.querySelector(".table"), symbol, "flying");
  const [start, end] = [offset(flying, from), offset(flying, to)];
  const at = (part, scale, turn) => {
    const [x, y] = ["x", "y"].map((axis) => start[axis] + (end[axis] - start[axis]) * part);
    return { transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})` };
  };
  left?.();
  await show.move(flying, [at(0, 1, 0), at(0.45, LARGE, -25), at(1, 1, 0)], FLIGHT_MS);
  flying.remove();
}
