// A tap counts once: the page ignores taps while it waits, while it moves, and for a moment after.
const SETTLING = 400;
const LONGEST_WAIT = 3000;
const page = document.documentElement;
const reasons = new Set();
let answered = () => {};

/** A control that is no part of the position, and looks after its own double taps. */
export const isWelcome = (control) => Boolean(control?.closest("[data-anytime]"));

/** Ignores taps until the function that it returns is called. */
export function ignoreTaps() {
  const reason = {};
  reasons.add(reason);
  page.toggleAttribute("data-busy", true);
  return () => {
    reasons.delete(reason);
    page.toggleAttribute("data-busy", reasons.size > 0);
  };
}

/** The second half of a double tap must not hit the controls that the first half brought. */
export function settle() {
  setTimeout(ignoreTaps(), SETTLING);
}

export function tapSent(expectsAnswer) {
  settle();
  if (!expectsAnswer) return;
  answered();
  answered = ignoreTaps();
  setTimeout(answered, LONGEST_WAIT);
}

export function tapAnswered() {
  answered();
}

document.addEventListener(
  "click",
  (event) => {
    if (!reasons.size || !event.target.closest("#room button, #room .table input") || isWelcome(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener(
  "keydown",
  (event) => {
    const { target, key, repeat } = event;
    if ((key !== "Enter" && key !== " ") || !target.matches("#room button, #room .table input")) return;
    // A key that is held down must not go on to press whatever gets the focus next.
    if (repeat || (reasons.size && !isWelcome(target))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (key === "Enter" && target.matches("input")) {
      // Left alone, it would press the first button of the form.
      event.preventDefault();
      target.click();
    }
  },
  true,
);
