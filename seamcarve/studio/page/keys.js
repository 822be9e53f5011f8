// Shortcuts. A control names its own in aria-keyshortcuts, and the key then clicks it.
import { state, update } from "./state.js";

const BRUSH_KEYS = { "[": "stepDown", "]": "stepUp" };

function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key === "+" ? "Plus" : key.toUpperCase();
  return ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${name}` : name;
}

addEventListener("keydown", (event) => {
  const chord = chordOf(event);
  const inField = event.target.matches("input:not([type])");
  if (event.altKey || state.dragging || (inField && !["Control+S", "Control+O"].includes(chord))) return;
  const control = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) =>
    each.getAttribute("aria-keyshortcuts").split(" ").includes(chord),
  );
  if (control && (state.picture || control.matches(".open"))) {
    event.preventDefault();
    if (inField) event.target.blur(); // Which commits what was typed.
    control.click();
  } else if (chord in BRUSH_KEYS) {
    const slider = document.getElementById("brush");
    slider[BRUSH_KEYS[chord]]();
    update({ brush: slider.valueAsNumber });
  }
});
