// The clock that a game's animations run on. See "Animation" in docs/games.md.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const sleep = (ms) => (ms > 0 ? new Promise((wake) => setTimeout(wake, ms)) : Promise.resolve());

/** `behind()` says how many messages wait after this one. */
export function motion(behind) {
  const animations = [];
  const ended = new Map();
  const pace = () => (calm.matches || document.hidden || behind() > 3 ? 0 : 1 / (1 + behind()));
  return {
    async move(element, keyframes, ms, options = {}) {
      if (!element) return;
      const timing = { duration: ms * pace(), delay: (options.delay ?? 0) * pace() };
      // An animation starts a frame late, and so outlasts its timer. One that overlaps it would be left to the main thread.
      if (ended.get(element)?.playState === "running") ended.get(element).finish();
      const animation = element.animate(keyframes, { easing: "ease-in-out", fill: "forwards", ...options, ...timing });
      animations.push(animation);
      // A timer, because an animation in a hidden or detached element may never report its end.
      await sleep(timing.delay + timing.duration * (options.iterations ?? 1));
      ended.set(element, animation);
    },
    wait: (ms) => sleep(ms * pace()),
    hold: sleep,
    clear: () => animations.splice(0).forEach((animation) => animation.cancel()),
  };
}
