// Keep the server's replies up to date with the edit: one job at a time, the most needed first.
import { ask } from "./server.js";
import { state, update, wanted, watch } from "./state.js";

const LABELS = {
  recipe: "Working",
  before: "Loading the picture",
  draft: "Making the result",
  after: "Making the result",
  seams: "Drawing the seams",
  energy: "Measuring the energy",
  subject: "Finding the subject",
};
const REST_MS = 250;

let running = null;

// The part of the edit that a job depends on.
function question(job) {
  const { format, ...edit } = wanted();
  const { picture, energy, subject } = edit;
  const parts = { recipe: state.edit, before: { picture }, energy: { picture, energy }, subject: { picture, subject } };
  return parts[job] ?? edit;
}

function keyOf(job) {
  const { picture, paint, ...rest } = question(job);
  // Each mark is made on top of one history, so the last stands for them all.
  return JSON.stringify([picture.number, paint?.at(-1)?.id, rest]);
}

// { value } or { error } for the edit as it stands, or nothing while that is awaited.
export const current = (job) => (state.replies[job]?.key === keyOf(job) ? state.replies[job] : undefined);

// A draft that fails is only missed. The result fails likewise, and speaks of the real size.
// The recipe is for the size that a drag began at, so it has no say until that ends.
export const failure = () => (!state.dragged && current("recipe")?.error) || current("after")?.error;

function needs() {
  const result = current("after") ? [] : ["draft", "after"];
  return state.dragged ? result : ["recipe", ...(state.view === "after" ? [] : [state.view]), ...result, "before"];
}

function advance() {
  const needed = needs().filter((job) => !current(job));
  // A draft that gave way to every move of a drag would never arrive.
  const following = state.dragged && running?.job === "draft";
  if (following || (needed.includes(running?.job) && running.key === keyOf(running.job))) return;
  running?.controller.abort();
  const [job] = needed;
  running = job && { job, key: keyOf(job), edit: question(job), controller: new AbortController() };
  update({ refreshing: job ? { label: LABELS[job] } : null });
  if (job) run(running);
}

async function run({ job, key, edit, controller: { signal } }) {
  // The full-size result would hold up the next draft, so it waits for the pointer to rest.
  if (job === "after" && state.dragged) await new Promise((wake) => setTimeout(wake, REST_MS));
  const onProgress = (progress) => signal.aborted || update({ refreshing: { label: LABELS[job], ...progress } });
  const reply = await ask(job, edit, signal, onProgress).then(
    (value) => ({ key, value }),
    (error) => ({ key, error }),
  );
  if (signal.aborted) return;
  running = null;
  const result = (["draft", "after"].includes(job) && reply.value) || state.result;
  update({ replies: { ...state.replies, [job]: reply }, result });
}

// These replies are asked for again. Until the new ones come, a value stays on show.
function expire(isStale) {
  const stale = Object.entries(state.replies).filter(([job, reply]) => reply.key && isStale(job, reply));
  if (!stale.length) return;
  update({ replies: { ...state.replies, ...Object.fromEntries(stale.map(([job, { value }]) => [job, { value }])) } });
}

watch(["view"], () => expire((_, { error }) => error?.lost));
// While the user was away, another program may have changed the file that the command reads.
addEventListener("focus", () => expire((job, { error }) => error?.lost || job === "recipe"));
watch(["view", "dragged", "replies"], advance);
