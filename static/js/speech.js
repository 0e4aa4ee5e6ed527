// While an event plays, the speech bubble repeats what the live region has just said about it.

// A closing remark in brackets, such as a cell's name, is for those who cannot see the board.
const ASIDE = / \([^()]*\)$/;

/** @param {string} sentence */
export const withoutAside = (sentence) => sentence.replace(ASIDE, "");

export function say(show) {
  if (!show.sentence) return;
  const bubble = show.room.querySelector(".prompt p");
  for (const each of [bubble, ...show.room.querySelectorAll("[data-echo]")]) each.textContent = withoutAside(show.sentence);
  show.tell?.();
}

/** The same animations, each of which first says its sentence. */
export function spoken(animations) {
  const saying = (animate) => (event, show) => {
    say(show);
    return animate(event, show);
  };
  return Object.fromEntries(Object.entries(animations).map(([type, animate]) => [type, saying(animate)]));
}
