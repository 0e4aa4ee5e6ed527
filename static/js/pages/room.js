// All that a room's page runs on a player's device.
import "../page.js";
import "../room.js";
import "../unfolding.js";
import "../flat.js";
import "../hints.js";
import "../lobby.js";
import "../../keepsakes/playroom.js";
import "../../keepsakes/toys.js";
import "../../keepsakes/wardrobe.js";
