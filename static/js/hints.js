// A hint in pictures, the first time that this device meets a step of a game on its own turn.
import { recall, remember } from "./preferences.js";

const page = document.documentElement;
const card = document.getElementById("first-time");
const seen = () => (recall("hints") ?? "").split(" ");
let shown;

/** The first of the game's hints that fits the position, whether or not it has been seen. */
function fitting(room) {
  if ("busy" in page.dataset || !("mine" in room.dataset)) return undefined;
  const game = room.dataset.stage.split(" ")[1];
  const hints = document.getElementById(`hints-${game}`);
  const hint = [...hints.content.children].find(({ dataset }) => room.matches(dataset.when));
  return hint && { hint, name: `${game}:${hint.dataset.step}`, standIn: hints.dataset.standIn };
}

/** A picture is drawn with one player, in whose place the child should see their own. */
function drawnFor(colour, { hint, standIn }) {
  const copy = hint.cloneNode(true);
  for (const use of copy.querySelectorAll(`use[href*="-${standIn}"]`)) {
    use.setAttribute("href", use.getAttribute("href").replace(`-${standIn}`, `-${colour}`));
  }
  return copy;
}

/** Gives the card its part of the table. It takes the half where the player's piece is not. */
function place() {
  const part = shown && document.querySelector(`#room ${shown.hint.dataset.over}`);
  if (!part) return;
  const box = part.getBoundingClientRect();
  const piece = part.querySelector("[aria-current]")?.getBoundingClientRect();
  for (const side of ["left", "top", "width", "height"]) card.style[side] = `${box[side]}px`;
  card.classList.toggle("low", Boolean(piece) && piece.top + piece.bottom < box.top + box.bottom);
}

function hide() {
  shown = undefined;
  card.hidden = true;
}

function update() {
  const room = document.getElementById("room");
  const due = fitting(room);
  if (due?.name === shown?.name) return;
  hide();
  if (!due || seen().includes(due.name)) return;
  remember("hints", [...seen(), due.name].join(" ").trim());
  shown = due;
  card.replaceChildren(drawnFor(room.dataset.turn, due));
  card.hidden = false;
  place();
  card.dispatchEvent(new Event("hinted", { bubbles: true }));
}

function watchTheRoom() {
  new MutationObserver(update).observe(page, { attributeFilter: ["data-busy"] });
  new ResizeObserver(place).observe(document.body);
  addEventListener("pointerdown", hide, { capture: true, passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  // Lifting a cover changes what is to be done, and not the position.
  addEventListener("change", update);
  update();
}

function offerToForget(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    remember("hints", "");
    document.getElementById("hints-forgotten").textContent = button.dataset.done;
  });
}

const again = document.getElementById("hints-again");
if (card) watchTheRoom();
if (again) offerToForget(again);
