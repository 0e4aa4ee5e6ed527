// What unfolds at the menu's lower edge is brought into sight, but not under the second half of a double tap.
const AFTER_A_DOUBLE_TAP = 400;

document.getElementById("menu").addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches("details[open]")) return;
    setTimeout(() => target.scrollIntoView({ block: "nearest", behavior: "smooth" }), AFTER_A_DOUBLE_TAP);
  },
  true,
);
