// A hint on this device's turn: the first time that a player meets a step, on request, and after a long pause.
import { inSight, pointAt } from "./hand.js";
import { recall, remember } from "./preferences.js";

const LONG_PAUSE = 12000;
const MOST_REMEMBERED = 400;
const page = document.documentElement;
const card = document.getElementById("first-time");
const handover = document.getElementById("handover");
const seen = () => (recall("hints") ?? "").split(" ");
let shown, pause;

/** Tells the players of one device apart by their names, without storing any. */
function playerOnTurn(room) {
  const name = room.querySelector(".seat[aria-current] b").textContent;
  return [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2 ** 31, 0).toString(36);
}

const targetOf = (hint) => [...document.getElementById("room").querySelectorAll(hint.dataset.at)].find(inSight);

/** The first hint that fits the position, seen or not. Any that the position has brought come before the game's own. */
function fitting(room, among = "*") {
  if ("busy" in page.dataset || !("mine" in room.dataset) || !handover.hidden) return undefined;
  const game = room.dataset.stage.split(" ")[1];
  const hints = document.getElementById(`hints-${game}`);
  const hint = [...room.querySelectorAll("[data-hints] > *"), ...hints.content.children].find((each) => each.matches(among) && room.matches(each.dataset.when) && (!each.dataset.at || targetOf(each)));
  return hint && { hint: hint.cloneNode(true), name: `${game}:${hint.dataset.step}:${playerOnTurn(room)}`, standIn: hints.dataset.standIn };
}

/** A picture is drawn with one player, in whose place the child should see their own. */
function drawnFor(colour, { hint, standIn }) {
  const copy = hint.cloneNode(true);
  for (const use of copy.querySelectorAll(`use[href*="-${standIn}"]`)) {
    use.setAttribute("href", use.getAttribute("href").replace(`-${standIn}`, `-${colour}`));
  }
  return copy;
}

/** Gives a picture its part of the table. It takes the half where the player's piece is not. */
function layOver(part) {
  const box = part.getBoundingClientRect();
  const piece = part.querySelector("[aria-current]")?.getBoundingClientRect();
  for (const side of ["left", "top", "width", "height"]) card.style[side] = `${box[side]}px`;
  card.classList.toggle("low", Boolean(piece) && piece.top + piece.bottom < box.top + box.bottom);
}

function unmark() {
  document.querySelector("[data-hinted]")?.removeAttribute("data-hinted");
  document.querySelector("[data-hint]")?.removeAttribute("data-hint");
}

/** A morph takes the marks away, so they are set anew each time. */
function place() {
  if (!shown) return;
  const { hint } = shown;
  const part = hint.dataset.at ? targetOf(hint) : document.querySelector(`#room ${hint.dataset.over}`);
  if (!part) return;
  if (!hint.dataset.at) return layOver(part);
  unmark();
  part.setAttribute("data-hinted", "");
  document.querySelector("#room .prompt p").setAttribute("data-hint", hint.querySelector("p").textContent);
  pointAt(card.firstElementChild, part);
}

function hide() {
  shown = undefined;
  card.hidden = true;
  unmark();
}

function show(due) {
  if (!seen().includes(due.name)) remember("hints", [...seen(), due.name].slice(-MOST_REMEMBERED).join(" ").trim());
  shown = due;
  card.replaceChildren(drawnFor(document.getElementById("room").dataset.turn, due));
  card.removeAttribute("style");
  card.hidden = false;
  place();
  card.dispatchEvent(new Event("hinted", { bubbles: true }));
}

function showAgain(due) {
  if (due && !shown && !document.querySelector("dialog[open]")) show(due);
}

/** A hint that comes only once gives way to the next that fits. */
const nudge = () => showAgain(fitting(document.getElementById("room"), ":not([data-once])"));

/** At a question, whose hint comes only once, the bubble just says the question again. */
function repeat() {
  const due = fitting(document.getElementById("room"));
  if (!due?.hint.matches("[data-once]")) showAgain(due);
}

function awaitAPause() {
  clearTimeout(pause);
  pause = setTimeout(nudge, LONG_PAUSE);
}

function dismiss() {
  hide();
  awaitAPause();
}

function update() {
  const due = fitting(document.getElementById("room"));
  if (due && due.name === shown?.name) return place();
  dismiss();
  if (due && !seen().includes(due.name)) show(due);
}

function watchTheRoom() {
  const changes = new MutationObserver(update);
  changes.observe(page, { attributeFilter: ["data-busy"] });
  changes.observe(handover, { attributeFilter: ["hidden"] });
  new ResizeObserver(place).observe(document.body);
  document.addEventListener("morphed", place);
  // What it points at may still have been on its way.
  for (const type of ["transitionend", "animationend", "scroll"]) addEventListener(type, place, { passive: true });
  addEventListener("pointerdown", ({ target }) => target.closest("#reactions") || dismiss(), { capture: true, passive: true });
  addEventListener("keydown", ({ key }) => (key === "Escape" ? dismiss() : key === "?" && nudge()));
  addEventListener("click", ({ target }) => target.closest(".prompt") && repeat());
  // Lifting a cover changes what is to be done, and not the position.
  addEventListener("change", update);
  // Nor does a teacher's pause change the position.
  document.addEventListener("interrupted", update);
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
