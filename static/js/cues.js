// Tells a new position to those who do not watch the screen: by a chime, by voice and by live region.
import { isTv, tvSounds, tvSpeaks } from "./loudspeakers.js";
import { voices } from "./preferences.js";
import { sound } from "./sound.js";
import { leaveToTv, prompt, readAfter, readAloud } from "./voice.js";

// A line must not outlast what it tells of: remembering a tile is the game.
const LINE_KEPT_FOR = 3000;
const narrator = document.getElementById("narrator");
let lastPrompt = "";
let lastAnnounced = "";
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

const nameOnTurn = (room) => `${room.querySelector(".seat[aria-current] b").textContent}!`;

/** The TV says this step's prompt, if the game lets it, and else only whose turn begins. Gives whether the prompt is said. */
function announce(room, begins) {
  const words = room.querySelector("[data-announce]")?.dataset.announce;
  const line = words ? [room.querySelector("[data-say]")?.dataset.say, words].filter(Boolean).join(". ") : "";
  const isNew = begins || line !== lastAnnounced;
  lastAnnounced = line;
  const sentences = line ? [begins && nameOnTurn(room), isNew && line] : [begins && prompt()];
  const said = sentences.filter(Boolean);
  if (said.length && isTv) readAloud(room.dataset.turn, said);
  else if (said.length) leaveToTv(said.join(" "));
  return Boolean(line) || !("mine" in room.dataset);
}

/** `before` is the data of the `#room` that this one has replaced. */
export function cue(room, before) {
  const { turn, status } = room.dataset;
  const mine = "mine" in room.dataset;
  const ended = status === "finished" && before.status === "playing";
  if (mine && turn !== before.turn) sound("turn");
  if (ended && room.dataset.outcome !== "lost" && voices(before.turn) && !tvSounds()) sound("win");
  const chime = room.querySelector("[data-chime]");
  if (chime && before.status === status && !tvSounds()) sound(chime.dataset.chime);
  // A ceremony asks something of everybody, so each player's device reads its steps.
  const inCeremony = room.querySelector(".rites") ? document.getElementById("calls")?.dataset.held.split(" ")[0] : undefined;
  const sentence = prompt();
  const begins = Boolean(turn) && turn !== before.turn;
  // A lobby's questions are for the device that shows them.
  const isOnTv = turn ? (isTv || tvSpeaks()) && announce(room, begins) : tvSpeaks() && status === "finished";
  // Of somebody else's turn, its beginning is enough: the events tell the rest.
  if ((mine || turn !== before.turn || !turn) && (mine || sentence !== lastPrompt)) {
    // A sentence that has just got the focus is read for that.
    narrate(prompt(document.activeElement));
    if (!isOnTv) readAloud(turn ?? before.turn ?? inCeremony, [begins && mine && "shared" in room.dataset && !tvSpeaks() && nameOnTurn(room), sentence]);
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
