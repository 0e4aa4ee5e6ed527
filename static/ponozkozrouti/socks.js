// Socks fly between the bag, the seats and the lairs, and pairs are put on.
import { shape } from "../js/shapes.js";
import { say } from "../js/speech.js";
import { transform } from "../js/transform.js";
import { fly } from "./flight.js";
import { robbed } from "./lookout.js";
import { hoard, placeInLane } from "./score.js";
import { closeUp, decided, hint, offset, piece, put, redraw, seatOf, symbolOf } from "./table.js";

export const pileOf = (colour, show) => seatOf(colour, show).querySelector(".socks");
export const lairOf = (monster, { room }) => room.querySelector(`[data-lair="${monster}"] .socks`);
export const among = (pile, sock) => pile.querySelector(`[href="#sock-${sock}"]`).parentNode;

export async function stole(event, show) {
  const { monster, victim, sock } = event;
  decided(show);
  robbed(event, show);
  hint([`monster-${monster}-awake`, `sock-${sock}`], show);
  const thief = piece(monster, show);
  const { x, y } = offset(thief, piece(victim, show));
  await show.move(thief, transform({ translate: ["0 0", `${x / 2}px ${y / 2}px`, "0 0"] }), 400);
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

/** Each sock is stretched out of the bag, is held up for all to see, and takes the place of a question mark. */
export async function drew({ seat, socks }, show) {
  const unknown = '[href="#sock-unknown"]';
  const waiting = show.room.querySelector(`.hint ${unknown}`)?.closest(".hint");
  const haul = waiting ? [...waiting.children].map(symbolOf).filter((symbol) => symbol.startsWith("sock-")) : socks.map(() => "sock-unknown");
  decided(show);
  const [bag, ...places] = hint(["open-bag", ...haul], show);
  const drawn = places.filter((place) => place.querySelector(unknown));
  for (const [index, sock] of socks.entries()) {
    const { x } = offset(drawn[index], bag);
    await show.move(bag, transform({ scale: ["1", "0.8 1.25", "1.15 0.85", "1"] }), 300);
    redraw(drawn[index], `sock-${sock}`);
    show.sound("plop", places.indexOf(drawn[index]));
    show.room.querySelector(".bag b").textContent -= 1;
    const path = [`${x}px 0`, `${x}px -70%`, `${x / 2}px -60%`, "0 0"];
    await show.move(drawn[index], transform({ translate: path, scale: ["0.2", "0.7 1.7", "1.7", "1"], rotate: ["0deg", "0deg", "-20deg", "0deg"] }), 650);
  }
  say(show);
  await show.hold(400);
  await Promise.all(socks.map((sock, index) => land(sock, drawn[index], pileOf(seat, show), show)));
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
  const swell = (part) => show.move(part, transform({ scale: [1, 1.3, 0.95, 1] }), 500);
  await Promise.all([...[...elves, pairPlace].map(swell), show.hold(1100)]);
}

export async function land(sock, from, pile, show, left) {
  const landed = put(pile, `sock-${sock}`, "awaited");
  await fly(`sock-${sock}`, from, landed, show, left);
  landed.removeAttribute("class");
}
