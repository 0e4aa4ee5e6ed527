// Plays a finished game again. The server draws each step, and the game's own animations lead from one to the next.
import { keepAwake } from "./awake.js";
import { motion } from "./motion.js";
import { attempt, perform } from "./performance.js";
import { stageFor } from "./stage.js";

// Every position stays this long, so that a game can be followed with motion turned off too.
const REST = 700;
const LONGEST_ANSWER = 7000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (part("replay-slider"));
const toggle = part("replay-play");
const last = Number(slider.max);
const staged = attempt(() => stageFor(part("room")));

let shown = Number(slider.defaultValue);
let wanted = shown;
let playing = false;
let running = false;
/** @type {number | undefined} */
let noting;
/** Cuts short the animation or the rest that is under way. */
let interrupt = () => {};

/** @param {number} step */
function addressOf(step) {
  const address = new URL(location.href);
  address.searchParams.delete("move");
  address.searchParams.set("step", String(step));
  return address;
}

/** @param {number} step */
async function fetchStep(step) {
  const answer = await fetch(`${addressOf(step)}&part`, { signal: AbortSignal.timeout(LONGEST_ANSWER) }).catch(() => null);
  // The house has gone, or its link has. The page says which.
  if (answer && [404, 410].includes(answer.status)) location.reload();
  return answer?.ok ? answer.text().catch(() => null) : null;
}

function showControls() {
  slider.valueAsNumber = wanted;
  slider.style.setProperty("--done", String(wanted / last));
  part("replay-previous").setAttribute("aria-disabled", String(wanted === 0));
  part("replay-next").setAttribute("aria-disabled", String(wanted === last));
  toggle.setAttribute("aria-label", toggle.dataset[playing ? "pause" : "play"] ?? "");
  toggle.toggleAttribute("data-playing", playing);
  toggle.classList.toggle("glow", !playing);
}

/** @param {() => Promise<unknown>} work Gives whether it ran to its end. */
const unlessInterrupted = (work) =>
  new Promise((done) => {
    interrupt = () => done(false);
    work().then(() => done(true));
  });

/**
 * @param {string} html
 * @param {boolean} animated
 */
async function draw(html, animated) {
  const game = await staged;
  const message = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const [room, next] = [part("room"), /** @type {HTMLElement} */ (message.getElementById("room"))];
  const behind = () => (room.isConnected ? 0 : Infinity);
  const show = { ...motion(behind), room, next };
  if (animated && !(await unlessInterrupted(() => perform(message, game, show, behind, () => room.isConnected)))) {
    // What is left of the animation runs out on a room that nobody sees.
    room.replaceWith(room.cloneNode(true));
  }
  game?.unlabel?.();
  const swap = { sourceElement: document.body, target: "#room", swap: "outerMorph", text: next.outerHTML, transition: false };
  await Reflect.get(window, "htmx").swap(swap);
  show.clear();
  attempt(() => game?.label?.(part("room")));
  keepAwake();
}

/** Brings the picture to the wanted step. It asks for one at a time, so a dragged slider skips those between. */
async function run() {
  running = true;
  while (shown !== wanted || (playing && shown < last)) {
    if (shown === wanted) {
      if (await unlessInterrupted(() => new Promise((done) => setTimeout(done, REST)))) wanted += 1;
      showControls();
      continue;
    }
    const step = wanted;
    const html = await fetchStep(step);
    part("notice").textContent = html ? "" : (part("notice").dataset.text ?? "");
    if (!html) break;
    await attempt(() => draw(html, step === wanted && step === shown + 1));
    shown = step;
  }
  [wanted, playing, running] = [shown, false, false];
  showControls();
  // Safari refuses more than a hundred of these in ten seconds, which a dragged slider can reach.
  clearTimeout(noting);
  noting = setTimeout(() => history.replaceState(null, "", addressOf(shown)), 300);
}

/**
 * @param {number} step
 * @param {boolean} onwards Whether to play on from there.
 */
function go(step, onwards = false) {
  [wanted, playing] = [Math.min(Math.max(step, 0), last), onwards];
  showControls();
  interrupt();
  if (!running) run();
}

toggle.addEventListener("click", () => go(!playing && wanted === last ? 0 : wanted, !playing));
slider.addEventListener("input", () => go(slider.valueAsNumber));
part("replay-controls").addEventListener("submit", (event) => {
  event.preventDefault();
  go(wanted + Number(event.submitter?.dataset.by ?? 0));
});
document.addEventListener("visibilitychange", () => document.hidden && go(wanted));

toggle.hidden = false;
showControls();
staged.then((game) => game?.label?.(part("room")));
