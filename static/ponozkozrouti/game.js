// What each event of a hunt looks like.
import { spoken } from "../js/speech.js";
import { rolled } from "./die.js";
import { chose, crept, returned, slept, stuck, walked, woke, won } from "./figures.js";
import { drew, paired, stole, took } from "./socks.js";
import { done, peeked, searched, swapped } from "./tiles.js";

export { confide, firstStop, label, unlabel } from "./grid.js";

export const events = {
  // These two speak once the die has landed or the tile has turned.
  rolled,
  searched,
  ...spoken({ chose, stuck, crept, woke, slept, peeked, done, stole, swapped }),
  ...spoken({ walked, returned, drew, took, paired, won }),
};

// A peek sounds the same whatever it finds.
export const sounds = {
  ...{ rolled: "dice", woke: "wake", slept: "snore", stole: "slide", drew: "gain", took: "gain", paired: "pair" },
  ...{ peeked: "flip", searched: "flip", swapped: "flip" },
};
