// The colour die tumbles in the tray, and the monster that it names stirs.
import { say } from "../js/speech.js";
import { tumble } from "../js/tumble.js";
import { stir } from "./figures.js";
import { hint, piece, remove } from "./table.js";
import { turnBack } from "./tiles.js";

const MONSTERS = ["violet", "orange", "pink", "teal"];

export async function rolled({ face }, show) {
  remove("[data-die]", show);
  const [die] = hint(["die-any"], show);
  const lastSearched = [...show.room.querySelectorAll(".shown")].map((place) => turnBack(place, show));
  await Promise.all([tumble(die, MONSTERS, face, show), ...lastSearched]);
  say(show);
  if (face !== "any") remove(`.footprints g:not([data-monster="${face}"])`, show);
  const named = face === "any" ? MONSTERS : [face];
  await Promise.all([...named.map((monster) => stir(piece(monster, show), show)), show.hold(600)]);
}
