// Shows a shared device when to be handed on, and to whom. A tablet that lies flat stays where it is.
import { narrate } from "./cues.js";
import { ignoreTaps } from "./taps.js";

const SHOWN_FOR = 1600;
// A child who is still tapping keeps the card up, or her next tap would roll the next player's dice.
const AFTER_A_TAP = 800;
const card = document.getElementById("handover");
let timer, shownUntil, takeTaps;

function hide() {
  clearTimeout(timer);
  card.hidden = true;
  takeTaps?.();
}

function showFor(ms) {
  shownUntil = Date.now() + ms;
  clearTimeout(timer);
  timer = setTimeout(hide, ms);
}

export function handOver(room, previousTurn) {
  const { turn } = room.dataset;
  if (turn === previousTurn || !card) return;
  hide();
  if (!("shared" in room.dataset && "mine" in room.dataset)) return;
  const name = room.querySelector(".seat[aria-current] b").textContent;
  if (document.documentElement.dataset.tablet === "flat") {
    narrate(name);
    return;
  }
  card.hidden = false;
  card.dataset.colour = turn;
  card.querySelector(".who use").setAttribute("href", `#player-${turn}`);
  card.querySelector("b").textContent = name;
  card.querySelector(".pupil-badge")?.remove();
  const badge = room.querySelector(".seat[aria-current] .pupil-badge");
  if (badge) card.append(badge.cloneNode(true));
  narrate(`${card.dataset.text} ${name}`);
  takeTaps = ignoreTaps();
  showFor(SHOWN_FOR);
}

addEventListener("pointerdown", () => card?.hidden === false && showFor(Math.max(shownUntil - Date.now(), AFTER_A_TAP)), true);
