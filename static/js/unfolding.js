// What unfolds at the lower edge of the menu or of a sheet is brought into sight, but not under the second half of a double tap.
const AFTER_A_DOUBLE_TAP = 400;

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches(":is(#menu, .sheet) details[open]:not(.deeper)")) return;
    setTimeout(() => target.scrollIntoView({ block: "nearest", behavior: "smooth" }), AFTER_A_DOUBLE_TAP);
  },
  true,
);
