// Counts out the dots after a miss. The answers stay away meanwhile, so guessing is slower than thinking.

const COUNT_MS = 480;
const LAY_MS = 260;
const POP = { scale: [0.3, 1.3, 1] };
const NOD = { scale: [1, 1.35, 1] };

// Somebody coming or going redraws the same position, which must not be counted twice.
let countedVersion;

export async function countOut(show) {
  const { room } = show;
  const dots = [...room.querySelectorAll("#dots i")];
  if (!dots.length || room.dataset.version === countedVersion) return;
  countedVersion = room.dataset.version;

  const gone = dots.filter((dot) => dot.matches(".gone"));
  const beat = (dot, keyframes, ms) => Promise.all([show.move(dot, keyframes, LAY_MS), show.hold(ms)]);
  room.classList.add("counting");
  for (const dot of dots) dot.classList.add("unseen", "whole");
  await show.hold(COUNT_MS);

  for (const dot of dots) {
    dot.classList.remove("unseen");
    await beat(dot, POP, gone.length ? LAY_MS : COUNT_MS);
  }
  if (gone.length) {
    await show.hold(COUNT_MS);
    for (const dot of gone.reverse()) {
      dot.classList.remove("whole");
      await beat(dot, NOD, COUNT_MS);
    }
    for (const dot of dots.slice(0, -gone.length)) await beat(dot, NOD, COUNT_MS);
  }
  room.classList.remove("counting");
}
