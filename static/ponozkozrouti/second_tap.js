// A move that would end the turn with nothing to do is first only shown, so that a slip can be taken back.
import { narrate } from "../js/cues.js";
import { focusOn } from "../js/focus.js";
import { picture } from "../js/shapes.js";
import { settle } from "../js/taps.js";
import { words } from "./table.js";

let withdraw = () => {};

/** @param {string} symbol @param {string | undefined} word @param {string} className @param {() => void} press */
function offer(symbol, word, className, press) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: `button ${className}` });
  button.append(picture(symbol), word ?? "");
  button.addEventListener("click", press);
  return button;
}

/** @param {HTMLButtonElement} move */
function ask(move) {
  withdraw();
  const part = (/** @type {string} */ selector) => /** @type {Element} */ (document.querySelector(`#room ${selector}`));
  const [table, elf, bubble] = [part(".table"), part(".floor .mover"), part(".prompt p")];
  const double = /** @type {Element} */ (elf.cloneNode(true));
  for (const name of double.getAttributeNames()) double.removeAttribute(name);
  double.setAttribute("class", "double");
  double.setAttribute("aria-hidden", "true");
  const back = offer("i-back", words().back, "unsure", () => {
    withdraw();
    focusOn(elf.parentElement);
  });
  const end = offer("deed-end", words().end, "unsure pass", () => move.click());
  const said = [...bubble.childNodes];

  move.classList.add("asked");
  table.toggleAttribute("data-unsure", true);
  move.before(double);
  part(".controls").append(back, end);
  bubble.textContent = words().nothingHere ?? "";
  narrate(words().nothingHere);
  settle();

  withdraw = () => {
    bubble.replaceChildren(...said);
    move.classList.remove("asked");
    table.removeAttribute("data-unsure");
    for (const added of [double, back, end]) added.remove();
    withdraw = () => {};
  };
}

/** Before a morph, which would make other things of what was added here. */
export const forgetTheQuestion = () => withdraw();

document.addEventListener(
  "click",
  (event) => {
    const move = event.target instanceof Element && event.target.closest(".floor button");
    if (!(move instanceof HTMLButtonElement) || event.defaultPrevented) return;
    if (!move.matches(".idle:not(.asked)")) return withdraw();
    event.preventDefault();
    ask(move);
  },
  true,
);
