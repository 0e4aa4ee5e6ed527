// Shows a shared device when to be handed on, and to whom.
const SHOWN_FOR = 1600;
const card = document.getElementById("handover");
let timer;

export function handOver(room, previousTurn) {
  const { turn } = room.dataset;
  if (turn === previousTurn || !card) return;
  const shared = room.querySelectorAll(".seat[data-mine]").length > 1;
  card.hidden = !(shared && "mine" in room.dataset);
  if (card.hidden) return;
  card.dataset.colour = turn;
  card.querySelector(".who use").setAttribute("href", `#player-${turn}`);
  card.querySelector("b").textContent = room.querySelector(".seat[aria-current] b").textContent;
  clearTimeout(timer);
  timer = setTimeout(() => (card.hidden = true), SHOWN_FOR);
}
