// Keeps the focus somewhere sensible while the room changes under it.
const page = document.documentElement;
const room = () => document.getElementById("room");

export const isShown = (element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

export const shownIn = (parent, selector) => [...parent.querySelectorAll(selector)].filter(isShown);

/** Also on what is no control: a key does nothing there, and Tab goes on from it. */
export function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.toggleAttribute("data-placed", true);
  element.focus({ preventScroll: !("keyboard" in page.dataset) });
}

/** A move takes its controls away, or makes others of them. A cell of a grid stays. */
export function stepAside() {
  const held = document.activeElement;
  if (held.closest("#room .table") && !held.closest("[data-anytime]")) focusOn(held.closest('[role="gridcell"]') ?? room());
}

function firstStop(game) {
  const [stop] = [...shownIn(room(), "[data-first]"), ...shownIn(room(), "[data-prompt]")];
  return stop ?? (("mine" in room().dataset && game?.firstStop(room())) || room());
}

/** Call it before a morph, and what it returns after. */
export function keepFocus(game) {
  const held = document.activeElement;
  const { value } = held;
  const { status, version } = room().dataset;
  const around = [];
  for (let part = held; part?.matches("#room *, dialog, dialog *"); part = part.parentElement) around.push(part);

  return () => {
    const now = room().dataset;
    const dialog = document.querySelector("dialog[open]");
    const hasStep = "mine" in now || now.status === "finished";
    const begins = now.status !== status || (hasStep && now.version !== version);
    // A morph may make another button of one that has no id.
    const stays = (part) => isShown(part) && !part.disabled && (part !== held || part.id || part.value === value);
    if (begins && !dialog && !held.closest("#calls .call")) focusOn(firstStop(game));
    else if (held === document.body) return;
    else if (stays(held)) held.focus({ preventScroll: true });
    else focusOn(around.find((part) => part.id && stays(part)) ?? dialog ?? firstStop(game));
  };
}

// The ring shows from the first key on: a child who taps would take it for something to tap.
for (const type of ["keydown", "keyup"]) addEventListener(type, () => page.toggleAttribute("data-keyboard", true));
addEventListener("pointerdown", () => page.removeAttribute("data-keyboard"));
