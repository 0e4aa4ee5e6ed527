// The dots of the youngest: each lights up with the next number when it is touched.
import { sound } from "../js/sound.js";
import { readNow } from "../js/voice.js";

const COUNT_MS = 620;

// Somebody coming or going redraws the same position, which must not undo the count.
let counted = { version: "", dots: /** @type {number[]} */ ([]) };

/** @param {ParentNode} room */
const dotsOf = (room) => [...room.querySelectorAll(".counters i")];

/** @param {HTMLElement} room */
export function keepCount(room) {
  const { version = "" } = room.dataset;
  if (version !== counted.version) counted = { version, dots: [] };
  const dots = dotsOf(room);
  for (const [before, index] of counted.dots.entries()) dots[index]?.replaceChildren(`${before + 1}`);
}

/**
 * After a miss they are counted aloud. Only the worked answer keeps the numerals.
 * @param {{ room: HTMLElement, hold: (ms: number) => Promise<void>, say: (words: number) => void }} show
 */
export async function countTogether({ room, hold, say }) {
  const dots = dotsOf(room);
  const numerals = dots.map((dot) => dot.textContent);
  for (const dot of dots) dot.replaceChildren();
  await hold(COUNT_MS);
  for (const [before, dot] of dots.entries()) {
    dot.replaceChildren(`${before + 1}`);
    say(before + 1);
    await hold(COUNT_MS);
  }
  await hold(COUNT_MS);
  for (const [index, dot] of dots.entries()) dot.textContent = numerals[index];
}

addEventListener("pointerdown", ({ target }) => {
  const room = document.querySelector("html:not(.counting) #room[data-mine]");
  if (!(room instanceof HTMLElement && target instanceof Element && target.matches(".counters i"))) return;
  keepCount(room);
  if (!target.textContent) counted.dots.push(dotsOf(room).indexOf(target));
  keepCount(room);
  sound("hop", Number(target.textContent) - 1);
  readNow(target.textContent);
});
