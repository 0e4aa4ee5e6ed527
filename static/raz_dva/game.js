// What each event of a race looks like.
import { spoken } from "../js/speech.js";
import { rolled, solved, sorted, starts, tied } from "./dice.js";
import { carried, caught, freed, home, slid, stayed, walked } from "./pawns.js";

export { countOut as settled } from "./dots.js";

const told = { tied, starts, solved, sorted, walked, stayed, slid, caught, freed, carried, home };

export const events = {
  rolled, // Its sentence would give the dice away before they land.
  ...spoken(told),
};

export const sounds = { rolled: "dice", solved: "gain", slid: "slide", caught: "slide", freed: "pair", carried: "door", home: "pair" };
