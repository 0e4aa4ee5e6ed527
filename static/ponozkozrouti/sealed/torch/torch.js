// The torch comes out, and the tiles around the elf stir. Their faces come with the next position.
import { spoken } from "../../../js/speech.js";
import { fly } from "../../flight.js";
import { placed } from "../../places.js";
import { decided, hint, piece, seatOf } from "../../table.js";
import { rattle } from "../../tiles.js";

async function shone({ seat, cells }, show) {
  decided(show);
  hint([`elf-${seat}`, "torch"], show);
  const charge = seatOf(seat, show).querySelector('[href="#torch"]').parentNode;
  await fly("torch", charge, piece(seat, show), show, () => charge.remove());
  // The pause also keeps a second tap on the torch from putting it out.
  await Promise.all([...cells.map((name) => rattle(name, show)), show.hold(600)]);
}

export const events = placed(spoken({ shone }));
