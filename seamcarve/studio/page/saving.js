// What leaves the page: the result, the command, and the files that the command reads.
import { showProgress } from "./messages.js";
import { current, failure } from "./replies.js";
import { ask } from "./server.js";
import { byId, sizeText, state, update, watch } from "./state.js";

const [command, copy] = ["command", "copy"].map(byId);

const underWay = new Set(); // Of { job, edit }.
const failed = new WeakMap(); // By edit, the row that says why its download failed.

function newRow(kind, onPress) {
  const row = byId(kind).content.firstElementChild.cloneNode(true);
  row.querySelector("button").addEventListener("click", () => {
    row.remove();
    onPress?.();
  });
  byId(kind).after(row); // New rows go on top, so Cancel holds still.
  return row;
}

// It comes while the user is busy with something else, so only they take it away.
function tell(message) {
  for (const row of document.querySelectorAll(".saved")) if (row.textContent === message) row.remove();
  const row = newRow("saved");
  row.querySelector("span").textContent = message;
  return row;
}

// If the preview fails too, its message says the same and offers the way out.
function dropRepeatedError() {
  if (failure()) failed.get(state.edit)?.remove();
}
watch(["replies"], dropRepeatedError);

// Each file has a row of its own, and is of the edit as it was when it was asked for.
async function save(click, job, label, turn) {
  const { edit } = state;
  if (click.detail > 1 || [...underWay].some((each) => each.job === job && each.edit === edit)) return turn;
  const [work, cancelled] = [{ job, edit }, new AbortController()];
  const row = newRow("saving", () => {
    underWay.delete(work);
    cancelled.abort();
  });
  underWay.add(work);
  showProgress(row, { label });
  await turn;
  try {
    const { name, notes, data } = await ask(job, edit, cancelled.signal, (progress) => showProgress(row, { label, ...progress }));
    // Told the real type, a browser may change the name's extension to suit it.
    const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // A browser may not read it until its own dialog has been answered.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (notes.length) tell(`${name}: ${notes.join("; ")}.`);
  } catch (error) {
    if (cancelled.signal.aborted) return;
    const told = tell(`${label} failed: ${error.message}`);
    told.classList.add("error");
    failed.set(edit, told);
    dropRepeatedError();
  }
  underWay.delete(work);
  row.remove();
}

// They queue here, since a browser has few connections and the previews need them.
let lastDownload = null;
byId("download").addEventListener("click", (click) => {
  const { picture, format } = state.edit;
  lastDownload = save(click, "download", `Making the ${sizeText(state.edit)} ${picture.formats[format]}`, lastDownload);
});

addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());

for (const button of document.querySelectorAll("[data-input]")) {
  const { input } = button.dataset;
  button.addEventListener("click", (click) => save(click, `input/${input}`, "Making the file"));
  watch(["replies"], ({ replies }) => {
    const name = replies.recipe?.value?.inputs[input];
    button.hidden = !name;
    button.title = name ?? "";
  });
}

watch(["replies", "dragged", "typo"], ({ replies, dragged, typo }) => {
  const impossible = Boolean(typo || failure());
  byId("download").disabled = copy.disabled = impossible;
  command.classList.toggle("stale", impossible || Boolean(dragged) || !current("recipe"));
  const text = replies.recipe?.value?.command ?? "";
  if (text !== command.textContent) command.textContent = text;
});

watch(["typo"], () => (copy.textContent = "Copy"));

// What is on show may be a moment behind the edit, so this asks afresh.
copy.addEventListener("click", async () => {
  const { edit } = state;
  const recipe = await ask("recipe", edit).catch((error) => update({ error }));
  if (!recipe) return;
  await navigator.clipboard.writeText(recipe.command).then(
    () => edit === state.edit && (copy.textContent = "Copied"),
    () => getSelection().selectAllChildren(command),
  );
});
