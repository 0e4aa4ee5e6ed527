// When the teacher pauses, a tablet falls silent at once. When she resumes, it says again what is to be done.
import { cue } from "../js/cues.js";

const isPaused = () => Boolean(document.querySelector("[data-paused]"));
let paused = isPaused();

document.addEventListener("morphed", () => {
  const room = document.getElementById("room");
  if (!room || paused === isPaused()) return;
  paused = !paused;
  if (paused) {
    window.speechSynthesis?.cancel();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  } else cue(room, { status: room.dataset.status });
  document.dispatchEvent(new Event("interrupted"));
});
