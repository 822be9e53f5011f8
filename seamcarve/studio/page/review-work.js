// Ask the server for one thing at a time: drafts of the rows, their proofs, then every other risk.
import { changed, failureOf, latest } from "./review-album.js";
import { ask } from "./server.js";
import { state, update, watchAlways } from "./state.js";

Object.assign(state, { working: false, compiling: false }); // `working` is for rows, not for risks.

let running = null;
let decoded = null; // The server keeps the photo of its last draft.
let lost = false;

function next({ photos, seen, spare, pointed }) {
  const rows = [...seen, ...spare].filter(({ photo }) => !failureOf(photo));
  const inHand = rows.filter(({ photo }) => photo === pointed);
  const lacking = (job) => [...inHand, ...rows].filter((row) => !row.has(job));
  // The one in hand is drafted again if need be, so that a click on it waits for no decode.
  const [undrafted] = [...lacking("draft"), ...inHand.filter(({ photo }) => photo !== decoded)];
  const row = undrafted ?? lacking("proof")[0];
  const photo = row?.photo ?? photos.find((each) => !failureOf(each) && latest(each, "risk") === undefined);
  return photo && { job: undrafted ? "draft" : row ? "proof" : "survey", photo, focus: photo.focus, row };
}

// Only a draft is worth giving up other work for.
function advance() {
  const wanted = lost ? undefined : next(state);
  const same = ["job", "photo", "focus", "row"].every((field) => wanted?.[field] === running?.[field]);
  if (!running || (wanted?.job === "draft" && !same)) {
    running?.controller.abort();
    running = wanted && { ...wanted, controller: new AbortController() };
    if (running) run(running);
  }
  update({ working: Boolean(wanted?.row) });
}

async function run({ job, photo, focus, row, controller: { signal } }) {
  if (job === "draft") decoded = photo;
  try {
    const reply = await ask(job, { picture: photo, focus }, signal, ({ compiling }) => update({ compiling }));
    if (signal.aborted) return;
    if (reply.risks) photo.risk = { focus, value: Math.max(...reply.risks) };
    row?.take(job, focus, reply);
  } catch (error) {
    if (signal.aborted) return;
    if (error.lost) update({ error });
    else photo.failure = { focus, value: error.message };
    lost = error.lost;
  }
  running = null;
  update({ compiling: false });
  changed();
}

watchAlways(["saved"], () => (lost = false));
watchAlways(["seen", "pointed"], advance);
