// What each event of a hunt looks like.
import { spoken } from "../js/speech.js";
import { rolled } from "./die.js";
import { slept, woke } from "./eye.js";
import { chose, crept, returned, stuck, walked, won } from "./figures.js";
import * as grid from "./grid.js";
import { noteTheLobby, openIfFirst } from "./opening.js";
import { placed } from "./places.js";
import "./pull.js";
import { drew, paired, stole, took } from "./socks.js";
import { done, peeked, searched, swapped } from "./tiles.js";
import { ate, gave, left, lost } from "./together.js";

export { confide, firstStop } from "./grid.js";
export { keepWatch as settled } from "./lookout.js";

export function label(room) {
  grid.label(room);
  openIfFirst(room);
  // The hints have waited to see whether a story begins.
  if (room.querySelector("[data-opening=children]")) document.dispatchEvent(new Event("interrupted"));
}

export function unlabel() {
  grid.unlabel();
  noteTheLobby();
}

export const events = {
  // These speak once the die has landed, the monster is lifted, the sock is out or the tile has turned.
  ...{ rolled, woke, slept, drew },
  ...placed({ searched, ...spoken({ crept, peeked, swapped, walked }) }),
  ...spoken({ chose, stuck, done, stole, returned, took, paired, won, ate, gave, left, lost }),
};

// A peek sounds the same whatever it finds.
export const sounds = {
  ...{ rolled: "dice", stole: "slide", took: "gain", paired: "pair" },
  ...{ gave: "gain", lost: "burp" },
  ...{ peeked: "flip", searched: "flip", swapped: "flip" },
};
