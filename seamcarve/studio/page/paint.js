// The brushes. Strokes are kept in the picture's own pixels, and the server makes masks of them.
import { commit } from "./edits.js";
import { onDrag } from "./pointer.js";
import { scale } from "./stage.js";
import { state, watch } from "./state.js";

const COLOURS = { protect: "#10e090", remove: "#ff2050", erase: "#000" };
const LAYER_SIDE = 2400;

const layer = document.getElementById("paint");
const cursor = document.getElementById("cursor");
const context = layer.getContext("2d");
let strokesMade = 0;

function draw({ brush, radius }, points) {
  context.globalCompositeOperation = brush === "erase" ? "destination-out" : "source-over";
  context.fillStyle = context.strokeStyle = COLOURS[brush];
  context.lineWidth = 2 * radius;
  context.lineCap = context.lineJoin = "round";
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.stroke();
  context.beginPath();
  context.arc(...points[0], radius, 0, 2 * Math.PI);
  context.fill();
}

function pointOf({ clientX, clientY }) {
  const { x, y, width } = layer.getBoundingClientRect();
  return [clientX - x, clientY - y].map((offset) => Math.round((10 * offset * state.picture.width) / width) / 10);
}

onDrag(layer, (down) => {
  const points = [pointOf(down)];
  const stroke = { id: ++strokesMade, brush: state.tool, radius: state.brush / 2 / scale(), points };
  draw(stroke, points);
  document.body.classList.add("painting");
  return {
    move(event) {
      points.push(pointOf(event));
      draw(stroke, points.slice(-2));
    },
    end() {
      document.body.classList.remove("painting");
      commit({ strokes: [...state.edit.strokes, stroke] });
    },
  };
});

watch(["edit"], ({ picture, edit }) => {
  if (!picture) return;
  const factor = LAYER_SIDE / Math.max(picture.width, picture.height);
  layer.width = Math.ceil(picture.width * factor);
  layer.height = Math.ceil(picture.height * factor);
  context.scale(layer.width / picture.width, layer.height / picture.height);
  for (const stroke of edit.strokes) draw(stroke, stroke.points);
});

watch(["view", "tool", "brush"], ({ view, tool, brush }) => {
  // Before with no brush in hand is for comparing, and paint would be in the way.
  layer.hidden = view === "after" || (view === "before" && tool === "resize");
  layer.classList.toggle("brushing", tool !== "resize");
  cursor.style.width = `${brush}px`;
  if (tool === "resize") cursor.hidden = true;
});

// Strokes live only in the page.
addEventListener("beforeunload", (event) => state.edit?.strokes.length && event.preventDefault());

layer.addEventListener("pointermove", ({ clientX, clientY }) => {
  Object.assign(cursor.style, { left: `${clientX}px`, top: `${clientY}px` });
  cursor.hidden = false;
});
layer.addEventListener("pointerleave", () => (cursor.hidden = true));
