// The switches and hints around the picture.
import { focusOn } from "./focus.js";
import { commit } from "./history.js";
import { byId, state, update, watch } from "./state.js";

const TOOL_HINTS = {
  resize: "Drag any edge of the result.",
  focus: "Click what matters most, or drag a box around it.",
  protect: "Paint what must stay whole. Auto may scale it evenly.",
  remove: "Paint over what must go.",
  erase: "Rub out paint of either colour.",
};
const METHOD_HINTS = {
  auto: "Keeps the subject whole if it can, by seams, cropping and scaling.",
  crop: "A crop and an even scale, and nothing else.",
  carve: "Seams only, however far it has to go.",
};

function radios(name, chosen, choose) {
  for (const radio of document.getElementsByName(name)) {
    // Arrow keys click too, and Resize must lead back to the result even when it is already chosen.
    radio.addEventListener("click", () => choose(radio.value));
    watch([name], () => (radio.checked = radio.value === chosen()));
  }
}

// Masks refer to the original, so no brush is ever in hand over the result.
export const takeTool = (tool) =>
  update({ tool, view: tool === "resize" ? "after" : state.view === "after" ? "before" : state.view });

radios("tool", () => state.tool, takeTool);
radios("view", () => state.view, (view) => update({ view, tool: view === "after" ? "resize" : state.tool }));
for (const name of ["method", "energy", "removal", "subject"]) {
  radios(name, () => state.edit[name] ?? "", (value) => commit({ [name]: value || null }));
}

const colour = byId("colour");
const padding = () => (state.edit.pad?.startsWith("#") ? "colour" : (state.edit.pad ?? ""));
radios("pad", padding, (kind) => commit({ pad: kind === "colour" ? colour.value : kind || null }));
colour.addEventListener("change", () => commit({ pad: colour.value }));

const showFocus = focusOn(byId("target"), (focus) => commit({ focus }));
watch([], ({ edit }) => showFocus(edit.focus));
byId("clear-focus").addEventListener("click", () => commit({ focus: null }));

byId("format").addEventListener("change", ({ target }) => commit({ format: target.value }));
byId("clear").addEventListener("click", () => commit({ paint: [] }));
byId("brush").addEventListener("input", ({ target }) => update({ brush: target.valueAsNumber }));

watch(["brush"], ({ brush }) => (byId("brush").value = brush));

// A switch is shown only while it can make a difference.
watch(["tool"], ({ edit, tool }) => {
  const [auto, carve] = ["auto", "carve"].map((method) => edit.method === method);
  const shown = {
    target: tool === "focus" && !carve,
    "clear-focus": tool === "focus" && edit.focus,
    "load-mask": tool === "protect" || tool === "remove",
    "removal-row": tool === "remove" || edit.paint.some(({ brush }) => brush === "remove"),
    "pad-row": auto,
    "colour-row": auto && padding() === "colour",
    "subject-row": !carve && edit.picture.hasModel,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  byId("tool-hint").textContent = tool === "focus" && carve ? "Carve knows of no focus. Choose Auto or Crop." : TOOL_HINTS[tool];
});

watch([], ({ edit }) => {
  byId("clear").disabled = !edit.paint.length;
  byId("method-hint").textContent = METHOD_HINTS[edit.method];
  if (padding() === "colour") colour.value = edit.pad;
  const formats = Object.entries(edit.picture.formats);
  byId("format").replaceChildren(...formats.map(([extension, name]) => new Option(name, extension)));
  byId("format").value = edit.format;
});
