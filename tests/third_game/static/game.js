export const events = {};
export const sounds = {};
export const firstStop = (room) => room.querySelector("button");
