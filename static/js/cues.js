// Tells a new position to those who do not watch the screen: by a chime, by voice and by live region.
import { voices } from "./preferences.js";
import { sound } from "./sound.js";
import { prompt, readAfter, readAloud } from "./voice.js";

// A line must not outlast what it tells of: remembering a tile is the game.
const LINE_KEPT_FOR = 3000;
const narrator = document.getElementById("narrator");
let lastPrompt = "";
let lastWhispers = [];
let toldCalls = [];

export function narrate(sentence) {
  if (!sentence) return;
  const line = Object.assign(document.createElement("p"), { textContent: sentence });
  narrator.append(line);
  setTimeout(() => line.remove(), LINE_KEPT_FOR);
}

/** A line for this device alone, on anybody's turn. It waits for what is being said, here or on the TV. */
export function whisper(sentence) {
  narrate(sentence);
  readAfter(sentence);
}

/** `before` is the data of the `#room` that this one has replaced. */
export function cue(room, before) {
  const { turn, status } = room.dataset;
  const mine = "mine" in room.dataset;
  const ended = status === "finished" && before.status === "playing";
  if (mine && turn !== before.turn) sound("turn");
  if (ended && room.dataset.outcome !== "lost" && voices(before.turn)) sound("win");
  const sentence = prompt();
  // Of somebody else's turn, its beginning is enough: the events tell the rest.
  if ((mine || turn !== before.turn || !turn) && (mine || sentence !== lastPrompt)) {
    // A sentence that has just got the focus is read for that.
    narrate(prompt(document.activeElement));
    readAloud(turn ?? before.turn);
  }
  lastPrompt = sentence;
  const whispers = [...room.querySelectorAll("[data-whisper]")].map(({ dataset }) => dataset.whisper);
  whispers.filter((words) => !lastWhispers.includes(words)).forEach(whisper);
  lastWhispers = whispers;
}

/** Whoever rings, or is waited for. */
export function tellCalls() {
  const calls = [...document.querySelectorAll("#calls :is(.call, .absent, .cut-off)")];
  for (const call of calls.filter(({ id }) => !toldCalls.includes(id))) {
    for (const line of call.querySelectorAll("h2, h2 + p")) narrate(line.textContent);
  }
  toldCalls = calls.map(({ id }) => id);
}

document.addEventListener("change", ({ target }) => target.matches('.table [type="radio"]') && narrate(prompt()));

document.addEventListener("hinted", ({ target }) => whisper(target.querySelector("p").textContent));
