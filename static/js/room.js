// Starts everything that a room's page does.
import { connect } from "./connection.js";
import "./forms.js";
import "./reactions.js";
import "./saving.js";
import "./share.js";

connect();
