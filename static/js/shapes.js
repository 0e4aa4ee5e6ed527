// SVG that an animation adds for a moment.

export function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export const picture = (symbol) => shape("svg", {}, shape("use", { href: `#${symbol}` }));

/** A symbol with its middle at the origin, so that it turns and grows in place. */
export const centred = (symbol, size) =>
  shape("use", { href: `#${symbol}`, x: -size / 2, y: -size / 2, width: size, height: size });
