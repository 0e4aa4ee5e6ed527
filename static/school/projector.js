// Nobody touches the projector's computer during a lesson.
import { keepAwake } from "../js/awake.js";
import "./live.js";

keepAwake();
