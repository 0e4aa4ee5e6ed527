// The page with a teacher's key, which she can copy, share and save.
import "../js/share.js";
import "../js/saving.js";
