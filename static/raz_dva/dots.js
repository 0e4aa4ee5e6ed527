// Counts out the dots after a miss. The answers stay away meanwhile, so guessing is slower than thinking.

const COUNT_MS = 480;
const LAY_MS = 260;

// Somebody coming or going redraws the same position. That must neither count it again nor bring
// the answers back early, so the mark that hides them is outside the room.
const page = document.documentElement;
let countedVersion;

export async function countOut({ room, hold, say }) {
  const dots = [...room.querySelectorAll("#dots i")];
  if (!dots.length || room.dataset.version === countedVersion) return;
  countedVersion = room.dataset.version;

  const gone = dots.filter((dot) => dot.matches(".gone")).reverse();
  const left = dots.filter((dot) => !gone.includes(dot));
  async function oneByOne(some, state, ms) {
    await hold(COUNT_MS / 2);
    for (const dot of some) {
      dot.dataset.state = state;
      // Only the worked answer has numerals to say.
      if (state === "counted" && dot.textContent) say(dot.textContent);
      await hold(ms);
    }
  }

  page.classList.add("counting");
  for (const dot of dots) dot.dataset.state = "unseen";
  if (gone.length) {
    await oneByOne(dots, "laid", LAY_MS);
    await oneByOne(gone, "counted", COUNT_MS);
  }
  await oneByOne(left, "counted", COUNT_MS);
  page.classList.remove("counting");
}
