// The page's half of layout.py.
async ({ needed, mayCover }) => {
  await document.fonts.ready;
  const frame = () => new Promise(requestAnimationFrame);
  // A busy page lets taps through its controls.
  const isReady = () => !("busy" in document.documentElement.dataset);
  do {
    if (!(await finger.until(isReady, 30000))) return ["the page stays busy"];
    await frame();
    for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
    await frame();
  } while (!isReady());

  const found = new Set();
  const within = document.querySelector("dialog[open]") ?? document.body;
  const all = (selector) => [...within.querySelectorAll(selector)];
  const boxOf = (part) => part.getBoundingClientRect();
  const name = (part) => part.cloneNode().outerHTML.replace(/<\/.*/, "").slice(0, 120);
  const shown = (part) =>
    part.checkVisibility({ visibilityProperty: true }) && boxOf(part).width > 1 && !part.closest(".visually-hidden, .sprites");
  const beyond = (inner, outer) =>
    Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom);
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = document.documentElement;
  const screen = new DOMRect(0, 0, clientWidth, clientHeight);

  if (scrollWidth > clientWidth || scrollHeight > clientHeight) found.add(`the page scrolls: ${scrollWidth} x ${scrollHeight}`);

  const controls = all("button:enabled, a.button, summary, label:has(input), label[for]").filter(shown);
  const wanted = needed.flatMap((selector) => {
    const parts = all(selector).filter(shown);
    if (!parts.length) found.add(`not in sight: ${selector}`);
    return parts;
  });

  for (const part of [...controls, ...wanted]) {
    const box = boxOf(part);
    if (beyond(box, screen) > 1) found.add(`${Math.round(beyond(box, screen))} px off the screen: ${name(part)}`);
    for (let outer = part.parentElement; outer !== document.body; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflow !== "visible" && beyond(box, boxOf(outer)) > 1) found.add(`clipped by ${name(outer)}: ${name(part)}`);
    }
  }

  for (const control of controls) {
    const box = boxOf(control);
    // Its own size counts, and not that of a moment in an animation.
    const [width, height] = [Math.max(control.offsetWidth, box.width), Math.max(control.offsetHeight, box.height)];
    if (Math.min(clientWidth, clientHeight) >= 360 && Math.min(width, height) < 43.5)
      found.add(`${Math.round(width)} x ${Math.round(height)} px: ${name(control)}`);
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (hit && !control.contains(hit) && hit.closest("label")?.control !== control) found.add(`a tap lands on ${name(hit)}: ${name(control)}`);
  }

  const paints = (part) => {
    if (!part.checkVisibility({ opacityProperty: true })) return false;
    if (part instanceof SVGElement && !part.matches("svg")) return true;
    const { backgroundColor, backgroundImage } = getComputedStyle(part);
    const writes = [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    return writes || part.matches("img") || backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
  };
  // What lets taps through hides things all the same. A style sheet would restyle every drawing, twice.
  const checks = [
    ...controls.map((part) => ({ part, box: boxOf(part), excused: ["[data-piece]", ...mayCover] })),
    ...wanted.map((part) => ({ part, box: boxOf(part), excused: mayCover })),
  ];
  const isExcused = (other, excused) => excused.some((selector) => other.closest(selector));
  // A drawing stays in its box, but for its stroke. Anything else may have a `::before` elsewhere.
  const STROKE = 4;
  const apart = (one, other) => Math.max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom);
  const mayHide = (other) => {
    const place = other instanceof SVGElement && boxOf(other);
    const isNear = (box) => !place || apart(place, box) < STROKE;
    return paints(other) && checks.some(({ part, box, excused }) => isNear(box) && !part.contains(other) && !isExcused(other, excused));
  };
  const looked = new Set([...controls, ...wanted]);
  const solid = [...document.querySelectorAll("body *:not(.sprites *)")]
    .filter((part) => getComputedStyle(part).pointerEvents === "none" && (looked.has(part) || mayHide(part)))
    .map((part) => part.animate({ pointerEvents: "auto" }, { fill: "forwards" }));
  const lyingOver = ({ part, box, excused }) => {
    const covers = [0.25, 0.5, 0.75].flatMap((down) =>
      [0.25, 0.5, 0.75].map((across) => {
        const point = [box.x + box.width * across, box.y + box.height * down];
        // The top one is much quicker to find than the whole stack.
        if (part.contains(document.elementFromPoint(...point))) return undefined;
        const stack = document.elementsFromPoint(...point);
        const depth = stack.findIndex((other) => part.contains(other));
        return stack
          .slice(0, Math.max(depth, 0))
          .find((other) => !other.contains(part) && paints(other) && !isExcused(other, excused));
      }),
    );
    // Among tiles that touch, a hint's hand has to cross a corner. It may not hide a middle, or a third.
    const grazed = !covers[4] && covers.filter(Boolean).length < 3;
    const cover = covers.find((other) => other && !(grazed && other.closest("#first-time .pointer")));
    if (cover) found.add(`covered by ${name(cover)}: ${name(part)}`);
  };
  checks.forEach(lyingOver);
  for (const animation of solid) animation.cancel();

  for (const holder of all(".seat, .prompt p, .button").filter(shown)) {
    const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (!shown(text.parentElement)) continue;
      range.selectNode(text);
      const { left, right, top, bottom, width } = range.getBoundingClientRect();
      // A name may end in an ellipsis. The font's box is far taller than its letters.
      const cutShort = text.parentElement !== holder && getComputedStyle(text.parentElement).overflow !== "visible";
      const slack = 0.35 * parseFloat(getComputedStyle(text.parentElement).fontSize);
      const words = cutShort ? boxOf(text.parentElement) : { left, right, top: top + slack, bottom: bottom - slack };
      if (width && beyond(words, boxOf(holder)) > 1) found.add(`“${text.data}” spills from ${name(holder)}`);
    }
  }
  for (const bubble of all(".prompt p").filter(shown)) {
    if (beyond(boxOf(bubble), boxOf(bubble.parentElement)) > 2) found.add(`the bubble outgrows its place: ${bubble.dataset.hint ?? bubble.innerText}`);
  }
  return [...found];
}
