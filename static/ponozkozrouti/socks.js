// Socks fly between the bag, the seats and the lairs, and pairs are put on.
import { shape } from "../js/shapes.js";
import { POP, closeUp, decided, hint, offset, piece, put, redraw } from "./table.js";

const FLIGHT_MS = 800;
const LARGE = 2.6;

const seatOf = (colour, { room }) => room.querySelector(`.seat[data-colour="${colour}"]`);
const pileOf = (colour, show) => seatOf(colour, show).querySelector(".socks");
const lairOf = (monster, { room }) => room.querySelector(`[data-lair="${monster}"] .socks`);
const among = (pile, sock) => pile.querySelector(`[href="#sock-${sock}"]`).parentNode;

export async function stole({ monster, victim, sock }, show) {
  decided(show);
  hint([`monster-${monster}-awake`, `sock-${sock}`], show);
  const thief = piece(monster, show);
  const { x, y } = offset(thief, piece(victim, show));
  await show.move(thief, { translate: ["0 0", `${x / 2}px ${y / 2}px`, "0 0"] }, 400);
  const stolen = among(pileOf(victim, show), sock);
  await fly(sock, stolen, thief, show, () => stolen.remove());
  await land(sock, thief, lairOf(monster, show), show);
}

export async function took({ seat, monster, sock }, show) {
  decided(show);
  hint([`elf-${seat}`, `sock-${sock}`], show);
  const taken = among(lairOf(monster, show), sock);
  await land(sock, taken, pileOf(seat, show), show, () => taken.remove());
}

export async function drew({ seat, socks }, show) {
  decided(show);
  const [bag, ...drawn] = hint(["bag", ...socks.map(() => "")], show);
  for (const [index, sock] of socks.entries()) {
    await show.move(bag, { rotate: ["0deg", "-12deg", "12deg", "0deg"] }, 300);
    redraw(drawn[index], `sock-${sock}`);
    show.room.querySelector(".bag b").textContent -= 1;
    await show.move(drawn[index], { translate: [`${offset(drawn[index], bag).x}px -30%`, "0 0"], ...POP }, 350);
  }
  await show.hold(400);
  const pile = pileOf(seat, show);
  await Promise.all(socks.map((sock, index) => land(sock, drawn[index], pile, show, () => redraw(drawn[index], ""))));
}

export async function paired({ seat, pair, place }, show) {
  const [onFloor, bySeat] = [piece(seat, show), seatOf(seat, show).querySelector(".elf")];
  const card = closeUp(onFloor.dataset.at, show);
  const large = card.appendChild(bySeat.cloneNode(true));
  const flights = pair.map(async (sock, index) => {
    await show.wait(200 * index);
    const odd = among(pileOf(seat, show), sock);
    await fly(sock, odd, large, show, () => odd.remove());
  });
  await Promise.all(flights);
  const elves = [onFloor, bySeat, large];
  for (const elf of elves) elf.append(shape("use", { href: `#worn-${place}`, fill: `url(#knit-${pair[1]})` }));
  await Promise.all([...elves.map((elf) => show.move(elf, { scale: [1, 1.3, 0.95, 1] }, 500)), show.hold(1100)]);
}

async function land(sock, from, pile, show, left) {
  const landed = put(pile, `sock-${sock}`, "awaited");
  await fly(sock, from, landed, show, left);
  landed.removeAttribute("class");
}

/** `left` is called once the flying sock has taken the place of the one that lay there. */
async function fly(sock, from, to, show, left) {
  const flying = put(show.room.querySelector(".table"), `sock-${sock}`, "flying");
  const [start, end] = [offset(flying, from), offset(flying, to)];
  const at = (part, scale, turn) => {
    const [x, y] = ["x", "y"].map((axis) => start[axis] + (end[axis] - start[axis]) * part);
    return { transform: `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})` };
  };
  left?.();
  await show.move(flying, [at(0, 1, 0), at(0.45, LARGE, -25), at(1, 1, 0)], FLIGHT_MS);
  flying.remove();
}
