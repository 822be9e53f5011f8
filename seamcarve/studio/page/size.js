// The size: its fields, the shapes, and what it took to get there.
import { commit, resize } from "./history.js";
import { current } from "./replies.js";
import { byId, sameSize, SIDES, state, update, wanted, watch, withSide } from "./state.js";

const [tally, warning] = ["tally", "warning"].map(byId);

// Pixels from "500", "500 px" or "80%". Read here, so that no edit ever holds a size that is none.
function lengthOf(text, side) {
  const { [side]: full, maxSide } = state.edit.picture;
  const [, pixels, percent] = text.match(/^(?:(\d+) *(?:px)?|(\d*\.?\d+) *%)$/i) ?? [];
  const length = percent > 0 ? Math.max(1, Math.round((full * percent) / 100)) : text ? Number(pixels) : full;
  if (!length) throw new Error(`“${text}” is not a ${side}. Type pixels, as in 400, or a percentage, as in 80%.`);
  if (length > maxSide) throw new Error(`a ${side} of ${length} is over the limit of ${maxSide} pixels.`);
  return length;
}

const differs = (side) => byId(side).value !== String(wanted()[side]);
export const isTyping = () => Boolean(state.edit) && SIDES.some(differs);

function showSize() {
  // Writing the same value again would drop the selection that focus has made.
  for (const side of SIDES.filter(differs)) byId(side).value = wanted()[side];
}

export function revertTyping() {
  showSize();
  update({ typo: null });
}

function enter(side) {
  if (!differs(side)) return void (state.typo?.side === side && update({ typo: null }));
  try {
    resize(withSide(side, lengthOf(byId(side).value.trim(), side)));
    showSize();
  } catch ({ message }) {
    update({ typo: { side, message } });
  }
}

for (const side of SIDES) {
  const field = byId(side);
  field.addEventListener("focus", () => field.select());
  field.addEventListener("blur", () => enter(side));
  field.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    enter(side);
    if (state.typo?.side === side) field.select();
    else field.blur(); // The next key is a shortcut.
  });
  watch(["typo"], ({ typo }) => (field.ariaInvalid = typo?.side === side));
}

// What was typed is entered before a press begins a gesture, or finds out whether its button is enabled.
addEventListener("pointerdown", ({ target }) => SIDES.map(byId).forEach((field) => field !== target && field.blur()), true);

watch(["dragged"], revertTyping);
watch(["typo"], ({ typo }) => typo || showSize());

for (const button of document.querySelectorAll("[data-aspect]")) {
  const { aspect } = button.dataset;
  button.addEventListener("click", () => resize(state.edit.picture.aspects[aspect], aspect));
  watch([], ({ edit }) => (button.ariaPressed = edit.aspect === aspect));
}

byId("free").addEventListener("click", () => commit({ aspect: null }));
watch([], ({ edit }) => (byId("free").ariaPressed = !edit.aspect));

byId("reset").addEventListener("click", () => resize(state.edit.picture, null));
watch([], ({ edit }) => (byId("reset").disabled = !edit.aspect && sameSize(edit, edit.picture)));

const sentence = (note) => `${note[0].toUpperCase()}${note.slice(1)}.`;

watch(["replies", "dragged"], ({ edit }) => {
  const reply = current("after");
  // Until the next result is in, these keep their room, or the tools would jump at each stroke.
  tally.style.minHeight = reply ? "" : `${tally.getBoundingClientRect().height}px`;
  tally.textContent = reply ? (reply.value?.tally ?? "There is no result.") : "Working…";
  warning.style.visibility = reply ? "" : "hidden";
  if (!reply) return;
  warning.firstElementChild.textContent = reply.value?.report.notes.map(sentence).join(" ") ?? "";
  warning.hidden = !warning.firstElementChild.textContent;
  byId("pad-instead").hidden = Boolean(edit.pad) || edit.method !== "auto";
});

byId("pad-instead").addEventListener("click", () => commit({ pad: "blur" }));
