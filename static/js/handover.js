// Shows a shared device when to be handed on, and to whom.
import { narrate } from "./cues.js";

const SHOWN_FOR = 1600;
const card = document.getElementById("handover");
let timer;

export function handOver(room, previousTurn) {
  const { turn } = room.dataset;
  if (turn === previousTurn || !card) return;
  card.hidden = !("shared" in room.dataset && "mine" in room.dataset);
  if (card.hidden) return;
  card.dataset.colour = turn;
  card.querySelector(".who use").setAttribute("href", `#player-${turn}`);
  card.querySelector("b").textContent = room.querySelector(".seat[aria-current] b").textContent;
  card.querySelector(".pupil-badge")?.remove();
  const badge = room.querySelector(".seat[aria-current] .pupil-badge");
  if (badge) card.append(badge.cloneNode(true));
  narrate(`${card.dataset.text} ${card.querySelector("b").textContent}`);
  clearTimeout(timer);
  timer = setTimeout(() => (card.hidden = true), SHOWN_FOR);
}
