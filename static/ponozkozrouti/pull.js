// A monster and a sock follow the finger that pulls them up. A tap or a key does the same without the pulling.
import { asSeenBy } from "../js/facing.js";

const FAR_ENOUGH = 16;
const FARTHEST = 44;

document.addEventListener("pointerdown", (down) => {
  const button = down.target instanceof Element && down.target.closest("button.pull");
  if (!(button instanceof HTMLElement) || "busy" in document.documentElement.dataset) return;
  const held = new AbortController();
  let height = 0;

  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const { y } = asSeenBy(button, { x: down.clientX - clientX, y: down.clientY - clientY });
    height = Math.min(Math.max(y, 0), FARTHEST);
    button.style.setProperty("--pulled", String(height / FARTHEST));
  };
  /** @param {PointerEvent} event */
  const letGo = ({ type }) => {
    held.abort();
    if (type === "pointerup" && height >= FAR_ENOUGH) button.click();
    button.removeAttribute("style");
  };

  addEventListener("pointermove", follow, { signal: held.signal });
  addEventListener("pointerup", letGo, { signal: held.signal });
  addEventListener("pointercancel", letGo, { signal: held.signal });
});
