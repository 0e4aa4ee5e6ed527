// Keeps the pupils' page up to date by long polling, sends its taps, and goes on to the table once there is one.
import { keepAwake } from "../js/awake.js";
import { notify } from "../js/notice.js";
import { prompt, readNow } from "../js/voice.js";

const LONGEST_ANSWER = 12000;
const RETRIES = [300, 700, 1500, 3000];
// The second half of a double tap must not hit what the first half has brought.
const SETTLING = 600;
// A list that was opened by mistake must not keep a child from their race.
const LONGEST_CHOICE = 30000;

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
/** @param {number} time */
const pause = (time) => new Promise((resume) => setTimeout(resume, time));

const page = document.documentElement;
const { here } = part("main").dataset;
let query = part("#door").dataset.query;
/** @type {AbortController | undefined} */
let run;
/** @type {number | undefined} */
let lingering;
/** @type {number | undefined} */
let settling;

function ignoreTaps(time = SETTLING) {
  page.toggleAttribute("data-busy", true);
  clearTimeout(settling);
  settling = setTimeout(() => page.removeAttribute("data-busy"), time);
}

function awaitAChoice() {
  clearTimeout(lingering);
  lingering = document.querySelector("[data-expected]") ? setTimeout(() => location.replace(`${here}`), LONGEST_CHOICE) : undefined;
}

/** Says whether the tablet stays on this page. */
function arrive() {
  const { onward } = part("#door").dataset;
  if (onward) {
    location.replace(onward);
    // After a sleep, that may go down a connection that is dead.
    setTimeout(listen, LONGEST_ANSWER);
  }
  if (!lingering || !document.querySelector("[data-expected]")) awaitAChoice();
  keepAwake();
  return !onward;
}

/**
 * A morph, because a button that is replaced under a finger loses its tap.
 * @param {string} text
 */
async function show(text) {
  const [said, { step }] = [prompt(), part("#door").dataset];
  await Reflect.get(window, "htmx").swap({ sourceElement: part("main"), target: "#door", swap: "outerMorph", text, transition: false });
  if (part("#door").dataset.step !== step) {
    scrollTo(0, 0);
    part(".prompt").focus();
  }
  if (prompt() === said) return;
  ignoreTaps();
  readNow(prompt());
}

/**
 * The page's next state, or "" if there is nothing new. It throws at any other answer, such as a hotel's login.
 * @param {AbortSignal} stopped
 */
async function ask(stopped) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, LONGEST_ANSWER);
  stopped.addEventListener("abort", giveUp);
  try {
    const body = new URLSearchParams({ seen: part("#door").dataset.seen ?? "" });
    const address = `${here}/poll${query ? `${query}&` : "?"}lang=${page.lang}`;
    const answer = await fetch(address, { method: "POST", body, signal: request.signal });
    if (answer.status === 404) location.replace(`${here}`);
    const text = await answer.text();
    if (answer.status === 204 || (answer.ok && parse(text).getElementById("door"))) return text;
    throw new Error(`The class answered ${answer.status}`);
  } finally {
    clearTimeout(timer);
    stopped.removeEventListener("abort", giveUp);
  }
}

async function listen() {
  run?.abort();
  if (document.hidden) return;
  const { signal } = (run = new AbortController());
  for (let failures = 0; !signal.aborted && arrive(); ) {
    const text = await ask(signal).catch(() => null);
    if (signal.aborted) return;
    failures = text === null ? failures + 1 : 0;
    part("#offline").hidden = failures < RETRIES.length;
    if (text) await show(text);
    // A whole school loses the server at the same moment, and must not come back all at once.
    if (failures) await pause(RETRIES[Math.min(failures, RETRIES.length) - 1] * (0.5 + Math.random()));
  }
}

/**
 * Without leaving the page: with the server gone, a form would end on the browser's own error page.
 * @param {HTMLFormElement} form
 * @param {string} pupil
 */
async function send(form, pupil) {
  run?.abort();
  // Until the next screen is there: a second name would come onto the tablet too.
  ignoreTaps(LONGEST_ANSWER);
  try {
    const body = new URLSearchParams({ pupil });
    const answer = await fetch(form.action, { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(LONGEST_ANSWER) });
    if (answer.type === "opaqueredirect") {
      query = "";
      history.replaceState(null, "", here);
    } else {
      const refusal = parse(await answer.text()).querySelector("[data-notice]")?.textContent;
      notify(refusal ?? part("#offline").textContent);
      readNow(refusal ?? "");
      ignoreTaps();
    }
  } catch {
    notify(part("#offline").textContent);
    ignoreTaps();
  }
  listen();
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  event.preventDefault();
  if ("busy" in page.dataset || !(target instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
  send(target, submitter.value);
});

addEventListener("pointerdown", awaitAChoice, { passive: true });
document.addEventListener("visibilitychange", listen);
addEventListener("pageshow", ({ persisted }) => persisted && listen());
addEventListener("online", listen);
ignoreTaps();
listen();
