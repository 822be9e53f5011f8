// The fields, switches and hints around the picture.
import { commit, resize } from "./edits.js";
import { sameSize, state, update, watch } from "./state.js";

const TOOL_HINTS = {
  resize: "Drag any edge of the result.",
  protect: "Paint what must stay exactly as it is.",
  remove: "Paint over an object to take it out.",
  erase: "Rub out paint of either colour.",
};
const METHOD_HINTS = {
  auto: "Keeps the subject whole: carves what it can, then crops or scales.",
  carve: "Seams only, however far it has to go.",
};
const MEANS = { seams: "carved", cropped: "cropped", scaled: "scaled" };

const byId = (id) => document.getElementById(id);

function radios(name, current, choose) {
  for (const radio of document.getElementsByName(name)) {
    // Arrow keys click too, and Resize must lead back to the result even when it is already chosen.
    radio.addEventListener("click", () => choose(radio.value));
    watch([name, "edit"], () => (radio.checked = radio.value === current()));
  }
}

// Masks refer to the original, so no brush is ever in hand over the result.
radios("view", () => state.view, (view) => update({ view, tool: view === "after" ? "resize" : state.tool }));
radios("tool", () => state.tool, (tool) =>
  update({ tool, view: tool === "resize" ? "after" : state.view === "after" ? "before" : state.view }),
);
for (const name of ["method", "energy"]) radios(name, () => state.edit?.[name], (value) => commit({ [name]: value }));

for (const side of ["width", "height"]) {
  const field = byId(side);
  let typing = false;
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => (typing = true));
  field.addEventListener("blur", () => (typing = false));
  field.addEventListener("change", () => {
    typing = false;
    // The other side may have just been typed, and not yet have come back as a size.
    const { aspect, ...typed } = state.edit.request;
    resize({ ...state.size, ...typed, [side]: field.value.trim() || state.picture[side] });
  });
  watch(["size"], ({ size }) => {
    // Writing the same value again would drop the selection that focus has made.
    if (size && !typing && field.value !== String(size[side])) field.value = size[side];
  });
}

for (const button of document.querySelectorAll("[data-aspect]")) {
  const { aspect } = button.dataset;
  button.addEventListener("click", () => resize({ aspect }));
  watch(["edit"], ({ edit }) => (button.ariaPressed = edit?.request.aspect === aspect));
}

byId("reset").addEventListener("click", () => resize({}));
byId("clear").addEventListener("click", () => commit({ strokes: [] }));
byId("brush").addEventListener("input", ({ target }) => update({ brush: target.valueAsNumber }));

watch(["brush"], ({ brush }) => (byId("brush").value = brush));
watch(["tool"], ({ tool }) => (byId("tool-hint").textContent = TOOL_HINTS[tool]));
watch(["edit"], ({ edit }) => {
  if (!edit) return;
  byId("reset").disabled = !Object.keys(edit.request).length;
  byId("clear").disabled = !edit.strokes.length;
  byId("method-hint").textContent = METHOD_HINTS[edit.method];
});

watch(["replies", "size"], ({ replies: { after }, size }) => {
  if (!after || !sameSize(after.size, size)) return void (byId("tally").textContent = "Showing a quick preview.");
  const used = Object.entries(MEANS).filter(([means]) => after.tally[means]);
  const amounts = used.map(([means, verb]) => `${after.tally[means]} px ${verb}`);
  byId("tally").textContent = amounts.join(" · ") || "The original size.";
});
