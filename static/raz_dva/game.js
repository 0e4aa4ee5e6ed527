// What each event of a race looks like.
import { rolled, solved, sorted, starts, tied } from "./dice.js";
import { carried, caught, freed, home, slid, stayed, walked } from "./pawns.js";

export { countOut as settled } from "./dots.js";

/** While an event plays, the speech bubble repeats what the live region has just said about it. */
const spoken = (animate) => (event, show) => {
  if (show.sentence) show.room.querySelector(".prompt p").textContent = show.sentence;
  return animate(event, show);
};

const told = { tied, starts, solved, sorted, walked, stayed, slid, caught, freed, carried, home };

export const events = {
  rolled, // Its sentence would give the dice away before they land.
  ...Object.fromEntries(Object.entries(told).map(([type, animate]) => [type, spoken(animate)])),
};
