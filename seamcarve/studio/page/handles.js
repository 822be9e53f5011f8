// Moving the picture's edges, with a pointer or with the arrow keys.
import { resize } from "./edits.js";
import { onDrag } from "./pointer.js";
import { scale } from "./stage.js";
import { sizeText, state, update, watch } from "./state.js";

const ARROWS = {
  width: { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 },
  height: { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 },
};

const readout = document.getElementById("readout");
let began = null;

// A size that was typed may lie outside what can be dragged to.
function reach(side) {
  const [full, now] = [state.picture[side], (began ?? state.size)[side]];
  return [Math.min(Math.ceil(full / 10), now), Math.max(2 * full, now)];
}

function move(side, length) {
  began ??= state.size;
  const [least, most] = reach(side);
  update({ dragging: side, size: { ...state.size, [side]: Math.max(least, Math.min(Math.round(length), most)) } });
}

function release() {
  const { dragging, size } = state;
  if (dragging && size[dragging] !== began[dragging]) resize(size, { dragging: null });
  else update({ dragging: null });
  began = null;
}

for (const handle of document.querySelectorAll(".handle")) {
  const { side, sign } = handle.dataset;
  const position = (event) => (side === "width" ? event.clientX : event.clientY);

  onDrag(handle, (down) => {
    // The picture is centred, so the opposite edge moves as far again.
    const [start, rate] = [state.size[side], (2 * sign) / scale()];
    return { move: (event) => move(side, start + rate * (position(event) - position(down))), end: release };
  });

  handle.addEventListener("keydown", (event) => {
    const direction = ARROWS[side][event.key];
    if (!direction) return;
    event.preventDefault();
    move(side, state.size[side] + direction * (event.shiftKey ? 10 : 1));
  });
  handle.addEventListener("keyup", (event) => ARROWS[side][event.key] && release());
  handle.addEventListener("blur", () => state.dragging === side && !handle.matches(":active") && release());

  watch(["view", "replies", "size"], ({ view, replies, size }) => {
    handle.hidden = view !== "after" || !replies[side];
    if (handle.hidden || handle.role !== "slider") return;
    [handle.ariaValueMin, handle.ariaValueMax] = reach(side);
    handle.ariaValueNow = size[side];
  });
}

watch(["dragging", "size"], ({ dragging, size, picture }) => {
  readout.hidden = !dragging;
  if (dragging) readout.value = `${sizeText(size)}  ·  ${Math.round((100 * size[dragging]) / picture[dragging])}%`;
});
