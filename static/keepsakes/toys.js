// Whatever is marked `data-toy` answers a touch, with a move and a sound. Nothing is sent or stored.
import { sound } from "../js/sound.js";

const ANSWER = 900;
const FACE_KEPT = 1500;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const JUMP = ["none", "scale(1.15, 0.8)", "translateY(-35%) scale(0.95, 1.1)", "scale(1.12, 0.85)", "translateY(-10%)", "none"];
const WOBBLE = ["none", "scale(1.25, 0.8)", "scale(0.9, 1.3)", "scale(1.15, 0.9)", "scale(0.97, 1.08)", "none"];
const WIGGLE = ["none", "rotate(-9deg) scale(1.12)", "rotate(8deg) scale(1.12)", "rotate(-5deg)", "rotate(3deg)", "none"];

/** @type {Record<string, {moves: string[], sounds: string}>} */
const ANSWERS = {
  monster: { moves: WOBBLE, sounds: "burp" },
  figure: { moves: JUMP, sounds: "pair" },
  creature: { moves: JUMP, sounds: "plop" },
  thing: { moves: WIGGLE, sounds: "whirl" },
  keepsake: { moves: WIGGLE, sounds: "hop" },
};

/** @type {WeakSet<Element>} */
const pullingAFace = new WeakSet();

/**
 * A sleeping monster wakes for a moment, and one that is awake shuts its eye with delight.
 * @param {Element} toy
 * @returns {boolean} Whether it woke.
 */
function pullAFace(toy) {
  const face = toy.querySelector('[href$="-asleep"], [href$="-awake"]');
  const usual = face?.getAttribute("href");
  if (!face || !usual || pullingAFace.has(face)) return false;
  const other = usual.replace(/asleep$|awake$/, (state) => (state === "awake" ? "asleep" : "awake"));
  pullingAFace.add(face);
  face.setAttribute("href", other);
  setTimeout(() => {
    pullingAFace.delete(face);
    // A new position may have given it another face meanwhile.
    if (face.getAttribute("href") === other) face.setAttribute("href", usual);
  }, FACE_KEPT);
  return other.endsWith("awake");
}

/** @param {Event} event */
function answer({ target }) {
  const toy = target instanceof Element && !target.closest("a, button, summary") && target.closest("[data-toy]");
  if (!toy) return;
  const { moves, sounds } = ANSWERS[toy.getAttribute("data-toy") ?? ""] ?? ANSWERS.thing;
  // The further right, the higher the note, so a row of things plays a tune.
  const note = Math.round((10 * Math.max(toy.getBoundingClientRect().x, 0)) / innerWidth);
  sound(pullAFace(toy) ? "wake" : sounds, note);
  toy.animate(calm.matches ? { opacity: [1, 0.6, 1] } : { transform: moves }, ANSWER);
}

document.addEventListener("click", answer);

document.addEventListener("keydown", (event) => {
  if (![" ", "Enter"].includes(event.key) || !(event.target instanceof SVGElement && event.target.dataset.toy)) return;
  event.preventDefault();
  answer(event);
});
