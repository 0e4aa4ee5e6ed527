// What this device remembers for itself. A private window may refuse to store anything.
import { isTv } from "./loudspeakers.js";

const session = new Map();

export function recall(name) {
  try {
    return session.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  session.set(name, value);
  try {
    localStorage.setItem(name, value);
  } catch {
    // It lasts as long as the page, then.
  }
}

// WebKit erases what scripts have stored after a week without a visit, so the server's answer keeps the switches too.
const KEEPER = `${document.documentElement.dataset.root}/preferences`;
let kept;

/** Gives every switch that is kept. Offline it gives none, and the next page makes up for it. */
const askKeeper = (options) =>
  fetch(KEEPER, options)
    .then((answer) => (answer.ok ? answer.json() : {}))
    .catch(() => ({}));

/** One at a time, since each answer replaces the last. */
function keep(name) {
  kept = kept.then(() => askKeeper({ method: "POST", body: new URLSearchParams({ [name]: recall(name) }), keepalive: true }));
}

/** Brings the two copies of a switch into step. Where there are both, the browser's own is the newer. */
async function restore(name) {
  const { [name]: position } = await (kept ??= askKeeper());
  if (recall(name) && recall(name) !== position) keep(name);
  else if (position) remember(name, position);
}

/** Wires the switch `#<name>-switch`, and gives a function that says whether it is on. A TV has one switch for all. */
export function preference(name, byDefault, switched, shown) {
  if (isTv) return () => document.getElementById("tv-sound").matches('[aria-pressed="true"]');
  const button = document.getElementById(`${name}-switch`);
  const isOn = () => (recall(name) ? recall(name) === "on" : byDefault());
  const show = () => {
    button?.setAttribute("aria-pressed", isOn());
    shown?.(isOn());
  };
  button?.addEventListener("click", () => {
    remember(name, isOn() ? "off" : "on");
    keep(name);
    show();
    switched(isOn());
  });
  document.getElementById("menu-button")?.addEventListener("click", show);
  show();
  restore(name).then(show);
  return isOn;
}

/** Each seat has one device that sounds and speaks for it, so phones on one table do not echo. A TV has them all. */
export const voices = (colour) => isTv || Boolean(document.querySelector(`#calls[data-voices~="${colour}"]`));
