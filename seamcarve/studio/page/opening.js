// Getting a picture: from the command line, the file chooser, a drop or a paste.
import { newestPicture, upload } from "./server.js";
import { sizeText, state, update, watch } from "./state.js";

const chooser = document.getElementById("file");
let latest = null;

async function open(label, fetchPicture) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  update({ opening: { label }, error: null, notice: null });
  const picture = await fetchPicture(signal).catch((error) => void (signal.aborted || update({ error })));
  if (signal.aborted) return;
  if (picture) show(picture);
  update({ opening: null });
}

function show(picture) {
  const { method, energy } = state.edit ?? picture.defaults;
  const edit = { request: {}, method, energy, strokes: [] };
  const size = { width: picture.width, height: picture.height };
  const looking = { view: "after", tool: "resize", zoom: null, dragging: null };
  update({ picture, edit, size, past: [], future: [], replies: {}, ...looking });
}

function openFile(file) {
  if (file) open(`Opening ${file.name}`, (signal) => upload(file, signal));
}

for (const button of document.querySelectorAll(".open")) button.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  openFile(chooser.files[0]);
  chooser.value = ""; // Or choosing the same file again would be no change.
});
addEventListener("paste", (event) => openFile(event.clipboardData.files[0]));

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}

watch(["picture"], ({ picture }) => {
  if (!picture) return;
  const counts = ["frames", "pages"].filter((unit) => picture[unit] > 1).map((unit) => `${picture[unit]} ${unit}`);
  document.body.classList.remove("empty");
  document.title = `${picture.name} – seamcarve studio`;
  document.getElementById("name").textContent = picture.name;
  document.getElementById("facts").textContent = [sizeText(picture), picture.format, ...counts].join(" · ");
});

open("Opening", newestPicture);
