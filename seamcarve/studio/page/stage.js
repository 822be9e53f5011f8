// How large the picture is on screen: fitting, zooming and panning.
import { onDrag } from "./gestures.js";
import { byId, state, update, wanted, watch } from "./state.js";

const LARGEST_FIT = 2;
const LARGEST_ZOOM = 16;
const STEP = Math.SQRT2;

const [viewport, board, outline, frame, fitButton] = ["viewport", "board", "outline", "frame", "zoom-fit"].map(byId);

// The original stays in view as an outline, so the scale holds still while the picture shrinks.
function extent() {
  const { picture } = state.edit;
  const shown = state.view === "after" ? wanted() : picture;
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
  if (!state.edit) return;
  document.body.classList.remove("empty");
  const [whole, factor] = [extent(), scale()];
  for (const [element, size] of [[board, whole], [outline, state.edit.picture], [frame, whole.shown]]) {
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
