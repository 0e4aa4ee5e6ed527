// The smelly sock flies to whoever was robbed.
import { spoken } from "../../../js/speech.js";
import { shape } from "../../../js/shapes.js";
import { stir } from "../../figures.js";
import { fly } from "../../flight.js";
import { hint, piece, put, remove, seatOf } from "../../table.js";

const IN_HAND = "#smelly-in-hand";

async function stank({ victim, holder }, show) {
  const [, shown] = hint([`elf-${victim}`, "sock-smelly"], show);
  const elf = piece(victim, show);
  const from = holder ? piece(holder, show) : shown;
  await fly("sock-smelly", from, elf, show, () => remove(`[href="${IN_HAND}"], .kit :has(> [href="#sock-smelly"])`, show));
  elf.append(shape("use", { href: IN_HAND }));
  put(seatOf(victim, show).querySelector(".kit"), "sock-smelly", "");
  await Promise.all([stir(elf, show), show.hold(900)]);
}

export const events = spoken({ stank });
