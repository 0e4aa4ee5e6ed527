// On a flat tablet the tray and the seats are turned to face their players, and so is whatever moves inside them.

/**
 * In degrees, clockwise.
 * @param {Element} part
 */
export function facing(part) {
  const turned = part.closest(".tray, .seats > li, .prompt");
  return (turned && parseFloat(getComputedStyle(turned).rotate)) || 0;
}

/**
 * A distance on the screen, as the part must be told it in a transform.
 * @param {Element} part
 * @param {{ x: number, y: number }} distance
 */
export function asSeenBy(part, { x, y }) {
  const turned = new DOMMatrix().rotate(-facing(part)).transformPoint({ x, y });
  return { x: turned.x, y: turned.y };
}
