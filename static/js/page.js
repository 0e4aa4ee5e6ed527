// Starts what every page does.
import "./dates.js";
import "./language.js";
