// All that a room's page runs on a TV.
import "../page.js";
import "../room.js";
import "../tv_sound.js";
