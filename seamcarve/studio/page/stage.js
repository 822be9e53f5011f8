// How large the picture is on screen: fitting, zooming and panning.
import { onDrag } from "./gestures.js";
import { byId, state, update, wanted, watch } from "./state.js";

const LARGEST_FIT = 2;
const LARGEST_ZOOM = 16;
const STEP = Math.SQRT2;

const [viewport, board, outline, frame, fitButton] = ["viewport", "board", "outline", "frame", "zoom-fit"].map(byId);

const shown = (edit) => (state.view === "after" ? edit : edit.picture);

// The original stays in view as an outline. A drag counts only once it ends, or the scale would
// change under the pointer.
function extent() {
  const [{ width, height }, { picture }] = [shown(state.edit), state.edit];
  return { width: Math.max(width, picture.width), height: Math.max(height, picture.height) };
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function fit() {
  const { width, height } = extent();
  const margin = 2 * parseFloat(getComputedStyle(board).paddingTop);
  const room = (length) => Math.max(length - margin, margin);
  return Math.min(room(viewport.offsetWidth) / width, room(viewport.offsetHeight) / height, LARGEST_FIT);
}

export const scale = () => state.zoom ?? fit();

function layOut() {
  if (!state.edit) return;
  document.body.classList.remove("empty");
  const [whole, factor, [x, y]] = [extent(), scale(), middleOf(frame)];
  board.style.minWidth = `${whole.width * factor}px`;
  board.style.minHeight = `${whole.height * factor}px`;
  for (const [element, size] of [[outline, state.edit.picture], [frame, shown(wanted())]]) {
    element.style.width = `${size.width * factor}px`;
    element.style.height = `${size.height * factor}px`;
  }
  viewport.classList.toggle("fitted", state.zoom === null);
  frame.classList.toggle("magnified", factor >= 4);
  fitButton.textContent = `${Math.round(factor * 100)}%`;
  // The board grows from its corner, and the picture must not move with it.
  const [movedX, movedY] = middleOf(frame);
  viewport.scrollBy(movedX - x, movedY - y);
}

// Whatever is at one place on the screen stays there, or goes to another.
function zoomBy(factor, [x, y] = middleOf(viewport), [toX, toY] = [x, y]) {
  const before = frame.getBoundingClientRect();
  const zoom = Math.min(scale() * factor, LARGEST_ZOOM);
  update({ zoom: zoom > fit() * 1.001 ? zoom : null });
  const after = frame.getBoundingClientRect();
  const grown = after.width / before.width;
  viewport.scrollBy(after.x + (x - before.x) * grown - toX, after.y + (y - before.y) * grown - toY);
}

byId("zoom-in").addEventListener("click", () => zoomBy(STEP));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / STEP));
fitButton.addEventListener("click", () => update({ zoom: null }));

// A pinch on a trackpad arrives as the wheel with Ctrl.
viewport.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(STEP ** Math.max(-1, Math.min(-event.deltaY / 40, 1)), [event.clientX, event.clientY]);
  },
  { passive: false },
);

// Two fingers pan and zoom, and take back whatever the first of them had begun.
let pinch = null;
function followFingers(event) {
  const [a, b] = [...event.touches].filter(({ target }) => viewport.contains(target));
  const last = pinch;
  pinch = b && {
    span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    middle: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
  };
  if (!pinch) return;
  if (event.cancelable) event.preventDefault(); // Or the browser would zoom the whole page.
  state.gesture?.cancel();
  if (last && event.type === "touchmove") zoomBy(pinch.span / last.span, last.middle, pinch.middle);
}
for (const type of ["touchstart", "touchmove", "touchend"]) viewport.addEventListener(type, followFingers, { passive: false });

function pan(down) {
  let last = down;
  return {
    move(event) {
      viewport.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    },
  };
}

const holdSpace = (held) => viewport.classList.toggle("panning", held);
addEventListener("keydown", (event) => {
  if (event.key !== " " || event.target.matches(".sides input")) return;
  holdSpace(true);
  if (event.target.matches("body, #viewport, .handle")) event.preventDefault(); // Or it would scroll.
});
addEventListener("keyup", ({ key }) => key === " " && holdSpace(false));
addEventListener("blur", () => holdSpace(false));

// Space or the middle button pans whatever lies under the pointer, and the browser must not scroll too.
const overrides = ({ button }) => button === 1 || viewport.matches(".panning");
onDrag(viewport, (down) => overrides(down) && pan(down), { capture: true, buttons: [0, 1] });
viewport.addEventListener("mousedown", (down) => down.button === 1 && down.preventDefault());
// So does a drag that nothing else wants. A finger scrolls by itself, and so does a scroll bar.
onDrag(viewport, (down) => down.pointerType !== "touch" && down.target !== viewport && pan(down));

new ResizeObserver(layOut).observe(viewport);
watch(["dragged", "view", "zoom"], layOut);
