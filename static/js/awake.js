// Keeps the screen on during a game. Without a wake lock the phone sleeps, and catches up on waking.
let lock = null;

export async function keepAwake() {
  const wanted = !document.hidden && document.getElementById("room").dataset.status === "playing";
  if (!navigator.wakeLock || wanted === Boolean(lock)) return;
  const held = lock;
  // A phone that is saving its battery refuses, and is then like one that has no wake lock.
  // eslint-disable-next-line compat/compat -- asked for above
  lock = wanted ? navigator.wakeLock.request("screen").catch(() => null) : null;
  (await held)?.release();
}

document.addEventListener("visibilitychange", keepAwake);
