// What only a game together has: monsters that eat, gifts, and the monsters' win.
import { fly } from "./flight.js";
import { hoard } from "./score.js";
import { among, land, pileOf } from "./socks.js";
import { decided, hint, offset, piece, redraw } from "./table.js";

/** @typedef {any} Show See "Animation" in docs/games.md. */

const CHEW = { scale: ["1", "1.25 0.8", "1"] };
const HICCUP = { scale: ["1", "1.45 1.1", "0.9 1.2", "1"], translate: ["0 0", "0 0", "0 -22%", "0 0"] };

/**
 * The sock goes in like a noodle.
 * @param {{ monster: string, sock: string, victim: string | null }} event
 * @param {Show} show
 */
export async function ate({ monster, sock, victim }, show) {
  decided(show);
  const eater = piece(monster, show);
  const [large, noodle] = hint([`monster-${monster}-awake`, ""], show);
  const from = victim ? among(pileOf(victim, show), sock) : show.room.querySelector(".bag");
  await fly(`sock-${sock}`, from, noodle, show, () => (victim ? from.remove() : (from.lastChild.textContent -= 1)));
  redraw(noodle, `sock-${sock}`);
  show.sound("slurp");
  const { x } = offset(noodle, large);
  const wriggle = { translate: ["0 0", `${x}px 20%`], rotate: ["0deg", "70deg", "40deg", "110deg", "90deg"], scale: [1, 0.9, 0] };
  await Promise.all([show.move(noodle, wriggle, 550), show.hold(500)]);
  redraw(noodle, "");
  await Promise.all([...[eater, large].map((figure) => show.move(figure, CHEW, 220, { iterations: 2 })), hoard(1, show), show.hold(500)]);
}

/** @param {{ seat: string, to: string, sock: string }} event @param {Show} show */
export async function gave({ seat, to, sock }, show) {
  decided(show);
  hint([`elf-${seat}`, `sock-${sock}`, `cheering-${to}`], show);
  const given = among(pileOf(seat, show), sock);
  await Promise.all([land(sock, given, pileOf(to, show), show, () => given.remove()), show.hold(800)]);
}

/** @param {unknown} _event @param {Show} show */
export async function left(_event, show) {
  hint(["all-elves", "sock"], show);
  await Promise.all([show.move(show.room.querySelector(".ours"), { scale: [1, 1.12, 1] }, 600), show.hold(2200)]);
}

/** @param {unknown} _event @param {Show} show */
export async function lost(_event, show) {
  decided(show);
  const monsters = [...show.room.querySelectorAll('.floor [data-piece]:has([href^="#monster"])')];
  const hiccups = monsters.map((monster, index) => show.move(monster, HICCUP, 600, { delay: 180 * index }));
  await Promise.all([...hiccups, show.hold(1300)]);
}
