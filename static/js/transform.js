// Chromium draws `translate`, `rotate` and `scale` of an SVG element on the main thread, frame by frame, but not `transform`.

/** @typedef {(string | number)[]} Steps */

/**
 * The same keyframes as one `transform`. Each list must have as many steps as the others.
 * @param {{ translate?: Steps, rotate?: Steps, scale?: Steps }} lists
 */
export function transform({ translate, rotate, scale }) {
  const calls = Object.entries({ translate, rotate, scale }).flatMap(([name, steps]) =>
    steps ? [steps.map((step) => `${name}(${String(step).replace(" ", ",")})`)] : [],
  );
  return { transform: calls[0].map((_, index) => calls.map((steps) => steps[index]).join(" ")) };
}
