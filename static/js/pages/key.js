// The page with the parents' key, which they can print and save.
import "../print.js";
import "../saving.js";
