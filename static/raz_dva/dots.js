// Counts out the picture that helps. The answers stay away meanwhile, so guessing is slower than thinking.
import { told } from "../js/voice.js";
import { countTogether } from "./counters.js";

const COUNT_MS = 480;
const LAY_MS = 260;

// Somebody coming or going redraws the same position. That must neither count it again nor bring
// the answers back early, so the mark that hides them is outside the room.
const page = document.documentElement;
let countedVersion;

export async function countOut(show) {
  const { room } = show;
  const help = room.querySelector("#dots, .together");
  if (!help || room.dataset.version === countedVersion) return;
  countedVersion = room.dataset.version;
  page.classList.add("counting");
  await told();
  await (help.matches(".together") ? countTogether(show) : countDots(help, show));
  page.classList.remove("counting");
}

/** Dots, cherries, sticks, rows, or the jumps of a number line. What is `given` lies there from the start: a ten frame is seen at a glance. */
async function countDots(help, { hold, say }) {
  const dots = [...help.querySelectorAll("i, .jump, .piece")];
  const coming = dots.filter((dot) => !dot.matches(".given"));
  const gone = dots.filter((dot) => dot.matches(".gone")).reverse();
  const left = coming.filter((dot) => !gone.includes(dot));
  async function oneByOne(some, state, ms) {
    await hold(COUNT_MS / 2);
    for (const dot of some) {
      dot.dataset.state = state;
      // Rows have their totals to say. Anything else has numerals only once the answer is worked.
      if (state === "counted" && /^\s*\d+\s*$/.test(dot.textContent)) say(dot.textContent.trim());
      await hold(ms);
    }
  }

  for (const dot of dots) dot.dataset.state = coming.includes(dot) ? "unseen" : "laid";
  if (gone.length) {
    await oneByOne(coming, "laid", LAY_MS);
    await oneByOne(gone, "counted", COUNT_MS);
  }
  await oneByOne(left, "counted", help.matches(".bridge, .distance, .rows") ? 2 * COUNT_MS : COUNT_MS);
}
