// The four middle tiles go one place round with whoever stands on them, and a sock tumbles out of the drum.
import { spoken } from "../../../js/speech.js";
import { among, land, pileOf } from "../../socks.js";
import { cell, decided, hint, offset, put } from "../../table.js";

// Slow enough to keep an eye on a tile that one remembers.
const RIDE_MS = 2200;
const BUBBLES = 12;

/** @typedef {any} Show See "Animation" in docs/games.md. */

/** @param {string} from @param {string} to @param {Show} show */
function ride(from, to, show) {
  const place = cell(from, show);
  const { x, y } = offset(place, cell(to, show));
  // A back goes under any face, which a shared device may be hiding.
  place.prepend(put(place, "tile-back", "face"));
  place.className = place.matches(".faint") ? "faint riding" : "riding";
  place.toggleAttribute("data-lifted", true);
  const outwards = `${x / 2 + y / 5}px ${y / 2 - x / 5}px`;
  const way = { translate: ["0 0", outwards, `${x}px ${y}px`] };
  return Promise.all([...place.children].map((rider) => show.move(rider, way, RIDE_MS)));
}

/** @param {number} count @param {Element} floor @param {Show} show */
async function blow(count, floor, show) {
  await show.wait((count * RIDE_MS) / BUBBLES);
  if (count % 2) show.sound("plop", count % 5);
  const bubble = put(floor, "washer-bubble", "bubble");
  const [angle, far] = [count * 2.4, 260 + 70 * (count % 3)];
  const end = `${Math.cos(angle) * far}% ${Math.sin(angle) * far - 80}%`;
  await show.move(bubble, { translate: ["0 0", end], scale: [0.2, 1 + (count % 3) / 4], opacity: [1, 1, 1, 0] }, 900, { easing: "ease-out" });
  bubble.remove();
}

/** @param {{ seat: string, cells: string[], sock: string | null }} event @param {Show} show */
async function washed({ seat, cells, sock }, show) {
  decided(show);
  show.narrate([...cells, cells[0]].join(", "));
  const [large] = hint(["deed-wash"], show);
  const drum = show.room.querySelector(".drum");
  show.sound("whirl");
  await show.move(drum, { scale: [1, 1.5, 1.3] }, 500);
  await Promise.all([
    ...[drum, large].map((each) => show.move(each, { rotate: ["0turn", "3turn"] }, RIDE_MS)),
    ...cells.map((name, index) => ride(name, cells[(index + 1) % cells.length], show)),
    ...Array.from({ length: BUBBLES }, (_, count) => blow(count, drum.parentNode, show)),
    show.hold(1500),
  ]);
  show.move(drum, { scale: [1.3, 1] }, 300);
  if (!sock) return;
  const clean = among(drum, sock);
  show.sound("gain");
  await land(sock, clean, pileOf(seat, show), show, () => clean.remove());
}

export const events = spoken({ washed });
