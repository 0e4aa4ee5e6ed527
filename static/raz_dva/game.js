// What each event of a race looks like.
import { rolled, solved, sorted, starts, tied } from "./dice.js";
import { carried, caught, freed, home, slid, stayed, walked } from "./pawns.js";

export { countOut as settled } from "./dots.js";

export const events = {
  rolled, tied, starts, solved, sorted, walked, stayed, slid, caught, freed, carried, home,
};
