// The smelly sock flies to whoever was robbed or found nothing, and from there under a monster's nose.
import { spoken } from "../../../js/speech.js";
import { shape } from "../../../js/shapes.js";
import { stir } from "../../figures.js";
import { fly } from "../../flight.js";
import { hint, piece, put, remove, seatOf } from "../../table.js";

const IN_HAND = "#smelly-in-hand";
const HELD = `[href="${IN_HAND}"], .kit :has(> [href="#sock-smelly"])`;

async function stank({ victim, holder }, show) {
  const [, shown] = hint([`elf-${victim}`, "sock-smelly"], show);
  const elf = piece(victim, show);
  const from = holder ? piece(holder, show) : shown;
  await fly("sock-smelly", from, elf, show, () => remove(HELD, show));
  elf.append(shape("use", { href: IN_HAND }));
  put(seatOf(victim, show).querySelector(".kit"), "sock-smelly", "");
  await Promise.all([stir(elf, show), show.hold(900)]);
}

async function whiffed({ seat, monster }, show) {
  const [sock, large] = hint(["sock-smelly", `monster-${monster}-asleep`], show);
  const sniffer = piece(monster, show);
  await fly("sock-smelly", piece(seat, show), sniffer, show, () => remove(HELD, show));
  const dangled = put(sniffer.parentNode, "sock-smelly", "snore");
  show.sound("slide");
  const wave = (each) => show.move(each, { rotate: ["0deg", "-25deg", "20deg", "0deg"] }, 400, { iterations: 3 });
  const reel = (each) => show.move(each, { rotate: ["0deg", "20deg", "-20deg", "360deg"], scale: [1, 1.3, 0.8, 1] }, 1200);
  await Promise.all([wave(sock), wave(dangled), reel(sniffer), reel(large), show.hold(1200)]);
  dangled.remove();
}

export const events = spoken({ stank, whiffed });
