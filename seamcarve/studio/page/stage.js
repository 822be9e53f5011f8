// How large the picture is on screen: fitting, zooming and panning.
import { onDrag } from "./pointer.js";
import { state, update, watch } from "./state.js";

const LARGEST_FIT = 2;
const LARGEST_ZOOM = 16;
const STEP = Math.SQRT2;

const [viewport, board, outline, frame, fitButton] = ["viewport", "board", "outline", "frame", "zoom-fit"].map((id) =>
  document.getElementById(id),
);

// The original stays in view as an outline, so the scale holds still while the picture shrinks.
function extent() {
  const { picture, size, view } = state;
  const shown = view === "after" ? size : picture;
  return { shown, width: Math.max(shown.width, picture.width), height: Math.max(shown.height, picture.height) };
}

function fit() {
  const { width, height } = extent();
  const margin = 2 * parseFloat(getComputedStyle(board).paddingTop);
  const room = (length) => Math.max(length - margin, margin);
  return Math.min(room(viewport.offsetWidth) / width, room(viewport.offsetHeight) / height, LARGEST_FIT);
}

export const scale = () => state.zoom ?? fit();

function layOut() {
  if (!state.picture) return;
  const [whole, factor] = [extent(), scale()];
  for (const [element, size] of [[board, whole], [outline, state.picture], [frame, whole.shown]]) {
    element.style.width = `${size.width * factor}px`;
    element.style.height = `${size.height * factor}px`;
  }
  viewport.classList.toggle("fitted", state.zoom === null);
  frame.classList.toggle("magnified", factor >= 4);
  fitButton.textContent = `${Math.round(factor * 100)}%`;
}

// Whatever is under the pointer, or else in the middle, stays where it is.
function zoomBy(factor, pointer) {
  const port = viewport.getBoundingClientRect();
  const [x, y] = pointer ?? [port.x + port.width / 2, port.y + port.height / 2];
  const before = frame.getBoundingClientRect();
  const zoom = Math.min(scale() * factor, LARGEST_ZOOM);
  update({ zoom: zoom > fit() * 1.001 ? zoom : null });
  const after = frame.getBoundingClientRect();
  const grown = after.width / before.width;
  viewport.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
}

document.getElementById("zoom-in").addEventListener("click", () => zoomBy(STEP));
document.getElementById("zoom-out").addEventListener("click", () => zoomBy(1 / STEP));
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

// A finger scrolls by itself, and so does a scroll bar.
onDrag(viewport, ({ pointerType, target }) =>
  pointerType !== "touch" && target !== viewport && { move: (event) => viewport.scrollBy(-event.movementX, -event.movementY) },
);

new ResizeObserver(layOut).observe(viewport);
watch(["picture", "size", "view", "zoom"], layOut);
