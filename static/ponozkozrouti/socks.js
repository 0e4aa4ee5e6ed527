// Socks fly between the bag, the seats and the lairs, and pairs are put on.
import { shape } from "../js/shapes.js";
import { fly } from "./flight.js";
import { hoard, placeInLane } from "./score.js";
import { POP, closeUp, decided, hint, offset, piece, put, redraw, seatOf } from "./table.js";

export const pileOf = (colour, show) => seatOf(colour, show).querySelector(".socks");
export const lairOf = (monster, { room }) => room.querySelector(`[data-lair="${monster}"] .socks`);
export const among = (pile, sock) => pile.querySelector(`[href="#sock-${sock}"]`).parentNode;

export async function stole({ monster, victim, sock }, show) {
  decided(show);
  hint([`monster-${monster}-awake`, `sock-${sock}`], show);
  const thief = piece(monster, show);
  const { x, y } = offset(thief, piece(victim, show));
  await show.move(thief, { translate: ["0 0", `${x / 2}px ${y / 2}px`, "0 0"] }, 400);
  const stolen = among(pileOf(victim, show), sock);
  await fly(`sock-${sock}`, stolen, thief, show, () => stolen.remove());
  await land(sock, thief, lairOf(monster, show), show);
  await hoard(1, show);
}

export async function took({ seat, monster, sock }, show) {
  decided(show);
  hint([`elf-${seat}`, `sock-${sock}`], show);
  const taken = among(lairOf(monster, show), sock);
  await Promise.all([land(sock, taken, pileOf(seat, show), show, () => taken.remove()), hoard(-1, show)]);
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
  const onFloor = piece(seat, show);
  const pairPlace = placeInLane(seat, show) ?? seatOf(seat, show).querySelector(".pairs").children[place];
  const large = put(closeUp(show), "", "");
  large.replaceChildren(...onFloor.cloneNode(true).children);
  const flights = pair.map(async (sock, index) => {
    await show.wait(200 * index);
    const odd = among(pileOf(seat, show), sock);
    await fly(`sock-${sock}`, odd, pairPlace, show, () => odd.remove());
  });
  await Promise.all(flights);
  pairPlace.append(...pair.map((sock, index) => shape("use", { href: `#sock-${sock}`, x: `${26 * index}%`, width: "76%" })));
  const elves = [onFloor, large];
  const worn = (symbol, sock) => shape("use", { href: symbol, fill: `url(#knit-${sock})` });
  for (const elf of place < 3 ? elves : []) elf.append(worn(`#worn-${place}`, pair[1]), worn(`#worn-${place}-one`, pair[0]));
  const swell = (part) => show.move(part, { scale: [1, 1.3, 0.95, 1] }, 500);
  await Promise.all([...[...elves, pairPlace].map(swell), show.hold(1100)]);
}

export async function land(sock, from, pile, show, left) {
  const landed = put(pile, `sock-${sock}`, "awaited");
  await fly(`sock-${sock}`, from, landed, show, left);
  landed.removeAttribute("class");
}
