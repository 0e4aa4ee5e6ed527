// A boomerang sock swoops home with a friend in tow, or loops round the elf that may go again.
import { spoken } from "../../../js/speech.js";
import { hoard } from "../../score.js";
import { among, lairOf, pileOf } from "../../socks.js";
import { decided, hint, offset, piece, put, remove } from "../../table.js";

const FLIGHT_MS = 1700;
const FRAMES = 24;

/** @typedef {any} Show See "Animation" in docs/games.md. */

/**
 * A wide curve, which swings out over the middle of the floor. It is a loop if it ends where it began.
 * @param {string} sock @param {Element} from @param {Element} to @param {Show} show
 */
async function swoop(sock, from, to, show) {
  const flying = put(show.room.querySelector(".table"), `sock-${sock}`, "flying");
  const floor = show.room.querySelector(".floor");
  const [start, end, middle] = [from, to, floor].map((place) => offset(flying, place));
  const width = floor.offsetWidth;
  const heading = Math.atan2(middle.y - start.y, middle.x - start.x);
  const [out, back] = [0.8, -0.8].map((turn) => ({
    x: middle.x + Math.cos(heading + turn) * width * 0.6,
    y: middle.y + Math.sin(heading + turn) * width * 0.6,
  }));
  const frames = Array.from({ length: FRAMES + 1 }, (_, frame) => {
    const [gone, left] = [frame / FRAMES, 1 - frame / FRAMES];
    const [x, y] = /** @type {const} */ (["x", "y"]).map(
      (axis) => left ** 3 * start[axis] + 3 * left * gone * (left * out[axis] + gone * back[axis]) + gone ** 3 * end[axis],
    );
    const turns = sock === "boomerang" ? 5 * gone : Math.sin(gone * 6 * Math.PI) / 16;
    return { transform: `translate(${x}px, ${y}px) rotate(${turns}turn) scale(${1 + 1.4 * Math.sin(gone * Math.PI)})` };
  });
  await show.move(flying, frames, FLIGHT_MS);
  flying.remove();
}

/** @param {{ seat: string, monster: string, socks: string[] }} event @param {Show} show */
async function flew({ seat, monster, socks }, show) {
  decided(show);
  hint([`elf-${seat}`, ...socks.map((sock) => `sock-${sock}`)], show);
  remove(`.homing[data-colour="${seat}"][data-from="${monster}"]`, show);
  const [lair, pile] = [lairOf(monster, show), pileOf(seat, show)];
  show.sound("whirl");
  const flights = socks.map(async (sock, index) => {
    await show.wait(220 * index);
    among(lair, sock).remove();
    const landed = put(pile, `sock-${sock}`, "awaited");
    await Promise.all([swoop(sock, lair, landed, show), hoard(-1, show)]);
    landed.removeAttribute("class");
  });
  await Promise.all([...flights, show.hold(1200)]);
  show.sound("gain");
  await show.wait(400);
}

/** @param {{ seat: string }} event @param {Show} show */
async function again({ seat }, show) {
  hint([`elf-${seat}`, "sock-boomerang", "i-again"], show);
  const elf = piece(seat, show);
  show.sound("whirl");
  await Promise.all([swoop("boomerang", elf, elf, show), show.hold(1200)]);
  await show.move(elf, { rotate: ["0turn", "1turn"] }, 450);
}

export const events = spoken({ flew, again });
