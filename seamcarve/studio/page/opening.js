// Getting a picture or a mask: from the command line, a file chooser, a drop or a paste.
import { commit, restore } from "./history.js";
import { fetchMask } from "./paint.js";
import { takeTool } from "./panel.js";
import { namedPicture, upload } from "./server.js";
import { byId, sizeText, state, update, watch } from "./state.js";

const SAVED_MASK = /_(protect|remove|moved)_[0-9a-f]{6}( ?\(\d+\))?\.png$/;

const kindOf = (file) => file.name.match(SAVED_MASK)?.[1];

let latest = null;

async function opening(file, work) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  update({ opening: { label: file ? `Opening ${file.name}` : "Opening" }, error: null, notice: null });
  await work(signal).catch((error) => signal.aborted || update({ error }));
  if (!signal.aborted) update({ opening: null });
}

// It is one more step in the history, so Undo goes back to the last picture and its paint.
async function openPicture(file, signal) {
  const fresh = await upload(file, signal);
  const { method, energy, pad, removal, subject } = state.edit ?? fresh;
  commit({ ...fresh, method, energy, pad, removal, subject });
}

// One that the studio saved goes by its name, and any other into the brush in hand.
async function loadMask(file, signal) {
  const { picture } = state.edit;
  const brush = kindOf(file) ?? state.tool;
  if (brush === "moved") throw new Error(`${file.name} fits the picture only after its removal. Load the protect mask.`);
  const mark = { id: crypto.randomUUID(), brush, file: (await upload(file, signal)).picture.number };
  await fetchMask(picture, mark, signal);
  if (picture !== state.edit.picture) return;
  commit({ paint: [...state.edit.paint, mark] });
  takeTool(brush);
}

// Files that the studio saved beside a command come back as a picture and its paint.
function open(files) {
  if (!files.length) return;
  const [picture = state.edit ? null : files[0], ...others] = files.filter((file) => !kindOf(file));
  // Beside the files that it was made from, a moved mask adds nothing.
  const wanted = files.filter((file) => kindOf(file) !== "moved");
  const masks = (wanted.length ? wanted : files).filter((file) => file !== picture && kindOf(file));
  opening(picture ?? masks[0], async (signal) => {
    const last = state.edit;
    if (picture) await openPicture(picture, signal);
    for (const mask of masks) await loadMask(mask, signal);
    const leftOut = others.length > 1 ? `${others.length} other files were` : `${others[0]?.name} was`;
    const notes = [
      others.length && `The studio takes one picture at a time, so ${leftOut} not opened.`,
      picture && last?.paint.length && `Undo goes back to ${last.picture.name} and its paint.`,
    ].filter(Boolean);
    if (notes.length) update({ notice: { message: notes.join(" ") } });
  });
}

function chooser(id, buttons, take) {
  const input = byId(id);
  for (const button of document.querySelectorAll(buttons)) button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) take([...input.files]);
    input.value = ""; // Or choosing the same file again would be no change.
  });
}

chooser("file", ".open", open);
chooser("mask-file", "#load-mask", ([file]) => opening(file, (signal) => loadMask(file, signal)));

// Browsers call every copied picture image.png, and the command must not read an earlier one.
addEventListener("paste", ({ clipboardData }) => {
  const renamed = (file) => new File([file], file.name.replace(/^image(?=\.\w+$)/, `pasted_${crypto.randomUUID().slice(0, 6)}`));
  open([...clipboardData.files].map(renamed));
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    const { types, items, files } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const folder = [...items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) update({ error: new Error(`${folder.name} is a folder. Drop one of the pictures in it.`) });
    else open([...files]);
  });
}

watch([], ({ edit: { picture } }) => {
  const counts = ["frames", "pages"].filter((unit) => picture[unit] > 1).map((unit) => `${picture[unit]} ${unit}`);
  document.title = `${picture.name} – seamcarve studio`;
  byId("name").textContent = picture.name;
  byId("facts").textContent = [sizeText(picture), picture.format, ...counts].join(" · ");
});

export function start() {
  if (restore()) return;
  opening(null, async (signal) => {
    const edit = await namedPicture();
    if (edit && !signal.aborted) commit(edit);
  });
}
