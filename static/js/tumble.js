// A die bounces, shows its sides in turn, and lands.
import { transform } from "./transform.js";

const TURNS = 6;
const TUMBLE_MS = 720;

/** The sides are symbols named `die-<side>`. Dice thrown together differ by `index`. */
export async function tumble(die, sides, face, show, index = 0) {
  const ms = TUMBLE_MS + 110 * index;
  const spin = index % 2 ? -1 : 1;
  const turnTo = (side) => die.firstChild.setAttribute("href", `#die-${side}`);
  const flight = show.move(
    die,
    transform({
      translate: [`${(index - 1) * 40}% 20%`, "0 -65%", "0 10%", "0 -28%", "0 4%", "0 0"],
      rotate: [-540, -340, -170, -60, 10, 0].map((angle) => `${spin * angle}deg`),
    }),
    ms,
    { easing: "linear" },
  );
  for (let turn = 0; turn < TURNS; turn++) {
    turnTo(sides[(turn + 2 * index) % sides.length]);
    await show.wait(ms / (TURNS + 2));
  }
  turnTo(face);
  await flight;
}
