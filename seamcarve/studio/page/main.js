// Each module wires up its own part of the page.
import "./stage.js";
import "./picture.js";
import "./handles.js";
import "./paint.js";
import "./size.js";
import "./panel.js";
import "./saving.js";
import "./messages.js";
import "./keys.js";
import { start } from "./opening.js";

start();
