// Small, soft sounds, made on the spot with Web Audio.
const LOUDNESS = 0.16;
// Sounds that are asked for at once follow each other, since their peaks would add up and clip.
const APART = 0.08;
const MAJOR = [0, 2, 4, 5, 7, 9, 11];

/** @typedef {{ at: number, from: number, seconds: number, to?: number, wave?: OscillatorType, level?: number }} Tone */

/** @param {number} degree */
const pitch = (degree) => 392 * 2 ** (Math.floor(degree / 7) + (MAJOR.at(degree % 7) ?? 0) / 12);

/** @type {(at: number, from: number, level: number) => Tone} */
const knock = (at, from, level) => ({ at, from, seconds: 0.06, to: from / 2, wave: "triangle", level });

/** @type {(degrees: number[], beat: number, seconds: number, level: number) => Tone[]} */
const tune = (degrees, beat, seconds, level) => degrees.map((degree, index) => ({ at: index * beat, from: pitch(degree), seconds, level }));

/** @type {Record<string, (count: number) => Tone[]>} */
export const SOUNDS = {
  dice: () => [0, 0.16, 0.3, 0.41, 0.5, 0.57, 0.62].map((at, n) => knock(at, 900 - 170 * (n % 3), 1.9 - n / 6)),
  // Each hop is a note higher, for counting along.
  hop: (count) => [{ at: 0, from: pitch(count), seconds: 0.2, wave: "triangle", level: 1.7 }],
  shuffle: () => [0, 0.12].map((at) => knock(at, 440, 2.1)),
  slide: () => [{ at: 0, from: 880, seconds: 0.8, to: 260 }],
  wake: () => [0, 0.2].map((at) => ({ at, from: 220 + 400 * at, seconds: 0.3, to: 520 + 900 * at, wave: "triangle", level: 1.3 })),
  snore: () => [0, 0.5].map((at) => ({ at, from: 260 - 100 * at, seconds: 0.5, to: 190, wave: "triangle", level: 1.2 })),
  slurp: () => [0, 0.14, 0.28].map((at) => ({ at, from: 300 + 900 * at, seconds: 0.22, to: 700 + 1800 * at, wave: "triangle", level: 1.4 })),
  burp: () => [0, 0.07, 0.14, 0.21, 0.6].map((at) => ({ at, from: at > 0.5 ? 420 : 330 - 400 * at, seconds: 0.16, to: at > 0.5 ? 840 : 200, wave: "triangle", level: 1.5 })),
  flip: () => [{ at: 0, from: 500, seconds: 0.12, to: 900, wave: "triangle", level: 2 }],
  plop: (count) => [{ at: 0, from: pitch(count), seconds: 0.14, to: 2 * pitch(count + 2), level: 1.6 }],
  whirl: () => [0, 1, 2, 3, 4, 5].map((n) => ({ at: n * 0.17, from: 260 + 50 * n, seconds: 0.22, to: 520 + 100 * n, level: 0.9 })),
  gain: () => tune([2, 4], 0.09, 0.25, 1.1),
  pair: () => tune([0, 2, 4, 7], 0.09, 0.45, 0.8),
  turn: () => tune([4, 7], 0.16, 0.6, 0.9),
  door: () => tune([0, 2, 4, 7, 9, 11, 14], 0.13, 0.9, 0.65),
  win: () => tune([0, 2, 4, 7, 7, 4, 7, 9, 11, 14], 0.15, 0.7, 0.8),
};

/** @type {WeakMap<BaseAudioContext, number>} */
const freeFrom = new WeakMap();

/**
 * @param {BaseAudioContext} audio
 * @param {string} name
 */
export function play(audio, name, count = 0) {
  const begins = Math.max(audio.currentTime, freeFrom.get(audio) ?? 0);
  freeFrom.set(audio, begins + APART);
  for (const { at, from, seconds, to = from, wave = "sine", level = 1 } of SOUNDS[name](count)) {
    const start = begins + at;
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
}
