// The page's half of a tap. A tap is aimed in one call and made in the next, and a message may change the page in between.
// So the page judges the tap as it comes: one that would miss is kept from the page, to be made again.
window.finger ??= (() => {
  // Before a test stops or hurries the page's clock.
  const [later, now] = [setTimeout.bind(window), performance.now.bind(performance)];
  const BETWEEN_LOOKS = 40;
  const LONGEST_AIM = 1000;
  const LONGEST_TAP = 2000;
  const one = (selector) => document.querySelector(selector);
  let tap;

  /** Gives the first true value, or nothing after so many ms. */
  async function until(look, ms) {
    for (const end = now() + ms; ; await new Promise((again) => later(again, BETWEEN_LOOKS))) {
      const found = await look();
      if (found || now() > end) return found || undefined;
    }
  }

  /** What must be tapped first: a story or a sheet over the target, or the menu and the levels that hold it. */
  function stepTowards(target) {
    const story = one("#opening[data-takes-taps] button");
    if (story || !target.closest("#lobby, #menu, .home")) return story;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const inTheWay = (part) => !part.contains(target) && part.checkVisibility();
    const sheet = all(".sheet[open]").find(inTheWay);
    if (sheet) return sheet.querySelector("[data-shut]");
    if (target.closest("#menu:not([open])")) return one("#menu-button");
    const holds = (part) => part.contains(target) && !part.firstElementChild.contains(target);
    const level = all(".deeper[open]").findLast(inTheWay) ?? all(":is(.sheet, .deeper, .drawer):not([open])").find(holds);
    return level?.firstElementChild;
  }

  const name = (part) => part?.cloneNode().outerHTML;
  // A morph may make another button of one that has no id.
  const meaning = (part) => `${part.id} ${part.getAttribute("value")} ${part.getAttribute("href")}`;

  function isOn(target, part) {
    const label = target.closest("label");
    return (label ?? target).contains(part) || part === label?.control;
  }

  const isUnderTheFinger = () => isOn(tap.target, document.elementFromPoint(...tap.spot));

  function refusal(target) {
    if (one("html[data-busy], html[data-offline]")) return "the page takes no taps";
    if (!target?.isConnected) return "it is not there";
    return target.matches(":disabled") && `${name(target)} is disabled`;
  }

  function spotOn(target) {
    if (!target.getClientRects().length) return { hindrance: `${name(target)} is not shown` };
    let top;
    for (const block of ["nearest", "center"]) {
      target.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const box = target.getBoundingClientRect();
      const spot = [box.x + box.width / 2, box.y + box.height / 2];
      top = document.elementFromPoint(...spot);
      if (isOn(target, top)) return { spot };
    }
    return { hindrance: `a tap on ${name(target)} lands on ${name(top)}` };
  }

  function takeAim(wanted, { reaches, taps }) {
    if (!wanted?.isConnected) return { hindrance: "it is not there" };
    const step = reaches && stepTowards(wanted);
    if (!step && !taps) return { reached: true };
    const target = step || wanted;
    const hindrance = refusal(target);
    const aim = hindrance ? { hindrance } : spotOn(target);
    if (aim.spot) tap = { target, meant: meaning(target), spot: aim.spot };
    return { ...aim, isStep: Boolean(step) };
  }

  /** A control that the touch itself moves or covers is at fault, and gets no second try. */
  function checkItStays() {
    if (!isUnderTheFinger()) tap.fault = `${name(tap.target)} gives way as it is touched`;
  }

  function judge(event) {
    if (!tap || tap.outcome || !event.isTrusted) return;
    const { type } = event;
    const { target } = tap;
    tap.begun ||= type === "pointerdown";
    if (target && tap.begun && ["pointerdown", "mousedown", "click"].includes(type)) {
      tap.missed ||= Boolean(refusal(target)) || !isOn(target, event.target) || meaning(target) !== tap.meant;
      // A browser moves a touch to a control nearby, and the menu may still be growing.
      tap.missed ||= type === "pointerdown" && !isUnderTheFinger();
    }
    // What comes before its beginning is the late end of a tap that was given up.
    if (tap.missed || !tap.begun) {
      event.stopImmediatePropagation();
      if (type === "mousedown" || type === "click") event.preventDefault();
    } else if (type === "pointerdown" && target) addEventListener(type, checkItStays, { once: true });
    if (type !== "click" || !tap.begun) return;
    // A move that only ends the turn asks for a second tap.
    tap.outcome = tap.missed ? "missed" : target?.matches(".floor .idle:not(.asked)") ? "asked" : "landed";
  }

  for (const type of ["pointerdown", "pointerup", "touchstart", "touchend", "mousedown", "mouseup", "click"]) {
    addEventListener(type, judge, { capture: true, passive: type.startsWith("touch") });
  }

  return {
    until,

    /** Takes a selector or an element. Gives the `spot` to tap, or what is its `hindrance`. */
    async aim(wanted, how) {
      const isSelector = typeof wanted === "string";
      let [aim, looks] = [undefined, 0];
      await until(() => {
        looks += 1;
        aim = takeAim(isSelector ? one(wanted) : wanted, how);
        return !aim.hindrance || !(isSelector || wanted.isConnected);
      }, LONGEST_AIM);
      // An element that had to be waited for is looked up anew.
      if (aim.hindrance || isSelector || looks === 1) return aim;
      tap = undefined;
      return { hindrance: "it keeps changing" };
    },

    aimAnywhere() {
      tap = {};
    },

    /** Waits for the tap's click, which comes later than the end of its touch. */
    async outcome(patience) {
      // The tap has led to this page.
      if (!tap) return "landed";
      await until(() => tap.outcome, LONGEST_TAP);
      if (tap.fault) throw new Error(tap.fault);
      if (!tap.outcome && tap.target) {
        tap.missed = true;
        return "missed";
      }
      const { outcome, target } = tap;
      tap = undefined;
      if (outcome === "landed" && target?.id === "menu-button" && !(await until(() => one("#menu[open]"), patience))) {
        throw new Error("The menu does not open");
      }
      return outcome;
    },
  };
})();
