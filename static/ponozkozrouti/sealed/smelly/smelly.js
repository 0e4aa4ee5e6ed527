// The smelly sock flies to whoever was robbed.
import { spoken } from "../../../js/speech.js";
import { shape } from "../../../js/shapes.js";
import { stir } from "../../figures.js";
import { fly } from "../../flight.js";
import { hint, piece, remove, seatOf } from "../../table.js";

const IN_HAND = "#smelly-in-hand";

async function stank({ victim, holder }, show) {
  const [, shown] = hint([`elf-${victim}`, "sock-smelly"], show);
  const elves = [piece(victim, show), seatOf(victim, show).querySelector(".elf")];
  const from = holder ? piece(holder, show) : shown;
  await fly("sock-smelly", from, elves[0], show, () => remove(`[href="${IN_HAND}"]`, show));
  for (const elf of elves) elf.append(shape("use", { href: IN_HAND }));
  await Promise.all([...elves.map((elf) => stir(elf, show)), show.hold(900)]);
}

export const events = spoken({ stank });
