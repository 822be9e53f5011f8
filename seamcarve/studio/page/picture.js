// What the canvas shows: the server's picture for the view or, until the result is in, a draft of it.
import { draw } from "./draw.js";
import { current, failure } from "./replies.js";
import { byId, watch } from "./state.js";

const canvas = byId("picture");
const inset = byId("inset");
const drawn = new Map();

function put(target, reply) {
  if (drawn.get(target) === reply) return;
  drawn.set(target, reply);
  draw(target, reply);
}

function choose({ view, replies, result, dragged }) {
  const fresh = (job) => current(job)?.value && [job, current(job).value];
  if (view !== "after") return fresh(view) ?? fresh("before") ?? ["nothing"];
  if (failure()) return ["failed", result];
  // A drag is a few pixels ahead of its last draft, which alone is ever stretched to fit.
  const following = dragged && !replies.draft?.error;
  return fresh("after") ?? fresh("draft") ?? [following ? "following" : "earlier", result];
}

watch(["view", "replies", "dragged"], (state) => {
  const [kind, reply] = choose(state);
  put(canvas, reply);
  canvas.dataset.shows = kind;
});

// Paint goes on the original, so what it does to the result is shown in a corner.
watch(["tool", "replies"], ({ tool, result }) => {
  inset.hidden = tool === "resize" || !result || Boolean(failure());
  if (!inset.hidden) put(inset.querySelector("canvas"), result);
});
