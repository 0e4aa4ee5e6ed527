// A cookie flies from its seat to the monster, which munches it.
import { spoken } from "../../../js/speech.js";
import { fly } from "../../flight.js";
import { decided, hint, piece, seatOf, symbolOf } from "../../table.js";

async function fed({ seat, monster }, show) {
  decided(show);
  const [large, offered] = hint([symbolOf(piece(monster, show)), "cookie"], show);
  const cookie = seatOf(seat, show).querySelector('[href="#cookie"]').parentNode;
  const eater = piece(monster, show);
  await fly("cookie", cookie, eater, show, () => cookie.remove());
  const munch = (figure) => show.move(figure, { scale: ["1", "1.25 0.8", "1"] }, 240, { iterations: 3 });
  const eaten = show.move(offered, { scale: [1, 0] }, 720, { easing: "steps(3)" });
  await Promise.all([munch(eater), munch(large), eaten, show.hold(700)]);
}

export const events = spoken({ fed });
