// What the canvas shows: a still from the server or, until the true result is in, a draft.
import { bestSide, gathered, imageOf } from "./draft.js";
import { sameSize, watch } from "./state.js";

const canvas = document.getElementById("picture");
const inset = document.getElementById("inset");
const drawn = new Map();

function put(target, image) {
  if (drawn.get(target) === image) return;
  drawn.set(target, image);
  target.width = image?.width ?? 1;
  target.height = image?.height ?? 1;
  if (image) target.getContext("2d").putImageData(image, 0, 0);
}

function choose({ view, replies, size, dragging }) {
  if (view !== "after") {
    const kind = [view, "before"].find((name) => replies[name]);
    return [kind, kind && imageOf(replies[kind])];
  }
  if (replies.after && sameSize(replies.after.size, size)) return ["after", imageOf(replies.after)];
  const side = dragging ?? bestSide(replies, size);
  return side ? ["draft", gathered(replies[side], side, size[side])] : [];
}

watch(["view", "replies", "size"], (state) => {
  const [kind, image] = choose(state);
  put(canvas, image);
  canvas.dataset.shows = kind ?? "nothing";
});

// Paint goes on the original, so what it does to the result is shown in a corner.
watch(["tool", "replies", "failure"], ({ tool, replies, failure }) => {
  inset.hidden = tool === "resize" || !replies.after || Boolean(failure);
  if (!inset.hidden) put(inset.querySelector("canvas"), imageOf(replies.after));
});
