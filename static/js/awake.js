// Keeps the screen on during a game or a lesson. Without a wake lock the phone sleeps, and catches up on waking.
import { onEveryTap } from "./gestures.js";

/** @type {Promise<WakeLockSentinel | void> | null} The lock that is held or asked for. */
let lock = null;

/** WebKit refuses before the first tap, and a phone that is saving its battery may refuse or take the lock back. */
function request() {
  const forget = () => {
    if (lock === asked) lock = null;
  };
  // eslint-disable-next-line compat/compat -- keepAwake has checked
  const asked = navigator.wakeLock.request("screen").then((granted) => {
    granted.addEventListener("release", forget);
    return granted;
  }, forget);
  return asked;
}

export async function keepAwake() {
  const wanted = !document.hidden && Boolean(document.querySelector('#room[data-status="playing"], [data-awake]'));
  if (!navigator.wakeLock || wanted === Boolean(lock)) return;
  const held = lock;
  lock = wanted ? request() : null;
  (await held)?.release();
}

document.addEventListener("visibilitychange", keepAwake);
onEveryTap(keepAwake);
