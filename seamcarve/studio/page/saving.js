// What leaves the page: the result, the command, and the files that the command reads.
import { showProgress } from "./messages.js";
import { current, failure } from "./replies.js";
import { ask } from "./server.js";
import { byId, sizeText, state, update, watch } from "./state.js";

const [command, copy] = ["command", "copy"].map(byId);

// Each file has a row of its own, and is of the edit as it was when it was asked for.
async function save(job, label, turn) {
  const { edit } = state;
  const row = byId("saving").content.firstElementChild.cloneNode(true);
  const cancelled = new AbortController();
  cancelled.signal.addEventListener("abort", () => row.remove());
  row.querySelector("button").addEventListener("click", () => cancelled.abort());
  byId("saving").after(row); // Nothing that comes and goes is below it, so Cancel holds still.
  showProgress(row, { label });
  update({ error: null, notice: null });
  await turn;
  try {
    const { name, type, notes, data } = await ask(job, edit, cancelled.signal, (progress) => showProgress(row, { label, ...progress }));
    const href = URL.createObjectURL(new Blob([data], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // A browser may not read it until its own dialog has been answered.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (notes.length) update({ notice: { message: `${name}: ${notes.join("; ")}.` } });
  } catch (error) {
    if (!cancelled.signal.aborted) update({ error });
  }
  row.remove();
}

// They queue here, since a browser has few connections and the previews need them.
let lastDownload = null;
byId("download").addEventListener("click", () => {
  const { picture, format } = state.edit;
  lastDownload = save("download", `Making the ${sizeText(state.edit)} ${picture.formats[format]}`, lastDownload);
});

addEventListener("beforeunload", (event) => document.querySelector(".saving") && event.preventDefault());

for (const button of document.querySelectorAll("[data-input]")) {
  const { input } = button.dataset;
  button.addEventListener("click", () => save(`input/${input}`, "Making the file"));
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
