// A toadstool gives under a pawn, and throws it high into the air. The second walk follows as an event of its own.
import { centred, shape } from "../../../js/shapes.js";
import { spoken } from "../../../js/speech.js";
import { mindful } from "../../meanwhile.js";
import { forgetSteps, frames, pickUp } from "../../pawns.js";
import { placeOf } from "../../places.js";

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** @param {{ seat: string }} event @param {Show} show */
async function bounced({ seat }, show) {
  const pawn = pickUp(seat, show);
  forgetSteps(show);
  const { x, y } = placeOf(pawn);
  const toadstool = shape("g", { "aria-hidden": true }, centred("toadstool", 150));
  pawn.before(toadstool);
  /** It stays on its foot. @param {number} tall */
  const stretched = (tall) => ({ transform: `translate(${x}px, ${y + 50 - 70 * tall}px) scale(${1.4 - 0.4 * tall}, ${tall})` });
  /** @param {number} height */
  const above = (height, turn = 0) => ({ x, y: Math.max(y - height, 20), turn });
  await Promise.all([show.move(toadstool, [stretched(0.6), stretched(1)], 300), show.move(pawn, frames({ x, y }, above(135)), 300)]);
  for (const [count, height] of [210, 300].entries()) {
    await Promise.all([show.move(toadstool, [stretched(1), stretched(0.5)], 200), show.move(pawn, frames(above(135), above(65)), 200)]);
    show.sound("plop", 4 * count);
    await Promise.all([
      show.move(toadstool, [0.5, 1.3, 0.85, 1.1, 1].map(stretched), 600),
      show.move(pawn, frames(above(65), above(height, 180 * count), above(135, 360 * count)), 600),
    ]);
  }
  await show.move(pawn, frames(above(135), { x, y }), 160);
  toadstool.remove();
}

export const events = mindful(spoken({ bounced }));
