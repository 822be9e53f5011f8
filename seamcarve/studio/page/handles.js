// Moving the picture's edges, with a pointer or with the arrow keys.
import { beginGesture, onDrag } from "./gestures.js";
import { resize } from "./history.js";
import { scale } from "./stage.js";
import { byId, sameSize, sizeText, state, update, wanted, watch, withSide } from "./state.js";

const ARROWS = {
  width: { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 },
  height: { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 },
};

// A size that was typed may lie outside what can be dragged to.
function reach(side) {
  const [full, now] = [state.edit.picture[side], state.edit[side]];
  return [Math.min(Math.ceil(full / 10), now), Math.max(2 * full, now)];
}

function move(side, length) {
  const [least, most] = reach(side);
  update({ dragged: withSide(side, Math.max(least, Math.min(Math.round(length), most))) });
}

const cancel = () => update({ dragged: null });
const end = () => (sameSize(wanted(), state.edit) ? cancel() : resize(state.dragged));

for (const handle of document.querySelectorAll(".handle")) {
  const { side, sign } = handle.dataset;
  const position = (event) => (side === "width" ? event.clientX : event.clientY);

  onDrag(handle, (down) => {
    // The picture is centred, so the opposite edge moves as far again.
    const [start, rate] = [state.edit[side], (2 * sign) / scale()];
    return { move: (event) => move(side, start + rate * (position(event) - position(down))), end, cancel };
  });

  handle.addEventListener("keydown", (event) => {
    const direction = ARROWS[side][event.key];
    if (!direction) return;
    event.preventDefault();
    if (!state.gesture) {
      const { finish, signal } = beginGesture({ end, cancel });
      handle.addEventListener("keyup", ({ key }) => ARROWS[side][key] && finish(), { signal });
      handle.addEventListener("blur", finish, { signal });
    }
    move(side, wanted()[side] + direction * (event.shiftKey ? 10 : 1));
  });

  watch(["view", "result", "dragged"], ({ view, result }) => {
    handle.hidden = view !== "after" || !result;
    if (handle.role !== "slider") return;
    [handle.ariaValueMin, handle.ariaValueMax] = reach(side);
    handle.ariaValueNow = wanted()[side];
  });
}

watch(["dragged"], ({ dragged }) => {
  byId("readout").hidden = !dragged;
  if (dragged) byId("readout").value = sizeText(dragged);
});
