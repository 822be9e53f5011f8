// Each module wires up its own part of the page. They hear of a change in this order.
import "./opening.js";
import "./stage.js";
import "./picture.js";
import "./handles.js";
import "./paint.js";
import "./panel.js";
import "./saving.js";
import "./messages.js";
import "./keys.js";
import "./refresh.js";
