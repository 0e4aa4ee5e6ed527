// While an event plays, the speech bubble repeats what the live region has just said about it.

export function say(show) {
  if (show.sentence) show.room.querySelector(".prompt p").textContent = show.sentence;
}

/** The same animations, each of which first says its sentence. */
export function spoken(animations) {
  const saying = (animate) => (event, show) => {
    say(show);
    return animate(event, show);
  };
  return Object.fromEntries(Object.entries(animations).map(([type, animate]) => [type, saying(animate)]));
}
