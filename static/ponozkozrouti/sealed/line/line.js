// An odd sock flies up to the line, and the mate of another comes down from the same peg.
import { spoken } from "../../../js/speech.js";
import { fly } from "../../flight.js";
import { among, land, pileOf } from "../../socks.js";
import { decided, hint, redraw } from "../../table.js";

/** @param {{ seat: string, sock: string, taken: string }} event @param {any} show */
async function hung({ seat, sock, taken }, show) {
  decided(show);
  hint([`elf-${seat}`, "washing-line"], show);
  const pile = pileOf(seat, show);
  const [given, peg] = [among(pile, sock), among(show.room.querySelector(".pegged"), taken)];
  peg.removeAttribute("class");
  show.sound("gain");
  await land(taken, peg, pile, show, () => redraw(peg, ""));
  await fly(`sock-${sock}`, given, peg, show, () => given.remove());
  redraw(peg, `sock-${sock}`);
  show.sound("plop", 4);
  await Promise.all([show.move(peg, { rotate: ["0deg", "28deg", "-20deg", "10deg", "0deg"] }, 700), show.hold(700)]);
}

export const events = spoken({ hung });
