// Shortcuts. A key clicks the control that names it.
import { chordOf, shortcutOf } from "./chords.js";
import { isTyping, revertTyping } from "./size.js";
import { byId, state, update } from "./state.js";

const BRUSH_KEYS = { "[": "stepDown", "]": "stepUp" };

addEventListener("keydown", (event) => {
  const chord = chordOf(event);
  const inField = event.target.matches(".sides input");
  if (event.altKey || (inField && chord.length === 1)) return;
  const control = shortcutOf(event);
  // Even if nothing comes of it: the browser's own undo would put an old size back in a field.
  if (control) event.preventDefault();
  if (state.gesture) {
    if (chord === "ESCAPE") state.gesture.cancel();
  } else if (["ESCAPE", "Control+Z"].includes(chord) && isTyping()) {
    revertTyping();
  } else if (control && (state.edit || control.matches(".open"))) {
    if (inField) event.target.blur(); // Which commits what was typed.
    if (!(event.repeat && control.id === "download")) control.click();
  } else if (chord in BRUSH_KEYS) {
    byId("brush")[BRUSH_KEYS[chord]]();
    update({ brush: byId("brush").valueAsNumber });
  }
});
