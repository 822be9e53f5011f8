// The brushes. Paint is kept in the picture's own pixels, and the server makes masks of it.
import { onDrag } from "./gestures.js";
import { commit } from "./history.js";
import { ask } from "./server.js";
import { scale } from "./stage.js";
import { byId, isBrush, SIDES, state, update, watch } from "./state.js";

const COLOURS = { protect: "#10e090", remove: "#ff2050", erase: "#000" };
// The server marks the pixels whose centres a stroke covers, and this always reaches one.
const LEAST_RADIUS = 0.75;

const [viewport, board, frame, layer, cursor] = ["viewport", "board", "frame", "paint", "cursor"].map(byId);
const context = layer.getContext("2d");
const maskImages = new WeakMap(); // By mark: a canvas, or null until it has come.
let unfinished = null;

const radius = () => Math.max(state.brush / 2 / scale(), LEAST_RADIUS);

function drawStroke({ brush, radius }, points) {
  context.globalCompositeOperation = brush === "erase" ? "destination-out" : "source-over";
  Object.assign(context, { strokeStyle: COLOURS[brush], lineWidth: 2 * radius, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  context.moveTo(points[0][0] - 0.01, points[0][1]); // A line of no length is not drawn.
  for (const point of points) context.lineTo(...point);
  context.stroke();
}

function drawMask(mark) {
  const { picture } = state.edit;
  if (!maskImages.has(mark)) fetchMask(picture, mark).then(redraw, (error) => update({ error }));
  context.globalCompositeOperation = "source-over";
  if (maskImages.get(mark)) context.drawImage(maskImages.get(mark), 0, 0, picture.width, picture.height);
}

// Rejects if the file is no mask for this picture.
export async function fetchMask(picture, mark, signal) {
  maskImages.set(mark, null);
  const { data, width, height } = await ask("layer", { picture, paint: [mark] }, signal);
  for (let at = 0; at < data.length; at += 4) data[at + 3] = data[at];
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.putImageData(new ImageData(data, width, height), 0, 0);
  Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: COLOURS[mark.brush] });
  pen.fillRect(0, 0, width, height);
  maskImages.set(mark, pen.canvas);
}

// The layer covers only the part of the picture that is in sight, so it is sharp at any zoom.
function redraw() {
  if (!state.edit || layer.hidden) return;
  const [whole, port] = [frame, viewport].map((each) => each.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((edge) => Math.max(0, port[edge] - whole[edge]));
  const [width, height] = [Math.min(whole.width - left, port.width), Math.min(whole.height - top, port.height)];
  for (const [name, length] of Object.entries({ left, top, width, height })) layer.style[name] = `${length}px`;
  [layer.width, layer.height] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  context.scale(layer.width / width, layer.height / height);
  context.transform(scale(), 0, 0, scale(), -left, -top);
  context.imageSmoothingEnabled = scale() < 1;
  for (const mark of [...state.edit.paint, unfinished].filter(Boolean)) {
    if (mark.points) drawStroke(mark, mark.points);
    else drawMask(mark);
  }
}

function pointOf({ clientX, clientY }) {
  const { x, y } = frame.getBoundingClientRect();
  return [clientX - x, clientY - y].map((offset) => Math.round((10 * offset) / scale()) / 10);
}

const liesBeside = ({ points, radius }, picture) =>
  SIDES.some(
    (side, axis) => points.every((point) => point[axis] < -radius) || points.every((point) => point[axis] > picture[side] + radius),
  );

onDrag(board, (down) => {
  if (!isBrush(state.tool)) return;
  const points = [pointOf(down)];
  const stroke = (unfinished = { id: crypto.randomUUID(), brush: state.tool, radius: radius(), points });
  drawStroke(stroke, points);
  return {
    move(event) {
      const [x, y] = pointOf(event);
      // Closer points would not show, and each costs the server a brush's worth of pixels.
      if (Math.hypot(x - points.at(-1)[0], y - points.at(-1)[1]) < stroke.radius / 8) return;
      points.push([x, y]);
      drawStroke(stroke, points.slice(-2));
    },
    end() {
      unfinished = null;
      if (!liesBeside(stroke, state.edit.picture)) commit({ paint: [...state.edit.paint, stroke] });
    },
    cancel() {
      unfinished = null;
      redraw();
    },
  };
});

watch(["view", "tool", "zoom"], ({ view, tool }) => {
  // Before with no brush in hand is for comparing, and paint would be in the way.
  layer.hidden = view === "after" || (view === "before" && tool === "resize");
  board.classList.toggle("brushing", isBrush(tool));
  if (!isBrush(tool)) cursor.hidden = true;
  redraw();
});
viewport.addEventListener("scroll", redraw);
new ResizeObserver(redraw).observe(viewport);

watch(["brush", "zoom"], () => (cursor.style.width = `${2 * radius() * scale()}px`));
board.addEventListener("pointermove", ({ clientX, clientY }) => {
  Object.assign(cursor.style, { left: `${clientX}px`, top: `${clientY}px` });
  cursor.hidden = !isBrush(state.tool);
});
board.addEventListener("pointerleave", () => (cursor.hidden = true));
watch(["gesture"], ({ gesture }) => document.body.classList.toggle("gesturing", Boolean(gesture)));
