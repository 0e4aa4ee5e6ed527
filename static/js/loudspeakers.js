// Whether this page is the TV, and what a TV in the same place sounds and says instead of it.
export const isTv = Boolean(document.querySelector("#line[data-tv]"));

/** Somebody has said that they cannot hear the TV from here. */
const isAfar = () => Boolean(document.querySelector('#afar-switch[aria-pressed="true"]'));

const loudspeaker = () => (isAfar() ? undefined : document.getElementById("calls")?.dataset.loudspeaker);

export const tvSounds = () => Boolean(loudspeaker());

/** Many TVs have no voice for the language. They only sound. */
export const tvSpeaks = () => loudspeaker() === "speaks";
