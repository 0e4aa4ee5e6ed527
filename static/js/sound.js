// Small, soft sounds, made on the spot with Web Audio.
import { onEveryTap } from "./gestures.js";
import { preference } from "./preferences.js";

const LOUDNESS = 0.16;
const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const pitch = (degree) => 392 * 2 ** (Math.floor(degree / 7) + MAJOR.at(degree % 7) / 12);
let audio;

function tone(at, from, seconds, { to = from, wave = "sine", level = 1 } = {}) {
  const start = audio.currentTime + at;
  const voice = new OscillatorNode(audio, { type: wave });
  const envelope = new GainNode(audio, { gain: 0 });
  voice.frequency.setValueAtTime(from, start);
  voice.frequency.exponentialRampToValueAtTime(to, start + seconds);
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(LOUDNESS * level, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  voice.connect(envelope).connect(audio.destination);
  voice.start(start);
  voice.stop(start + seconds);
}

const knock = (at, from, level) => tone(at, from, 0.06, { to: from / 2, wave: "triangle", level });
const tune = (degrees, beat, ring = 0.45) => degrees.forEach((degree, index) => tone(index * beat, pitch(degree), ring));

const SOUNDS = {
  dice: () => [0, 0.16, 0.3, 0.41, 0.5, 0.57, 0.62].forEach((at, n) => knock(at, 900 - 170 * (n % 3), 1 - n / 10)),
  // Each hop is a note higher, for counting along.
  hop: (count) => tone(0, pitch(count), 0.2, { wave: "triangle" }),
  shuffle: () => [0, 0.12].forEach((at) => knock(at, 330, 0.9)),
  slide: () => tone(0, 880, 0.8, { to: 260 }),
  wake: () => [0, 0.2].forEach((at) => tone(at, 220 + 400 * at, 0.3, { to: 520 + 900 * at, wave: "triangle" })),
  snore: () => [0, 0.5].forEach((at) => tone(at, 260 - 100 * at, 0.5, { to: 190, wave: "triangle", level: 0.7 })),
  flip: () => tone(0, 500, 0.12, { to: 900, wave: "triangle" }),
  gain: () => tune([2, 4], 0.09, 0.25),
  pair: () => tune([0, 2, 4, 7], 0.09),
  turn: () => tune([4, 7], 0.16, 0.6),
  door: () => tune([0, 2, 4, 7, 9, 11, 14], 0.13, 0.9),
  win: () => tune([0, 2, 4, 7, 7, 4, 7, 9, 11, 14], 0.15, 0.7),
};

const isOn = preference("sound", () => true, () => followTheSwitch("gain"));

export function sound(name, detail) {
  if (audio?.state === "running" && isOn() && !document.hidden) SOUNDS[name](detail);
}

/** Starts or stops the loudspeaker, and then plays that sound, if one is named. */
function followTheSwitch(name) {
  if (!window.AudioContext) return;
  // An iPhone on silent mutes all but "playback". That also pauses other music, so it is held only while sound is on.
  if (navigator.audioSession) navigator.audioSession.type = isOn() ? "playback" : "auto";
  const followed = isOn() ? (audio ??= new AudioContext()).resume() : audio?.suspend();
  followed?.then(() => name && sound(name), () => {});
}

// A browser lets a page sound only after a tap, and stops it again when the phone sleeps.
onEveryTap(() => followTheSwitch());
document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-sound]")?.dataset.sound;
  if (name) followTheSwitch(name);
});
