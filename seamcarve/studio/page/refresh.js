// Keep the replies up to date with the edit: one job at a time, the most needed first.
import { ask, question } from "./server.js";
import { otherSide, state, update, watch } from "./state.js";

const LABELS = {
  recipe: "Working",
  before: "Loading the picture",
  after: "Making the result",
  seams: "Drawing the seams",
  energy: "Measuring the energy",
  subject: "Finding the subject",
  width: "Finding seams to drag",
  height: "Finding seams to drag",
};

const settled = {}; // By job: { key, error } of the last one to end.
let running = null;

function bodyOf(job) {
  const { picture, energy } = question();
  if (job === "before" || job === "subject") return { picture };
  if (job === "energy") return { picture, energy };
  if (job !== "width" && job !== "height") return question();
  const other = otherSide(job);
  return question({ [other]: state.size[other] });
}

function needOf(job) {
  const body = bodyOf(job);
  // Each stroke is made on top of one history, so the last stands for them all.
  return { job, body, key: JSON.stringify([job, { ...body, strokes: body.strokes?.at(-1)?.id }]) };
}

const isDone = ({ job, key }) => settled[job]?.key === key;
const errorOf = (need) => isDone(need) && settled[need.job].error;

function needs() {
  if (state.dragging) return [needOf(state.dragging)];
  const first = state.replies.width ? [] : ["width"];
  return [...new Set(["recipe", ...first, state.view, "after", "width", "height", "before"])].map(needOf);
}

function advance() {
  if (!state.picture) return;
  // Only the server reads sizes such as 80% and 4:5.
  const recipe = needOf("recipe");
  if (!state.dragging && isDone(recipe) && !errorOf(recipe)) update({ size: state.replies.recipe.size });
  const needed = needs();
  // A draft that fails is only missed. The result fails likewise, and speaks of the real size.
  const failure = needed.filter(({ job }) => job !== "width" && job !== "height").map(errorOf).find(Boolean);
  if (!needed.some(({ key }) => key === running?.key)) {
    running?.controller.abort();
    const next = needed.find((need) => !isDone(need));
    running = next && { ...next, controller: new AbortController() };
    update({ refreshing: next ? { label: LABELS[next.job] } : null });
    if (next) run(running);
  }
  update({ failure: failure ?? null });
}

async function run({ job, body, key, controller: { signal } }) {
  const onProgress = (progress) => signal.aborted || update({ refreshing: { label: LABELS[job], ...progress } });
  const reply = await ask(job, body, signal, onProgress).catch((error) => error);
  if (signal.aborted) return;
  const failed = reply instanceof Error;
  settled[job] = { key, error: failed && reply };
  if (!failed) update({ replies: { ...state.replies, [job]: reply } });
  running = null;
  advance();
}

watch(["picture", "edit", "view", "dragging"], advance);
