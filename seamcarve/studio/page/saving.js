// What leaves the page: the result, the masks and the command.
import { ask, question } from "./server.js";
import { update, watch } from "./state.js";

const command = document.getElementById("command");
const copy = document.getElementById("copy");
const waiting = new Set();

async function save(job, label) {
  if (waiting.has(job)) return;
  waiting.add(job);
  update({ saving: { label }, error: null, notice: null });
  try {
    const onProgress = (progress) => update({ saving: { label, ...progress } });
    const { name, type, notes, data } = await ask(job, question(), null, onProgress);
    const href = URL.createObjectURL(new Blob([data], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // A browser may not read it until its own dialog has been answered.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (notes.length) update({ notice: { message: `${name}: ${notes.join("; ")}.` } });
  } catch (error) {
    update({ error });
  }
  waiting.delete(job);
  if (!waiting.size) update({ saving: null });
}

document.getElementById("download").addEventListener("click", () => save("download", "Making the file"));

for (const button of document.querySelectorAll("[data-mask]")) {
  const { mask } = button.dataset;
  button.addEventListener("click", () => save(`mask/${mask}`, "Making the mask"));
  watch(["replies"], ({ replies }) => {
    const name = replies.recipe?.masks[mask];
    button.hidden = !name;
    button.title = name ?? "";
  });
}

watch(["replies"], ({ replies }) => {
  const text = replies.recipe?.command ?? "";
  if (text === command.textContent) return;
  command.textContent = text;
  copy.textContent = "Copy";
});

watch(["dragging", "failure"], ({ dragging, failure }) => command.classList.toggle("stale", Boolean(dragging || failure)));

copy.addEventListener("click", () =>
  navigator.clipboard.writeText(command.textContent).then(
    () => (copy.textContent = "Copied"),
    () => getSelection().selectAllChildren(command),
  ),
);
