// iOS allows speech, sound and the wake lock only while a tap is being handled.

/**
 * Calls back inside every tap, also one that the page goes on to ignore. iOS sends no click for a tap on bare
 * background, so the end of a touch counts too, though it may be a scroll's and allow nothing.
 * @param {(event: Event) => void} handle
 */
export function onEveryTap(handle) {
  for (const type of ["touchend", "click"]) {
    addEventListener(type, (event) => event.isTrusted && handle(event), { capture: true, passive: true });
  }
}
